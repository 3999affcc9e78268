"""Successor generation: the positions that one turn leads to, less those that cannot win in time.

The bound is checked at each stage: a place before its walks are listed, a walk before its gems,
and a flight before its actions. The turns to a place are built once, for all towers that show it.
"""

from typing import NamedTuple

from kibitz.solver.jit.decorators import Array, Struct, int64, jitable, jitable_inline
from kibitz.solver.jit.intrinsics import atomic_load, count_bits, lowest_bit
from kibitz.solver.touria.race import gems, items
from kibitz.solver.touria.race import state as s
from kibitz.solver.touria.race.bounds import Bounds, Resources, after_walk, gold_slack, resources_of
from kibitz.solver.touria.race.places import visit
from kibitz.solver.touria.race.retrograde import BETWEEN_TURNS
from kibitz.solver.touria.race.stack import is_full, push
from kibitz.solver.touria.race.state import BLACK, GOLD, HEARTS, NO_TOWER, SWORDS

WON = 1 << 30  # the score of a position that holds the goal


class Workspace(NamedTuple):
    """The data and memory that one thread works with."""

    rules: Struct
    routes: Array
    bounds: Bounds
    stop: Array
    network: Struct
    activations: Struct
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


@jitable_inline
def _slack(workspace: Workspace, turns_left: int, table: int, held: Resources) -> int:
    return gold_slack(workspace.rules, workspace.bounds, turns_left, table, held)


@jitable
def expand(workspace: Workspace, state: Struct, turns_left: int, top: int) -> int:
    """Push the successors that may win in `turns_left - 1` more turns. A winner comes last."""
    rules, first = workspace.rules, top
    kinds = items.kinds_held(rules, state)
    held = resources_of(rules, workspace.bounds, state, kinds)
    if _slack(workspace, turns_left, BETWEEN_TURNS + state.pawn, held) < 0:
        return top
    most_turns = items.item_turns(rules, state) if kinds & rules.turn_items else 0
    for swords in range(2 if state.goods[SWORDS] and rules.sword_turns else 1):
        for turns in range(most_turns + 1):
            places, (start, end) = 0, _choices(rules, swords, turns)
            for choice in range(start, end):
                place, _ = _chosen(rules, state, held, choice, swords, turns_left)
                places |= 1 << place
            places &= ~(rules.avoided_places | 1 << s.CASTLE)
            while places:
                place, base = lowest_bit(places), top
                places &= places - 1
                paid = after_walk(held, 0, swords, 0, 0, 0, 0)
                top = _walks(workspace, state, paid, kinds, place, swords, turns, turns_left, top)
                if top > base and not is_full(workspace.stack, top):
                    top = _with_towers(
                        workspace, state, held, place, swords, turns, turns_left, base, top
                    )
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
            top = _end_turns(workspace, 0, 1, turns_left - 1, top)
            if should_stop(workspace, first, top):
                break
    return top


@jitable_inline
def _choices(rules: Struct, swords: int, turns: int) -> tuple[int, int]:
    """The range of the ways to choose a tower with so many swords and free turns.

    From its lowest bits up, a choice is the tower, any sword's tower, and a row of `tower_turns`.
    """
    bits = 2 + 2 * swords
    return int64(rules.turns_within[turns - 1] if turns else 0) << bits, int64(
        rules.turns_within[turns]
    ) << bits


@jitable_inline
def _chosen(
    rules: Struct, state: Struct, held: Resources, choice: int, swords: int, turns_left: int
) -> tuple[int, int]:
    """The place, or the castle for a needless choice; and the towers after the walk."""
    tower, sword, way = (
        choice & 3,
        choice >> 2 & 3 if swords else NO_TOWER,
        choice >> 2 + 2 * swords,
    )
    faces, prepares = turned(state.towers, sword), swords != 0 and sword != tower
    for other in range(4 if way else 0):
        for _ in range(rules.tower_turns[way, other]):
            faces = turned(faces, other)
    place, towers = place_shown(rules, faces, tower), turned(faces, tower)
    needless = rules.avoided_towers >> tower & 1 != 0
    if rules.dominance and turns_left == 1:  # no later turn could use another tower
        needless |= prepares or rules.total_turns[way] > rules.tower_turns[way, tower]
    elif rules.dominance and prepares and held.swords == 1 and not rules.may_give_swords[place]:
        needless |= not is_stuck(rules, place, towers)  # as `_sword_can_wait` would find
    return s.CASTLE if needless else place, towers


@jitable
def _with_towers(
    workspace: Workspace,
    state: Struct,
    held: Resources,
    place: int,
    swords: int,
    turns: int,
    turns_left: int,
    base: int,
    top: int,
) -> int:
    """Replace `stack[base:top]` by a copy for each choice of towers that shows the place."""
    rules, stack, end = workspace.rules, workspace.stack, top
    won = rules.dominance and stack[top - 1].score == WON
    for choice in range(*_choices(rules, swords, turns)):
        shown, towers = _chosen(rules, state, held, choice, swords, turns_left)
        for at in range(top - 1 if won else base, top if shown == place else 0):
            after = stack[end]
            higher = push(stack, end, stack[at])
            after.towers, after.tower = towers, choice & 3
            after.sword = choice >> 2 & 3 if swords else NO_TOWER
            if won or not (rules.dominance and _sword_can_wait(workspace, after)):
                end = higher
        if won and end > top:
            break
    if is_full(stack, end):
        return end
    for at in range(top, end):
        stack[base + at - top] = stack[at]
    return base + end - top


@jitable_inline
def _sword_can_wait(workspace: Workspace, state: Struct) -> bool:
    """Dominance: a last sword spent on a tower that was not used could be spent next turn."""
    rules = workspace.rules
    if state.sword == NO_TOWER or state.sword == state.tower or state.goods[SWORDS]:
        return False
    may_gain = items.kinds_held(rules, state) & rules.sword_items
    return not may_gain and not is_stuck(rules, state.pawn, state.towers)


@jitable
def _walks(
    workspace: Workspace,
    state: Struct,
    held: Resources,
    kinds: int,
    place: int,
    swords: int,
    turns: int,
    turns_left: int,
    top: int,
) -> int:
    """Push the turns that walk to a place, with the towers left as they were."""
    rules, first = workspace.rules, top
    free = rules.free_steps + (items.item_steps(rules, state) if kinds & rules.walk_items else 0)
    black, coloured, purple, low = gems.stocked_mines(rules, state)
    all_mines = after_walk(held, 0, 0, 0, count_bits(purple), count_bits(coloured), count_bits(low))
    most = min(_slack(workspace, turns_left, place, all_mines), state.goods[GOLD], rules.toll)
    shortest, end = rules.routes[state.pawn, place, 0], rules.routes[state.pawn, place, 1]
    for number in range(shortest - (kinds & rules.flight_items != 0), end):
        flies = number < shortest
        route = rules.flights[state.pawn, place] if flies else number
        toll, passed = max(0, workspace.routes[route].steps - free), workspace.routes[route].mines
        if toll > most or atomic_load(workspace.stop, 0):
            break
        blacks, purples = passed & black, count_bits(passed & purple)
        taken, refills = count_bits(passed & coloured), count_bits(passed & low)
        walked = after_walk(held, toll, 0, blacks, purples, taken, refills)
        if not passed & rules.avoided_mines and _slack(workspace, turns_left, place, walked) >= 0:
            start = workspace.scratch[0]
            workspace.scratch[0] = state
            start.route, start.pawn = route, place
            start.goods[SWORDS] -= swords
            start.short_mines += refills
            top = _walk(workspace, kinds, turns, flies, walked, turns_left, top)
            if should_stop(workspace, first, top):
                break
    return top


@jitable
def _walk(
    workspace: Workspace,
    kinds: int,
    turns: int,
    flies: bool,
    held: Resources,
    turns_left: int,
    top: int,
) -> int:
    """Play on from `scratch[0]`, whose route is chosen."""
    rules, scratch, first = workspace.rules, workspace.scratch, top
    route, place = workspace.routes[scratch[0].route], int(scratch[0].pawn)
    steps = route.steps - rules.free_steps
    arrivals = items.pay_walk(rules, kinds & rules.walk_items, steps, turns, flies, scratch)
    arrivals = gems.take_gems(rules, int(route.mines), scratch, 0, arrivals)
    for arrival in range(arrivals):
        state = scratch[arrival]
        may_fly = place == s.OBSERVATORY and state.goods[GOLD] > 0
        for end in range(s.TOURNAMENT + 1) if may_fly else range(place, place + 1):
            if end == s.CASTLE or rules.avoided_places >> end & 1:
                continue
            if end != place and _slack(workspace, turns_left, end, held) < 1:
                continue
            here = scratch[arrivals]
            height = push(scratch, arrivals, state)
            if end != place:
                here.goods[GOLD] -= 1
                here.pawn = place if end == s.TOURNAMENT else end
            height = visit(rules, end, scratch, arrivals, height)
            # Swords cost nothing to take, and an idle flight to the tournament only wastes gold.
            idle_is_worse = rules.dominance and (end == s.SWORDMASTER or end == s.TOURNAMENT)
            top = _end_turns(workspace, arrivals + idle_is_worse, height, turns_left - 1, top)
            if should_stop(workspace, first, top):
                return top
    return top


@jitable
def _end_turns(workspace: Workspace, start: int, end: int, turns_left: int, top: int) -> int:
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
        held, table = (
            resources_of(rules, workspace.bounds, state, kinds),
            BETWEEN_TURNS + state.pawn,
        )
        may_finish = _meets_target(rules, held.hearts, held.gold, held.swords, held.blacks)
        if not may_finish and (not turns_left or _slack(workspace, turns_left, table, held) < 0):
            continue
        is_refilled = state.short_mines > 0
        gems.refill(rules, state)
        if is_refilled and not may_finish:
            held = resources_of(rules, workspace.bounds, state, kinds)
            if _slack(workspace, turns_left, table, held) < 0:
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
