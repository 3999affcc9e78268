"""More than one answer to a road problem: the best few networks, and fame against money.

OR-Tools is imported only when one of them is asked for.
"""

import threading

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import takes_lang, tr
from kibitz.games.core.position import Position
from kibitz.games.core.table import Derived
from kibitz.games.core.words import quoted
from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.solver.analysis.problem.solve import DEFAULT_SECONDS, refuse_luck
from kibitz.solver.core.budget import Budget, Watcher, check_whole
from kibitz.solver.rajas.roads.results import Networks, TradeOff

MAX_TOP = 100


@takes_lang
def networks(
    position: Position | Derived,
    top: int = 3,
    time: float | None = None,
    workers: int | None = None,
    *,
    progress: Watcher | None = None,
    cancel: threading.Event | None = None,
    lang: str | None = None,
) -> Networks:
    """The `top` best networks, best first; fewer if there are no more, or the time runs out.

    Two are the same if they reach the same buildings, markets and edge prizes. One is left out if
    a part of it scores as much. The other arguments are those of `solve`.
    """
    problem = _road_problem(position, "networks")
    top = check_whole("top", top, 1, MAX_TOP)
    budget = Budget(DEFAULT_SECONDS if time is None else time, workers, progress, cancel)
    with budget.paused():
        from kibitz.solver.rajas.roads.cpsat.alternatives import k_best
    return k_best(problem, top, budget)


@takes_lang
def trade_off(
    position: Position | Derived,
    time: float | None = None,
    workers: int | None = None,
    *,
    progress: Watcher | None = None,
    cancel: threading.Event | None = None,
    lang: str | None = None,
) -> TradeOff:
    """Each pair of fame and money that no line improves on, most fame first, with a line for it.

    The weights play no part. The other arguments are those of `solve`.
    """
    problem = _road_problem(position, "trade_off")
    budget = Budget(DEFAULT_SECONDS if time is None else time, workers, progress, cancel)
    with budget.paused():
        from kibitz.solver.rajas.roads.cpsat.alternatives import pareto_front
    return pareto_front(problem, budget)


def _road_problem(position: object, caller: str) -> RoadProblem:
    if isinstance(position, Derived):
        position = position.problem
    if not isinstance(position, RoadProblem):
        given = position.game if isinstance(position, Position) else quoted(position)
        raise KibitzError(
            tr("{caller} takes a rajas-roads position, not {given}", caller=caller, given=given)
        )
    refuse_luck(position, caller)
    if position.targets:
        raise KibitzError(
            tr("{caller} compares what networks gain, so it takes no targets", caller=caller)
        )
    return position
