"""`rollout`: checks the question, and has the candidates played out."""

import math
import threading
from collections.abc import Iterable
from dataclasses import replace

from kibitz.games.core.dice import check_seed
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import takes_lang, tr
from kibitz.games.core.position import Move, Position, as_line
from kibitz.games.core.table import Derived, TablePosition
from kibitz.solver.analysis.best import TOP, at_the_table
from kibitz.solver.analysis.problem.solve import unwrapped
from kibitz.solver.analysis.results import Analysis, Question
from kibitz.solver.core.budget import Budget, Watcher, check_whole

SECONDS = 20.0
MAX_CANDIDATES = 40
MAX_GAMES = 10**9
MAX_NODES = 1000


@takes_lang
def rollout(
    position: Position | Derived,
    candidates: Iterable[Move | str] | None = None,
    games: int | None = None,
    seed: int = 0,
    *,
    top: int | None = None,
    time: float | None = None,
    nodes: int = 1,
    workers: int | None = None,
    progress: Watcher | None = None,
    cancel: threading.Event | None = None,
    lang: str | None = None,
) -> Analysis:
    """Settle close moves at the table, by playing each to the end many times on the same luck.

    Without `candidates` it takes the `top` 3 of a short search. With a number of `games` for each,
    the same `seed` gives the same answer. Otherwise it stops when the losses are known to half a
    per cent, or after `time`, by default 20 seconds. `nodes` is the level of play within the games:
    the simulations for a decision.
    """
    table, assumptions = unwrapped(position)
    if not isinstance(table, TablePosition):
        raise KibitzError(
            tr("rollout is for games at the table; for {kind}, use best", kind=table.game)
        )
    named = None if candidates is None else as_line(candidates)
    if named and len(named) > MAX_CANDIDATES:
        raise KibitzError(tr("a rollout takes at most {most} candidates", most=MAX_CANDIDATES))
    shown = max(len(named or ()), TOP) if top is None else top
    question = Question(check_whole("top", shown, 1, MAX_CANDIDATES), named, None, check_seed(seed))
    games = None if games is None else check_whole("games", games, 1, MAX_GAMES)
    level = check_whole("nodes", nodes, 1, MAX_NODES)
    if time is None:
        time = SECONDS if games is None else math.inf
    budget = Budget(time, workers, progress, cancel)
    if table.mover is None:
        return at_the_table(table, assumptions, question, budget)  # which says why not
    with budget.paused():
        from kibitz.solver.analysis.table.rolling_out import roll_out
    analysis = roll_out(table, question, games, level, budget)
    assumed = (tr("Assumed: {assumption}", assumption=one) for one in assumptions)
    return replace(analysis, notes=(*assumed, *analysis.notes, *table.caveats))
