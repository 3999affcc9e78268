"""The engines of the road problem, and the answers that need none."""

from functools import partial
from typing import TYPE_CHECKING

from kibitz.games.core.errors import KibitzError
from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.solver.core.engines import CpSat, Engines, Search
from kibitz.solver.core.solution import Finding
from kibitz.solver.rajas.roads.bounds.infeasibility import why_infeasible

if TYPE_CHECKING:
    from kibitz.models.roads import RoadModel


def _search() -> Search[RoadProblem]:
    from kibitz.solver.rajas.roads.search.engine import solve

    return solve


def _cpsat() -> CpSat[RoadProblem]:
    from kibitz.solver.rajas.roads.cpsat.engine import Engine

    return Engine


def _assisted() -> CpSat[RoadProblem]:
    from kibitz.solver.rajas.roads.cpsat.engine import Engine

    return partial(Engine, search=_portfolio() if _is_compiled() else None)


def _portfolio() -> Search[RoadProblem]:
    from kibitz.solver.rajas.roads.portfolio import solve

    return solve


def _is_compiled() -> bool:
    from kibitz.solver.rajas.roads.search.engine import is_compiled

    return is_compiled()


def without_search(problem: RoadProblem) -> Finding | None:
    if problem.targets and not problem.missing:
        return Finding([], 0, proved=True)
    reason = why_infeasible(problem)
    return Finding(proved=True, reason=reason) if reason else None


def model(problem: RoadProblem, turns: int | None) -> "RoadModel":
    from kibitz.models.roads import RoadModel

    if turns is not None:
        raise KibitzError("the model of a road problem takes no turns: its pieces set its length")
    return RoadModel(problem)


ENGINES = Engines(
    search=_search,
    cpsat=_cpsat,
    assisted=_assisted,
    portfolio=_portfolio,
    is_compiled=_is_compiled,
    model=model,
    without_search=without_search,
)
