"""A network as the expectimax sees it: the vertices that are taken, and the ends that roads reach.

Nothing else about the arms matters for what can still be gained, so many drawings share a state.
An arm is named by the end that it leads to. `encoding.py` explains these words.
"""

import numpy as np

from kibitz.games.rajas.roads.file import MAX_PIECES
from kibitz.solver.jit.decorators import Array, Struct, jitable, jitable_inline
from kibitz.solver.jit.intrinsics import lowest_bit
from kibitz.solver.rajas.roads.encoding import MAX_ARMS, MAX_CELLS
from kibitz.solver.rajas.roads.state import SCRATCH, STATE, TAKEN, score

MIX = -0x61C8864680B583EB
ROOM_BITS = 16
_ROOM = (1 << ROOM_BITS) - 1
_VERTEX_WORDS = 3
_CACHED_SALES = 1 << 12

NETWORK = np.dtype(
    [
        ("bits", "i8", _VERTEX_WORDS + MAX_ARMS // 64),  # the taken vertices, and then the ends
        ("room", "i8"),  # of the markets reached: ROOM_BITS for each good, and for any
        ("sold", "i8"),  # the points that they make
    ]
)
# A *stage* is one piece, known or rolled. A value is a mean times the `scale` of its stage, which
# makes it a whole number.
RULES = np.dtype(
    [
        ("ends_at", "i8"),  # the first word of the ends
        ("words", "i8"),
        ("cells", "i8", _VERTEX_WORDS),  # the vertices that are cells
        ("markets", "i8", _VERTEX_WORDS),
        ("room", "i8", MAX_CELLS),
        ("prize", "i8", MAX_ARMS),  # of the edge that an arm points at
        ("last", "i8", (MAX_ARMS, 2)),  # the best of those for a straight, and a curve, from an end
        ("faces", "i8", (MAX_PIECES + 1, 4)),  # by stage, how many show each piece
        ("scale", "i8", MAX_PIECES + 1),
        ("horizon", "i8"),  # from this stage on, every piece is passed
        ("width", "i8"),  # the moves to try for each face; 0 for all
        ("bounded", "i8"),
        ("tag", "i8"),  # of this run's entries in the transposition table
    ]
)
SCRATCH_SPACE = np.dtype(
    [
        ("end_count", "i8"),
        ("ends", "i8", MAX_ARMS),
        ("gains", "i8", MAX_ARMS),  # of building at each of those
        ("arm_count", "i8"),
        ("arms", "i8", MAX_ARMS),  # those that a half could add, and that are of use
        ("sales", "i8", (_CACHED_SALES, _VERTEX_WORDS + 1)),  # the markets reached, and the points
        ("state", STATE),
        ("scratch", "i2", SCRATCH),
    ],
    align=True,
)


@jitable_inline
def is_taken(network: Struct, vertex: int) -> int:
    return network.bits[vertex >> 6] >> (vertex & 63) & 1  # type: ignore[no-any-return]


@jitable_inline
def is_open(instance: Struct, rules: Struct, network: Struct, end: int) -> bool:
    """Whether an arm to this end would be of use."""
    if is_taken(network, end >> 2):
        return False
    is_edge: bool = end >> 2 >= instance.cells
    return is_edge or not network.bits[rules.ends_at + (end >> 6)] >> (end & 63) & 1


@jitable_inline
def copy(rules: Struct, source: Struct, network: Struct) -> None:
    for word in range(rules.words):
        network.bits[word] = source.bits[word]
    network.room, network.sold = source.room, source.sold


@jitable_inline
def add_arm(instance: Struct, rules: Struct, network: Struct, end: int) -> int:
    """Returns the points that it takes."""
    vertex = end >> 2
    if vertex < instance.cells:
        network.bits[rules.ends_at + (end >> 6)] |= 1 << (end & 63)
        return 0
    network.bits[vertex >> 6] |= 1 << (vertex & 63)
    return instance.points[vertex]  # type: ignore[no-any-return]


@jitable_inline
def build(
    instance: Struct, rules: Struct, sales: Array, space: Struct, network: Struct, cell: int
) -> int:
    """Starts a cell, with no exit yet. Returns the points that it takes."""
    before = network.sold
    if rules.room[cell]:
        network.sold = sold_with(instance, rules, sales, space, network, cell, cell)
        network.room += rules.room[cell]
    network.bits[cell >> 6] |= 1 << (cell & 63)
    network.bits[rules.ends_at + (cell >> 4)] &= ~(15 << (4 * cell & 63))
    return instance.points[cell] + network.sold - before  # type: ignore[no-any-return]


@jitable_inline
def sold_with(
    instance: Struct,
    rules: Struct,
    sales: Array,
    space: Struct,
    network: Struct,
    one: int,
    other: int,
) -> int:
    """The points from all markets, if these two cells had a road too. They may be the same."""
    room, stock = (
        network.room + rules.room[one] + rules.room[other] * (other != one),
        instance.stock,
    )
    tea, silk = min(room & _ROOM, stock[0]), min(room >> ROOM_BITS & _ROOM, stock[1])
    spice, spare = (
        min(room >> 2 * ROOM_BITS & _ROOM, stock[2]),
        min(room >> 3 * ROOM_BITS, stock[3]),
    )
    if not instance.selective_count:
        return sales[tea, silk, spice, spare]  # type: ignore[no-any-return]
    state = space.state
    state.capacity[0], state.capacity[1], state.capacity[2] = tea, silk, spice
    state.capacity[3] = spare
    return _selective_sales(instance, rules, sales, space, network, one, other)


@jitable
def _selective_sales(
    instance: Struct,
    rules: Struct,
    sales: Array,
    space: Struct,
    network: Struct,
    one: int,
    other: int,
) -> int:
    """Markets for alike or different goods are slow to score, so that is cached by their set."""
    reached, mixed = space.state.bitboards, 0
    for word in range(_VERTEX_WORDS):
        more = (one >> 6 == word) << (one & 63) | (other >> 6 == word) << (other & 63)
        reached[4 * word + TAKEN] = (network.bits[word] | more) & rules.markets[word]
        mixed = (mixed ^ mixed >> 29 ^ reached[4 * word + TAKEN]) * MIX
    entry, differ = space.sales[(mixed ^ mixed >> 29) * MIX >> 40 & _CACHED_SALES - 1], 0
    for word in range(_VERTEX_WORDS):
        differ |= entry[word] ^ reached[4 * word + TAKEN]
        entry[word] = reached[4 * word + TAKEN]
    if differ:
        entry[_VERTEX_WORDS] = score(instance, sales, space.state, 0, space.scratch)
    return entry[_VERTEX_WORDS]  # type: ignore[no-any-return]


@jitable_inline
def gain_at(
    instance: Struct, rules: Struct, sales: Array, space: Struct, network: Struct, cell: int
) -> int:
    gain: int = instance.points[cell]
    if rules.room[cell]:
        gain += sold_with(instance, rules, sales, space, network, cell, cell) - network.sold
    return gain


@jitable
def survey(instance: Struct, rules: Struct, sales: Array, space: Struct, network: Struct) -> None:
    """Lists the network's ends and its free arms in `space`."""
    ends = arms = 0
    for word in range(rules.ends_at, rules.words):
        bits = network.bits[word]
        while bits:
            end = 64 * (word - rules.ends_at) + lowest_bit(bits)
            space.ends[ends] = end
            space.gains[ends] = gain_at(instance, rules, sales, space, network, end >> 2)
            bits, ends = bits & bits - 1, ends + 1
    for word in range(rules.ends_at):
        bits = network.bits[word] & rules.cells[word]
        while bits:
            cell = 64 * word + lowest_bit(bits)
            bits &= bits - 1
            for side in range(4):
                end = instance.leads_to[4 * cell + side]
                space.arms[arms] = end
                arms += is_open(instance, rules, network, end)
    space.end_count, space.arm_count = ends, arms
