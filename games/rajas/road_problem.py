"""A position of the road problem.

Files and pictures are imported late, since their libraries are slow to load.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from kibitz.games.core.position import Move
from kibitz.games.rajas.road_state import Gain, RoadState

__all__ = ["Gain", "RoadProblem"]  # old pickles look for Gain here


@dataclass(frozen=True)
class RoadProblem(RoadState):
    """The road problem: its rules, with its text, picture and file."""

    def report(self, line: Sequence[Move]) -> str:
        from kibitz.games.rajas.road_report import report

        return report(self, line)

    def details(self, line: Sequence[Move]) -> dict[str, Any]:
        from kibitz.games.rajas.road_report import details

        return details(self, line)

    def to_dict(self) -> dict[str, Any]:
        from kibitz.games.rajas.road_writing import write

        return write(self)

    def __str__(self) -> str:
        from kibitz.games.rajas.road_report import road_text

        return road_text(self)

    def _picture(self, line: Sequence[Move]) -> str:
        from kibitz.games.rajas.pictures.road_problem import road_svg

        return road_svg(self, line)
