"""The quick player: it makes the most of its own hand by the end of this turn."""

import math

from kibitz.games.touria.actions import THIEF_DRAWS
from kibitz.solver.kernels.jit import Array, Record, pasted, small_step, step
from kibitz.solver.kernels.luck import STREAMS, below
from kibitz.solver.kernels.machine import lowest_bit
from kibitz.solver.race.state import (
    BLACK,
    CASTLE,
    DRAGON,
    GOLD,
    GOODS,
    HEARTS,
    NO_TOWER,
    OBSERVATORY,
    PURPLE,
    RED,
    SWORDS,
    THIEF,
    TOURNAMENT,
)
from kibitz.solver.touria.flow import PASS, PAY, REROLL, actor, choices, coloured
from kibitz.solver.touria.hands import deals, trade, use_item
from kibitz.solver.touria.state import (
    ACTION,
    AGAIN,
    DEMAND,
    ELIXIR,
    ELIXIRS,
    FLY,
    HAND,
    ITEMS,
    KEEP,
    KINDS,
    NO_GEM,
    TAME,
    WALK,
    wide,
)
from kibitz.solver.touria.walks import (
    BOOTS,
    MAX_BOOTS,
    PICKS,
    ROUTE,
    STUCK,
    SWORD,
    has_choice,
    is_stuck,
    shown,
)
from kibitz.solver.touria.worth import TURN, worth

ROUTES = 3  # how many of the shortest ways to a place it tries
REROLLS = 3  # how many it reckons with
_WHIMS = STREAMS - 1
_BOLD = 3 * TURN  # the whim of one idle turn in eight
_SLACK = 1e-9  # with equal worth, doing is preferred to leaving
_DEALT, _ARRIVED, _WALKED = range(3)  # the rows of `mind.trials`


@small_step
def _copy(hand: Array, trial: Array) -> None:
    for at in range(HAND):
        trial[at] = hand[at]


@pasted
def _at_thief(rules: Record, mind: Record, state: Record, hand: Array) -> float:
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


@pasted
def _at_dragon(rules: Record, mind: Record, state: Record, hand: Array) -> float:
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


@step
def _promise(
    rules: Record, mind: Record, state: Record, hand: Array, place: int
) -> tuple[float, int]:
    """The mean worth after the best deal at a place, and that deal."""
    if place == THIEF:
        return _at_thief(rules, mind, state, hand), 0
    if place == DRAGON:
        return _at_dragon(rules, mind, state, hand), 0
    best, chosen, found = -math.inf, 0, deals(rules, state, hand, place)
    trial = mind.trials[_DEALT]
    while found:
        deal = lowest_bit(found)
        found &= found - 1
        _copy(hand, trial)
        trade(rules, state, trial, place, deal)
        value = worth(rules, mind, state, trial)
        if value > best:
            best, chosen = value, deal
    return best, chosen


@step
def _visit(rules: Record, mind: Record, state: Record, hand: Array, end: int) -> tuple[float, int]:
    """The best mean worth for a hand that has arrived, and the code that begins it."""
    best, code, flies = worth(rules, mind, state, hand) - _SLACK, PASS, end == OBSERVATORY
    if flies and not hand[GOLD]:
        return best, code
    trial = mind.trials[_ARRIVED]
    for place in range(0 if flies else end, TOURNAMENT + 1 if flies else end + 1):
        if place != OBSERVATORY and place != CASTLE:
            _copy(hand, trial)
            trial[GOLD] -= flies
            value, deal = _promise(rules, mind, state, trial, place)
            if trial[PURPLE] and value > -math.inf:
                trade(rules, state, trial, place, deal)
                if trial[PURPLE]:
                    once = worth(rules, mind, state, trial)
                    trial[PURPLE] -= 1
                    value += max(_promise(rules, mind, state, trial, place)[0] - once, 0.0)
            if value > best:
                best, code = value, 1 + (place if flies else deal)
    return best, code


@pasted
def _travel(rules: Record, mind: Record, state: Record, hand: Array, route: int) -> int:
    """Take a hand along a route. Gives that part of the walk's code, or -1 if it cannot pay."""
    toll, kinds = rules.route_steps[route] - rules.free_steps, hand[KINDS] & rules.stepping
    code, digit = route << ROUTE, 1
    while kinds and toll > 0:
        kind = lowest_bit(kinds)
        kinds &= kinds - 1
        held = hand[ITEMS + kind]
        if digit * (held + 1) > MAX_BOOTS:
            break
        count = min(held, (toll - 1) // rules.steps[kind] + 1)
        hand[ITEMS + kind] -= count
        toll -= count * rules.steps[kind]
        code, digit = code + (count * digit << BOOTS), digit * (held + 1)
    if toll > hand[GOLD]:
        return -1
    hand[GOLD] -= max(toll, 0)
    mines = wide(rules.route_mines[route])
    while mines:
        mine = lowest_bit(mines)
        mines &= mines - 1
        one, other = state.mines[mine, 0], state.mines[mine, 1]
        if one != NO_GEM:
            hand[one] += 1
        hand[BLACK] += other == BLACK
        if has_choice(state, mine):
            with_one = worth(rules, mind, state, hand)
            hand[one], hand[other] = hand[one] - 1, hand[other] + 1
            if worth(rules, mind, state, hand) > with_one:
                code |= 1 << PICKS + mine
            else:
                hand[one], hand[other] = hand[one] + 1, hand[other] - 1
    return code


@pasted
def _walk(rules: Record, mind: Record, state: Record, hand: Array, luck: Array) -> int:
    """Whims break ties. Where no walk gains, one that loses is sometimes made, to leave a rut."""
    whims, before = below(luck, _WHIMS, 1 << 30), worth(rules, mind, state, hand)
    best, code, seen = -math.inf, (whims & 3) | STUCK << SWORD, 0
    boldest, bold = busiest, busy = best, code
    if is_stuck(rules, state):
        best = before
    for swords in range(min(hand[SWORDS], 1) + 1):
        for at in range(NO_TOWER):
            tower = at + whims & 3
            place = shown(rules, state, tower, swords)
            if seen >> place & 1:
                continue
            seen |= 1 << place
            whim = (whims >> 2 + 3 * place & 7) / 7
            first, end = rules.routes[state.pawn, place, 0], rules.routes[state.pawn, place, 1]
            for route in range(first, min(end, first + ROUTES)):
                trial = mind.trials[_WALKED]
                _copy(hand, trial)
                trial[SWORDS] -= swords
                way = _travel(rules, mind, state, trial, route)
                if way < 0:
                    break
                value = _visit(rules, mind, state, trial, place)[0]
                way |= tower | (tower if swords else NO_TOWER) << SWORD
                if value + mind.whim * whim > best:
                    best, code = value + mind.whim * whim, way
                if value + _BOLD * whim > boldest:
                    boldest, bold = value + _BOLD * whim, way
                if value > busiest and abs(value - before) > 2 * _SLACK:
                    busiest, busy = value, way
    if best > before + mind.whim:
        return code
    code = bold if whims >> 27 == 0 else code
    # An idle round brings some tower full circle, so it is broken at one face of each.
    circles = state.towers[code & 3] + rules.seats[state.turn] & 3 == 0
    return busy if mind.restless and circles and busiest > -math.inf else code


@pasted
def choose(rules: Record, mind: Record, state: Record, luck: Array) -> int:
    """The code of the decision to make."""
    name, hand = state.step, state.hands[actor(rules, state)]
    if name == WALK:
        return _walk(rules, mind, state, hand, luck)
    if name == FLY or name == ACTION:
        end = wide(state.pawn if name == FLY else state.place)
        return _visit(rules, mind, state, hand, end)[1]
    found = choices(rules, state) & ~(1 << PASS)
    if name == DEMAND:
        return lowest_bit(found)
    before = worth(rules, mind, state, hand)
    best, chosen = -math.inf if name == KEEP else before - _SLACK, PASS
    while found:
        code, trial = lowest_bit(found), mind.trials[_WALKED]
        _copy(hand, trial)
        found &= found - 1
        if name == AGAIN or name == ELIXIR or (name == TAME and code == REROLL):
            trial[PURPLE if name == AGAIN else ELIXIRS if name == ELIXIR else SWORDS] -= 1
            # An elixir also helps the player who gets it.
            gift = max(before - worth(rules, mind, state, trial), 0.0) if name == ELIXIR else 0.0
            value, deal = _promise(rules, mind, state, trial, wide(state.place))
            value -= gift / max(rules.players - 1, 1)
            code, found = code if name == TAME else deal + 1, 0
        else:
            if name == KEEP:
                trial[code - 1] += 1
            elif name == TAME and code == PAY:
                trial[state.die], trial[HEARTS] = trial[state.die] - 1, trial[HEARTS] + 1
            else:
                use_item(rules, trial, code - 1)
            value = worth(rules, mind, state, trial)
        if value > best:
            best, chosen = value, code
    return chosen
