"""Ways to draw a piece that come to the same, so that a search need not play them all."""

from collections.abc import Iterable, Mapping, Sequence

from kibitz.games.core.position import Move
from kibitz.games.rajas.rules import choices
from kibitz.games.rajas.rules.edition import Edition
from kibitz.games.rajas.rules.grid import Cell, sides_of
from kibitz.games.rajas.rules.marking import SheetMarker
from kibitz.games.rajas.rules.province import Province
from kibitz.games.rajas.rules.roads import Placement, Roads, merged
from kibitz.games.rajas.rules.sheet import Sheet
from kibitz.games.rajas.rules.tasks import Work


def live_part(province: Province, drawn: Mapping[Cell, int], move: Move) -> Move:
    """Without its idle arms: those added to a road that reach no prize and no empty cell."""
    if not isinstance(move, Placement) or any(cell not in drawn for cell, _ in move.arms):
        return move
    live = (
        (cell, side)
        for cell, arms in move.arms
        for side in sides_of(arms)
        if (cell.beside(side) in province.land and cell.beside(side) not in drawn)
        or (cell, side) in province.edge_at
    )
    return Placement(move.piece, merged(*live))


def without_idle_arms(province: Province, roads: Roads, moves: Iterable[Move]) -> list[Move]:
    drawn = dict(roads)
    return [move for move in moves if live_part(province, drawn, move) == move]


def earning_alike(province: Province, roads: Roads, moves: Iterable[Move]) -> list[list[Move]]:
    """The moves in groups. One that is not a piece is a group of its own."""
    drawn, edges = dict(roads), province.edge_at
    groups: dict[object, list[Move]] = {}
    for move in moves:
        key: object = move
        if isinstance(move, Placement) and move.arms:
            started = tuple(cell for cell, _ in move.arms if cell not in drawn)
            arms = ((cell, side) for cell, some in move.arms for side in sides_of(some))
            key = move.piece, started, tuple(arm for arm in arms if arm in edges)
        groups.setdefault(key, []).append(move)
    return list(groups.values())


def after_all(
    edition: Edition, sheet: Sheet, work: Work, group: Sequence[Move], pair_halves: bool = True
) -> tuple[Sheet, Work]:
    """A group as one move, which draws the arms of them all.

    More arms allow more moves, and forbid none that earns anything. So what follows is an upper
    bound on what follows any one of them.
    """
    pieces = [move for move in group if isinstance(move, Placement)]
    marker = SheetMarker(edition, sheet, work, pair_halves)
    choices.do(marker, pieces[0])
    arms = (arm for piece in pieces for arm in piece.arms)
    marker.sheet = marker.sheet._replace(roads=merged(*marker.sheet.roads, *arms))
    choices.settle(marker)
    return marker.sheet, marker.work
