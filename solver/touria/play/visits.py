"""What the quick player expects of a place: the best deal there, averaged over its luck."""

import math

from kibitz.games.touria.actions import THIEF_DRAWS
from kibitz.solver.core.intrinsics import lowest_bit
from kibitz.solver.core.jit import Array, Struct, inline, jitable, jitable_inline
from kibitz.solver.touria.play.flow import PASS, coloured
from kibitz.solver.touria.play.hands import deals, trade
from kibitz.solver.touria.play.state import HAND
from kibitz.solver.touria.play.worth import ARRIVED, DEALT, LEAVING, worth
from kibitz.solver.touria.race.state import (
    BLACK,
    CASTLE,
    DRAGON,
    GOLD,
    GOODS,
    HEARTS,
    OBSERVATORY,
    PURPLE,
    RED,
    SWORDS,
    THIEF,
    TOURNAMENT,
)

REROLLS = 3  # how many it reckons with
SLACK = 1e-9  # with equal worth, doing is preferred to leaving


@jitable_inline
def copy_hand(hand: Array, trial: Array) -> None:
    for at in range(HAND):
        trial[at] = hand[at]


@inline
def _at_thief(rules: Struct, mind: Struct, state: Struct, hand: Array) -> float:
    """The mean worth of the best of three gems, drawn as if each were put back."""
    worths, bag = mind.gems, coloured(state.bag) + state.bag[BLACK]
    for gem in range(RED, BLACK):
        hand[gem] += 1
        worths[gem] = worth(rules, mind, state, hand)
        hand[gem] -= 1
    total = odds = 0.0
    for gem in range(RED, BLACK):
        rest = bag  # the gems that are no better
        for other in range(RED, BLACK):
            better = worths[other] > worths[gem] or (worths[other] == worths[gem] and other < gem)
            rest -= state.bag[other] * better
        ways = rest**THIEF_DRAWS - (rest - state.bag[gem]) ** THIEF_DRAWS
        total, odds = total + ways * worths[gem], odds + ways
    return total / odds if odds else -math.inf


@inline
def _at_dragon(rules: Struct, mind: Struct, state: Struct, hand: Array) -> float:
    before, gain, miss = worth(rules, mind, state, hand), 0.0, 1.0
    hand[HEARTS] += 1
    for gem in range(RED, GOODS):
        if hand[gem]:
            hand[gem] -= 1
            more, chance = (
                worth(rules, mind, state, hand) - before,
                rules.die[gem] / rules.die_faces,
            )
            hand[gem] += 1
            if more > 0:
                gain, miss = gain + chance * more, miss - chance
    hand[HEARTS] -= 1
    total = gain
    if gain and hand[SWORDS]:
        hand[SWORDS] -= 1
        sword = max(before - worth(rules, mind, state, hand), 0.0)
        hand[SWORDS] += 1
        for _ in range(min(hand[SWORDS], REROLLS)):
            total = gain + miss * max(total - sword, 0.0)
    return before + total


@jitable
def promise(
    rules: Struct, mind: Struct, state: Struct, hand: Array, place: int
) -> tuple[float, int]:
    """The mean worth after the best deal at a place, and that deal."""
    if place == THIEF:
        return _at_thief(rules, mind, state, hand), 0
    if place == DRAGON:
        return _at_dragon(rules, mind, state, hand), 0
    best, chosen, found = -math.inf, 0, deals(rules, state, hand, place)
    trial = mind.trials[DEALT]
    while found:
        deal = lowest_bit(found)
        found &= found - 1
        copy_hand(hand, trial)
        trade(rules, state, trial, place, deal)
        value = worth(rules, mind, state, trial)
        if value > best:
            best, chosen = value, deal
    return best, chosen


@jitable
def visit(rules: Struct, mind: Struct, state: Struct, hand: Array, end: int) -> tuple[float, int]:
    """The best mean worth for a hand that has arrived, and the code that begins it.

    The trial LEAVING is then that hand after the deal, without what luck will bring.
    """
    best, code, flies = worth(rules, mind, state, hand) - SLACK, PASS, end == OBSERVATORY
    copy_hand(hand, mind.trials[LEAVING])
    if flies and not hand[GOLD]:
        return best, code
    trial = mind.trials[ARRIVED]
    for place in range(0 if flies else end, TOURNAMENT + 1 if flies else end + 1):
        if place == OBSERVATORY or place == CASTLE:
            continue
        copy_hand(hand, trial)
        trial[GOLD] -= flies
        value, deal = promise(rules, mind, state, trial, place)
        if value == -math.inf:
            continue
        trade(rules, state, trial, place, deal)
        if trial[PURPLE]:
            once = worth(rules, mind, state, trial)
            trial[PURPLE] -= 1
            twice, second = promise(rules, mind, state, trial, place)
            if twice > once:
                value += twice - once
                trade(rules, state, trial, place, second)
            else:
                trial[PURPLE] += 1
        if value > best:
            best, code = value, 1 + (place if flies else deal)
            copy_hand(trial, mind.trials[LEAVING])
    return best, code
