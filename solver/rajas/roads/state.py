"""A draft: a network being drawn, in which every arm is a promise.

An arm is noted only if it takes a prize or leads to a cell that will be built from it. That cell
is taken and scored at once, and *waits* for its piece. Any piece but a half can finish a waiting
cell, so a draft with enough pieces left is as good as a line.
"""

import numpy as np

from kibitz.games.rajas.names import PIECES
from kibitz.games.rajas.road_problem import RoadProblem
from kibitz.solver.core.jit import Array, Struct, jitable_inline
from kibitz.solver.rajas.roads.encoding import CURVE, HALF, HALVES, STRAIGHT, Survey, number

# Four bitboards, for each 64 spots. Two of them hold the side by which a waiting cell is entered.
TAKEN, WAITING, SIDE_LOW, SIDE_HIGH = range(4)
# What is being chosen.
A_PIECE, STUBS, SECOND_HALF = range(3)

WORDS = 15
_FIELDS = {
    "words": (("i8", WORDS), 0),
    "left": (("i1", 4), 0),  # pieces of each kind
    "spare": ("i1", 4),  # how many of them may still be drawn
    "choosing": ("i1", 5),
    "first": ("i2", 6),  # stubs and halves are chosen in rising order, from this one
    "boards": (("i8", 12), 8),
    # The rest follows from the above.
    "points": ("i4", 104),  # without the markets
    "waiting": ("i2", 108),
    "missing": ("i2", 110),  # targets
    "room": (("i2", 4), 112),  # at the markets reached
}
DRAFT = np.dtype(
    {
        "names": list(_FIELDS),
        "formats": [kind for kind, _ in _FIELDS.values()],
        "offsets": [offset for _, offset in _FIELDS.values()],
    }
)


def first_draft(problem: RoadProblem, survey: Survey, spare: int) -> Array:
    draft = np.zeros(1, DRAFT)
    draft["left"] = [problem.pieces.count(piece) for piece in PIECES]
    draft["spare"], draft["choosing"] = spare, STUBS
    draft["missing"], draft["room"] = len(problem.missing), survey.room
    taken = sum(1 << number(problem, cell) for cell, _ in problem.roads)
    draft["boards"][0, TAKEN::4] = np.frombuffer(taken.to_bytes(24, "little"), "<i8")
    return draft


@jitable_inline
def has(draft: Struct, board: int, spot: int) -> int:
    return draft.boards[4 * (spot >> 6) + board] >> (spot & 63) & 1  # type: ignore[no-any-return]


@jitable_inline
def flip(draft: Struct, board: int, spot: int, bit: int) -> None:
    draft.boards[4 * (spot >> 6) + board] ^= bit << (spot & 63)


@jitable_inline
def end_of(draft: Struct, cell: int) -> int:
    return 4 * cell + has(draft, SIDE_LOW, cell) + 2 * has(draft, SIDE_HIGH, cell)


@jitable_inline
def toggle_end(draft: Struct, end: int) -> None:
    flip(draft, WAITING, end >> 2, 1)
    flip(draft, SIDE_LOW, end >> 2, end & 1)
    flip(draft, SIDE_HIGH, end >> 2, end >> 1 & 1)


@jitable_inline
def take(land: Struct, draft: Struct, end: int) -> None:
    spot = end >> 2
    flip(draft, TAKEN, spot, 1)
    draft.points += land.points[spot]
    if spot < land.cells:
        toggle_end(draft, end)
        draft.waiting += 1
        draft.missing -= land.target[spot]
        good = land.good[spot]
        draft.room[good] = min(draft.room[good] + land.sells[spot], land.stock[good])


@jitable_inline
def pieces_left(draft: Struct) -> int:
    left: int = draft.left[STRAIGHT] + draft.left[CURVE] + draft.left[HALVES] + draft.left[HALF]
    return left


@jitable_inline
def starters(draft: Struct) -> int:
    """How many more cells can be built."""
    most: int = min(draft.left[STRAIGHT] + draft.left[CURVE] + draft.left[HALVES], draft.spare)
    return most


@jitable_inline
def steps_left(land: Struct, draft: Struct) -> int:
    """The clock of the bound. It loses one or more with each cell built."""
    return starters(draft) if land.free_order else pieces_left(draft)


@jitable_inline
def score(sales: Array, draft: Struct) -> int:
    room = draft.room
    points: int = draft.points + sales[room[0], room[1], room[2], room[3]]
    return points


@jitable_inline
def copy(source: Struct, draft: Struct) -> None:
    for word in range(WORDS):
        draft.words[word] = source.words[word]
