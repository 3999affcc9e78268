"""Where the roads of a province can go on."""

from collections.abc import Iterable, Mapping

from kibitz.games.core.position import Move
from kibitz.games.rajas.rules.grid import Cell, sides_of
from kibitz.games.rajas.rules.province import Province
from kibitz.games.rajas.rules.roads import Placement, Roads


def open_ends(province: Province, roads: Roads) -> list[Cell]:
    """The cells that a piece could start."""
    drawn: Mapping[Cell, int] = dict(roads)
    ends = {cell.beside(side) for cell, arms in roads for side in sides_of(arms)}
    return sorted(cell for cell in ends if cell in province.land and cell not in drawn)


def without_stubs(province: Province, roads: Roads, moves: Iterable[Move]) -> list[Move]:
    """The moves that add no arm to a road unless it takes a prize or leads to an empty cell."""
    drawn = dict(roads)

    def is_stub(cell: Cell, side: int) -> bool:
        leads_on = cell.beside(side) in province.land and cell.beside(side) not in drawn
        return cell in drawn and not leads_on and (cell, side) not in province.edge_at

    return [
        move
        for move in moves
        if not isinstance(move, Placement)
        or not any(is_stub(cell, side) for cell, arms in move.arms for side in sides_of(arms))
    ]
