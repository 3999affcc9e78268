"""The heuristic that orders moves and beams: an estimate of the turns that are left.

No proof rests on it. It is a plain sum of the holdings, corrected by a network with one hidden
layer. That sees what the pattern databases say, and what they leave out: towers, colours and the
blacks to come. Each feature is a small number that picks a row of weights.
`benchmarks/race_order.py` trains it.
"""

from functools import cache
from pathlib import Path

import numpy as np

from kibitz.solver.jit.decorators import Array, Struct, int64, jitable, jitable_inline
from kibitz.solver.jit.intrinsics import count_bits
from kibitz.solver.search.simd import dot_row, sum_rows
from kibitz.solver.touria.race import state as s
from kibitz.solver.touria.race.bounds import NO_BOUND, Bounds, Resources, gold_slack, resources_of
from kibitz.solver.touria.race.gems import mines_with, stocked_mines
from kibitz.solver.touria.race.items import kinds_held
from kibitz.solver.touria.race.memory import aligned
from kibitz.solver.touria.race.retrograde import BETWEEN_TURNS
from kibitz.solver.touria.race.state import BLACK, GOLD, HEARTS, NO_ITEM, PURPLE, RED
from kibitz.solver.touria.race.successors import Workspace

FEATURES, VALUES, HIDDEN = 50, 16, 64
TURN = 256  # in a score, which is a whole number, and higher for fewer turns
WEIGHTS = Path(__file__).with_name("order.npz")
NETWORK = np.dtype(
    [
        ("hidden", "f4", (FEATURES * VALUES, HIDDEN)),
        ("output", "f4", (1, HIDDEN)),
        ("ones", "f4", FEATURES),
    ]
)
# One thread's. Siblings often share their future or their towers, and then the rows for those stay.
ACTIVATIONS = np.dtype(
    [("sums", "f4", HIDDEN), ("future", "i8"), ("towers", "i4"), ("rows", "u2", FEATURES)]
)
_LOOKAHEAD = 15  # draws


@cache
def network_of(plain: bool) -> Struct:
    """The trained one knows only races like the box's. With the `plain` one, any race leads on."""
    (packed := aligned(NETWORK.itemsize)).fill(0)
    network: Struct = packed.view(NETWORK)[0]
    if not plain:
        with np.load(WEIGHTS) as stored:
            network["hidden"], network["output"] = stored["hidden"], stored["output"]
        network["ones"] = 1
    return network


@jitable
def evaluate(workspace: Workspace, state: Struct, most: int) -> int:
    """The databases are asked about up to `most` turns."""
    rules, bounds, network = workspace.rules, workspace.bounds, workspace.network
    last = workspace.activations
    rows, sums = last.rows, last.sums
    held = resources_of(rules, bounds, state, kinds_held(rules, state))
    black, coloured, _, _ = stocked_mines(rules, state)
    _distance(rules, bounds, state, held, most, rows)
    turns = _holdings(rules, state, held, rows)
    _colours(rules, state, black, rows)
    _ways(rules, workspace.routes, state, black, coloured, rows)
    if last.future != state.words[3]:
        last.future = state.words[3]
        _future(rules, state, rows)
    if last.towers != state.towers + 1:
        last.towers = state.towers + 1
        _towers(rules, state, rows)
    for unit in range(HIDDEN):
        sums[unit] = 0
    sum_rows(network.hidden, rows, network.ones, FEATURES, sums, sums)
    for unit in range(HIDDEN):
        sums[unit] = max(sums[unit], np.float32(0))
    return int(-TURN * (turns + dot_row(network.output, 0, sums)))


@jitable_inline
def _put(rows: Array, feature: int, value: int) -> None:
    rows[feature] = feature * VALUES + max(0, min(value, VALUES - 1))


@jitable_inline
def _distance(
    rules: Struct, bounds: Bounds, state: Struct, held: Resources, most: int, rows: Array
) -> None:
    """The fewest turns by the databases, and the gold to spare with those, and with one less."""
    table, turns = BETWEEN_TURNS + state.pawn, min(most, bounds.first_index.turns)
    slack, sooner = NO_BOUND, 0
    while turns:
        sooner = gold_slack(rules, bounds, turns, table, held)
        if sooner < 0:
            break
        turns, slack = turns - 1, sooner
    _put(rows, 0, turns + 1)
    _put(rows, 1, VALUES if slack == NO_BOUND else min(slack, VALUES - 2))
    _put(rows, 2, -sooner)


@jitable_inline
def _holdings(rules: Struct, state: Struct, held: Resources, rows: Array) -> float:
    """Returns their plain sum, in turns."""
    need, blacks = max(0, rules.hearts - held.hearts), held.blacks - rules.blacks
    _put(rows, 3, need)
    _put(rows, 4, held.gold - rules.gold + 8)
    _put(rows, 5, min(held.gold, 3) * 4 + min(held.free_gold, 3))
    _put(rows, 6, min(held.swords, 4) * 3 + min(held.unpaid, 2))
    _put(rows, 7, blacks + 3)
    _put(rows, 8, min(held.purples, 3) * 4 + min(int64(state.goods[BLACK]), 3))
    _put(rows, 9, held.gems)
    _put(rows, 10, count_bits(state.undecided))
    lacking = 0.45 * need + 0.07 * max(0, rules.gold - held.gold) + 0.4 * max(0, blacks)
    means = 0.1 * min(held.gems, 12) + 0.14 * min(held.gems, need + 3) + 0.25 * min(held.swords, 4)
    return 4 + lacking - means - 0.17 * (min(held.purples, 3) + min(held.gold - rules.gold, 7))


@jitable_inline
def _colours(rules: Struct, state: Struct, black: int, rows: Array) -> None:
    """How the gems in hand and on the mines suit the goldsmith, the dragon and the trader."""
    held = clean = lying = 0  # each has a byte for each colour; a clean mine has no black
    pairs = odd = possible = 0
    for colour in range(RED, BLACK):
        mines = mines_with(state, colour)
        own = min(state.goods[colour] + count_bits(mines & state.undecided), 9)
        mines &= ~int64(state.undecided)
        free, shift = count_bits(mines & ~black), 8 * (colour - RED)
        held, clean = held | own << shift, clean | free << shift
        lying |= count_bits(mines & black) << shift
        if colour != PURPLE:
            pairs, odd, possible = pairs + (own >> 1), odd + (own & 1), possible + (own + free >> 1)
    _put(rows, 11, min(pairs, 3) * 4 + min(odd, 3))
    _put(rows, 12, possible)
    _put(rows, 13, min(_of(held, state.die), 4) + 5 * max(0, state.die - PURPLE + 1))
    _put(rows, 14, min(_of(clean, state.die), 3) * 4 + min(_of(lying, state.die), 3))
    _put(rows, 15, min(_of(clean, PURPLE), 3) * 4 + min(_of(lying, PURPLE), 3))
    _put(rows, 16, count_bits(black))
    for ahead in range(2):
        roll = int64(rules.rolls[state.rolled + ahead])
        suits = min(_of(held, roll), 4) * 2 + (_of(clean, roll) > 0) if roll else 10
        _put(rows, 17 + ahead, 11 if roll == BLACK else suits)
    now = soon = later = 0
    for stack in range(rules.stack_count):
        if state.sold[stack] < rules.order_count[stack]:
            tile, gold = rules.orders[stack, state.sold[stack]], rules.order_gold[stack]
            lacking = absent = 0
            for colour in range(RED, BLACK):
                short = max(0, tile[colour] - _of(held, colour))
                lacking, absent = lacking + short, absent + max(0, short - _of(clean, colour))
            now = max(now, gold * (not lacking))
            soon = max(soon, gold * 2 * (lacking < 2) - absent)
            later = max(later, gold * 2 * (not absent) - lacking)
    _put(rows, 19, now)
    _put(rows, 20, soon)
    _put(rows, 21, later)


@jitable_inline
def _of(counts: int, colour: int) -> int:
    return counts >> 8 * max(0, colour - RED) & 255


@jitable_inline
def _future(rules: Struct, state: Struct, rows: Array) -> None:
    """The draws, rolls and items that come next."""
    purple, blacks, die, black_roll = _LOOKAHEAD, 0, 0, 0
    for ahead in range(_LOOKAHEAD):
        gem = rules.draws[min(state.drawn + ahead, len(rules.draws) - 1)]
        purple = min(purple, ahead if gem == PURPLE else _LOOKAHEAD)
        blacks |= (gem == BLACK and ahead < 8) << (ahead >> 1)
        die += gem == state.die and ahead < 6
    for ahead in range(4):
        roll = rules.rolls[min(state.rolled + ahead, len(rules.rolls) - 1)]
        black_roll |= (roll == BLACK) << ahead
    _put(rows, 22, purple)
    _put(rows, 23, blacks)
    _put(rows, 24, die if rules.draws[state.drawn] else VALUES)
    _put(rows, 25, black_roll)
    one, other = _worth(rules, state.offer[0]), _worth(rules, state.offer[1])
    _put(rows, 26, max(one, other))
    _put(rows, 27, min(one, other))
    _put(rows, 28, _worth(rules, rules.next_items[state.offered]))
    _put(rows, 29, _worth(rules, rules.next_items[state.offered + 1]))


@jitable_inline
def _worth(rules: Struct, item: int) -> int:
    """What it is best for."""
    if item == NO_ITEM:
        return 0
    if rules.gain[item, HEARTS]:
        return int(4 + min(rules.gain[item, HEARTS], 2))
    if rules.pay[item, BLACK]:
        return 4
    return 3 if rules.gain[item, GOLD] else int(1 + (rules.walk_items >> item & 1))


@jitable_inline
def _towers(rules: Struct, state: Struct, rows: Array) -> None:
    """For each place, how many quarter turns away its two faces are."""
    waits = 0  # a half byte for each place
    for wait in range(3, -1, -1):
        for tower in range(4):
            shift = 4 * int64(rules.faces[tower, (state.towers >> 2 * tower) + wait & 3])
            waits = waits & ~(15 << shift) | ((waits >> shift & 3) << 2 | wait) << shift
    for place in range(s.CASTLE):
        _put(rows, 30 + place, waits >> 4 * place & 15)


@jitable_inline
def _ways(
    rules: Struct, routes: Array, state: Struct, black: int, coloured: int, rows: Array
) -> None:
    """The toll and the gems of the shortest way to each place that is shown; and the mines."""
    for place in range(s.CASTLE):
        _put(rows, 38 + place, 0)
    for tower in range(4):
        place = int64(rules.faces[tower, state.towers >> 2 * tower & 3])
        way = routes[rules.routes[state.pawn, place, 0]]
        toll = max(0, min(way.steps - rules.free_steps, 2))
        _put(
            rows,
            38 + place,
            1 + 4 * toll + 2 * (way.mines & black > 0) + (way.mines & coloured > 0),
        )
    _put(rows, 46, state.pawn)
    _put(rows, 47, black & 7 | (state.goods[BLACK] > 0) << 3)
    _put(rows, 48, black >> 3 & 7)
    _put(rows, 49, count_bits(coloured & ~black))
