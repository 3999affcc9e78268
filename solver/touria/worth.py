"""What a hand is worth, and each seat's chance when a turn begins.

A worth is a hand-made sum plus a small fitted network, on the scale of log odds. The network's
hidden layer adds one row of `embed` for each trait of the hand. A head weighs that layer: the first
judges the hand alone, and a sum of others judges it before this board.
"""

import math
import tomllib
from functools import cache
from importlib import resources

import numpy as np

from kibitz.solver.kernels.jit import Array, Record, pasted, small_step, step
from kibitz.solver.kernels.machine import lowest_bit
from kibitz.solver.race.state import BLACK, GOLD, GOODS, HEARTS, NO_TOWER, PURPLE, RED, SWORDS
from kibitz.solver.touria.hands import covers
from kibitz.solver.touria.layer import HIDDEN, forward
from kibitz.solver.touria.state import ELIXIRS, HAND, INSIDE, ITEMS, KINDS, wide
from kibitz.solver.touria.walks import shown

# How many levels each trait has, in the order of `traits`.
LEVELS = (10, 13, 8, 6, 4, 5, 5, 4, 3, 7, 7, 3, 3, 4, 3, 2, 10)

# The heads: the hand alone; the turn order; the closed doors; what a sword or a tower would show.
ORDER_HEADS, DOOR_HEADS, _TURNED_HEADS, _SHOWN_HEADS, _VIEWS = 1, 17, 27, 35, 13
HEADS, SIGHTS = _SHOWN_HEADS + 8 * _VIEWS, 2 + 2 * NO_TOWER
UNIT = 1024  # weights are whole numbers of this many to 1, which sum fast and alike everywhere
TURN = 0.5  # about what a turn is worth
WHIM = 0.1  # in turns
DOUBT = 0.001  # for each thing that a leader lacks; one who felt sure would never hurry

MIND = np.dtype(
    [
        ("embed", "i2", (len(LEVELS), max(LEVELS), HIDDEN)),
        ("heads", "i2", (HEADS + 1, HIDDEN)),  # the last is room for a sum
        ("head", "i8"),  # the one in use
        ("whim", "f8"),  # the most that is added at random to a walk's worth
        ("restless", "?"),  # for one whose whims repeat whenever the position does
        ("trials", "i4", (3, HAND)),  # room for hands that are tried out
        ("gems", "f8", GOODS),
        ("sights", "i8", SIGHTS),
        ("chances", "f8", 4),
    ],
    align=True,
)


def new_minds(embed: Array, heads: Array, whim: float) -> Array:
    """One mind, with a row of `embed` for each level of each trait. A thread needs its own copy."""
    minds = np.zeros(1, MIND)
    minds["embed"][0][np.arange(max(LEVELS)) < np.array(LEVELS)[:, None]] = embed
    minds["heads"][0, :HEADS], minds["whim"] = heads, whim * TURN
    return minds


@cache
def fitted() -> Array:
    text = resources.files(__package__).joinpath("weights.toml").read_text(encoding="utf-8")
    weights = tomllib.loads(text)
    return new_minds(weights["embed"], weights["heads"], WHIM)


@cache
def hand_made() -> Array:
    minds = new_minds(0, 0, whim=0.2)
    minds["restless"] = True
    return minds


@small_step
def _with_items(rules: Record, hand: Array) -> tuple[int, ...]:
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


@small_step
def _orders(rules: Record, state: Record, hand: Array) -> tuple[int, int]:
    """The most gold for an open order that the hand can fill, and for one that lacks one gem."""
    now = soon = 0
    for stack in range(rules.stack_count):
        tile, lacking = rules.tiles[stack, state.orders[stack]], 0
        for gem in range(RED, GOODS):
            lacking += max(tile[gem] - hand[gem], 0)
        gold = rules.order_gold[stack] * (state.orders[stack] > 0)
        now, soon = max(now, gold * (lacking == 0)), max(soon, gold * (lacking == 1))
    return now, soon


@pasted
def traits(rules: Record, state: Record, hand: Array) -> tuple[float, tuple[int, ...]]:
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


@step
def worth(rules: Record, mind: Record, state: Record, hand: Array) -> float:
    plain, levels = traits(rules, state, hand)
    return float(plain + forward(mind.embed, levels, mind.heads[mind.head]) / UNIT**2)


@pasted
def look(rules: Record, state: Record, seat: int, sights: Array) -> None:
    """Fill `sights` with the heads that apply to a seat."""
    wait, closed = (seat - state.turn + rules.players) % rules.players, 0
    for door in range(rules.door_count):
        closed += state.closed[door]
    entered = state.hands[0, INSIDE] | state.hands[1, INSIDE]
    entered |= state.hands[2, INSIDE] | state.hands[3, INSIDE]
    sights[0] = ORDER_HEADS + 4 * (rules.players - 1) + wait
    sights[1] = DOOR_HEADS + min(closed, 9) * entered
    turns = rules.seats[state.turn] - rules.seats[seat]
    for tower in range(NO_TOWER):
        place, view = shown(rules, state, tower, turns), _VIEWS - 1
        if not wait:  # for the others, the pawn will have moved
            route, gem, black = rules.routes[state.pawn, place, 0], False, False
            for mine in range(rules.mine_count):
                if rules.route_mines[route] >> mine & 1:
                    gem |= state.mines[mine, 0] < BLACK
                    black |= state.mines[mine, 0] == BLACK or state.mines[mine, 1] == BLACK
            view = 4 * min(max(rules.route_steps[route] - rules.free_steps, 0), 2) + 2 * gem + black
        sights[2 + 2 * tower] = _SHOWN_HEADS + _VIEWS * place + view
        sights[3 + 2 * tower] = _TURNED_HEADS + shown(rules, state, tower, turns + 1)


@small_step
def _way_to_go(rules: Record, hand: Array) -> int:
    lacking = max(rules.goal - wide(hand[HEARTS]), 0) + max(rules.goal - wide(hand[GOLD]), 0)
    return 0 if hand[INSIDE] else int(1 + min(lacking + wide(hand[BLACK]), 40))


@pasted
def weigh(rules: Record, mind: Record, state: Record) -> None:
    """Fill `mind.chances` with each seat's winning chance."""
    best, total, mind.head = -math.inf, 0.0, HEADS
    for seat in range(rules.players):
        look(rules, state, seat, mind.sights)
        for unit in range(HIDDEN):
            mind.heads[HEADS, unit] = 0
        for sight in range(SIGHTS):
            head = mind.sights[sight]
            for unit in range(HIDDEN):
                mind.heads[HEADS, unit] += mind.heads[head, unit]
        mind.chances[seat] = worth(rules, mind, state, state.hands[seat])
        best = max(best, mind.chances[seat])
    for seat in range(rules.players):
        mind.chances[seat] = math.exp(mind.chances[seat] - best)
        total += mind.chances[seat]
    doubt = 0.0
    for seat in range(rules.players):
        mind.chances[seat] /= total
        doubt += DOUBT * mind.chances[seat] * _way_to_go(rules, state.hands[seat])
    for seat in range(rules.players):
        mind.chances[seat] += doubt * (1 / rules.players - mind.chances[seat])
    mind.head = 0
