"""What the network sees of one hand, beside the orders, the offer, the die and the doors."""

import numpy as np

from kibitz.solver.jit.decorators import Array, Struct, int64, jitable
from kibitz.solver.jit.intrinsics import count_bits, lowest_bit, random_word
from kibitz.solver.search.compiled import Layout, clamp, hash_in, put
from kibitz.solver.touria.play.flow import can_pay_door
from kibitz.solver.touria.play.needs import (
    COMPLETES,
    USES,
    Needs,
    lacking_gems,
    needs_of,
    shortfall,
    uses_of,
    wanted_gems,
)
from kibitz.solver.touria.play.state import ELIXIRS, HAND, INSIDE, ITEMS, KINDS
from kibitz.solver.touria.race.state import (
    BLACK,
    DRAGON,
    GOLD,
    GOODS,
    HEARTS,
    NO_ITEM,
    OBSERVATORY,
    PLACES,
    PURPLE,
    RED,
    SWORDS,
)

LAYOUT = Layout()
HEARTS_SHORT = LAYOUT.block("hearts short", 11)
GOLD_SHORT = LAYOUT.block("gold short", 15)
BLACKS = LAYOUT.block("black gems", 8)
BOTH_SHORT = LAYOUT.block("hearts and gold short", 64)
AMOUNTS = LAYOUT.block("hearts short, gold short and black gems, as numbers", 3)
UNUSED = LAYOUT.block("shortfall that unused items make up")
SWORDS_HELD = LAYOUT.block("swords", 6)
GOLD_HELD = LAYOUT.block("gold to pay tolls with", 5)
GEMS = LAYOUT.block("gems of each colour", 5 * 4)
PAIRS = LAYOUT.block("pairs, and odd gems", 25)
DIE_GEMS = LAYOUT.block("gems of the die's colour", 4)
ELIXIRS_HELD = LAYOUT.block("elixirs", 4)
ITEMS_HELD = LAYOUT.block("free steps, charms, banners and other items", 4 * 4)
ORDERS = LAYOUT.block("best order that can be filled, and that lacks one gem", 14)
DOORS = LAYOUT.block("doors that it cannot pay for, and keys: far, ready or inside", 3 * 9 * 4)
CLOSED = LAYOUT.block("closed doors, and whether it is inside", 2 * 10)
RARE_ITEMS = LAYOUT.block("items held, and on offer: turns, flights, rerolls, repeats", 4 * 3)
STACKS = LAYOUT.block("each order's gold, and the gems that it lacks", 3 * 4)
HEARTS_AND_PAIRS = LAYOUT.block("hearts short, and pairs", 8 * 4)
HEARTS_AND_SWORDS = LAYOUT.block("hearts short, and swords", 8 * 4)
GOLD_AND_ORDER = LAYOUT.block("gold short, and the best order", 8 * 4)
BLACK_AND_PURPLE = LAYOUT.block("black and purple gems", 4 * 3)
ALL_GEMS = LAYOUT.block("gems in all", 10)
PLACE_USE = LAYOUT.block("each place's use", len(PLACES) * USES)
ELIXIR_USE = LAYOUT.block("best use, with an elixir", USES)
LEFT_OVER = LAYOUT.block("shortfall after a visit to every place", 16)

# The needs; and what `uses_of`, `wanted_gems` and `_castle` give.
_NUMBERS = *Needs._fields, "uses", "least", "pairing", "ordering", "stopping"
SUMMARY = np.dtype([(name, "i8") for name in _NUMBERS])


def hand_key(rules: Struct, state: Struct, seat: int) -> int:
    hand, board, goods = state.hands[seat], int64(state.die), 0
    for at in range(HAND):
        goods += hand[at] * random_word(0, at)  # as in Zobrist hashing
    for door in range(rules.door_count):
        board = 31 * board + state.closed[door]
    for other in range(rules.players):
        board = 2 * board + state.hands[other, INSIDE]
    shown = 256 * int64(state.offer[0]) + state.offer[1]
    for stack in range(rules.stack_count):
        shown = 256 * shown + state.orders[stack]
    return hash_in(hash_in(hash_in(1, goods), board), shown)


def hand_features(rules: Struct, state: Struct, seat: int, summary: Struct, active: Struct) -> None:
    hand = state.hands[seat]
    needs = needs_of(rules, hand)
    summary.hearts, summary.gold, summary.black, summary.swords = needs[:4]
    summary.banners, summary.charms = needs[4:]
    summary.stopping = _castle(rules, state, hand, needs, active)
    if hand[INSIDE]:
        return
    _hand(rules, state, hand, needs, active)
    summary.uses, summary.least = uses_of(rules, state, hand, needs)
    summary.pairing, summary.ordering = wanted_gems(rules, state, hand)
    best, left = 0, shortfall(needs.hearts, needs.gold, needs.black)
    for place in range(len(PLACES)):
        use = summary.uses >> 3 * place & 7
        put(active, PLACE_USE + USES * place + use, 0.5 * (use > 0))
        if place != DRAGON and place != OBSERVATORY:
            best, left = max(best, use), 0 if use == COMPLETES else max(left - 2 * use, 0)
    put(active, ELIXIR_USE + best, hand[ELIXIRS] > 0)
    put(active, LEFT_OVER + min(left, 15), 1.0)


@jitable
def _castle(rules: Struct, state: Struct, hand: Array, needs: Needs, active: Struct) -> int:
    """Returns the set of the doors that would stop it. The royal one may come anywhere."""
    closed = barred = keys = entered = stopping = 0
    kept = 0 if hand[INSIDE] else rules.goal - rules.entry
    for door in range(rules.door_count):
        demand = rules.demands[door]
        short = demand[HEARTS] > max(-needs.hearts, 0) + kept
        short |= demand[GOLD] > max(-needs.gold, 0) + kept
        for good in range(SWORDS, GOODS):
            short |= hand[good] < demand[good]
        if rules.door_item[door] != NO_ITEM or rules.door_any[door] | rules.door_elixirs[door]:
            short |= not can_pay_door(rules, hand, door)
        closed, barred = closed + state.closed[door], barred + state.closed[door] * short
        stopping |= short << door
    kinds = hand[KINDS] & rules.unlocking
    while kinds:
        keys += hand[ITEMS + lowest_bit(kinds)]
        kinds &= kinds - 1
    for seat in range(rules.players):
        entered |= state.hands[seat, INSIDE]
    stage = 2 if hand[INSIDE] else int64(shortfall(needs.hearts, needs.gold, needs.black) == 0)
    put(active, DOORS + (9 * stage + min(barred, 8)) * 4 + min(keys, 3), 1.0)
    put(active, CLOSED + 10 * hand[INSIDE] + min(closed, 9), entered)
    return stopping


@jitable
def _hand(rules: Struct, state: Struct, hand: Array, needs: Needs, active: Struct) -> None:
    short = shortfall(needs.hearts, needs.gold, needs.black)
    put(active, HEARTS_SHORT + clamp(needs.hearts, -2, 8), 1.0)
    put(active, GOLD_SHORT + clamp(needs.gold, -6, 8), 1.0)
    put(active, BLACKS + min(needs.black, 7), 1.0)
    put(active, BOTH_SHORT + 8 * clamp(needs.hearts, 0, 7) + clamp(needs.gold, 0, 7), 1.0)
    put(active, AMOUNTS, clamp(needs.hearts, 0, 12) / 3)
    put(active, AMOUNTS + 1, clamp(needs.gold, 0, 12) / 4)
    put(active, AMOUNTS + 2, min(needs.black, 12) / 2)
    plain = shortfall(rules.goal - hand[HEARTS], rules.goal - hand[GOLD], int64(hand[BLACK]))
    put(active, UNUSED, min(plain - short, 8) / 4)
    put(active, SWORDS_HELD + min(needs.swords, 5), 1.0)
    put(active, GOLD_HELD + min(hand[GOLD], 4), 1.0)
    put(active, ELIXIRS_HELD + min(hand[ELIXIRS], 3), 1.0)
    pairs = odd = 0
    for gem in range(RED, BLACK):
        put(active, GEMS + 4 * (gem - RED) + min(hand[gem], 3), hand[gem] > 0)
        if gem != PURPLE:
            pairs, odd = pairs + (hand[gem] >> 1), odd + (hand[gem] & 1)
    put(active, PAIRS + 5 * min(pairs, 4) + odd, 1.0)
    put(active, DIE_GEMS + (3 if state.die == BLACK else min(hand[state.die], 2)), 1.0)
    steps = others = 0
    kinds = int64(hand[KINDS])
    while kinds:
        kind = lowest_bit(kinds)
        kinds &= kinds - 1
        steps += hand[ITEMS + kind] * rules.steps[kind]
        others += hand[ITEMS + kind] * ((rules.trading & ~rules.welcome) >> kind & 1)
    for at, amount in enumerate((steps + 1 >> 1, needs.charms, needs.banners + 1 >> 1, others)):
        put(active, ITEMS_HELD + 4 * at + min(amount, 3), amount > 0)
    rare = rules.turning | rules.flying | rules.rerolling | rules.repeating
    offered = 1 << min(state.offer[0], 62) | 1 << min(state.offer[1], 62)
    for at, effect in enumerate((rules.turning, rules.flying, rules.rerolling, rules.repeating)):
        if rare:
            held = count_bits(hand[KINDS] & effect)
            put(active, RARE_ITEMS + 3 * at + (held > 1), held > 0)
            put(active, RARE_ITEMS + 3 * at + 2, offered & effect > 0)
    now = soon = 0
    for stack in range(rules.stack_count):
        lacking, gold = lacking_gems(rules, state, hand, stack, 0), rules.order_gold[stack]
        now, soon = max(now, gold * (lacking == 0)), max(soon, gold * (lacking == 1))
        put(active, STACKS + 4 * clamp(gold - 1 >> 1, 0, 2) + min(lacking, 3), gold > 0)
    put(active, ORDERS + min(now, 6), 1.0)
    put(active, ORDERS + 7 + min(soon, 6), 1.0)
    hearts, gold = clamp(needs.hearts, 0, 7), clamp(needs.gold, 0, 7)
    put(active, HEARTS_AND_PAIRS + 4 * hearts + min(pairs, 3), 1.0)
    put(active, HEARTS_AND_SWORDS + 4 * hearts + min(needs.swords, 3), 1.0)
    put(active, GOLD_AND_ORDER + 4 * gold + min(now + 1 >> 1, 3), 1.0)
    put(active, BLACK_AND_PURPLE + 3 * min(needs.black, 3) + min(hand[PURPLE], 2), 1.0)
    put(active, ALL_GEMS + min(2 * pairs + odd, 9), 1.0)
