"""The search state: a partial network, as bitboards, that holds only the useful arms.

An arm is recorded only if it takes a prize or leads to a cell that will be built from it. That cell
is taken and scored at once, and *waits* for its piece. Any piece but a half can finish a waiting
cell, so a state with enough pieces left can always be completed to a line with its score.
"""

import numpy as np

from kibitz.games.rajas.roads.file import MAX_STOCK
from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules.names import PIECES
from kibitz.solver.jit.decorators import Array, Struct, jitable, jitable_inline
from kibitz.solver.rajas.roads.encoding import (
    CURVE,
    HALF,
    HALVES,
    MAX_TERMINALS,
    STRAIGHT,
    Encoding,
    cell_index,
)

# Four bitboards, for each 64 vertices. The last two hold the side that enters a waiting cell.
TAKEN, WAITING, SIDE_LOW, SIDE_HIGH = range(4)
# Phases: what the next move chooses.
NEXT_PIECE, STUBS, SECOND_HALF = range(3)

SCRATCH = max(1 << MAX_TERMINALS, (MAX_STOCK + 1) ** 2)  # for Steiner trees, or for sales

WORDS = 15
_FIELDS = {
    "words": (("i8", WORDS), 0),
    "left": (("i1", 4), 0),  # pieces of each kind
    "allowance": ("i1", 4),  # how many of them may still be drawn
    "phase": ("i1", 5),
    "min_index": ("i2", 6),  # symmetry breaking: stubs and halves are chosen in rising order
    "bitboards": (("i8", 12), 8),
    # The rest follows from the above.
    "points": ("i4", 104),  # without the markets
    "waiting": ("i2", 108),
    "missing": ("i2", 110),  # targets
    "capacity": (("i2", 4), 112),  # of the markets reached
}
STATE = np.dtype(
    {
        "names": list(_FIELDS),
        "formats": [kind for kind, _ in _FIELDS.values()],
        "offsets": [offset for _, offset in _FIELDS.values()],
    }
)


def initial_state(problem: RoadProblem, encoding: Encoding, allowance: int) -> Array:
    state = np.zeros(1, STATE)
    state["left"] = [problem.pieces.count(piece) for piece in PIECES]
    state["allowance"], state["phase"] = allowance, STUBS
    state["missing"], state["capacity"] = len(problem.missing), encoding.capacity
    taken = sum(1 << cell_index(problem, cell) for cell, _ in problem.roads)
    state["bitboards"][0, TAKEN::4] = np.frombuffer(taken.to_bytes(24, "little"), "<i8")
    return state


@jitable_inline
def get_bit(state: Struct, bitboard: int, vertex: int) -> int:
    return state.bitboards[4 * (vertex >> 6) + bitboard] >> (vertex & 63) & 1  # type: ignore[no-any-return]


@jitable_inline
def xor_bit(state: Struct, bitboard: int, vertex: int, bit: int) -> None:
    state.bitboards[4 * (vertex >> 6) + bitboard] ^= bit << (vertex & 63)


@jitable_inline
def end_of(state: Struct, cell: int) -> int:
    return 4 * cell + get_bit(state, SIDE_LOW, cell) + 2 * get_bit(state, SIDE_HIGH, cell)


@jitable_inline
def toggle_end(state: Struct, end: int) -> None:
    xor_bit(state, WAITING, end >> 2, 1)
    xor_bit(state, SIDE_LOW, end >> 2, end & 1)
    xor_bit(state, SIDE_HIGH, end >> 2, end >> 1 & 1)


@jitable_inline
def take(instance: Struct, state: Struct, end: int) -> None:
    vertex = end >> 2
    xor_bit(state, TAKEN, vertex, 1)
    state.points += instance.points[vertex]
    if vertex < instance.cells:
        toggle_end(state, end)
        state.waiting += 1
        state.missing -= instance.target[vertex]
        good = instance.good[vertex]
        state.capacity[good] = min(
            state.capacity[good] + instance.sells[vertex], instance.stock[good]
        )


@jitable_inline
def pieces_left(state: Struct) -> int:
    left: int = state.left[STRAIGHT] + state.left[CURVE] + state.left[HALVES] + state.left[HALF]
    return left


@jitable_inline
def buildable_cells(state: Struct) -> int:
    """How many more cells can be built."""
    most: int = min(state.left[STRAIGHT] + state.left[CURVE] + state.left[HALVES], state.allowance)
    return most


@jitable_inline
def steps_left(instance: Struct, state: Struct) -> int:
    """The stage of the bound's dynamic programme. Each cell built lowers it by one or more."""
    return buildable_cells(state) if instance.free_order else pieces_left(state)


@jitable_inline
def score(instance: Struct, sales: Array, state: Struct, least: int, scratch: Array) -> int:
    """Exact if it is `least` or more."""
    capacity = state.capacity
    points: int = state.points + sales[capacity[0], capacity[1], capacity[2], capacity[3]]
    if points < least or not instance.selective_count:
        return points
    return int(state.points + _selective_sales(instance, sales, state, scratch))


@jitable
def _selective_sales(instance: Struct, sales: Array, state: Struct, most: Array) -> int:
    """Dynamic programming: `most` has the room for spice, by the room for tea and for silk."""
    stock, row, spare = instance.stock, instance.stock[1] + 1, instance.open_capacity
    size, best = (stock[0] + 1) * row, -(1 << 40)
    for at in range(size):
        most[at] = -1
    most[state.capacity[0] * row + state.capacity[1]] = state.capacity[2]
    for market in range(instance.selective_count):
        reached = get_bit(state, TAKEN, instance.selective[market] + 0)
        for at in range(size * reached - 1, -1, -1):  # downwards, as room only grows
            spice = most[at]
            for way in range(len(stock) - 1 if spice >= 0 else 0):
                share = instance.shares[market, way]
                later = min(at // row + share[0], stock[0]) * row + min(
                    at % row + share[1], stock[1]
                )
                most[later] = max(most[later], min(spice + share[2], stock[2]))
    for cell in instance.open_markets[: instance.open_count]:
        spare += instance.sells[cell] * get_bit(state, TAKEN, cell + 0)
    for at in range(size):
        if most[at] >= 0:
            best = max(best, sales[at // row, at % row, most[at], min(spare, stock[3])])
    return best


@jitable_inline
def copy(source: Struct, state: Struct) -> None:
    for word in range(WORDS):
        state.words[word] = source.words[word]
