"""The facts about a position at the table, from the search for the best move."""

from fractions import Fraction

from kibitz.games.core.position import Move
from kibitz.games.core.table import TablePosition
from kibitz.solver.analysis.best import best
from kibitz.solver.analysis.reasons import own_part, reason
from kibitz.solver.analysis.results import Candidate
from kibitz.solver.core.budget import Budget
from kibitz.solver.core.entries import solo_play, table_entry
from kibitz.solver.core.facts import Fact, Note, Purpose
from kibitz.solver.core.table_facts import Chance, Turns
from kibitz.solver.explain.explanation import Explanation

_TOP = 3
_PLAN_SHARE = 0.25  # of the time


def explain_table(
    position: TablePosition,
    assumptions: tuple[str, ...],
    why_not: Move | None,
    seed: int,
    budget: Budget,
) -> Explanation:
    share = budget.left * (1 - _PLAN_SHARE * position.solo) * (1 if why_not is None else 1 / 2)
    analysis = best(position, _TOP, seed=seed, **budget.part(share))
    moves, notes = analysis.moves, analysis.notes
    if moves and why_not is not None:
        if asked := [move for move in moves if why_not in (move.move, *move.same)]:
            moves = [moves[0]] + asked * (asked[0] is not moves[0])
        elif not budget.cancelled:
            pair = [moves[0].move, why_not]
            analysis = best(position, 2, seed=seed, candidates=pair, **budget.part(share))
            moves, notes = analysis.moves, analysis.notes
        if moves and why_not in (moves[0].move, *moves[0].same):
            notes = (f"The move that you ask about, {why_not}, comes first.", *notes)
    line = own_part(position, moves[0].line) if moves else []
    facts: list[Fact] = [_chance(move) for move in moves]
    positions = position.replay(line)
    for at, later in enumerate(positions[1:-1], 1):
        facts.append(Purpose(at + 1, reason(later, line[at : at + 1]).removesuffix(".")))
    if line and positions[-1].shares is None:
        facts.append(table_entry(position).story().standing(position, positions[-1]))
    if line and position.solo and not budget.cancelled:
        facts += solo_play(position).plan(position, line, float(moves[0].value or 0), seed, budget)
    notes = (*(f"Assumed: {assumption}" for assumption in assumptions), *notes)
    return Explanation(analysis.status, line, [*facts, *map(Note, notes)], budget.spent, position)


def _chance(move: Candidate) -> Chance:
    value, lower, upper, loss = (
        float(number or 0) for number in (move.value, move.lower, move.upper, move.loss)
    )
    told = str(move.move), value, lower, upper, move.exact, loss, move.tied, move.reason or ""
    if move.forecast:
        return Turns(*told, Fraction(move.value or 0) if move.exact else None)
    return Chance(*told)
