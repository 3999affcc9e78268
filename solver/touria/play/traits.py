"""What matters in a hand, and a hand-made sum of it on the scale of log odds."""

from kibitz.solver.core.intrinsics import lowest_bit
from kibitz.solver.core.jit import Array, Struct, inline, jitable_inline
from kibitz.solver.touria.play.hands import covers
from kibitz.solver.touria.play.state import ELIXIRS, INSIDE, ITEMS, KINDS, wide
from kibitz.solver.touria.race.state import BLACK, GOLD, GOODS, HEARTS, PURPLE, RED, SWORDS

# How many levels each trait has, in the order of `traits`.
LEVELS = (10, 13, 8, 6, 4, 5, 5, 4, 3, 7, 7, 3, 3, 4, 3, 2, 10)
TURN = 0.5  # about what a turn is worth


@jitable_inline
def _with_items(rules: Struct, hand: Array) -> tuple[int, ...]:
    """Hearts, gold, swords and black once welcome items are handed in, and the items then left."""
    hearts, gold = wide(hand[HEARTS]), wide(hand[GOLD])
    swords, black = wide(hand[SWORDS]), wide(hand[BLACK])
    boots = keys = charms = banners = 0
    kinds = wide(hand[KINDS])
    while kinds:
        kind = lowest_bit(kinds)
        kinds &= kinds - 1
        count, pay, gain = wide(hand[ITEMS + kind]), rules.pay[kind], rules.gain[kind]
        if rules.welcome >> kind & 1 and not hand[INSIDE]:
            while count and swords >= pay[SWORDS] and black >= pay[BLACK]:
                hearts, gold, black = hearts + gain[HEARTS], gold + gain[GOLD], black - pay[BLACK]
                swords, count = swords + gain[SWORDS] - pay[SWORDS], count - 1
            if pay[BLACK]:
                charms += count
            else:
                banners += count
        boots += count * (rules.stepping >> kind & 1)
        keys += count * (rules.unlocking >> kind & 1)
    return hearts, gold, swords, black, boots, keys, charms, banners


@jitable_inline
def _orders(rules: Struct, state: Struct, hand: Array) -> tuple[int, int]:
    """The most gold for an open order that the hand can fill, and for one that lacks one gem."""
    now = soon = 0
    for stack in range(rules.stack_count):
        tile, lacking = rules.tiles[stack, state.orders[stack]], 0
        for gem in range(RED, GOODS):
            lacking += max(tile[gem] - hand[gem], 0)
        gold = rules.order_gold[stack] * (state.orders[stack] > 0)
        now, soon = max(now, gold * (lacking == 0)), max(soon, gold * (lacking == 1))
    return now, soon


@inline
def traits(rules: Struct, state: Struct, hand: Array) -> tuple[float, tuple[int, ...]]:
    """A hand's hand-made worth, and the level of each of its traits."""
    hearts, gold, swords, black, boots, keys, charms, banners = _with_items(rules, hand)
    hearts, gold = rules.goal - hearts, rules.goal - gold  # what is lacking
    if hand[INSIDE]:
        barred = 0
        for door in range(rules.door_count):
            barred += state.closed[door] * (not covers(hand, rules.demands[door]))
        turns = 4.5 - 0.5 * max(barred - keys, 0)
        keys, barred = min(keys, 3), min(barred, 8) + 1
        return TURN * turns, (1, 4, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, keys, 0, 1, barred)
    colours = pairs = gems = 0
    for gem in range(RED, PURPLE):
        colours, pairs, gems = colours + (hand[gem] > 0), pairs + (hand[gem] >> 1), gems + hand[gem]
    now, soon = _orders(rules, state, hand)
    ready = hearts <= 0 and gold <= 0 and black == 0
    lacking = max(hearts, 0) + 0.45 * max(gold, 0)
    means = 0.25 * min(gems, 7) + 0.2 * min(pairs, max(hearts + 1, 0) >> 1)
    means += 0.04 * min(now, max(gold, 0)) + 0.8 * min(banners, 2)
    # Means count for less than what they could still buy, so a step to the goal always gains.
    turns = 1.5 * ready - lacking + min(means, 0.6 * lacking) - black
    turns += 0.1 * (min(max(-gold, 0), 3) + (hearts < 0) + colours)
    turns += 0.3 * min(swords, 3) + 0.05 * min(swords, 6) + 0.5 * min(hand[PURPLE], 2)
    turns += 0.3 * min(hand[ELIXIRS], 3) + 0.25 * min(boots, 2) + 0.4 * keys + 0.5 * min(charms, 2)
    return TURN * turns, (
        min(max(hearts + 1, 0), 9),
        min(max(gold + 4, 0), 12),
        min(black + 2, 7) if black else 2 - min(charms, 2),
        min(swords, 5),
        min(hand[PURPLE], 3),
        colours,
        min(pairs, 4),
        min(gems - colours, 3),
        min(hand[state.die], 2) if state.die != BLACK else 0,
        min(now, 6),
        min(soon, 6),
        min(hand[ELIXIRS], 2),
        min(boots, 2),
        min(keys, 3),
        min(banners, 2),
        1 if ready else 0,
        0,
    )
