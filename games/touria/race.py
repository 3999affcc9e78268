"""A position of the race.

Files and pictures are imported late, since their libraries are slow to load.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from kibitz.games.core.language import tr
from kibitz.games.core.position import Move
from kibitz.games.touria.race_state import RaceState
from kibitz.games.touria.text import race_text


@dataclass(frozen=True)
class Race(RaceState):
    """The race: its rules, with its text, picture and file."""

    @property
    def hindsight(self) -> str | None:
        future = self.future
        if not (future.draws or future.rolls or future.items or any(future.orders)):
            return None
        return tr(
            "This is hindsight: it knows every draw and roll in advance, and no player does."
            " For real luck, run `kibitz best FILE --alone`."
        )

    def details(self, line: Sequence[Move]) -> dict[str, Any]:
        from kibitz.games.touria.board_file import write_hand

        return {"hands": [write_hand(after.hand) for after in self.replay(line)[1:]]}

    def to_dict(self) -> dict[str, Any]:
        from kibitz.games.touria.race_writing import write

        return write(self)

    def __str__(self) -> str:
        return race_text(self)

    def _picture(self, line: Sequence[Move]) -> str:
        from kibitz.games.touria.pictures.race import race_svg

        return race_svg(self, line)
