"""An upper bound on the chance that one walk, with all that follows it, reaches the goal.

It is optimistic throughout: a mine gives both of its colours, one that is still to be filled gives
a wild gem and no black, and items cost nothing but swords.
"""

from typing import NamedTuple

import numpy as np

from kibitz.games.touria.rules.actions import (
    DIE_PAIR_HEARTS,
    PAIR_HEARTS,
    SWORDS_TAKEN,
    TOURNAMENT_GOLD,
)
from kibitz.games.touria.rules.edition import Edition
from kibitz.games.touria.rules.names import ANY, COLOURED, COLOURS
from kibitz.solver.jit.decorators import Array, Struct, int64, jitable, jitable_inline, new_struct
from kibitz.solver.jit.intrinsics import lowest_bit
from kibitz.solver.touria.play.state import ITEMS, KINDS
from kibitz.solver.touria.race.state import (
    BLACK,
    DRAGON,
    FAIRY,
    FOUNTAIN,
    GOLD,
    GOLDSMITH,
    HEARTS,
    NO_ITEM,
    OBSERVATORY,
    PURPLE,
    RED,
    SWORDMASTER,
    SWORDS,
    TOURNAMENT,
    TRADER,
)

_KNOWN_EFFECTS = "steps turns flight rerolls repeats door pay gain elixirs manual"
_MANY = 99
SUMMARY = np.dtype(
    [
        ("bag_matters", "?"),  # to the last turn: an item gives gems, or takes coloured ones
        ("gives_swords", "?"),  # some item does
        ("order_blacks", "i8"),  # the most that an order takes
        ("order_gold", "i8", _MANY + 1),  # the most that so many coloured gems can earn
    ]
)


class Means(NamedTuple):
    hearts: int  # these two are what is lacking
    gold: int
    blacks: int
    swords: int
    colours: int  # a byte for each: the most gems that there can be of it, wild ones apart
    gems: int  # how many are coloured, wild ones included
    wilds: int


def summary_of(edition: Edition) -> Struct:
    edition.refuse_unknown(_KNOWN_EFFECTS)
    summary = new_struct(SUMMARY)
    paid = {good for item in edition.items for good, _ in item.pay}
    gained = {good for item in edition.items for good, _ in item.gain}
    summary["bag_matters"] = bool(paid & {*COLOURED, ANY} or gained & {*COLOURS, ANY})
    summary["gives_swords"] = "swords" in gained
    for stack in edition.stacks:
        for tile in stack.tiles:
            summary["order_blacks"] = max(summary["order_blacks"], tile.count("black"))
            earned = summary["order_gold"][min(len(tile) - tile.count("black"), _MANY) :]
            np.maximum(earned, stack.gold, out=earned)
    return summary


@jitable_inline
def _count(colours: int, gem: int) -> int:
    return colours >> 8 * (gem - RED) & 255


@jitable
def means_after(rules: Struct, state: Struct, route: int, sword: int, undrawn: int) -> Means:
    """`route` is -1 for the stuck turn. `undrawn` is the set of mines that wait for gems."""
    hand, colours, gems, wilds = state.hands[0], 0, 0, 0
    for gem in range(RED, BLACK):
        colours, gems = colours | min(hand[gem], _MANY) << 8 * (gem - RED), gems + hand[gem]
    blacks, mines, toll = int64(hand[BLACK]), 0, 0
    if route >= 0:
        mines, toll = int64(rules.route_mines[route]), rules.route_steps[route] - rules.free_steps
    while mines:
        mine = lowest_bit(mines)
        mines &= mines - 1
        one, other = int64(state.mines[mine, 0]), int64(state.mines[mine, 1])
        blacks += one == BLACK or other == BLACK
        if undrawn >> mine & 1:
            gems, wilds = gems + 1, wilds + 1
        elif one < BLACK:
            gems, colours = gems + 1, colours + (1 << 8 * (one - RED))
            colours += 1 << 8 * (other - RED) if one < other < BLACK else 0
    kinds = hand[KINDS] & rules.stepping
    while kinds:
        toll -= hand[ITEMS + lowest_bit(kinds)] * rules.steps[lowest_bit(kinds)]
        kinds &= kinds - 1
    hearts, gold = rules.goal - hand[HEARTS], rules.goal - hand[GOLD] + max(toll, 0)
    return Means(hearts, gold, blacks, hand[SWORDS] - sword, colours, gems, wilds)


@jitable
def _is_enough(
    rules: Struct, summary: Struct, hand: Array, hearts: int, gold: int, blacks: int, swords: int
) -> bool:
    """Whether the items in hand can make up what is lacking."""
    kinds = hand[KINDS] & rules.trading
    while kinds:
        kind = lowest_bit(kinds)
        kinds &= kinds - 1
        count = int64(hand[ITEMS + kind])
        if rules.pay[kind, SWORDS] and not summary.gives_swords:
            count = min(count, swords // rules.pay[kind, SWORDS])
        hearts -= count * rules.gain[kind, HEARTS]
        gold -= count * rules.gain[kind, GOLD]
        blacks -= count * rules.pay[kind, BLACK]
    return max(hearts, gold, blacks) <= 0


@jitable
def upper_bound(rules: Struct, summary: Struct, state: Struct, place: int, means: Means) -> float:
    best, flies = 0.0, place == OBSERVATORY
    repeaters = state.hands[0, KINDS] & rules.repeating
    for there in range(0 if flies else place, TOURNAMENT + 1 if flies else place + 1):
        fare = int64(there != place)
        colours, gems, wilds = means.colours, means.gems, means.wilds
        for acts in range(1, 3):
            left = Means(
                means.hearts, means.gold + fare, means.blacks, means.swords, colours, gems, wilds
            )
            best = max(best, _visit(rules, summary, state, there, left, acts))
            if repeaters or (there == FAIRY and rules.repeating):
                continue
            if _count(colours, PURPLE):
                colours -= 1 << 8 * (PURPLE - RED)
            elif wilds:
                wilds -= 1
            else:
                break
            gems -= 1
    return best


@jitable
def _visit(
    rules: Struct, summary: Struct, state: Struct, place: int, means: Means, acts: int
) -> float:
    hand, (hearts, gold, blacks, swords, colours, gems, wilds) = state.hands[0], means
    if place == SWORDMASTER:
        swords += acts * SWORDS_TAKEN
    elif place == FOUNTAIN:
        blacks -= acts
    elif place == TRADER:
        gold -= _order_gold(rules, summary, state, means, acts)
        blacks -= acts * summary.order_blacks
    if _is_enough(rules, summary, hand, hearts, gold, blacks, swords):
        return 1.0

    if place == TOURNAMENT:
        for jousts in range(1, min(swords, acts) + 1):
            for won in range(jousts + 1):
                less = gold - TOURNAMENT_GOLD * (jousts - won)
                if _is_enough(rules, summary, hand, hearts - won, less, blacks, swords - jousts):
                    return 1.0
    elif place == GOLDSMITH:
        pairs = wilds
        for gem in range(RED, BLACK):
            pairs += _count(colours, gem) >> 1
        of_the_die = _count(colours, int64(state.die)) + wilds >> 1 if state.die != BLACK else 0
        for paid in range(min(pairs, gems >> 1, acts) + 1):
            won = paid * PAIR_HEARTS + min(paid, of_the_die) * (DIE_PAIR_HEARTS - PAIR_HEARTS)
            less = gold - min(acts - paid, gems - 2 * paid)
            if _is_enough(rules, summary, hand, hearts - won, less, blacks, swords):
                return 1.0
    elif place == FAIRY:
        for at in range(2):
            first = int64(state.offer[at])
            for second in range(0 if first == NO_ITEM else rules.item_count if acts > 1 else 1):
                h, g, b = hearts, gold, blacks
                for act in range(acts):
                    kind = second if act else first
                    if summary.gives_swords or rules.pay[kind, SWORDS] <= swords:
                        h, g = h - rules.gain[kind, HEARTS], g - rules.gain[kind, GOLD]
                        b -= rules.pay[kind, BLACK]
                if _is_enough(rules, summary, hand, h, g, b, swords):
                    return 1.0
    elif place == DRAGON and _is_enough(
        rules, summary, hand, hearts - acts, gold, blacks - acts, swords
    ):
        faces = rules.die[BLACK] * (blacks + wilds > 0 or acts > 1)
        if _is_enough(rules, summary, hand, hearts - acts, gold, blacks, swords):
            for gem in range(RED, BLACK):  # the purple for a repeat may be paid to him instead
                faces += rules.die[gem] * (_count(colours, gem) + wilds > 0 or acts > 1)
        rolls = swords + acts
        for kind in range(rules.item_count):
            rolls += hand[ITEMS + kind] * rules.rerolls[kind]
        return float(1 - (1 - faces / rules.die_faces) ** rolls)
    return 0.0


@jitable
def _order_gold(rules: Struct, summary: Struct, state: Struct, means: Means, acts: int) -> int:
    """From an open order, and for a repeat from any that the other gems could fill."""
    best = 0
    for stack in range(rules.stack_count):
        tile, size, lacking = (
            rules.tiles[stack, state.orders[stack]],
            int64(rules.tile_any[stack, state.orders[stack]]),
            0,
        )
        for gem in range(RED, BLACK):
            size += tile[gem]
            lacking += max(tile[gem] - _count(means.colours, gem), 0)
        if state.orders[stack] and lacking <= means.wilds and size <= means.gems:
            second = summary.order_gold[min(means.gems - size, _MANY)] if acts > 1 else 0
            best = max(best, rules.order_gold[stack] + second)
    return best
