"""A theme: something that a line shows."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple


class Theme(NamedTuple):
    holds: Callable[[Any, Sequence[Any]], bool]  # of a position and a line from it
    prefilter: Callable[[Any], bool] = lambda position: True  # practice skips what fails this
    least_grade: int = 1  # the lowest that practice offers it at
