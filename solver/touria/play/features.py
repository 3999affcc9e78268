"""What the network sees of Touria from one seat: the hand, the turn, the towers and the map."""

import math

from kibitz.games.touria.edition.tables import MAX_MINES
from kibitz.games.touria.rules.names import FACES
from kibitz.solver.jit.decorators import Array, Struct, int64, jitable, jitable_inline
from kibitz.solver.jit.intrinsics import count_bits, lowest_bit
from kibitz.solver.search.compiled import FITTED, TURN_COST, Layout, clamp, put
from kibitz.solver.touria.play.flow import can_pay_door
from kibitz.solver.touria.play.hands import holds_goal
from kibitz.solver.touria.play.needs import (
    Needs,
    lacking_gems,
    needs_of,
    shortfall,
    shortfall_after,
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
    CASTLE,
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

# How useful a place is to a hand: from 0 to 4, or it may complete the goal.
COMPLETES, USES = 5, 6
# How near a place is to showing: on two towers, on one, after a quarter turn, after two, or more.
NEARNESSES = 5
# What a seat has still to do at the place of this turn.
ACTS, REPEATS, FOLLOWS, AWAITS_LUCK, TAMES, PENDINGS = range(6)

LAYOUT = Layout()
TURN_ORDER = LAYOUT.block("players, and turns to wait", 16)
RIVAL_SIDE = LAYOUT.block("a single rival's side, and who walks next", 8)
STEP = LAYOUT.block("step, and the seat's part in it", 3 * len(STEPS))
PENDING = LAYOUT.block("pending action, place and its use", PENDINGS * len(PLACES) * USES)
PENDING_SHORTFALL = LAYOUT.block("pending action, and the shortfall after it", PENDINGS * 10)
DRAWN = LAYOUT.block("the thief's gems: purple, or one that makes a pair", 4)

HEARTS_SHORT = LAYOUT.block("hearts short", 11)
GOLD_SHORT = LAYOUT.block("gold short", 15)
BLACKS = LAYOUT.block("black gems", 8)
BOTH_SHORT = LAYOUT.block("hearts and gold short", 64)
SHORTFALL = LAYOUT.block("shortfall, and who walks next", 3 * 16)
AMOUNTS = LAYOUT.block("hearts short, gold short and black gems, as numbers", 3)
READY = LAYOUT.block("holds the goal, or would with items, and may still use them", 8)
UNUSED = LAYOUT.block("shortfall that unused items make up")
SWORDS_HELD = LAYOUT.block("swords", 6)
GOLD_HELD = LAYOUT.block("gold to pay tolls with", 5)
GEMS = LAYOUT.block("gems of each colour", 5 * 4)
PAIRS = LAYOUT.block("pairs, and odd gems", 25)
DIE_GEMS = LAYOUT.block("gems of the die's colour", 4)
ELIXIRS_HELD = LAYOUT.block("elixirs", 4)
ITEMS_HELD = LAYOUT.block("free steps, charms, banners and other items", 4 * 4)
ORDERS = LAYOUT.block("best order that can be filled, and that lacks one gem", 14)

DOORS = LAYOUT.block("doors that it cannot pay for, and keys: far, ready or inside", 3 * 9 * 4)
CLOSED = LAYOUT.block("closed doors, and whether it is inside", 2 * 10)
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
RARE_ITEMS = LAYOUT.block("items held, and on offer: turns, flights, rerolls, repeats", 4 * 3)

TOWER_FACES = LAYOUT.block("each tower's face", 2 * NO_TOWER * FACES, specific=True)
MINE_GEMS = LAYOUT.block("each mine's gems", MAX_MINES * 4, specific=True)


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


def features(rules: Struct, state: Struct, seat: int, active: Struct) -> None:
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

    needs = needs_of(rules, hand)
    _castle(rules, state, hand, needs, since, active)
    if not hand[INSIDE]:
        _hand(rules, state, hand, needs, queue, active)
        may_use = not since and step != RESTOCK and step != REFILL
        would = shortfall(needs.hearts, needs.gold, needs.black) == 0
        put(active, READY + 4 * holds_goal(rules, hand) + 2 * would + may_use, 1.0)
        uses, least = _uses(rules, state, hand, needs)
        if step != WALK and step != USE and step != DEMAND and step <= ITEM:
            _pending(rules, state, hand, needs, since, uses, least, active)
        _places(rules, state, seat, needs, queue, uses, least, active)
        _board(rules, state, seat, queue, active)


@jitable
def _castle(
    rules: Struct, state: Struct, hand: Array, needs: Needs, since: int, active: Struct
) -> None:
    """The royal door is equally likely to come at any place among the doors that would stop it."""
    closed = barred = keys = entered = 0
    kept = 0 if hand[INSIDE] else rules.goal - rules.entry
    for door in range(rules.door_count):
        demand = rules.demands[door]
        short = demand[HEARTS] > max(-needs.hearts, 0) + kept
        short |= demand[GOLD] > max(-needs.gold, 0) + kept
        for good in range(SWORDS, GOODS):
            short |= hand[good] < demand[good]
        if rules.door_item[door] != NO_ITEM or rules.door_any[door] | rules.door_elixirs[door]:
            short |= not can_pay_door(rules, hand, door)
        closed, barred = closed + state.closed[door], barred + state.closed[door] * short
        if state.step == DEMAND and not since and door == state.door:
            put(active, DEMAND_MET + short, 1.0)
    kinds = hand[KINDS] & rules.unlocking
    while kinds:
        keys += hand[ITEMS + lowest_bit(kinds)]
        kinds &= kinds - 1
    for seat in range(rules.players):
        entered |= state.hands[seat, INSIDE]
    stage = 2 if hand[INSIDE] else int64(shortfall(needs.hearts, needs.gold, needs.black) == 0)
    put(active, DOORS + (9 * stage + min(barred, 8)) * 4 + min(keys, 3), 1.0)
    put(active, CLOSED + 10 * hand[INSIDE] + min(closed, 9), entered)


@jitable
def _hand(
    rules: Struct, state: Struct, hand: Array, needs: Needs, queue: int, active: Struct
) -> None:
    short = shortfall(needs.hearts, needs.gold, needs.black)
    put(active, HEARTS_SHORT + clamp(needs.hearts, -2, 8), 1.0)
    put(active, GOLD_SHORT + clamp(needs.gold, -6, 8), 1.0)
    put(active, BLACKS + min(needs.black, 7), 1.0)
    put(active, BOTH_SHORT + 8 * clamp(needs.hearts, 0, 7) + clamp(needs.gold, 0, 7), 1.0)
    put(active, SHORTFALL + 16 * queue + min(short, 15), 1.0)
    put(active, AMOUNTS, clamp(needs.hearts, 0, 12) / 3)
    put(active, AMOUNTS + 1, clamp(needs.gold, 0, 12) / 4)
    put(active, AMOUNTS + 2, min(needs.black, 12) / 2)
    plain = shortfall(rules.goal - hand[HEARTS], rules.goal - hand[GOLD], int64(hand[BLACK]))
    put(active, UNUSED, min(plain - short, 8) / 4)
    put(active, SWORDS_HELD + min(needs.swords, 5), 1.0)
    put(active, GOLD_HELD + min(hand[GOLD], 4), 1.0)
    put(active, ELIXIRS_HELD + min(hand[ELIXIRS], 3), 1.0)
    pairs = odd = 0
    for gem in range(RED, BLACK):
        put(active, GEMS + 4 * (gem - RED) + min(hand[gem], 3), hand[gem] > 0)
        if gem != PURPLE:
            pairs, odd = pairs + (hand[gem] >> 1), odd + (hand[gem] & 1)
    put(active, PAIRS + 5 * min(pairs, 4) + odd, 1.0)
    put(active, DIE_GEMS + (3 if state.die == BLACK else min(hand[state.die], 2)), 1.0)
    steps = others = 0
    kinds = int64(hand[KINDS])
    while kinds:
        kind = lowest_bit(kinds)
        kinds &= kinds - 1
        steps += hand[ITEMS + kind] * rules.steps[kind]
        others += hand[ITEMS + kind] * ((rules.trading & ~rules.welcome) >> kind & 1)
    for at, amount in enumerate((steps + 1 >> 1, needs.charms, needs.banners + 1 >> 1, others)):
        put(active, ITEMS_HELD + 4 * at + min(amount, 3), amount > 0)
    rare = rules.turning | rules.flying | rules.rerolling | rules.repeating
    offered = 1 << min(state.offer[0], 62) | 1 << min(state.offer[1], 62)
    for at, effect in enumerate((rules.turning, rules.flying, rules.rerolling, rules.repeating)):
        if rare:
            held = count_bits(hand[KINDS] & effect)
            put(active, RARE_ITEMS + 3 * at + (held > 1), held > 0)
            put(active, RARE_ITEMS + 3 * at + 2, offered & effect > 0)
    now = soon = 0
    for stack in range(rules.stack_count):
        lacking, gold = lacking_gems(rules, state, hand, stack, 0), rules.order_gold[stack]
        now, soon = max(now, gold * (lacking == 0)), max(soon, gold * (lacking == 1))
    put(active, ORDERS + min(now, 6), 1.0)
    put(active, ORDERS + 7 + min(soon, 6), 1.0)


@jitable_inline
def _may_repeat(rules: Struct, hand: Array) -> bool:
    return bool(hand[PURPLE] > 0 or hand[KINDS] & rules.repeating > 0)


@jitable_inline
def _use(before: int, after: int) -> int:
    return COMPLETES if before and not after else clamp(before - after + 1 >> 1, 0, 4)


@jitable
def _uses(rules: Struct, state: Struct, hand: Array, needs: Needs) -> tuple[int, int]:
    """The use of every place, in 3 bits each; and the shortfall after the best flight."""
    short, uses, faces = shortfall(needs.hearts, needs.gold, needs.black), 0, 0
    least, repeats = short, int64(_may_repeat(rules, hand))
    for place in range(len(PLACES)):
        if place != OBSERVATORY and place != CASTLE:
            after = shortfall_after(rules, state, hand, needs, place, int64(0), repeats)
            uses, least = uses | _use(short, after) << 3 * place, min(least, after)
    for gem in range(RED, GOODS):
        faces += rules.die[gem] * (hand[gem] > 0 and gem != rules.refused)
    one_heart = faces and short and not shortfall(needs.hearts - 1, needs.gold, needs.black - 1)
    dragon = COMPLETES if one_heart else min(6 * faces // rules.die_faces, 4) * (needs.hearts > 0)
    least = least + (needs.gold >= 0) if hand[GOLD] else short
    return uses | dragon << 3 * DRAGON | _use(short, least) << 3 * OBSERVATORY, least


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
        repeats = int64(pending == ACTS and _may_repeat(rules, hand))
        after = shortfall_after(rules, state, hand, needs, place, int64(0), repeats)
    short = shortfall(needs.hearts, needs.gold, needs.black)
    if pending == TAMES:
        if hand[state.die] and state.die != rules.refused:
            after = shortfall(needs.hearts - 1, needs.gold, needs.black - (state.die == BLACK))
        use = _use(short, after)
    elif place != DRAGON:
        use = _use(short, after)
    put(active, PENDING + (pending * len(PLACES) + place) * USES + use, 1.0)
    put(active, PENDING_SHORTFALL + 10 * pending + min(after, 9), 1.0)
    if pending == AWAITS_LUCK or pending == TAMES:
        may_repeat = not since and not state.again and _may_repeat(rules, hand)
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
            repeats = int64(_may_repeat(rules, hand) or found >> PURPLE > 0)
            after = shortfall_after(rules, state, hand, there, place, found, repeats)
        best, completing = min(best, after), completing + (after == 0)
        way = ((2 * place + (near == 2)) * 3 + min(toll, 2)) * 2 + (blacks > 0)
        put(active, WAY + way, 1.0)
        put(active, WAY_GEMS + 3 * place + min(gems, 2), gems > 0)
        put(active, WAY_USE + USES * place + _use(short, after), after < short)
    put(active, BEST_WALK + min(best, 15), not queue)
    put(active, COMPLETING + 4 * (queue > 0) + min(completing, 3), short > 0)
    put(active, STUCK_TURN, stuck)


@jitable
def _board(rules: Struct, state: Struct, seat: int, queue: int, active: Struct) -> None:
    put(active, PAWN + len(PLACES) * (queue == 0) + state.pawn, 1.0)
    colours = blacks = purples = empty = 0
    for mine in range(rules.mine_count):
        one, other = state.mines[mine, 0], state.mines[mine, 1]
        black, purple = one == BLACK or other == BLACK, one == PURPLE or other == PURPLE
        colours, blacks = colours | (one < BLACK) << mine, blacks + black
        purples, empty = purples + purple, empty + (one == NO_GEM)
        if rules.fitted and not queue:
            put(active, MINE_GEMS + 4 * mine + (2 if one == NO_GEM else black), 1.0)
            put(active, MINE_GEMS + 4 * mine + 3, purple)
    bag, each = 0, 2 / max(rules.mine_count, 1)
    for gem in range(RED, GOODS):
        bag += state.bag[gem]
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
