"""Ways to draw a piece that earn the same, played as one move which draws the arms of them all.

More arms allow more moves, and forbid none that earns anything. So what follows that one move is
an upper bound on what follows any of them.
"""

from collections.abc import Iterable, Sequence

from kibitz.games.core.position import Move
from kibitz.games.rajas import choices
from kibitz.games.rajas.edition import Edition
from kibitz.games.rajas.grid import sides_of
from kibitz.games.rajas.marking import SheetMarker
from kibitz.games.rajas.province import Province
from kibitz.games.rajas.roads import Placement, Roads, merged
from kibitz.games.rajas.sheet import Sheet
from kibitz.games.rajas.tasks import Work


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
    pieces = [move for move in group if isinstance(move, Placement)]
    marker = SheetMarker(edition, sheet, work, pair_halves)
    choices.do(marker, pieces[0])
    arms = (arm for piece in pieces for arm in piece.arms)
    marker.sheet = marker.sheet._replace(roads=merged(*marker.sheet.roads, *arms))
    choices.settle(marker)
    return marker.sheet, marker.work
