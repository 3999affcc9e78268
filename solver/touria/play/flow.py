"""The order of a turn's steps, and skipping those at which nothing is left to choose or draw."""

from kibitz.games.touria.rules.actions import THIEF_DRAWS
from kibitz.games.touria.rules.names import FLIGHTS
from kibitz.solver.jit.decorators import Array, Struct, int64, jitable, jitable_inline
from kibitz.solver.jit.intrinsics import count_bits, lowest_bit
from kibitz.solver.touria.play.hands import covers, deals, holds_goal
from kibitz.solver.touria.play.rules import EMPTY_ROOM
from kibitz.solver.touria.play.state import (
    ACTION,
    AGAIN,
    DEMAND,
    DOOR,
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
    ORDER,
    REFILL,
    RESTOCK,
    TAME,
    USE,
    WALK,
)
from kibitz.solver.touria.race.state import (
    BLACK,
    GOLD,
    GOODS,
    HEARTS,
    NO_ITEM,
    NO_TOWER,
    PLACES,
    PURPLE,
    RED,
    SWORDS,
    THIEF,
)

# Outside the walk, a decision's code is PASS, or 1 more than a place, a deal, a gem or an item.
PASS = 0
PAY, REROLL = 1, 2  # items follow REROLL at the dragon, and PAY at a door
# Higher bits: the choices of gems for `any`, and 1 more than the item that pays for a repeat.
PAID, GAINED, REPEAT = 8, 16, 24
_FLIGHTS = sum(2 << PLACES.index(place) for place in FLIGHTS)


@jitable_inline
def actor(rules: Struct, state: Struct) -> int:
    seat = int64(state.turn) + int64(state.follower)
    return int(seat - rules.players if seat >= rules.players else seat)


@jitable_inline
def begin(state: Struct, name: int, place: int) -> None:
    state.step, state.place = name, place
    state.follower = state.again = state.mine = state.door = state.rolls = 0


@jitable_inline
def coloured(gems: Array) -> int:
    total = 0
    for gem in range(RED, BLACK):
        total += gems[gem]
    return total


@jitable
def go_on(rules: Struct, state: Struct) -> None:
    """To the step after this one, once it is over or declined."""
    name, place, follower = state.step, state.place, int64(state.follower)
    if name == USE or name == DEMAND:
        begin(state, RESTOCK, 0)
    elif name == FLY or name == ACTION:
        begin(state, USE, 0)
    elif name == AGAIN or state.again or follower:
        begin(state, USE, 0)
        for later in range(follower + 1, rules.players):
            hand = state.hands[(state.turn + later) % rules.players]
            if hand[ELIXIRS] and not hand[INSIDE]:
                state.step, state.place, state.follower = ELIXIR, place, later
                break
    else:
        state.step, state.rolls = AGAIN, 0


@jitable
def choices(rules: Struct, state: Struct) -> int:
    """The set of the codes at a decision other than the walk, without their higher bits."""
    name, hand, found = state.step, state.hands[actor(rules, state)], 1 << PASS
    if name == FLY:
        found |= _FLIGHTS * (hand[GOLD] > 0)
    elif name == KEEP:
        found = 0
        for gem in range(RED, BLACK):
            found |= 2 * (state.drawn[gem] > 0) << gem
    elif name == TAME:
        found |= (hand[state.die] > 0 and state.die != rules.refused) << PAY
        found |= (hand[SWORDS] + state.rolls > 0) << REROLL
        found |= (hand[KINDS] & rules.rerolling) << REROLL + 1
    elif name == USE:
        kinds = hand[KINDS] & rules.trading
        while kinds:
            kind = lowest_bit(kinds)
            kinds &= kinds - 1
            found |= 2 * covers(hand, rules.pay[kind], int64(rules.pay_any[kind])) << kind
    elif name == DEMAND:
        found |= can_pay_door(rules, hand, int64(state.door)) << PAY
        found |= (hand[KINDS] & rules.unlocking) << PAY + 1
    elif name == AGAIN:
        found |= deals_for_purple(rules, state, hand) << 1
        if hand[KINDS] & rules.repeating:
            found |= possible_deals(rules, state, hand) << 1
    else:
        found |= possible_deals(rules, state, hand) << 1
    return found


@jitable_inline
def possible_deals(rules: Struct, state: Struct, hand: Array) -> int:
    if state.place == THIEF and not coloured(state.bag):
        return 0
    return deals(rules, state, hand, int64(state.place))


@jitable_inline
def deals_for_purple(rules: Struct, state: Struct, hand: Array) -> int:
    if not hand[PURPLE]:
        return 0
    hand[PURPLE] -= 1
    found = deals(rules, state, hand, int64(state.place))
    hand[PURPLE] += 1
    return found


@jitable_inline
def can_pay_door(rules: Struct, hand: Array, door: int) -> bool:
    item = rules.door_item[door]
    if item == EMPTY_ROOM or (item != NO_ITEM and not hand[ITEMS + item]):
        return False
    enough = hand[ELIXIRS] >= rules.door_elixirs[door]
    return bool(enough and covers(hand, rules.demands[door], int64(rules.door_any[door])))


@jitable_inline
def keep(rules: Struct, state: Struct, kept: int) -> None:
    state.hands[actor(rules, state), kept] += 1
    state.drawn[kept] -= 1
    for gem in range(RED, GOODS):
        state.bag[gem] += state.drawn[gem]
        state.drawn[gem] = 0


@jitable_inline
def empty_stack(rules: Struct, state: Struct) -> int:
    """The stack whose next order is due to open, or -1."""
    for stack in range(rules.stack_count):
        if rules.order_gold[stack] and not state.orders[stack]:
            return stack
    return -1


@jitable_inline
def open_order(state: Struct, stack: int, at: int) -> None:
    state.orders[stack] = state.tiles[stack, at]
    while state.tiles[stack, at]:
        state.tiles[stack, at] = state.tiles[stack, at + 1]
        at += 1


@jitable_inline
def _refill_from(rules: Struct, state: Struct, first: int) -> None:
    """To the next short mine, or else to the next turn."""
    for mine in range(first, rules.mine_count):
        if rules.refill_below and state.mines[mine, rules.refill_below - 1] == NO_GEM:
            state.step, state.mine = REFILL, mine
            return
    turn = state.turn + 1 if state.turn + 1 < rules.players else 0
    for tower in range(NO_TOWER):
        state.towers[tower] = state.towers[tower] + rules.seats[state.turn] - rules.seats[turn] & 3
    state.turn, state.step, state.mine = turn, WALK, 0


@jitable
def _item_is_due(rules: Struct, state: Struct) -> bool:
    if state.offer[1] != NO_ITEM:
        return False
    for kind in range(rules.item_count):
        if state.stack[kind]:
            return True
    due = False
    for kind in range(rules.item_count):
        due |= state.used[kind] > 0
        state.stack[kind], state.used[kind] = state.used[kind], 0
    return due


@jitable
def settle(rules: Struct, state: Struct) -> None:
    """Go on until a player or chance is waited for, or the game has ended."""
    while True:
        name, hand = state.step, state.hands[state.turn]
        if name == RESTOCK and rules.players == 1 and holds_goal(rules, hand):
            state.step = ENDED
            return
        if name == WALK:
            if not hand[INSIDE]:
                if not holds_goal(rules, hand):
                    return
                hand[HEARTS] -= rules.entry
                hand[GOLD] -= rules.entry
                hand[INSIDE] = 1
            state.step = DOOR
            return
        if name <= DEMAND:
            found = choices(rules, state)
            if count_bits(found) > 1:
                return
            if name == KEEP:
                keep(rules, state, lowest_bit(found) - 1)
        elif name == DRAW:
            some, left = coloured(state.drawn), coloured(state.bag) + state.bag[BLACK]
            if left and not (some and some + state.drawn[BLACK] >= THIEF_DRAWS):
                return
            state.step = KEEP
            continue
        elif name == ORDER:
            stack = empty_stack(rules, state)
            if stack >= 0:
                if state.unseen[stack]:
                    return
                open_order(state, stack, 0)
                continue
        elif name == ITEM or name == RESTOCK:
            if _item_is_due(rules, state):
                return
            if name == RESTOCK:
                _refill_from(rules, state, rules.mine_count if hand[INSIDE] else 0)
                continue
        elif name == REFILL:
            gems = state.mines[state.mine]
            fits = coloured(state.bag) > 0 or (state.bag[BLACK] > 0 and gems[0] != BLACK)
            if gems[1] == NO_GEM and fits:
                return
            _refill_from(rules, state, state.mine + 1)
            continue
        else:
            return
        go_on(rules, state)
