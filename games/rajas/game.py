"""A position of The Dice Charmers at the table.

Files and pictures are imported late, since their libraries are slow to load.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from kibitz.games.core.corrections import player_at
from kibitz.games.core.position import Move
from kibitz.games.core.table import Derived
from kibitz.games.core.words import Vocabulary
from kibitz.games.rajas.combo import Combo
from kibitz.games.rajas.game_state import ALL_DICE, Draft, RajasState
from kibitz.games.rajas.names import OTHER_NAMES
from kibitz.games.rajas.seats import PLAYERS
from kibitz.games.rajas.tasks import Work

__all__ = ["ALL_DICE", "PLAYERS", "Draft", "Rajas"]  # old pickles look for Draft here

# Corrections know the other keys in German already.
_OWN_KEYS = Vocabulary("", ("now", "rerolled", "over", "karma_spent"), OTHER_NAMES)


@dataclass(frozen=True)
class Rajas(RajasState):
    """The Dice Charmers at the table: its rules, with its text, picture and file."""

    def derive(self, player: int, seed: int, **options: Any) -> Derived:
        from kibitz.games.rajas.deriving import derive

        return derive(self, player, seed, **options)

    def last_turn(self, seat: int) -> Combo:
        """A combo of one turn, with the dice on the table."""
        dice = tuple(dict.fromkeys(self.draft.table))
        return Combo(self.edition, self.sheets[seat], (dice,), Work(), pair_halves=True)

    def spelt_correction(self, table: dict[str, Any], words: list[str]) -> list[str]:
        at = len(words) - len(player_at(self, table, words)[1])
        return [*words[:at], _OWN_KEYS.find(words[at]) or words[at], *words[at + 1 :]]

    def to_dict(self) -> dict[str, Any]:
        from kibitz.games.rajas.game_writing import write

        return write(self)

    def __str__(self) -> str:
        from kibitz.games.rajas.sheet_text import table_text

        return table_text(self)

    def brief_text(self) -> str:
        from kibitz.games.rajas.sheet_text import table_text

        return table_text(self, brief=True)

    def brief_svg(self) -> str:
        from kibitz.games.rajas.pictures.table import table_svg

        return table_svg(self, brief=True)

    def _picture(self, line: Sequence[Move]) -> str:
        from kibitz.games.rajas.pictures.table import table_svg

        return table_svg(self)
