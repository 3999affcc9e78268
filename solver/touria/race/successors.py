"""Successor generation: the positions that one turn leads to, less those that cannot win in time.

The bound is checked at each stage: a tower before its walks are listed, a walk before its gems,
and a flight before its actions.
"""

from typing import NamedTuple

from kibitz.solver.jit.decorators import Array, Struct, jitable, jitable_inline
from kibitz.solver.jit.intrinsics import atomic_load, count_bits, lowest_bit
from kibitz.solver.touria.race import bounds, gems, items
from kibitz.solver.touria.race import state as s
from kibitz.solver.touria.race.bounds import NO_BOUND, changed, slack_at
from kibitz.solver.touria.race.places import visit
from kibitz.solver.touria.race.rules import TOLLS
from kibitz.solver.touria.race.stack import is_full, push
from kibitz.solver.touria.race.state import BLACK, GOLD, HEARTS, NO_TOWER, SWORDS

WON = 1 << 30  # the score of a position that holds the goal


class Workspace(NamedTuple):
    """The data and memory that one thread works with."""

    rules: Struct
    routes: Array
    small: Array  # the pattern databases; one that is empty gives no bound
    large: Array
    stop: Array
    scratch: Array  # a stack for partly played turns
    stack: Array  # a stack for finished turns


@jitable_inline
def turned(towers: int, tower: int) -> int:
    """The towers after a quarter turn of one of them."""
    if tower == NO_TOWER:
        return towers
    return towers & ~(3 << 2 * tower) | (towers + (1 << 2 * tower)) & 3 << 2 * tower


@jitable_inline
def place_shown(rules: Struct, towers: int, tower: int) -> int:
    return int(rules.faces[tower, towers >> 2 * tower & 3])


@jitable_inline
def is_stuck(rules: Struct, pawn: int, towers: int) -> bool:
    for tower in range(4):
        if rules.near[pawn, place_shown(rules, towers, tower)]:
            return False
    return True


@jitable_inline
def should_stop(workspace: Workspace, first: int, top: int) -> bool:
    """Whether generation may end: the stack is full, or (with dominance) a winner was pushed."""
    won = workspace.rules.dominance and top > first and workspace.stack[top - 1].score == WON
    return bool(won or is_full(workspace.stack, top))


@jitable
def expand(workspace: Workspace, state: Struct, turns_left: int, top: int) -> int:
    """Push the successors that may win in `turns_left - 1` more turns. A winner comes last."""
    rules, small, large, first = workspace.rules, workspace.small, workspace.large, top
    kinds = items.kinds_held(rules, state)
    certain = bounds.with_supply(rules, state, bounds.resources_of(rules, state, kinds), turns_left)
    spare, future_purples = bounds.slack_and_purples(rules, small, state, certain, turns_left)
    if spare < 0:
        return top
    spare += rules.steps_to_come + certain.free_gold
    free = rules.free_steps + (items.item_steps(rules, state) if kinds & rules.walk_items else 0)
    ways = rules.turns_within[items.item_turns(rules, state)] if kinds & rules.turn_items else 1
    may_fly = int(kinds & rules.flight_items != 0)
    black_mines, gem_mines, low_mines = gems.stocked_mines(rules, state)
    for sword in range(NO_TOWER, -1 if state.goods[SWORDS] else NO_TOWER - 1, -1):
        swords = int(sword != NO_TOWER)
        for choice in range(4 * ways):
            way, tower, faces = choice >> 2, choice & 3, turned(state.towers, sword)
            prepares = swords != 0 and sword != tower
            idle = prepares or rules.total_turns[way] > rules.tower_turns[way, tower]
            if rules.dominance and turns_left == 1 and idle:
                continue  # no later turn could use that tower
            for other in range(4 if way else 0):
                for _ in range(rules.tower_turns[way, other]):
                    faces = turned(faces, other)
            place, towers = place_shown(rules, faces, tower), turned(faces, tower)
            if (rules.avoided_places >> place | rules.avoided_towers >> tower) & 1:
                continue
            last = rules.dominance and prepares and certain.swords == 1
            if last and not rules.may_give_swords[place] and not is_stuck(rules, place, towers):
                continue  # `_sword_can_wait` would drop all that follows
            hoped_for = changed(certain, 0, -swords, 0, future_purples, count_bits(gem_mines))
            slack = slack_at(rules, small, large, turns_left, place, towers, hoped_for)
            shortest, end = rules.routes[state.pawn, place, 0], rules.routes[state.pawn, place, 1]
            for number in range(shortest - may_fly, end):
                flies = number < shortest
                route = rules.flights[state.pawn, place] if flies else number
                toll = max(0, workspace.routes[route].steps - free)
                if toll > min(slack, state.goods[GOLD], rules.toll) or atomic_load(
                    workspace.stop, 0
                ):
                    break
                passed, purples = workspace.routes[route].mines, future_purples
                if passed & rules.avoided_mines:
                    continue
                if purples and turns_left < len(small):
                    later = rules.most_mines[turns_left - 2, max(0, min(spare - toll, TOLLS))]
                    refills = count_bits(passed & low_mines) + later
                    purples = min(purples, bounds.refilled_purples(rules, state, refills))
                blacks, taken = count_bits(passed & black_mines), count_bits(passed & gem_mines)
                walked = changed(certain, -toll, -swords, blacks, purples, taken)
                if slack_at(rules, small, large, turns_left, place, towers, walked) >= 0:
                    start = workspace.scratch[0]
                    workspace.scratch[0] = state
                    start.sword, start.tower, start.route = sword, tower, route
                    start.pawn, start.towers = place, towers
                    start.goods[SWORDS] -= swords
                    turns = int(rules.total_turns[way])
                    top = _walk(workspace, kinds, turns, flies, walked, purples, turns_left, top)
                    if should_stop(workspace, first, top):
                        return top
    if is_stuck(rules, state.pawn, state.towers):
        for tower in range(4):
            if rules.avoided_towers >> tower & 1:
                continue
            start = workspace.scratch[0]
            workspace.scratch[0] = state
            start.sword, start.tower, start.route = NO_TOWER, tower, s.STUCK
            start.towers = turned(state.towers, tower)
            top = _end_turns(workspace, 0, 1, NO_BOUND, turns_left - 1, top)
            if should_stop(workspace, first, top):
                break
    return top


@jitable
def _walk(
    workspace: Workspace,
    kinds: int,
    turns: int,
    flies: bool,
    resources: bounds.Resources,
    future_purples: int,
    turns_left: int,
    top: int,
) -> int:
    """Play on from `scratch[0]`, whose route is chosen."""
    rules, scratch, first = workspace.rules, workspace.scratch, top
    small, large = workspace.small, workspace.large
    route, place = workspace.routes[scratch[0].route], int(scratch[0].pawn)
    steps = route.steps - rules.free_steps
    arrivals = items.pay_walk(rules, kinds & rules.walk_items, steps, turns, flies, scratch)
    arrivals = gems.take_gems(rules, int(route.mines), scratch, 0, arrivals)
    flown = changed(resources, -1, 0, 0, 0, 0)
    for arrival in range(arrivals):
        state = scratch[arrival]
        may_fly = place == s.OBSERVATORY and state.goods[GOLD] > 0
        for end in range(s.TOURNAMENT + 1) if may_fly else range(place, place + 1):
            if end == s.CASTLE or rules.avoided_places >> end & 1:
                continue
            here = scratch[arrivals]
            height = push(scratch, arrivals, state)
            if end != place:
                if slack_at(rules, small, large, turns_left, end, state.towers, flown) < 0:
                    continue
                here.goods[GOLD] -= 1
                here.pawn = place if end == s.TOURNAMENT else end
            height = visit(rules, end, scratch, arrivals, height)
            # Swords cost nothing to take, and an idle flight to the tournament only wastes gold.
            idle_is_worse = rules.dominance and (end == s.SWORDMASTER or end == s.TOURNAMENT)
            purples = NO_BOUND if end == s.THIEF else future_purples
            top = _end_turns(
                workspace, arrivals + idle_is_worse, height, purples, turns_left - 1, top
            )
            if should_stop(workspace, first, top):
                return top
    return top


@jitable
def _end_turns(
    workspace: Workspace, start: int, end: int, future_purples: int, turns_left: int, top: int
) -> int:
    """Hand in items and refill in `scratch[start:end]`, and push what may still win."""
    rules, scratch, stack = workspace.rules, workspace.scratch, workspace.stack
    if is_full(scratch, end):
        return len(stack) - 1
    for at in range(start, end):
        state = scratch[at]
        kinds = items.kinds_held(rules, state)
        while kinds & rules.use_at_once:
            kind = lowest_bit(kinds & rules.use_at_once)
            items.use_item(rules, state, kind)
            kinds ^= (state.items[kind] == 0) << kind
        resources = bounds.resources_of(rules, state, kinds)
        may_finish = _meets_target(
            rules, resources.hearts, resources.gold, resources.swords, resources.blacks
        )
        if not may_finish:
            if turns_left == 0:
                continue
            if rules.dominance and _sword_can_wait(rules, state, resources):
                continue
            if not bounds.may_win_on_map(
                rules, workspace.large, state, resources, future_purples, turns_left
            ):
                continue  # most turns end here, before the costlier refill and fixed point
        gems.refill(rules, state)
        if not bounds.may_win(
            rules, workspace.small, workspace.large, state, resources, turns_left
        ):
            continue
        state.score = 0
        kinds &= rules.trade_items & (-1 if may_finish else ~rules.use_at_goal)
        scratch[end] = state
        height = (
            items.push_item_uses(rules, kinds, scratch, end, workspace.stop) if kinds else end + 1
        )
        if is_full(scratch, height):
            return len(stack) - 1
        for way in range(end, height):
            goods = scratch[way].goods
            if _meets_target(rules, goods[HEARTS], goods[GOLD], goods[SWORDS], goods[BLACK]):
                scratch[way].score = WON
                top = push(stack, top, scratch[way])
                if rules.dominance:
                    return top
            elif turns_left:
                top = push(stack, top, scratch[way])
    return top


@jitable_inline
def _meets_target(rules: Struct, hearts: int, gold: int, swords: int, blacks: int) -> bool:
    enough = hearts >= rules.hearts and gold >= rules.gold and swords >= rules.swords
    return bool(enough and blacks <= rules.blacks)


@jitable_inline
def _sword_can_wait(rules: Struct, state: Struct, resources: bounds.Resources) -> bool:
    """Dominance: a last sword spent on a tower that was not used could be spent next turn."""
    prepared = state.sword != NO_TOWER and state.sword != state.tower
    return bool(prepared and not resources.swords and not is_stuck(rules, state.pawn, state.towers))
