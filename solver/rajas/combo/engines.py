"""The engine of the combo, and the answers that need none."""

from typing import NoReturn

from kibitz.games.core.errors import KibitzError
from kibitz.games.rajas.combo import Combo
from kibitz.solver.core.finding import Finding

ENGINES = ("search",)


def fastest(combo: Combo) -> str:
    return "search"


def at_a_glance(combo: Combo) -> Finding | None:
    return None if combo.turns or combo.work else Finding([], 0, proved=True)


def model(combo: Combo, turns: int | None) -> NoReturn:
    raise KibitzError("a combo has no CP-SAT model: it is solved by the engine 'search'")
