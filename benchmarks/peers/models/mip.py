"""A MIP as plain data, which can be sent to a process that has no OR-Tools."""

from math import floor
from typing import NamedTuple

from peers.answer import Answer, Clock

# Scores are whole, so a solver may stop once its bound is less than 1 above its best line.
ENOUGH_GAP = 0.99
_ROUNDING = 1e-3
_NO_BOUND = 1e15


class Row(NamedTuple):
    terms: dict[int, int]
    low: float
    high: float


class Mip(NamedTuple):
    """All variables are whole, and the objective is maximised."""

    ranges: list[tuple[int, int]]
    rows: list[Row]
    objective: dict[int, int]
    offset: int

    def answer(self, clock: Clock, best: float | None, bound: float) -> Answer:
        lower = None if best is None else round(best) + self.offset
        upper = floor(bound + _ROUNDING) + self.offset if abs(bound) < _NO_BOUND else None
        return clock.answer(lower, upper)
