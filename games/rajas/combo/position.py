"""A position of the combo.

Files and pictures are imported late, since their libraries are slow to load.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from kibitz.games.core.language import trc
from kibitz.games.core.position import Move
from kibitz.games.core.words import labelled
from kibitz.games.rajas.combo.state import ComboState
from kibitz.games.rajas.edition.text import (
    Rows,
    _whole_sheet,
)
from kibitz.games.rajas.rules import choices
from kibitz.games.rajas.rules.edition import Die


def write(combo: ComboState) -> dict[str, Any]:
    from kibitz.games.io.schema import FORMAT
    from kibitz.games.rajas.edition import sheet_file
    from kibitz.games.rajas.edition.file import write_edition

    return {
        "format": FORMAT,
        "game": combo.game,
        "edition": write_edition(combo.edition),
        "turns": [[str(die) for die in dice] for dice in combo.turns],
        **({"pair_halves": True} if combo.pair_halves else {}),
        **sheet_file.write_work(combo.work),
        "sheet": sheet_file.write_sheet(combo.edition, combo.sheet),
    }


def combo_text(combo: ComboState) -> str:
    rows: Rows = [(trc("sheet", "Now"), [choices.prompt(combo.work)] if combo.work else [])]
    rows += [
        (trc("sheet", "Turn {n}", n=n), [", ".join(map(Die.say, dice))])
        for n, dice in enumerate(combo.turns, 1)
    ]
    return "\n\n".join([combo.question, _whole_sheet(combo.edition, combo.sheet), labelled(rows)])


@dataclass(frozen=True)
class Combo(ComboState):
    """The combo: its rules, with its text, picture and file."""

    def say_numbered(self, number: int) -> str:
        return trc("part of a turn", "move {number}", number=number)

    def to_dict(self) -> dict[str, Any]:

        return write(self)

    def __str__(self) -> str:

        return combo_text(self)

    def _picture(self, line: Sequence[Move]) -> str:
        from kibitz.games.rajas.combo.picture import combo_svg

        return combo_svg(self, line)
