"""What `best` or `explain` asks about a position at the table."""

from typing import NamedTuple

from kibitz.games.core.position import Move


class Question(NamedTuple):
    top: int
    candidates: list[Move | str] | None
    nodes: int | None
    seed: int
    explain: bool = False  # compare the best move with each of the others, on top of the time
    why_not: Move | None = None  # this one is then the only other
