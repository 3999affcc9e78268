"""Writing a `rajas-roads` position as plain data."""

from typing import Any

from kibitz.games.io.schema import (
    FORMAT,
)
from kibitz.games.rajas import names, province_file
from kibitz.games.rajas.road_state import RoadState


def write(problem: RoadState) -> dict[str, Any]:
    cells = {"targets": problem.targets, "selling": problem.selling}
    return {
        "format": FORMAT,
        "game": problem.game,
        "pieces": list(problem.pieces),
        "order": "free" if problem.free_order else "fixed",
        "weights": problem.weights._asdict(),
        **{key: [str(cell) for cell in some] for key, some in cells.items() if some},
        "roads": province_file.write_roads(problem.roads),
        **province_file.write_province(problem.province, fame=True),
        "goods": {good: list(row) for good, row in zip(names.GOODS, problem.stock, strict=True)},
    }
