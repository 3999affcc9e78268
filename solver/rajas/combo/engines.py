"""The engine of the combo, and the answers that need none."""

from typing import NoReturn

from kibitz.games.core.errors import KibitzError
from kibitz.games.rajas.combo.position import Combo
from kibitz.solver.core.engines import Engines, Search
from kibitz.solver.core.solution import Finding


def _search() -> Search[Combo]:
    from kibitz.solver.rajas.combo.search import solve

    return solve


def without_search(combo: Combo) -> Finding | None:
    return None if combo.turns or combo.work else Finding([], 0, proved=True)


def model(combo: Combo, turns: int | None) -> NoReturn:
    raise KibitzError("a combo has no CP-SAT model: it is solved by the engine 'search'")


ENGINES = Engines(search=_search, model=model, without_search=without_search)
