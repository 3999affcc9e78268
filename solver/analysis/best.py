"""`best`: checks the question, and hands it on by the kind of position."""

import math
import threading
from collections.abc import Iterable

from kibitz.games.core.dice import check_seed
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.position import Move, Position
from kibitz.games.core.table import Derived, TablePosition
from kibitz.solver.analysis import problems
from kibitz.solver.analysis.results import Analysis
from kibitz.solver.analysis.solve import DEFAULT_SECONDS, as_problem
from kibitz.solver.core.budget import Budget, Watcher, check_whole
from kibitz.solver.core.options import options_of

TABLE_SECONDS = 2.0
MAX_TOP = 10_000
MAX_NODES = 10**12


def best(
    position: Position | Derived,
    top: int = 3,
    time: float | None = None,
    nodes: int | None = None,
    seed: int = 0,
    *,
    candidates: Iterable[Move | str] | None = None,
    workers: int | None = None,
    progress: Watcher | None = None,
    cancel: threading.Event | None = None,
) -> Analysis:
    """The `top` best moves, or the best of the `candidates`, each with its value and its line.

    `time` is 2 seconds by default at the table, and 60 for a single-player problem. `nodes` is a
    number of playouts to use in its place: with the same `seed`, the answer then repeats exactly.
    """
    check_whole("top", top, 1, MAX_TOP)
    check_seed(seed)
    if nodes is not None:
        check_whole("nodes", nodes, 1, MAX_NODES)
    if isinstance(position, TablePosition):
        if time is None:
            time = TABLE_SECONDS if nodes is None else math.inf
        budget = Budget(time, workers, progress, cancel)
        if position.at_chance:
            raise KibitzError(
                f"there is nothing to decide until chance has acted. {position.prompt}"
            )
        if position.shares is not None:
            return Analysis("proved", [], None, 0, None, (position.prompt,), 0, 0.0, position)
        with budget.paused():
            from kibitz.solver.analysis.advice import advise
        return advise(position, options_of(position, candidates), top, nodes, seed, budget)

    problem, assumptions = as_problem(position, "best")
    # Threads would race for which of several best lines is found.
    threads = 1 if nodes is not None and workers is None else workers
    budget = Budget(DEFAULT_SECONDS if time is None else time, threads, progress, cancel)
    return problems.analyse(problem, assumptions, candidates, top, seed, budget)
