"""`explain`: checks the question, and hands it on by the kind of position."""

import threading

from kibitz.games.core.dice import check_seed
from kibitz.games.core.errors import IllegalMoveError
from kibitz.games.core.language import takes_lang, tr
from kibitz.games.core.position import Move, Position, say_move
from kibitz.games.core.table import Derived, TablePosition
from kibitz.games.core.words import quoted
from kibitz.solver.analysis.best import TABLE_SECONDS
from kibitz.solver.analysis.solve import DEFAULT_SECONDS, as_problem, unwrapped
from kibitz.solver.core.budget import Budget, Watcher
from kibitz.solver.explain.explanation import Explanation
from kibitz.solver.explain.problems import explain_problem
from kibitz.solver.explain.table_games import explain_table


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
    problem, assumptions = as_problem(position, "explain")
    assumptions += problem.caveats
    budget = Budget(DEFAULT_SECONDS if time is None else time, workers, progress, cancel)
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
