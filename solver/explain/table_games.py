"""The facts about a position at the table, from the search for the best move."""

from fractions import Fraction
from itertools import takewhile

from kibitz.games.core.language import tr
from kibitz.games.core.position import Move, say_move
from kibitz.games.core.table import TablePosition
from kibitz.solver.analysis.best import TOP, at_the_table
from kibitz.solver.analysis.candidate import Candidate
from kibitz.solver.analysis.question import Question
from kibitz.solver.core.budget import Budget
from kibitz.solver.core.entries import solo_play, table_entry
from kibitz.solver.core.facts import Fact, Note
from kibitz.solver.core.table_facts import Cause, Chance, Gain, Turns
from kibitz.solver.core.table_story import Turn
from kibitz.solver.explain.explanation import Explanation

_PLAN_SHARE = 0.25  # of the time


def explain_table(
    position: TablePosition,
    assumptions: tuple[str, ...],
    why_not: Move | None,
    seed: int,
    budget: Budget,
) -> Explanation:
    question = Question(TOP, None, None, seed, explain=True, why_not=why_not)
    with budget.reserving(_PLAN_SHARE * position.solo):
        analysis = at_the_table(position, assumptions, question, budget)
    moves, notes = analysis.moves, (*analysis.notes, *position.caveats)
    facts: list[Fact] = [_chance(move) for move in moves]
    line: list[Move] = []
    if moves:
        first, seat = moves[0], position.mover or 0
        if why_not is not None and position.play(why_not) == position.play(first.move):
            asked = tr("The move that you ask about, {move}, comes first.", move=say_move(why_not))
            notes = (asked, *notes)
        facts += (fact for fact in first.facts if isinstance(fact, Cause))
        steps = next(fact.steps for fact in first.facts if isinstance(fact, Gain))
        turn = Turn(seat, steps, tuple(position.replay(steps)))
        own = takewhile(
            lambda pair: pair[1].mover == seat, zip(steps, turn.positions, strict=False)
        )
        line = [move for move, _ in own]
        if turn.end.shares is None:
            facts.append(table_entry(position).story().standing(turn))
        if position.solo and not budget.cancelled:
            facts += solo_play(position).plan(position, line, float(first.value or 0), seed, budget)
    return Explanation(analysis.status, line, [*facts, *map(Note, notes)], budget.spent, position)


def _chance(move: Candidate) -> Chance:
    value, lower, upper, loss = (
        float(number or 0) for number in (move.value, move.lower, move.upper, move.loss)
    )
    own = tuple(fact for fact in move.facts if not isinstance(fact, Cause))
    told = str(move.move), value, lower, upper, move.exact, loss, move.tied, move.turn, own
    if move.forecast:
        return Turns(*told, Fraction(move.value or 0) if move.exact else None)
    return Chance(*told)
