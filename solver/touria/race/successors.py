"""Kernel steps: the positions that one turn leads to, less those that cannot win in time.

A tower is judged before its walks are listed, a walk before its gems, and a flight before its
actions.
"""

from typing import NamedTuple

from kibitz.solver.core.intrinsics import count_bits, fresh, lowest_bit
from kibitz.solver.core.jit import Array, Struct, inline, jitable, jitable_inline
from kibitz.solver.touria.race import bounds, gems, items
from kibitz.solver.touria.race import state as s
from kibitz.solver.touria.race.bounds import after_paying, may_win
from kibitz.solver.touria.race.places import visit
from kibitz.solver.touria.race.stack import is_full, push
from kibitz.solver.touria.race.state import BLACK, GOLD, HEARTS, NO_TOWER, SWORDS

WON = 1 << 30  # the score of a position that holds the goal


class Bench(NamedTuple):
    """What one thread works with."""

    rules: Struct
    routes: Array
    outlook: Array  # empty to search with no bounds
    stop: Array
    scratch: Array  # a pile for half-played turns
    pile: Array  # a pile for whole ones


@jitable_inline
def turned(towers: int, tower: int) -> int:
    if tower == NO_TOWER:
        return towers
    return towers & ~(3 << 2 * tower) | (towers + (1 << 2 * tower)) & 3 << 2 * tower


@jitable_inline
def shown(rules: Struct, towers: int, tower: int) -> int:
    return int(rules.faces[tower, towers >> 2 * tower & 3])


@jitable_inline
def is_stuck(rules: Struct, state: Struct) -> bool:
    for tower in range(4):
        if rules.near[state.pawn, shown(rules, state.towers, tower)]:
            return False
    return True


@jitable_inline
def is_over(bench: Bench, first: int, top: int) -> bool:
    """Whether listing may end: the pile is full, or a lean listing has just reached the goal."""
    won = bench.rules.dominance and top > first and bench.pile[top - 1].score == WON
    return bool(won or is_full(bench.pile, top))


@jitable
def expand(bench: Bench, state: Struct, left: int, top: int) -> int:
    """Push the successors that may win in `left - 1` more turns. A winner comes last."""
    rules, outlook, first = bench.rules, bench.outlook, top
    kinds = items.kinds_held(rules, state)
    sure = bounds.with_supply(rules, state, bounds.means_of(rules, state, kinds), left)
    spare, hoped = bounds.prospects(rules, outlook, state, sure, left)
    if spare < 0:
        return top
    means = bounds.with_purples(sure, hoped)
    free = rules.free_steps + (items.spare_steps(rules, state) if kinds & rules.stepping else 0)
    black_mines = gems.mines_with(rules, state, BLACK)
    for sword in range(NO_TOWER, -1 if state.goods[SWORDS] else NO_TOWER - 1, -1):
        faces, swords = turned(state.towers, sword), int(sword != NO_TOWER)
        for tower in range(4):
            if rules.dominance and left == 1 and swords and sword != tower:
                continue  # no later turn could use that tower
            place, towers = shown(rules, faces, tower), turned(faces, tower)
            if not may_win(rules, outlook, left, place, towers, after_paying(means, 0, swords, 0)):
                continue
            for route in range(
                rules.routes[state.pawn, place, 0], rules.routes[state.pawn, place, 1]
            ):
                toll = max(0, bench.routes[route].steps - free)
                if toll > state.goods[GOLD] or fresh(bench.stop, 0):
                    break
                passed = bench.routes[route].mines
                walked = after_paying(means, toll, swords, count_bits(passed & black_mines))
                if left == 2 and hoped:  # only this walk's refills come in time
                    refilled = bounds.refilled_purples(rules, state, count_bits(passed))
                    walked = bounds.with_purples(walked, min(0, refilled - hoped))
                if may_win(rules, outlook, left, place, towers, walked):
                    start = bench.scratch[0]
                    bench.scratch[0] = state
                    start.sword, start.tower, start.route = sword, tower, route
                    start.pawn, start.towers = place, towers
                    start.goods[SWORDS] -= swords
                    top = _walk(bench, kinds, walked, left, top)
                    if is_over(bench, first, top):
                        return top
    if is_stuck(rules, state):
        for tower in range(4):
            start = bench.scratch[0]
            bench.scratch[0] = state
            start.sword, start.tower, start.route = NO_TOWER, tower, s.STUCK
            start.towers = turned(state.towers, tower)
            top = _end_turns(bench, 0, 1, left - 1, top)
            if is_over(bench, first, top):
                break
    return top


@inline
def _walk(bench: Bench, kinds: int, means: bounds.Means, left: int, top: int) -> int:
    """Play on from `scratch[0]`, whose route is chosen."""
    rules, scratch, first = bench.rules, bench.scratch, top
    route, place = bench.routes[scratch[0].route], int(scratch[0].pawn)
    arrivals = items.pay_steps(
        rules, kinds & rules.stepping, route.steps - rules.free_steps, scratch, 0
    )
    arrivals = gems.dig(rules, int(route.mines), scratch, 0, arrivals)
    flown = after_paying(means, 1, 0, 0)
    for arrival in range(arrivals):
        state = scratch[arrival]
        may_fly = place == s.OBSERVATORY and state.goods[GOLD] > 0
        for end in range(s.TOURNAMENT + 1) if may_fly else range(place, place + 1):
            if end == s.CASTLE:
                continue
            here = scratch[arrivals]
            height = push(scratch, arrivals, state)
            if end != place:
                if not may_win(rules, bench.outlook, left, end, state.towers, flown):
                    continue
                here.goods[GOLD] -= 1
                here.pawn = place if end == s.TOURNAMENT else end
            height = visit(rules, end, scratch, arrivals, height)
            # Swords cost nothing to take, and an idle flight to the tournament only wastes gold.
            idle_is_worse = rules.dominance and (end == s.SWORDMASTER or end == s.TOURNAMENT)
            top = _end_turns(bench, arrivals + idle_is_worse, height, left - 1, top)
            if is_over(bench, first, top):
                return top
    return top


@jitable
def _end_turns(bench: Bench, start: int, end: int, left: int, top: int) -> int:
    """Hand in items and refill in `scratch[start:end]`, and push what may still win."""
    rules, scratch, pile = bench.rules, bench.scratch, bench.pile
    if is_full(scratch, end):
        return len(pile) - 1
    for at in range(start, end):
        state = scratch[at]
        kinds = items.kinds_held(rules, state) & rules.trading
        while kinds & rules.at_once:
            kind = lowest_bit(kinds & rules.at_once)
            items.use(rules, state, kind)
            kinds ^= (state.items[kind] == 0) << kind
        means = bounds.means_of(rules, state, kinds)
        in_sight = min(means.hearts, means.gold) >= rules.goal and means.blacks <= 0
        if not in_sight:
            if left == 0:
                continue
            if rules.dominance and _turned_too_early(rules, state, means):
                continue
        gems.refill(rules, state)
        supplied = bounds.with_supply(rules, state, means, left)
        spare, _ = bounds.prospects(rules, bench.outlook, state, supplied, left)
        if spare < 0:
            continue
        state.score = bounds.promise(rules, state, means, spare)
        if not in_sight:
            kinds &= ~rules.at_last
        scratch[end] = state
        height = (
            items.use_in_every_way(rules, kinds, scratch, end, bench.stop) if kinds else end + 1
        )
        if is_full(scratch, height):
            return len(pile) - 1
        for way in range(end, height):
            goods = scratch[way].goods
            if min(goods[HEARTS], goods[GOLD]) >= rules.goal and not goods[BLACK]:
                scratch[way].score = WON
                top = push(pile, top, scratch[way])
                if rules.dominance:
                    return top
            elif left:
                top = push(pile, top, scratch[way])
    return top


@jitable_inline
def _turned_too_early(rules: Struct, state: Struct, means: bounds.Means) -> bool:
    """A last sword spent on a tower that was not used would do the same at the next turn."""
    prepared = state.sword != NO_TOWER and state.sword != state.tower
    return bool(prepared and not means.swords and not is_stuck(rules, state))
