"""What the places and the items take from a hand and give to it."""

from kibitz.games.touria.rules.actions import (
    DIE_PAIR_HEARTS,
    PAIR_HEARTS,
    SWORDS_TAKEN,
    TOURNAMENT_GOLD,
)
from kibitz.solver.jit.decorators import Array, Struct, int64, jitable, jitable_inline
from kibitz.solver.touria.play.state import ITEMS, KINDS
from kibitz.solver.touria.race.state import (
    BLACK,
    FAIRY,
    FOUNTAIN,
    GOLD,
    GOLDSMITH,
    GOODS,
    HEARTS,
    NO_ITEM,
    RED,
    SWORDMASTER,
    SWORDS,
    TOURNAMENT,
    TRADER,
)


@jitable_inline
def covers(hand: Array, goods: Array, wild: int) -> bool:
    """With `wild` more gems of any colours."""
    enough, spare = True, 0
    for good in range(GOODS):
        enough &= hand[good] >= goods[good]
    for gem in range(RED, BLACK if wild else 0):
        spare += hand[gem] - goods[gem]
    return enough and spare >= wild


@jitable_inline
def holds_goal(rules: Struct, hand: Array) -> bool:
    return bool(min(hand[HEARTS], hand[GOLD]) >= rules.goal and not hand[BLACK])


@jitable_inline
def add_items(hand: Array, kind: int, count: int) -> None:
    hand[ITEMS + kind] += count
    hand[KINDS] = hand[KINDS] & ~(1 << kind) | (hand[ITEMS + kind] > 0) << kind


@jitable_inline
def use_item(rules: Struct, hand: Array, kind: int) -> None:
    add_items(hand, kind, -1)
    for good in range(GOODS):
        hand[good] += rules.gain[kind, good] - rules.pay[kind, good]


@jitable
def deals(rules: Struct, state: Struct, hand: Array, place: int) -> int:
    """The set of what can be done at a place. The thief and the dragon have one deal: to begin.

    A deal is a stack, a kind of item, or twice a colour's rank, plus 1 where hearts are the prize.
    """
    found = 0
    if place == TRADER:
        for stack in range(rules.stack_count):
            tile = state.orders[stack]
            if tile and covers(hand, rules.tiles[stack, tile], int64(rules.tile_any[stack, tile])):
                found |= 1 << stack
    elif place == FAIRY:
        for at in range(2):
            if state.offer[at] != NO_ITEM:
                found |= 1 << int(state.offer[at])
    elif place == GOLDSMITH:
        for gem in range(RED, BLACK):
            found |= ((hand[gem] > 0) + 2 * (hand[gem] > 1)) << 2 * (gem - RED)
    elif place == TOURNAMENT:
        found = 3 * (hand[SWORDS] > 0)
    elif place != FOUNTAIN or hand[BLACK]:
        found = 1
    return found


@jitable
def trade(rules: Struct, state: Struct, hand: Array, place: int, deal: int) -> None:
    """Change the hand alone, as a deal does before luck has its part."""
    if place == SWORDMASTER:
        hand[SWORDS] += SWORDS_TAKEN
    elif place == TRADER:
        for gem in range(RED, GOODS):
            hand[gem] -= rules.tiles[deal, state.orders[deal], gem]
        hand[GOLD] += rules.order_gold[deal]
    elif place == FAIRY:
        add_items(hand, deal, 1)
    elif place == FOUNTAIN:
        hand[BLACK] -= 1
    elif place == GOLDSMITH:
        gem = RED + (deal >> 1)
        hand[gem] -= 1 + (deal & 1)
        if deal & 1:
            hand[HEARTS] += DIE_PAIR_HEARTS if gem == state.die else PAIR_HEARTS
        else:
            hand[GOLD] += 1
    elif place == TOURNAMENT:
        hand[SWORDS] -= 1
        if deal & 1:
            hand[HEARTS] += 1
        else:
            hand[GOLD] += TOURNAMENT_GOLD
