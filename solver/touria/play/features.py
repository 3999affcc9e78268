"""What the network sees of Touria from one seat, besides its hand: the turn, towers and map."""

import math

from kibitz.games.touria.edition.tables import MAX_MINES
from kibitz.games.touria.rules.names import FACES
from kibitz.solver.jit.decorators import Array, Struct, int64, jitable
from kibitz.solver.jit.intrinsics import count_bits, lowest_bit
from kibitz.solver.search.compiled import FITTED, TURN_COST, clamp, put
from kibitz.solver.touria.play.hand_features import LAYOUT
from kibitz.solver.touria.play.hands import holds_goal
from kibitz.solver.touria.play.needs import (
    COMPLETES,
    USES,
    Needs,
    can_repeat,
    needs_of,
    shortfall,
    shortfall_after,
    use_of,
)
from kibitz.solver.touria.play.rules import ACTIONS
from kibitz.solver.touria.play.state import (
    ACTION,
    AGAIN,
    DEMAND,
    DRAW,
    ELIXIR,
    ELIXIRS,
    ENDED,
    FLY,
    INSIDE,
    ITEM,
    ITEMS,
    KEEP,
    KINDS,
    NO_GEM,
    REFILL,
    RESTOCK,
    STEPS,
    TAME,
    USE,
    WALK,
)
from kibitz.solver.touria.race.state import (
    BLACK,
    DRAGON,
    GOLD,
    GOODS,
    HEARTS,
    NO_ITEM,
    NO_TOWER,
    OBSERVATORY,
    PLACES,
    PURPLE,
    RED,
    SWORDS,
)

MARGIN_UNITS = 28  # the scale of the margin, in shortfall
FOR_THE_WIN = 6  # of it comes with the win itself

# How near a place is to showing: on two towers, on one, after a quarter turn, after two, or more.
NEARNESSES = 5
# What a seat has still to do at the place of this turn.
ACTS, REPEATS, FOLLOWS, AWAITS_LUCK, TAMES, PENDINGS = range(6)

TURN_ORDER = LAYOUT.block("players, and turns to wait", 16)
RIVAL_SIDE = LAYOUT.block("a single rival's side, and who walks next", 8)
STEP = LAYOUT.block("step, and the seat's part in it", 3 * len(STEPS))
PENDING = LAYOUT.block("pending action, place and its use", PENDINGS * len(PLACES) * USES)
PENDING_SHORTFALL = LAYOUT.block("pending action, and the shortfall after it", PENDINGS * 10)
DRAWN = LAYOUT.block("the thief's gems: purple, or one that makes a pair", 4)

SHORTFALL = LAYOUT.block("shortfall, and who walks next", 3 * 16)
READY = LAYOUT.block("holds the goal, or would with items, and may still use them", 8)

DEMAND_MET = LAYOUT.block("can pay the open door", 2)

PLACE_NEAR = LAYOUT.block("who walks next, place, nearness, use", 3 * ACTIONS * NEARNESSES * 4)
WAY = LAYOUT.block("place, by sword, toll, black gem on the way", ACTIONS * 2 * 3 * 2)
WAY_GEMS = LAYOUT.block("place, and coloured gems on the way", ACTIONS * 3)
WAY_USE = LAYOUT.block("place, and its use after the way there", ACTIONS * USES)
BEST_WALK = LAYOUT.block("shortfall after the best walk", 16)
COMPLETING = LAYOUT.block("places that complete the goal: for the next to walk, or later", 8)
STUCK_TURN = LAYOUT.block("no place is within the free steps")
PAWN = LAYOUT.block("pawn, and whether it walks next", 2 * len(PLACES))
SUPPLY = LAYOUT.block("mines with colours, black, purple or none, and black in the bag", 5)
OFFER = LAYOUT.block("offer: hearts, gold, charms, keys and steps", 5)

TOWER_FACES = LAYOUT.block("each tower's face", 2 * NO_TOWER * FACES, specific=True)
MINE_GEMS = LAYOUT.block("each mine's gems", MAX_MINES * 4, specific=True)


MINE_WANTED = LAYOUT.block(
    "each mine that makes a pair or fills an order", MAX_MINES * 3, specific=True
)
WANTED = LAYOUT.block("mines that make a pair, and that fill an order", 2)
LEAD = LAYOUT.block("lead over the best rival, and whether it walks next", 2 * 21)


def margin(rules: Struct, state: Struct, seat: int) -> float:
    """How much less a seat lacks than the best of its rivals. The winner's is always positive."""
    own, rivals = 0.0, -math.inf
    for other in range(rules.players):
        hand, standing = state.hands[other], 4.0
        if not hand[INSIDE]:
            needs = needs_of(rules, hand)
            standing = -float(shortfall(needs.hearts, needs.gold, needs.black))
        standing += FOR_THE_WIN * (state.step == ENDED and other == state.turn)
        if other == seat:
            own = standing
        else:
            rivals = max(rivals, standing)
    if rules.players == 1:
        return 0.0 if state.step == ENDED else (own / 2 - 1) * TURN_COST  # a guess at the turns
    return math.tanh((own - rivals) / MARGIN_UNITS)


def table_features(
    rules: Struct, state: Struct, seat: int, summaries: Struct, active: Struct
) -> None:
    hand, players, step, turn = (
        state.hands[seat],
        rules.players,
        int64(state.step),
        int64(state.turn),
    )
    since = seat - turn + players * (seat < turn)  # seats after the one on turn
    first = turn + (step != WALK)
    wait, queue = (seat - first + players) % players, 0  # turns before its next, and walks
    for earlier in range(wait):
        other = state.hands[(first + earlier) % players]
        queue += not (other[INSIDE] or holds_goal(rules, other))
    queue = min(queue, 2)

    put(active, TURN_ORDER + 4 * (players - 1) + wait, 1.0)
    if players == 2:
        side = rules.seats[1 - seat] - rules.seats[seat] & 3
        put(active, RIVAL_SIDE + 2 * side + (queue == 0), 1.0)
    put(active, STEP + 3 * step + (0 if since == state.follower else 2 if since else 1), 1.0)

    own = summaries.seats[seat]
    if step == DEMAND and not since:
        put(active, DEMAND_MET + (own.stopping >> int64(state.door) & 1), 1.0)
    if not hand[INSIDE]:
        needs = Needs(own.hearts, own.gold, own.black, own.swords, own.banners, own.charms)
        short, uses, least = shortfall(own.hearts, own.gold, own.black), own.uses, own.least
        put(active, SHORTFALL + 16 * queue + min(short, 15), 1.0)
        may_use = not since and step != RESTOCK and step != REFILL
        put(active, READY + 4 * holds_goal(rules, hand) + 2 * (not short) + may_use, 1.0)
        nearest = 1 << 30
        for rival in range(players):
            if rival != seat:
                theirs = summaries.seats[rival]
                nearest = min(nearest, shortfall(theirs.hearts, theirs.gold, theirs.black))
        put(active, LEAD + 21 * (not queue) + clamp(nearest - short, -10, 10), players > 1)
        if step != WALK and step != USE and step != DEMAND and step <= ITEM:
            _pending(rules, state, hand, needs, since, uses, least, active)
        _places(rules, state, seat, needs, queue, uses, least, active)
        _board(rules, state, seat, queue, own, active)


@jitable
def _pending(
    rules: Struct,
    state: Struct,
    hand: Array,
    needs: Needs,
    since: int,
    uses: int,
    least: int,
    active: Struct,
) -> None:
    step, place = state.step, OBSERVATORY if state.step == FLY else int64(state.place)
    if since != state.follower or step == ELIXIR:
        if since < state.follower or not hand[ELIXIRS]:
            return
        pending = FOLLOWS
    elif step == FLY or step == ACTION:
        pending = ACTS
    else:
        pending = REPEATS if step == AGAIN else TAMES if step == TAME else AWAITS_LUCK
    use, after = uses >> 3 * place & 7, least
    if place != OBSERVATORY:
        repeats = int64(pending == ACTS and can_repeat(rules, hand))
        after = shortfall_after(rules, state, hand, needs, place, int64(0), repeats)
    short = shortfall(needs.hearts, needs.gold, needs.black)
    if pending == TAMES:
        if hand[state.die] and state.die != rules.refused:
            after = shortfall(needs.hearts - 1, needs.gold, needs.black - (state.die == BLACK))
        use = use_of(short, after)
    elif place != DRAGON:
        use = use_of(short, after)
    put(active, PENDING + (pending * len(PLACES) + place) * USES + use, 1.0)
    put(active, PENDING_SHORTFALL + 10 * pending + min(after, 9), 1.0)
    if pending == AWAITS_LUCK or pending == TAMES:
        may_repeat = not since and not state.again and can_repeat(rules, hand)
        put(active, PENDING + (REPEATS * len(PLACES) + place) * USES + use, may_repeat)
    if pending == AWAITS_LUCK and (step == DRAW or step == KEEP):
        pair = False
        for gem in range(RED, PURPLE):
            pair |= state.drawn[gem] > 0 and hand[gem] & 1 > 0
        put(active, DRAWN + 2 * (state.drawn[PURPLE] > 0) + pair, 1.0)


@jitable
def _places(
    rules: Struct,
    state: Struct,
    seat: int,
    needs: Needs,
    queue: int,
    uses: int,
    least: int,
    active: Struct,
) -> None:
    """What the towers offer. Only the next to walk knows where the pawn will stand."""
    hand, shift = state.hands[seat], rules.seats[state.turn] - rules.seats[seat]
    twice = now = next_ = later = 0
    for tower in range(NO_TOWER):
        face = state.towers[tower] + shift
        shown = 1 << rules.faces[tower, face & 3]
        twice, now = twice | now & shown, now | shown
        next_ |= 1 << rules.faces[tower, face + 1 & 3]
        later |= 1 << rules.faces[tower, face + 2 & 3]
    steps, kinds = 0, hand[KINDS] & rules.stepping
    while kinds:
        steps += hand[ITEMS + lowest_bit(kinds)] * rules.steps[lowest_bit(kinds)]
        kinds &= kinds - 1
    short = best = shortfall(needs.hearts, needs.gold, needs.black)
    completing, stuck = 0, not queue
    for place in range(ACTIONS):
        bit, use = 1 << place, uses >> 3 * place & 7
        near = 0 if twice & bit else 1 if now & bit else 2 if next_ & bit else 4 - (later & bit > 0)
        rough = 3 if use == COMPLETES else min(use, 2)
        put(active, PLACE_NEAR + ((queue * ACTIONS + place) * NEARNESSES + near) * 4 + rough, 1.0)
        if near > 1 + (hand[SWORDS] > 0 or hand[KINDS] & rules.turning > 0):
            continue
        if queue:
            completing += use == COMPLETES
            continue
        route = rules.routes[state.pawn, place, 0]
        stuck &= near == 2 or rules.route_steps[route] > rules.free_steps
        toll = max(rules.route_steps[route] - rules.free_steps - steps, 0)
        if toll and hand[KINDS] & rules.flying:
            route, toll = rules.flights[state.pawn, place], 0
        if toll > hand[GOLD]:
            continue
        found = gems = blacks = 0
        mines = int64(rules.route_mines[route])
        while mines:
            one, other = state.mines[lowest_bit(mines), 0], state.mines[lowest_bit(mines), 1]
            mines &= mines - 1
            found |= (1 << int64(one) | 1 << int64(other)) & (1 << BLACK) - 1
            gems, blacks = gems + (one < BLACK), blacks + (one == BLACK or other == BLACK)
        blacks = max(blacks - needs.charms, 0)
        there = Needs(
            needs.hearts,
            needs.gold + toll,
            needs.black + blacks,
            needs.swords - (near == 2),
            needs.banners,
            needs.charms,
        )
        if place == OBSERVATORY:
            after = least + shortfall(there.hearts, there.gold, there.black) - short
        else:
            repeats = int64(can_repeat(rules, hand) or found >> PURPLE > 0)
            after = shortfall_after(rules, state, hand, there, place, found, repeats)
        best, completing = min(best, after), completing + (after == 0)
        way = ((2 * place + (near == 2)) * 3 + min(toll, 2)) * 2 + (blacks > 0)
        put(active, WAY + way, 1.0)
        put(active, WAY_GEMS + 3 * place + min(gems, 2), gems > 0)
        put(active, WAY_USE + USES * place + use_of(short, after), after < short)
    put(active, BEST_WALK + min(best, 15), not queue)
    put(active, COMPLETING + 4 * (queue > 0) + min(completing, 3), short > 0)
    put(active, STUCK_TURN, stuck)


@jitable
def _board(
    rules: Struct, state: Struct, seat: int, queue: int, own: Struct, active: Struct
) -> None:
    put(active, PAWN + len(PLACES) * (queue == 0) + state.pawn, 1.0)
    colours = blacks = purples = empty = pairs = orders = 0
    for mine in range(rules.mine_count):
        one, other = state.mines[mine, 0], state.mines[mine, 1]
        black, purple = one == BLACK or other == BLACK, one == PURPLE or other == PURPLE
        colours, blacks = colours | (one < BLACK) << mine, blacks + black
        purples, empty = purples + purple, empty + (one == NO_GEM)
        found = 1 << int64(one) | 1 << int64(other)
        pair, order = int64(found & own.pairing > 0), int64(found & own.ordering > 0)
        pairs, orders = pairs + pair, orders + order
        if rules.fitted and not queue:
            put(active, MINE_WANTED + 3 * mine + pair + 2 * order - 1, pair | order)
            put(active, MINE_GEMS + 4 * mine + (2 if one == NO_GEM else black), 1.0)
            put(active, MINE_GEMS + 4 * mine + 3, purple)
    bag, each = 0, 2 / max(rules.mine_count, 1)
    for gem in range(RED, GOODS):
        bag += state.bag[gem]
    put(active, WANTED, each * pairs)
    put(active, WANTED + 1, each * orders)
    put(active, SUPPLY, each * count_bits(colours))
    put(active, SUPPLY + 1, each * blacks)
    put(active, SUPPLY + 2, each * purples)
    put(active, SUPPLY + 3, each * empty)
    put(active, SUPPLY + 4, 2 * state.bag[BLACK] / max(bag, 1))
    for at in range(2):
        kind = int64(state.offer[at])
        if kind != NO_ITEM:
            put(active, OFFER, min(rules.gain[kind, HEARTS], 4) / 2)
            put(active, OFFER + 1, min(rules.gain[kind, GOLD], 6) / 3)
            put(active, OFFER + 2, rules.pay[kind, BLACK] > 0)
            put(active, OFFER + 3, rules.unlocking >> kind & 1)
            put(active, OFFER + 4, rules.stepping >> kind & 1)
    put(active, FITTED + rules.fitted, 1.0)
    for tower in range(NO_TOWER if rules.fitted else 0):
        face = state.towers[tower] + rules.seats[state.turn] - rules.seats[seat] & 3
        put(active, TOWER_FACES + (NO_TOWER * (queue == 0) + tower) * FACES + face, 1.0)
