"""The heuristic that orders moves and beams. No proof rests on it.

It is a network with one small hidden layer, on what the pattern database says and on what that
leaves out: towers, colours and the blacks to come. `benchmarks/race_order.py` trains it.
"""

from functools import cache
from pathlib import Path

import numpy as np

from kibitz.solver.jit.decorators import Array, Struct, int64, jitable, jitable_inline
from kibitz.solver.jit.intrinsics import count_bits
from kibitz.solver.search.simd import dot_row, sum_rows
from kibitz.solver.touria.race import state as s
from kibitz.solver.touria.race.bounds import Resources, gold_slack, resources_of
from kibitz.solver.touria.race.gems import may_hold, on_mines, stocked_mines
from kibitz.solver.touria.race.items import kinds_held
from kibitz.solver.touria.race.retrograde import BETWEEN_TURNS
from kibitz.solver.touria.race.state import BLACK, HEARTS, NO_ITEM, PURPLE, RED

FEATURES, HIDDEN = 64, 16
WEIGHTS = Path(__file__).with_name("order.npz")
NETWORK = np.dtype(
    [
        ("hidden", "f4", (FEATURES, HIDDEN)),
        ("output", "f4", HIDDEN),
        ("direct", "f4", (1, FEATURES)),  # a linear part
        ("rows", "u2", FEATURES),  # 0, 1, 2, ...
        ("features", "f4", FEATURES),  # these two are one thread's scratch
        ("sums", "f4", HIDDEN),
    ]
)
# By feature: hearts and gold that are missing, more gold, swords, purples, blacks, gems and pairs.
_PLAIN = {5: -1.3, 8: -0.2, 9: 0.5, 14: 0.7, 15: 0.5, 16: -1.1, 18: 0.3, 19: 0.4, 30: 0.6}
_SCALE = 256  # of a score, which is a whole number


@cache
def _trained() -> Array:
    network = np.zeros(1, NETWORK)
    with np.load(WEIGHTS) as stored:
        for name in "hidden", "output", "direct":
            network[name] = stored[name]
    network["rows"] = range(FEATURES)
    return network


def new_network(plain: bool = False) -> Struct:
    """The trained one knows only races of a few turns. The `plain` one leads on in any."""
    network: Struct = (np.zeros(1, NETWORK) if plain else _trained().copy())[0]
    if plain:
        network["direct"][0, list(_PLAIN)] = list(_PLAIN.values())
    return network


@jitable
def evaluate(rules: Struct, index: Struct, pdb: Array, network: Struct, state: Struct) -> int:
    found = network.features
    held = resources_of(rules, index, state, kinds_held(rules, state))
    _distance(rules, index, pdb, state, held, found)
    _holdings(rules, index, state, held, found)
    _colours(rules, state, found)
    _towers(rules, state, found)
    sum_rows(network.hidden, network.rows, found, FEATURES, network.sums)
    score = dot_row(network.direct, 0, found)
    for unit in range(HIDDEN):
        score += max(network.sums[unit], np.float32(0)) * network.output[unit]
    return int(_SCALE * score)


@jitable_inline
def _distance(
    rules: Struct, index: Struct, pdb: Array, state: Struct, held: Resources, found: Array
) -> None:
    """The fewest turns by the database, and the gold to spare with those, one less and one more."""
    table, turns, sooner, slack = BETWEEN_TURNS + state.pawn, 2, -8, 0
    while turns <= index.turns:
        slack = gold_slack(rules, index, pdb, turns, table, held)
        if slack >= 0:
            break
        turns, sooner, slack = turns + 1, max(slack, -8), 0
    later = gold_slack(rules, index, pdb, turns + 1, table, held) if turns < index.turns else 99
    found[0], found[1], found[2], found[3], found[4] = (
        1,
        turns,
        min(slack, 8),
        sooner,
        min(later, 14),
    )


@jitable_inline
def _holdings(rules: Struct, index: Struct, state: Struct, held: Resources, found: Array) -> None:
    need, blacks = max(0, rules.hearts - held.hearts), max(0, held.blacks - rules.blacks)
    found[5], found[6], found[7] = need, need == 0, need % 3 == 1
    found[8], found[9] = max(0, rules.gold - held.gold), min(held.gold - rules.gold, 7)
    found[10], found[11], found[12] = min(held.gold, 2), min(held.free_gold, 4), held.unpaid
    found[13], found[14], found[15] = held.swords > 0, min(held.swords, 4), min(held.purples, 3)
    found[16], found[17], found[18] = blacks, blacks > 0, min(held.gems, 12)
    found[19], found[20] = min(held.gems, need + 3), count_bits(state.undecided)
    black, coloured, purple, _ = stocked_mines(rules, state)
    found[21], found[22], found[23] = count_bits(coloured), count_bits(black), count_bits(purple)
    found[24], found[25] = count_bits(purple & ~black), 0
    for slot in range(2):
        if state.offer[slot] != NO_ITEM:
            found[25] += min(rules.gain[state.offer[slot], HEARTS], 3)
    found[26] = found[27] = found[28] = found[29] = 0
    for ahead in range(6):
        gem = rules.draws[min(state.drawn + ahead, len(rules.draws) - 1)]
        found[26 + (ahead > 2)] += gem == PURPLE
        found[28] += gem == BLACK and ahead < 4
        found[29] += gem == state.die and gem != BLACK and need > 0


@jitable_inline
def _colours(rules: Struct, state: Struct, found: Array) -> None:
    """How the gems in hand and on the mines suit the goldsmith, the dragon and the trader."""
    held = lying = pairs = possible = 0  # the first two have a byte for each colour
    for colour in range(RED, BLACK):
        own, more = min(may_hold(state, colour), 9), on_mines(state, colour)
        held, lying = held | own << 8 * (colour - RED), lying | more << 8 * (colour - RED)
        if colour != PURPLE:
            pairs, possible = pairs + (own >> 1), possible + (own + more >> 1)
    wanted, die = int64(found[5]) + 1 >> 1, 8 * (state.die - RED)
    own, more = min(held >> die & 255, 4) * (wanted > 0), (lying >> die & 255) * (wanted > 0)
    found[30], found[31], found[32] = own >> 1, own & 1, min(own + more, 4)
    found[33], found[34], found[35] = min(pairs, wanted), min(possible, wanted), state.die == BLACK
    roll = int64(rules.rolls[state.rolled])
    found[36], found[37] = roll == BLACK, roll and rules.rolls[state.rolled + 1] == BLACK
    found[38] = roll and min(held >> 8 * (roll - RED) & 255, 2)
    now = soon = -2
    for stack in range(rules.stack_count):
        if state.sold[stack] < rules.order_count[stack]:
            lacking = absent = 0
            for colour in range(RED, BLACK):
                short = rules.orders[stack, state.sold[stack], colour] - (
                    held >> 8 * (colour - RED) & 255
                )
                lacking += max(0, short)
                absent += max(0, short - (lying >> 8 * (colour - RED) & 255))
            now = max(now, rules.order_gold[stack] - 3 * lacking)
            soon = max(soon, rules.order_gold[stack] - lacking - 3 * absent)
    found[39], found[40] = min(now, 8), min(soon, 8)


@jitable_inline
def _towers(rules: Struct, state: Struct, found: Array) -> None:
    """The places that are shown now and next, and those of them that are of use."""
    shown = following = near = 0
    for tower in range(4):
        face = state.towers >> 2 * tower & 3
        shown |= 1 << rules.faces[tower, face]
        following |= 1 << rules.faces[tower, face + 1 & 3]
        near += rules.near[state.pawn, rules.faces[tower, face]]
    for place in range(s.CASTLE):
        found[41 + place], found[49 + place] = shown >> place & 1, following >> place & 1
    found[57], found[58] = near, found[41 + s.FOUNTAIN] * found[17]
    found[59], found[60] = found[41 + s.GOLDSMITH] * found[33], found[41 + s.DRAGON] * found[36]
    found[61] = found[41 + s.TRADER] * max(found[39], np.float32(0)) * (found[8] > 0)
    found[62] = found[41 + s.FAIRY] * found[25]
    found[63] = not (shown | following) >> s.GOLDSMITH & 1
