"""Where each kind of position keeps what is its own.

A problem's package has `story`, which reads a line with the referee alone (`plan`, `purposes`,
`setback`), and `guide`, whose `Guide` puts questions to a solver. For a table game, `table` has
`holdings`, `say` and `standing`.
"""

from importlib import import_module
from types import ModuleType

from kibitz.games.protocol import Position

_PACKAGES = {
    "touria-race": "race",
    "rajas-roads": "roads",
    "rajas-combo": "combo",
    "touria": "race",
    "rajas": "combo",
}


def part_for(position: Position, name: str) -> ModuleType:
    return import_module(f"kibitz.solver.explain.{_PACKAGES[position.game]}.{name}")
