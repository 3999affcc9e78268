"""Where each kind of position keeps what is its own.

A problem's package has `story`, which reads a line with the referee alone (`plan`, `purposes`,
`setback`), and `guide`, whose `Guide` puts questions to a solver. For a table game, `table` has
`holdings`, `say` and `standing`.
"""

from importlib import import_module
from types import ModuleType

from kibitz.games.core.position import Position

_PACKAGES = {
    "touria-race": "touria.explain",
    "rajas-roads": "rajas.explain.roads",
    "rajas-combo": "rajas.explain.combo",
    "touria": "touria.explain",
    "rajas": "rajas.explain.combo",
}


def part_for(position: Position, name: str) -> ModuleType:
    return import_module(f"kibitz.solver.{_PACKAGES[position.game]}.{name}")
