"""A position of the combo.

Files and pictures are imported late, since their libraries are slow to load.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from kibitz.games.core.position import Move
from kibitz.games.rajas.combo_state import ComboState


@dataclass(frozen=True)
class Combo(ComboState):
    """The combo: its rules, with its text, picture and file."""

    def to_dict(self) -> dict[str, Any]:
        from kibitz.games.rajas.combo_writing import write

        return write(self)

    def __str__(self) -> str:
        from kibitz.games.rajas.sheet_text import combo_text

        return combo_text(self)

    def _picture(self, line: Sequence[Move]) -> str:
        from kibitz.games.rajas.pictures.combo import combo_svg

        return combo_svg(self, line)
