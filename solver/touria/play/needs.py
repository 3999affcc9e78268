"""What a hand lacks of the goal, and how much of that one visit to a place would make up.

This is a static estimate for the network, as an exchange evaluation is in chess. It proves nothing.
"""

from typing import NamedTuple

from kibitz.games.touria.rules.actions import DIE_PAIR_HEARTS, PAIR_HEARTS, TOURNAMENT_GOLD
from kibitz.solver.jit.decorators import Array, Struct, int64, jitable, jitable_inline
from kibitz.solver.jit.intrinsics import lowest_bit
from kibitz.solver.search.compiled import clamp
from kibitz.solver.touria.play.state import INSIDE, ITEMS, KINDS
from kibitz.solver.touria.race.state import (
    BLACK,
    CASTLE,
    DRAGON,
    FAIRY,
    FOUNTAIN,
    GOLD,
    GOLDSMITH,
    GOODS,
    HEARTS,
    NO_ITEM,
    OBSERVATORY,
    PLACES,
    PURPLE,
    RED,
    SWORDMASTER,
    SWORDS,
    TOURNAMENT,
    TRADER,
)

# How useful a place is to a hand: from 0 to 4, or it may complete the goal.
COMPLETES, USES = 5, 6


class Needs(NamedTuple):
    """With every welcome item handed in that can be paid for."""

    hearts: int  # lacking; below 0, to spare
    gold: int
    black: int  # held
    swords: int
    banners: int  # the hearts that items would give for more swords
    charms: int  # the items that wait for a black gem


@jitable_inline
def shortfall(hearts: int, gold: int, black: int) -> int:
    """A heart or a black gem takes about as long as two gold."""
    return 2 * max(hearts, 0) + max(gold, 0) + 2 * max(black, 0)


@jitable
def needs_of(rules: Struct, hand: Array) -> Needs:
    goal = 0 if hand[INSIDE] else rules.goal
    hearts, gold = goal - int64(hand[HEARTS]), goal - int64(hand[GOLD])
    swords, black, banners, charms = int64(hand[SWORDS]), int64(hand[BLACK]), 0, 0
    kinds = 0 if hand[INSIDE] else hand[KINDS] & rules.welcome
    while kinds:
        kind = lowest_bit(kinds)
        kinds &= kinds - 1
        count, pay, gain = int64(hand[ITEMS + kind]), rules.pay[kind], rules.gain[kind]
        while count and swords >= pay[SWORDS] and black >= pay[BLACK]:
            hearts, gold, black = hearts - gain[HEARTS], gold - gain[GOLD], black - pay[BLACK]
            swords, count = swords + gain[SWORDS] - pay[SWORDS], count - 1
        if pay[BLACK]:
            charms += count
        else:
            banners += min(count, 2) * gain[HEARTS]
    return Needs(hearts, gold, black, swords, banners, charms)


@jitable_inline
def lacking_gems(rules: Struct, state: Struct, hand: Array, stack: int, found: int) -> int:
    """For a stack's open order. `found` is a set of colours of which there is one more."""
    tile, lacking = rules.tiles[stack, state.orders[stack]], 0
    for gem in range(RED, GOODS):
        lacking += max(tile[gem] - hand[gem] - (found >> gem & 1), 0)
    wild = rules.tile_any[stack, state.orders[stack]]
    if wild:
        spare = 0
        for gem in range(RED, BLACK):
            spare += max(hand[gem] + (found >> gem & 1) - tile[gem], 0)
        lacking += max(wild - spare, 0)
    return lacking if state.orders[stack] else GOODS


@jitable
def shortfall_after(
    rules: Struct, state: Struct, hand: Array, needs: Needs, place: int, found: int, repeats: int
) -> int:
    """After the best deal at a place where luck has no part; `repeats` is 1 for a purple gem."""
    hearts, gold, black = needs.hearts, needs.gold, needs.black
    best = shortfall(hearts, gold, black)
    if place == GOLDSMITH:
        first = second = gems = 0
        for gem in range(RED, BLACK):
            held = hand[gem] + (found >> gem & 1) - repeats * (gem == PURPLE)
            gems += held
            for _ in range(min(held >> 1, 2)):
                prize = DIE_PAIR_HEARTS if gem == state.die else PAIR_HEARTS
                first, second = max(first, prize), max(second, min(first, prize))
        best = min(
            shortfall(hearts - first - repeats * second, gold, black),
            shortfall(hearts - first, gold - repeats * (gems > 2), black),
            shortfall(hearts, gold - min(gems, 1 + repeats), black),
        )
    elif place == TRADER:
        for stack in range(rules.stack_count):
            if not lacking_gems(rules, state, hand, stack, found):
                best = min(best, shortfall(hearts, gold - rules.order_gold[stack], black))
    elif place == FOUNTAIN:
        best = shortfall(hearts, gold, black - 1 - repeats)
    elif place == SWORDMASTER:
        best = shortfall(hearts - needs.banners, gold, black)
    elif place == FAIRY:
        for at in range(2):
            kind = int64(state.offer[at])
            if kind != NO_ITEM and rules.welcome >> kind & 1:
                pay, gain = rules.pay[kind], rules.gain[kind]
                if needs.swords >= pay[SWORDS] and black >= pay[BLACK]:
                    less = hearts - gain[HEARTS], gold - gain[GOLD], black - pay[BLACK]
                    best = min(best, shortfall(less[0], less[1], less[2]))
                    if repeats:
                        hearts, gold, black = less
    elif place == TOURNAMENT:
        jousts = min(needs.swords, 1 + repeats)
        for won in range(jousts + 1):
            best = min(
                best, shortfall(hearts - won, gold - TOURNAMENT_GOLD * (jousts - won), black)
            )
    return best


@jitable_inline
def can_repeat(rules: Struct, hand: Array) -> bool:
    return bool(hand[PURPLE] > 0 or hand[KINDS] & rules.repeating > 0)


@jitable_inline
def use_of(before: int, after: int) -> int:
    return COMPLETES if before and not after else clamp(before - after + 1 >> 1, 0, 4)


@jitable
def uses_of(rules: Struct, state: Struct, hand: Array, needs: Needs) -> tuple[int, int]:
    """The use of every place, in 3 bits each; and the shortfall after the best flight."""
    short, uses, faces = shortfall(needs.hearts, needs.gold, needs.black), 0, 0
    least, repeats = short, int64(can_repeat(rules, hand))
    for place in range(len(PLACES)):
        if place != OBSERVATORY and place != CASTLE:
            after = shortfall_after(rules, state, hand, needs, place, int64(0), repeats)
            uses, least = uses | use_of(short, after) << 3 * place, min(least, after)
    for gem in range(RED, GOODS):
        faces += rules.die[gem] * (hand[gem] > 0 and gem != rules.refused)
    one_heart = faces and short and not shortfall(needs.hearts - 1, needs.gold, needs.black - 1)
    dragon = COMPLETES if one_heart else min(6 * faces // rules.die_faces, 4) * (needs.hearts > 0)
    least = least + (needs.gold >= 0) if hand[GOLD] else short
    return uses | dragon << 3 * DRAGON | use_of(short, least) << 3 * OBSERVATORY, least


@jitable
def wanted_gems(rules: Struct, state: Struct, hand: Array) -> tuple[int, int]:
    """Two sets of colours: those that would make a pair, and those that would fill an order."""
    pairing = ordering = 0
    for gem in range(RED, BLACK):
        pairing |= (hand[gem] & 1) << gem
    for stack in range(rules.stack_count):
        if lacking_gems(rules, state, hand, stack, 0) == 1:
            for gem in range(RED, BLACK):
                ordering |= (rules.tiles[stack, state.orders[stack], gem] > hand[gem]) << gem
    return pairing, ordering
