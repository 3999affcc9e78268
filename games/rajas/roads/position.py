"""A position of the road problem.

Files and pictures are imported late, since their libraries are slow to load.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from kibitz.games.core.position import Move
from kibitz.games.rajas.roads.state import RoadState
from kibitz.games.rajas.rules import names


def write(problem: RoadState) -> dict[str, Any]:
    from kibitz.games.io.schema import FORMAT
    from kibitz.games.rajas.edition import province_file

    cells = {"targets": problem.targets, "selling": problem.selling}
    return {
        "format": FORMAT,
        "game": problem.game,
        "pieces": list(problem.pieces),
        **({"rolls": problem.rolls, "die": list(problem.die)} if problem.rolls else {}),
        "order": "free" if problem.free_order else "fixed",
        "weights": problem.weights._asdict(),
        **{key: [str(cell) for cell in some] for key, some in cells.items() if some},
        "roads": province_file.write_roads(problem.roads),
        **province_file.write_province(problem.province, fame=True),
        "goods": {good: list(row) for good, row in zip(names.GOODS, problem.stock, strict=True)},
    }


@dataclass(frozen=True)
class RoadProblem(RoadState):
    """The road problem: its rules, with its text, picture and file."""

    def report(self, line: Sequence[Move]) -> str:
        from kibitz.games.rajas.roads.report import report

        return report(self, line)

    def details(self, line: Sequence[Move]) -> dict[str, Any]:
        from kibitz.games.rajas.roads.report import details

        return details(self, line)

    def to_dict(self) -> dict[str, Any]:

        return write(self)

    def __str__(self) -> str:
        from kibitz.games.rajas.roads.report import road_text

        return road_text(self)

    def _picture(self, line: Sequence[Move]) -> str:
        from kibitz.games.rajas.roads.picture import road_svg

        return road_svg(self, line)
