"""The engines of the race, and the answers that need none."""

from typing import TYPE_CHECKING

from kibitz.games.core.errors import KibitzError
from kibitz.games.touria.race.position import Race
from kibitz.solver.core.engines import CpSat, Engines, Search
from kibitz.solver.core.solution import Finding
from kibitz.solver.touria.race.infeasibility import why_infeasible

if TYPE_CHECKING:
    from kibitz.models.race import RaceModel


def _search() -> Search[Race]:
    from kibitz.solver.touria.race.search import solve

    return solve


def _cpsat() -> CpSat[Race]:
    from kibitz.solver.touria.race.cpsat import Engine

    return Engine


def _is_compiled() -> bool:
    from kibitz.solver.touria.race.search import is_compiled

    return is_compiled()


def without_search(race: Race) -> Finding | None:
    if race.won:
        return Finding([], 0, proved=True)
    reason = why_infeasible(race)
    return Finding(proved=True, reason=reason) if reason else None


def model(race: Race, turns: int | None) -> "RaceModel":
    from kibitz.models.race import RaceModel

    if turns is None:
        raise KibitzError("the model of a race needs its number of turns: model(position, turns=4)")
    return RaceModel(race, turns)


ENGINES = Engines(
    search=_search,
    cpsat=_cpsat,
    model=model,
    without_search=without_search,
    is_compiled=_is_compiled,
)
