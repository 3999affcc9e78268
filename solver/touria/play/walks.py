"""The walks of a turn. A walk's code holds the fields below, from the lowest bit up."""

from typing import NamedTuple

from kibitz.solver.jit.decorators import Array, Struct, int64, jitable, jitable_inline
from kibitz.solver.jit.intrinsics import lowest_bit
from kibitz.solver.touria.play.hands import add_items
from kibitz.solver.touria.play.state import ITEMS, KINDS, NO_GEM
from kibitz.solver.touria.race.choices import MOST_TURNS
from kibitz.solver.touria.race.state import BLACK, GOLD, NO_TOWER, SWORDS

# Where each field starts, after the chosen tower.
SWORD = 2  # the tower that a sword turns, NO_TOWER, or STUCK
ROUTE = 5
PICKS = 24  # the set of mines whose second colour is taken
TURNS = 36  # the row of `tower_turns`
BOOTS = 44  # a digit for each kind of item for the walk that is held: how many are handed in
STUCK = NO_TOWER + 1
_FEW_WAYS, _FEW_TURNS = 8, 1  # to hand in items, and of towers, where the walks are too many


@jitable_inline
def shown(rules: Struct, state: Struct, tower: int, turns: int) -> int:
    return int64(rules.faces[tower, state.towers[tower] + turns & 3])


@jitable_inline
def is_stuck(rules: Struct, state: Struct) -> bool:
    for tower in range(NO_TOWER):
        shortest = rules.routes[state.pawn, shown(rules, state, tower, 0), 0]
        if rules.route_steps[shortest] <= rules.free_steps:
            return False
    return True


@jitable_inline
def has_choice(state: Struct, mine: int) -> bool:
    return bool(state.mines[mine, 0] < state.mines[mine, 1] < BLACK)


class _Help(NamedTuple):
    """What the items that are handed in give."""

    steps: int
    turns: int
    flights: int
    least_steps: int  # of an item that gives only steps
    least_turns: int  # and only turns


@jitable_inline
def help_of(rules: Struct, hand: Array, boots: int) -> _Help:
    steps, turns, flights, least_steps, least_turns = 0, 0, 0, 1 << 30, 1 << 30
    kinds = hand[KINDS] & rules.walking
    while kinds:
        kind = lowest_bit(kinds)
        kinds &= kinds - 1
        boots, count = divmod(boots, hand[ITEMS + kind] + 1)
        steps, turns = steps + count * rules.steps[kind], turns + count * rules.turns[kind]
        flights += count * (rules.flying >> kind & 1)
        if count and not (rules.turning | rules.flying) >> kind & 1:
            least_steps = min(least_steps, rules.steps[kind])
        if count and not (rules.stepping | rules.flying) >> kind & 1:
            least_turns = min(least_turns, rules.turns[kind])
    return _Help(steps, turns, flights, least_steps, least_turns)


@jitable
def list_walks(rules: Struct, state: Struct, lean: bool, most: int, codes: Array) -> int:
    """Of too many walks, each choice of towers keeps its shortest; the count is then negated."""
    hand, choices = state.hands[state.turn], 0
    ways, tower_choices = 1, NO_TOWER * (NO_TOWER + 1 if hand[SWORDS] else 1)
    for kind in range(rules.item_count):
        if rules.walking >> kind & 1:
            ways = min(ways * (hand[ITEMS + kind] + 1), most + 1)
    for mine in range(rules.mine_count):
        choices |= has_choice(state, mine) << mine
    first = NO_TOWER if is_stuck(rules, state) else 0
    for tower in range(first):
        codes[tower] = tower | STUCK << SWORD
    count = first
    for cut in range(ways > most, 2):
        count, quota, most_turns = first, most, MOST_TURNS
        if cut:
            ways, most_turns = min(ways, _FEW_WAYS), _FEW_TURNS
            turnings = rules.turns_within[most_turns] if hand[KINDS] & rules.turning else 1
            quota = max((most - first) // (ways * turnings * tower_choices), 1)
        for boots in range(ways):
            given = help_of(rules, hand, boots)
            for choice in range(rules.turns_within[min(given.turns, most_turns)] * tower_choices):
                turns, towers = divmod(choice, tower_choices)
                if count == most:
                    break
                if lean and given.turns - rules.total_turns[turns] >= given.least_turns:
                    continue
                towers += 0 if hand[SWORDS] else NO_TOWER << SWORD
                start = towers | turns << TURNS | boots << BOOTS
                place, room = place_of(rules, state, start), min(count + quota, most)
                shortest, end = (
                    rules.routes[state.pawn, place, 0],
                    rules.routes[state.pawn, place, 1],
                )
                if given.flights:
                    shortest = rules.flights[state.pawn, place]
                    end = shortest + 1
                for route in range(shortest, end):
                    toll = rules.route_steps[route] - rules.free_steps - given.steps
                    if toll > hand[GOLD] or count == room:
                        break
                    if lean and (toll + given.least_steps <= 0 or not rules.route_is_lean[route]):
                        continue
                    open_to = picks = rules.route_mines[route] & choices
                    while count < room:
                        codes[count] = start | route << ROUTE | picks << PICKS
                        count += 1
                        if not picks:
                            break
                        picks = picks - 1 & open_to
        if count < most and not cut:
            return count
    return -count


@jitable_inline
def place_of(rules: Struct, state: Struct, code: int) -> int:
    tower = code & 3
    turns = (code >> SWORD & 7 == tower) + rules.tower_turns[code >> TURNS & 255, tower]
    return shown(rules, state, tower, int64(turns))


@jitable
def set_out(rules: Struct, state: Struct, code: int) -> bool:
    """Play a walk and say so, or play the stuck turn."""
    hand, tower, sword = state.hands[state.turn], code & 3, code >> SWORD & 7
    if sword < NO_TOWER:
        hand[SWORDS] -= 1
        state.towers[sword] = state.towers[sword] + 1 & 3
    for other in range(NO_TOWER if code >> TURNS & 255 else 0):
        state.towers[other] = (
            state.towers[other] + rules.tower_turns[code >> TURNS & 255, other] & 3
        )
    place = shown(rules, state, tower, 0)
    state.towers[tower] = state.towers[tower] + 1 & 3
    if sword == STUCK:
        return False
    state.pawn = place
    route, boots = (code & (1 << PICKS) - 1) >> ROUTE, code >> BOOTS
    toll, kinds = rules.route_steps[route] - rules.free_steps, hand[KINDS] & rules.walking
    while boots:
        kind = lowest_bit(kinds)
        kinds &= kinds - 1
        boots, count = divmod(boots, hand[ITEMS + kind] + 1)
        add_items(hand, kind, -count)
        state.used[kind] += count
        toll -= count * rules.steps[kind]
    hand[GOLD] -= max(toll, 0)
    for mine in range(rules.mine_count):
        if rules.route_mines[route] >> mine & 1:
            pick = code >> PICKS + mine & 1
            taken, left = state.mines[mine, pick], state.mines[mine, 1 - pick]
            if taken != NO_GEM:
                hand[taken] += 1
            hand[BLACK] += left == BLACK
            state.mines[mine, 0] = left if left < BLACK else NO_GEM
            state.mines[mine, 1] = NO_GEM
    return True
