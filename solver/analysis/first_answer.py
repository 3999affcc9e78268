"""What `auto` does while the search is not yet compiled."""

from collections.abc import Callable
from dataclasses import replace

from kibitz.games.core.position import Problem
from kibitz.solver.core import background
from kibitz.solver.core.budget import COMPILING, Budget, when
from kibitz.solver.core.engines import Engines
from kibitz.solver.core.finding import Finding


def while_compiling(
    problem: Problem,
    engines: Engines[Problem],
    budget: Budget,
    compile_search: Callable[[], object],
) -> Finding | None:
    """CP-SAT's proof, if that comes before a child process has compiled the search."""
    if not engines.cpsat or budget.workers == 1 or budget.over:
        return None
    with budget.paused():
        if engines.is_compiled():
            return None
        background.start(problem.game, compile_search)
        if not background.is_running(problem.game):
            return None
        budget.report(COMPILING)
        ended = when(lambda: budget.cancelled or not background.is_running(problem.game))
        meanwhile = Budget(workers=1, progress=lambda _: budget.tick(), cancel=ended)
        found = engines.cpsat()(problem, meanwhile, None)
    if not found.proved:
        return None
    budget.charge(meanwhile.spent)
    return replace(found, engine="cpsat")
