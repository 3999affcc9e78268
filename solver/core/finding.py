"""What an engine hands back, before the referee has seen it."""

from collections.abc import Sequence
from dataclasses import dataclass

from kibitz.games.core.position import Move


@dataclass(frozen=True)
class Finding:
    line: Sequence[Move] | None = None  # the best one found
    bound: int | None = None  # proved: no line has a better value
    proved: bool = False  # the line is optimal; or, with no line, there is none
    reason: str | None = None  # why there is no line, or no proof
    nodes: int = 0
    engine: str | None = None  # the one that answered, where several were tried
