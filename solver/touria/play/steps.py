"""The rules at the table, compiled: moves and outcomes as codes, and what each does."""

from kibitz.solver.jit.decorators import Array, Struct, int64, jitable, jitable_inline
from kibitz.solver.search.compiled import CHANCE, OVER
from kibitz.solver.touria.play.decisions import list_decisions
from kibitz.solver.touria.play.flow import (
    GAINED,
    PAID,
    PASS,
    PAY,
    REPEAT,
    REROLL,
    actor,
    begin,
    empty_stack,
    go_on,
    keep,
    open_order,
    settle,
)
from kibitz.solver.touria.play.hands import add_items, trade, use_item
from kibitz.solver.touria.play.rules import ROYAL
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
    ITEM,
    KEEP,
    ORDER,
    REFILL,
    RESTOCK,
    ROLL,
    TAME,
    USE,
    WALK,
)
from kibitz.solver.touria.play.walks import list_walks, set_out
from kibitz.solver.touria.race.state import (
    BLACK,
    DRAGON,
    FAIRY,
    FOUNTAIN,
    GOLD,
    GOODS,
    HEARTS,
    NO_ITEM,
    OBSERVATORY,
    PURPLE,
    RED,
    SWORDS,
    THIEF,
    TOURNAMENT,
    TRADER,
)


def mover(rules: Struct, state: Struct) -> int:
    if state.step <= DEMAND:
        return actor(rules, state)
    return OVER if state.step == ENDED else CHANCE


def starts_turn(rules: Struct, state: Struct) -> bool:
    return bool(state.step == WALK)


def winners(rules: Struct, state: Struct) -> int:
    return 1 << int64(state.turn)


def list_moves(rules: Struct, state: Struct, lean: bool, most: int, codes: Array) -> int:
    if state.step == WALK:
        return list_walks(rules, state, lean, most, codes)
    return list_decisions(rules, state, most, codes)


@jitable_inline
def _hand_in(state: Struct, hand: Array, kind: int) -> None:
    add_items(hand, kind, -1)
    state.used[kind] += 1


@jitable_inline
def _pay_any(rules: Struct, state: Struct, hand: Array, code: int) -> None:
    """The gems that are paid as `any` go into the bag."""
    for gem in range(RED, BLACK if code >> PAID & 255 else 0):
        hand[gem] -= rules.any_gems[code >> PAID & 255, gem]
        state.bag[gem] += rules.any_gems[code >> PAID & 255, gem]


@jitable
def _act(rules: Struct, state: Struct, hand: Array, deal: int, payer: int) -> None:
    place = int64(state.place)
    if payer:
        _hand_in(state, hand, payer - 1)
        state.again = 1
    elif state.step == AGAIN:
        hand[PURPLE] -= 1
        state.bag[PURPLE] += 1
        state.again = 1
    elif state.step == ELIXIR:
        hand[ELIXIRS] -= 1
        state.hands[state.turn, ELIXIRS] += 1
    last = BLACK if place == FOUNTAIN else GOODS  # the fountain's gem leaves the game
    for gem in range(RED, last):
        state.bag[gem] += hand[gem]
    trade(rules, state, hand, place, deal)
    for gem in range(RED, last):
        state.bag[gem] -= hand[gem]
    if place == TRADER:
        end = 0
        while state.tiles[deal, end]:
            end += 1
        state.tiles[deal, end], state.orders[deal] = state.orders[deal], 0
        state.step = ORDER
    elif place == FAIRY:
        if state.offer[0] == deal:
            state.offer[0] = state.offer[1]
        state.offer[1], state.step = NO_ITEM, ITEM
    elif place == THIEF:
        state.step = DRAW
    else:
        state.step = ROLL
        if place != DRAGON:
            go_on(rules, state)  # as after any step of luck


@jitable
def _use(rules: Struct, state: Struct, hand: Array, kind: int, gained: int) -> None:
    use_item(rules, hand, kind)
    hand[ELIXIRS] += rules.elixirs[kind] * (rules.players > 1)
    state.used[kind] += 1
    for gem in range(RED, GOODS):
        left = state.bag[gem] - rules.gain[kind, gem] + rules.pay[kind, gem] * (gem != BLACK)
        left -= rules.any_gems[gained, gem]
        hand[gem] += rules.any_gems[gained, gem]
        hand[gem] += min(left, 0)  # gems come out of the bag, as far as it has them
        state.bag[gem] = max(left, 0)


def play(rules: Struct, state: Struct, code: int) -> None:
    name, hand = state.step, state.hands[actor(rules, state)]
    gained, payer = code >> GAINED & 255, code >> REPEAT
    if name != WALK:
        _pay_any(rules, state, hand, code)
        code &= 255
    if name == WALK:
        if not set_out(rules, state, code):
            state.step = USE
        elif state.pawn == OBSERVATORY:
            state.step = FLY
        else:
            state.step, state.place = ACTION, state.pawn
    elif code == PASS:
        go_on(rules, state)
    elif name == FLY:
        hand[GOLD] -= 1
        state.step, state.place = ACTION, code - 1
        if state.place != TOURNAMENT:
            state.pawn = state.place
    elif name == KEEP:
        keep(rules, state, code - 1)
        go_on(rules, state)
    elif name == TAME and code == PAY:
        hand[state.die] -= 1
        state.bag[state.die] += 1
        hand[HEARTS] += 1
        go_on(rules, state)
    elif name == TAME:
        if code > REROLL:
            _hand_in(state, hand, code - REROLL - 1)
            state.rolls += rules.rerolls[code - REROLL - 1]
        hand[SWORDS] -= state.rolls == 0
        state.step, state.rolls = ROLL, max(int64(state.rolls) - 1, 0)
    elif name == USE:
        _use(rules, state, hand, code - 1, gained)
    elif name == DEMAND:
        if code == PAY:
            for good in range(GOODS):
                hand[good] -= rules.demands[state.door, good]
                state.bag[good] += rules.demands[state.door, good] * (good >= RED)
            hand[ELIXIRS] -= rules.door_elixirs[state.door]
        item = rules.door_item[state.door] if code == PAY else code - PAY - 1
        if item != NO_ITEM:
            _hand_in(state, hand, int64(item))
        begin(state, DOOR, 0)
    else:
        _act(rules, state, hand, code - 1, payer)
    settle(rules, state)


@jitable_inline
def _outcomes(rules: Struct, state: Struct) -> int:
    """How many outcomes a step of chance numbers: gems, unseen tiles, doors or items."""
    name = state.step
    if name == DRAW or name == ROLL:
        return GOODS
    if name == REFILL:
        return BLACK if state.mines[state.mine, 0] == BLACK else GOODS
    if name == ORDER:
        return int64(state.unseen[empty_stack(rules, state)])
    return int(rules.door_count if name == DOOR else rules.item_count)


@jitable_inline
def _weight(rules: Struct, state: Struct, outcome: int) -> int:
    name = state.step
    if name == DRAW or name == REFILL:
        return int64(state.bag[outcome])
    if name == ROLL:
        return int(rules.die[outcome])
    if name == ORDER:
        return 1
    return int64(state.closed[outcome] if name == DOOR else state.stack[outcome])


def list_outcomes(rules: Struct, state: Struct, codes: Array, weights: Array) -> int:
    count = 0
    for outcome in range(_outcomes(rules, state)):
        codes[count], weights[count] = outcome, _weight(rules, state, outcome)
        count += weights[count] > 0
    return count


def is_sampled(rules: Struct, state: Struct) -> bool:
    return bool(state.step == RESTOCK or state.step == REFILL)


def apply_outcome(rules: Struct, state: Struct, outcome: int) -> None:
    name = state.step
    if name == DRAW:
        state.bag[outcome] -= 1
        state.drawn[outcome] += 1
    elif name == REFILL:
        state.bag[outcome] -= 1
        gems = state.mines[state.mine]
        gems[0], gems[1] = min(gems[0], outcome), max(gems[0], outcome)
    elif name == ROLL:
        state.step, state.die = TAME, outcome
    elif name == ORDER:
        stack = empty_stack(rules, state)
        open_order(state, stack, outcome)
        state.unseen[stack] -= 1
    elif name == DOOR:
        state.closed[outcome] -= 1
        state.step, state.door = ENDED if outcome == ROYAL else DEMAND, outcome
    else:
        state.stack[outcome] -= 1
        held = state.offer[0]
        state.offer[0], state.offer[1] = min(held, outcome), max(held, outcome)
    settle(rules, state)
