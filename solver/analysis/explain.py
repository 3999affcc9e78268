"""`explain`: checks the question, and hands it on by the kind of position."""

import threading
from fractions import Fraction
from itertools import takewhile

from kibitz.games.core.dice import check_seed
from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.core.language import takes_lang, tr
from kibitz.games.core.position import Move, Position, say_move
from kibitz.games.core.table import Derived, TablePosition
from kibitz.games.core.words import quoted
from kibitz.solver.analysis.best import TABLE_SECONDS, TOP, at_the_table
from kibitz.solver.analysis.problem.explaining import explain_problem
from kibitz.solver.analysis.problem.solve import DEFAULT_SECONDS, as_problem, unwrapped
from kibitz.solver.analysis.results import Candidate, Question
from kibitz.solver.core.budget import Budget, Watcher
from kibitz.solver.entries import solo_play, table_entry, with_luck
from kibitz.solver.explain.explanation import Explanation
from kibitz.solver.explain.facts import Fact, Note
from kibitz.solver.explain.stories import Turn
from kibitz.solver.explain.table_facts import Cause, Chance, Gain, Turns


@takes_lang
def explain(
    position: Position | Derived,
    why_not: Move | str | None = None,
    *,
    time: float | None = None,
    seed: int = 0,
    workers: int | None = None,
    progress: Watcher | None = None,
    cancel: threading.Event | None = None,
    lang: str | None = None,
) -> Explanation:
    """The best line with the reasons for it, and what the move `why_not` would cost.

    `time` is 2 seconds by default at the table, and 60 for a single-player problem, where giving
    it also lets a larger graph of best lines be built. `seed` is that of the search at the table.
    """
    seed = check_seed(seed)
    table, assumptions = unwrapped(position)
    if isinstance(table, TablePosition):
        budget = Budget(TABLE_SECONDS if time is None else time, workers, progress, cancel)
        return explain_table(table, assumptions, legal_move(table, why_not), seed, budget)
    problem, assumptions = as_problem(position, "explain", luck=True)
    assumptions += problem.caveats
    budget = Budget(DEFAULT_SECONDS if time is None else time, workers, progress, cancel)
    if problem.has_luck:
        notes = tuple(tr("Assumed: {assumption}", assumption=one) for one in assumptions)
        answer = with_luck(problem, budget).explain
        told: Explanation = answer(problem, legal_move(problem, why_not), notes, seed, budget)
        return told
    return explain_problem(
        problem, assumptions, legal_move(problem, why_not), budget, time is not None
    )


def legal_move(position: Position, typed: Move | str | None) -> Move | None:
    if typed is None:
        return None
    try:
        move = position.parse(typed) if isinstance(typed, str) else typed
        position.play(move)
    except IllegalMoveError as error:
        asked = quoted(typed if isinstance(typed, str) else say_move(typed))
        raise IllegalMoveError(tr("why not {move}: {error}", move=asked, error=error)) from None
    return move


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
    facts: list[Fact] = [*analysis.outlook, *map(_chance, moves)]
    line: list[Move] = []
    if moves:
        first, seat = moves[0], position.mover or 0
        if why_not is not None and position.play(why_not) == position.play(first.move):
            notes = (tr("The move that you ask about is the best one."), *notes)
        facts += (fact for fact in first.facts if isinstance(fact, Cause))
        steps = next(fact.steps for fact in first.facts if isinstance(fact, Gain))
        turn = Turn[TablePosition](position.played(steps))
        line = [one.move for one in takewhile(lambda one: one.before.mover == seat, turn.played)]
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
    figures = str(move.move), value, lower, upper, move.exact, loss, move.tied
    told = *figures, move.turn, move.steps, own, move.verdict, move.lead_loss
    if move.forecast:
        return Turns(*told, Fraction(move.value or 0) if move.exact else None)
    return Chance(*told)
