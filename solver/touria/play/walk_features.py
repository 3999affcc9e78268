"""What the policy sees of a walk: where it leads, what it finds, and how it leaves the towers."""

from itertools import accumulate

from kibitz.solver.jit.decorators import Array, Struct, int64, jitable
from kibitz.solver.jit.intrinsics import lowest_bit
from kibitz.solver.search.compiled import MOVE_FEATURES, clamp
from kibitz.solver.touria.play.needs import (
    USES,
    Needs,
    can_repeat,
    needs_of,
    shortfall,
    shortfall_after,
    use_of,
    uses_of,
    wanted_gems,
)
from kibitz.solver.touria.play.rules import ACTIONS
from kibitz.solver.touria.play.state import ELIXIRS, INSIDE, WALK
from kibitz.solver.touria.play.walks import (
    BOOTS,
    PICKS,
    ROUTE,
    STUCK,
    SWORD,
    TURNS,
    help_of,
    place_of,
)
from kibitz.solver.touria.race.state import (
    BLACK,
    DRAGON,
    NO_TOWER,
    OBSERVATORY,
    PURPLE,
)

# A walk has one feature of each group. Stored weights are found by these numbers, for good.
_SIZES = (
    3 * ACTIONS + 1,  # the place, and a sword for its tower or another; or the stuck turn
    USES * 4,  # the best use that the next seat then sees, and that of following with an elixir
    7,  # how the sum of the uses that it sees changes
    USES,  # the best use that the mover's own side then shows
    2 * ACTIONS,  # the face that comes up on the sword's tower, or else on the chosen one
    3 * 3,  # the next seat's best use, roughly, and the toll to it
    ACTIONS * USES,  # the place, and its use after the way there
    13,  # the shortfall that way and place make up
    4 * 3,  # toll, and black gems
    4 * 3,  # coloured gems, and purple ones
    3 * 2 * 3,  # pairs made, one of the die's colour, and gems that fill an order
    3 * 3,  # new colours, and the help of items
)
_FIRST = tuple(accumulate(_SIZES, initial=0))
assert _FIRST[-1] <= MOVE_FEATURES
_OF_TOWERS = 6  # so many groups depend only on the towers
_WAY = (1 << TURNS) - (1 << ROUTE)  # the bits of the route and the picks


def walk_features(rules: Struct, state: Struct, count: int, moves: Struct) -> bool:
    if state.step != WALK:
        return False
    hand, rival = state.hands[state.turn], (state.turn + 1) % rules.players
    needs, theirs = needs_of(rules, hand), state.hands[rival]
    uses, least = uses_of(rules, state, hand, needs)
    rivals = 0 if theirs[INSIDE] else uses_of(rules, state, theirs, needs_of(rules, theirs))[0]
    ordering, last, place = wanted_gems(rules, state, hand)[1], -1, 0
    for move in range(count):
        code, row = moves.codes[move], moves.features[move]
        if code & ~_WAY == last:
            for at in range(_OF_TOWERS):
                row[at] = moves.features[move - 1, at]
        else:
            last, place = code & ~_WAY, place_of(rules, state, code)
            _towers(rules, state, code, place, rival, uses, rivals, row)
        _way(rules, state, code, place, needs, uses, least, ordering, row)
    return True


@jitable
def _towers(
    rules: Struct,
    state: Struct,
    code: int,
    place: int,
    rival: int,
    uses: int,
    rivals: int,
    row: Array,
) -> None:
    chosen, sword = code & 3, code >> SWORD & 7
    shift = rules.seats[state.turn] - rules.seats[rival]
    own = best = change = coming = steps = 0
    for tower in range(NO_TOWER):
        face = int64(state.towers[tower])
        change -= rivals >> 3 * rules.faces[tower, face + shift & 3] & 7
        face += (tower == chosen) + (tower == sword) + rules.tower_turns[code >> TURNS & 255, tower]
        mine, theirs = (
            int64(rules.faces[tower, face & 3]),
            int64(rules.faces[tower, face + shift & 3]),
        )
        own, use = max(own, (mine != place) * (uses >> 3 * mine & 7)), rivals >> 3 * theirs & 7
        change += use
        if use > best:
            best, steps = use, int64(rules.route_steps[rules.routes[place, theirs, 0]])
        if tower == (sword if sword < NO_TOWER else chosen):
            coming = mine + ACTIONS * (tower != chosen)
    follows = state.hands[rival, ELIXIRS] > 0 and rules.players > 1
    kind = 0 if sword == NO_TOWER else 1 if sword == chosen else 2
    row[0] = 3 * ACTIONS if sword == STUCK else 3 * place + kind
    row[1] = _FIRST[1] + 4 * best + follows * (1 + min(rivals >> 3 * place & 7, 2))
    row[2] = _FIRST[2] + clamp(change, -3, 3)
    row[3] = _FIRST[3] + own
    row[4] = _FIRST[4] + coming
    row[5] = _FIRST[5] + 3 * (best >> 1) + clamp(steps - rules.free_steps, 0, 2)


@jitable
def _way(
    rules: Struct,
    state: Struct,
    code: int,
    place: int,
    needs: Needs,
    uses: int,
    least: int,
    ordering: int,
    row: Array,
) -> None:
    hand, route, sword = (
        state.hands[state.turn],
        (code & (1 << PICKS) - 1) >> ROUTE,
        code >> SWORD & 7,
    )
    mines, toll, helps = (
        int64(rules.route_mines[route]),
        rules.route_steps[route] - rules.free_steps,
        0,
    )
    if code >> BOOTS:
        given = help_of(rules, hand, code >> BOOTS)
        toll, helps = toll - given.steps, (given.steps + 1 >> 1) + given.turns + given.flights
    toll, mines = (0, 0) if sword == STUCK else (max(toll, 0), mines)
    found = odd = gems = blacks = purples = pairs = of_die = orders = new = 0
    while mines:
        mine = lowest_bit(mines)
        mines &= mines - 1
        gem = int64(state.mines[mine, code >> PICKS + mine & 1])
        blacks += (state.mines[mine, 0] == BLACK) | (state.mines[mine, 1] == BLACK)
        if gem < BLACK:
            pair, first = (hand[gem] ^ odd >> gem) & 1, ~found >> gem & 1
            gems, purples, pairs = gems + 1, purples + (gem == PURPLE), pairs + pair
            of_die, orders = of_die | pair * (gem == state.die), orders + (first & ordering >> gem)
            found, odd, new = found | 1 << gem, odd ^ 1 << gem, new + first * (not hand[gem])
    blacks, short = max(blacks - needs.charms, 0), shortfall(needs.hearts, needs.gold, needs.black)
    gold, black, swords = needs.gold + toll, needs.black + blacks, needs.swords - (sword < NO_TOWER)
    if place == OBSERVATORY:
        after = least + shortfall(needs.hearts, gold, black) - short
    else:
        there = Needs(needs.hearts, gold, black, swords, needs.banners, needs.charms)
        repeats = int64(can_repeat(rules, hand) or purples > 0)
        after = shortfall_after(rules, state, hand, there, place, found, repeats)
    use = uses >> 3 * DRAGON & 7 if place == DRAGON else use_of(short, after)
    row[6] = _FIRST[6] + USES * place + use
    row[7] = _FIRST[7] + clamp(short - after, -4, 8)
    row[8] = _FIRST[8] + 3 * min(toll, 3) + min(blacks, 2)
    row[9] = _FIRST[9] + 3 * min(gems, 3) + min(purples, 2)
    row[10] = _FIRST[10] + 6 * min(pairs, 2) + 3 * of_die + min(orders, 2)
    row[11] = _FIRST[11] + 3 * min(new, 2) + min(helps, 2)
