"""A position of The Dice Charmers at the table.

Files and pictures are imported late, since their libraries are slow to load.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from kibitz.games.core.position import Move
from kibitz.games.core.table import Derived
from kibitz.games.rajas.game_state import ALL_DICE, PLAYERS, Draft, RajasState

__all__ = ["ALL_DICE", "PLAYERS", "Draft", "Rajas"]  # old pickles look for Draft here


@dataclass(frozen=True)
class Rajas(RajasState):
    """The Dice Charmers at the table: its rules, with its text, picture and file."""

    def derive(self, player: int, seed: int, **options: Any) -> Derived:
        from kibitz.games.rajas.deriving import derive

        return derive(self, player, seed, **options)

    def to_dict(self) -> dict[str, Any]:
        from kibitz.games.rajas.game_writing import write

        return write(self)

    def __str__(self) -> str:
        from kibitz.games.rajas.sheet_text import table_text

        return table_text(self)

    def _picture(self, line: Sequence[Move]) -> str:
        from kibitz.games.rajas.pictures.table import table_svg

        return table_svg(self)
