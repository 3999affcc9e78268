"""The quick player's walk: a way for the sake of its hand, and towers for the sake of the board."""

import math

from kibitz.solver.core.intrinsics import lowest_bit
from kibitz.solver.core.jit import Array, Struct, inline, jitable
from kibitz.solver.core.rng import STREAMS, below
from kibitz.solver.touria.play.flow import PASS
from kibitz.solver.touria.play.sights import Board, board_of, next_walker, turned
from kibitz.solver.touria.play.state import ITEMS, KINDS, NO_GEM, wide
from kibitz.solver.touria.play.traits import TURN
from kibitz.solver.touria.play.visits import SLACK, copy_hand, visit
from kibitz.solver.touria.play.walks import (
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
from kibitz.solver.touria.play.worth import CHOSEN, LEAVING, WALKED, appraise, standing, worth
from kibitz.solver.touria.race.state import BLACK, GOLD, NO_TOWER, OBSERVATORY, SWORDS, TOURNAMENT

ROUTES = 3  # how many of the shortest ways to a place it tries
_WHIMS = STREAMS - 1
_BOLD = 3 * TURN  # the whim of one idle turn in eight


@inline
def _travel(rules: Struct, mind: Struct, state: Struct, hand: Array, route: int) -> int:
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


@jitable
def _lead(rules: Struct, mind: Struct, state: Struct, board: Board) -> float:
    """The log odds of the player on turn before this board, with the hands last appraised."""
    own, rivals = 0.0, 0.0
    for seat in range(rules.players):
        value = standing(rules, mind, board, seat)
        if seat == state.turn:
            own = value
        elif rules.players == 2:
            rivals = value
        else:
            rivals += math.exp(value)
    return own - (math.log(rivals) if rules.players > 2 else rivals)


@inline
def _towers(
    rules: Struct, mind: Struct, state: Struct, board: Board, place: int, paid: int, first: int
) -> tuple[float, int]:
    """What the best towers for a place add to the worth of the CHOSEN hand, and their code.

    Unless a sword is `paid` to get there, one may turn any tower: to block a rival, or to plan.
    """
    hand, seat = mind.trials[CHOSEN], wide(state.turn)
    best, code, alone = -math.inf, 0, 0.0
    for swords in range(paid, 2):
        if swords > paid:
            if not (hand[SWORDS] and state.hands[seat, SWORDS] and mind.plans):
                break
            hand[SWORDS] -= 1
        value = appraise(rules, mind, state, hand, seat)
        alone = value if swords == paid else alone
        for at in range(NO_TOWER * NO_TOWER if swords else NO_TOWER):
            tower, sword = at + first & 3, at >> 2 if swords else NO_TOWER
            if shown(rules, state, tower, 1 if sword == tower else 0) == place:
                value = _lead(rules, mind, state, turned(turned(board, sword), tower))
                if value > best:
                    best, code = value, tower | sword << SWORD
    return best - alone, code


@inline
def choose_walk(rules: Struct, mind: Struct, state: Struct, hand: Array, luck: Array) -> int:
    """Whims break ties. Where no walk gains, a restless player sometimes makes one that loses."""
    whims, before = below(luck, _WHIMS, 1 << 30), worth(rules, mind, state, hand)
    for seat in range(rules.players):
        appraise(rules, mind, state, state.hands[seat], seat)
    board = board_of(rules, state, next_walker(rules, state))
    best, code, seen, idle = -math.inf, (whims & 3) | STUCK << SWORD, 0, True
    boldest, bold = busiest, busy = best, code
    for at in range(NO_TOWER if is_stuck(rules, state) else 0):
        value = _lead(rules, mind, state, turned(board, at + whims & 3))
        if value > best:
            best, code = value, (at + whims & 3) | STUCK << SWORD
    for at in range(NO_TOWER * (1 + min(hand[SWORDS], 1))):
        tower, swords = at + whims & 3, at >> 2
        place = shown(rules, state, tower, swords)
        if seen >> place & 1:
            continue
        seen |= 1 << place
        whim = (whims >> 2 + 3 * place & 7) / 7
        most, walk, end, walked = -math.inf, 0, place, 0
        first, last = rules.routes[state.pawn, place, 0], rules.routes[state.pawn, place, 1]
        for route in range(first, min(last, first + ROUTES)):
            trial = mind.trials[WALKED]
            copy_hand(hand, trial)
            trial[SWORDS] -= swords
            way = _travel(rules, mind, state, trial, route)
            if way < 0:
                break
            value, deed = visit(rules, mind, state, trial, place)
            if value > most:
                flies = place == OBSERVATORY and deed != PASS and deed - 1 != TOURNAMENT
                most, walk, end = value, way, deed - 1 if flies else place
                walked = wide(rules.route_mines[route])
                copy_hand(mind.trials[LEAVING], mind.trials[CHOSEN])
            way |= tower | (tower if swords else NO_TOWER) << SWORD
            if value + _BOLD * whim > boldest:
                boldest, bold = value + _BOLD * whim, way
            if value > busiest and abs(value - before) > 2 * SLACK:
                busiest, busy = value, way
        if most > -math.inf:
            left = Board(
                board.towers, board.walker, end, board.gems, board.blacks & ~walked, board.doors
            )
            more, towers = _towers(rules, mind, state, left, place, swords, tower)
            most += mind.whim * whim
            if most + more > best:
                best, code, idle = most + more, walk | towers, most <= before + mind.whim
    # With a rival at the board, an idle turn may well be a block.
    if not idle or (mind.plans and rules.players > 1):
        return code
    code = bold if whims >> 27 == 0 else code
    # An idle round brings some tower full circle, so it is broken at one face of each.
    circles = state.towers[code & 3] + rules.seats[state.turn] & 3 == 0
    return busy if not mind.plans and circles and busiest > -math.inf else code
