"""The actions of the places. Each pushes the states that one action can lead to."""

from kibitz.games.touria.rules.actions import (
    DIE_PAIR_HEARTS,
    PAIR_HEARTS,
    SWORDS_TAKEN,
    THIEF_DRAWS,
    TOURNAMENT_GOLD,
)
from kibitz.solver.jit.decorators import Array, Struct, int64, jitable, jitable_inline
from kibitz.solver.jit.intrinsics import lowest_bit
from kibitz.solver.touria.race import state as s
from kibitz.solver.touria.race.gems import may_hold, spend
from kibitz.solver.touria.race.items import pay_rerolls
from kibitz.solver.touria.race.stack import is_full, push
from kibitz.solver.touria.race.state import BLACK, GOLD, GOODS, HEARTS, NO_ITEM, PURPLE, RED, SWORDS


@jitable
def visit(rules: Struct, place: int, stack: Array, here: int, top: int) -> int:
    """Push what `stack[here]` becomes by acting at a place, once or twice."""
    first = top
    top = _act(rules, stack[here], place, stack, top)
    for once in range(first, top):
        paid, kinds = top, rules.repeat_items
        if may_hold(stack[once], PURPLE):
            top = spend(PURPLE, stack, paid, push(stack, top, stack[once]))
        while kinds:
            kind = lowest_bit(kinds)
            kinds &= kinds - 1
            if stack[once].items[kind]:
                after = stack[top]
                top = push(stack, top, stack[once])
                after.items[kind] -= 1
        if top > paid:
            again = top
            for at in range(paid, again):
                top = _act(rules, stack[at], place, stack, top)
            if top == len(stack) - 1:
                return top
            for at in range(again, top):  # a repeat is never paid for nothing
                stack[at - again + paid] = stack[at]
            top -= again - paid
    return top


@jitable
def _act(rules: Struct, state: Struct, place: int, stack: Array, top: int) -> int:
    if place == s.SWORDMASTER:
        return _trade(state, SWORDS, 0, SWORDS, SWORDS_TAKEN, stack, top)
    if place == s.FOUNTAIN:
        return _trade(state, BLACK, 1, HEARTS, 0, stack, top)
    if place == s.TOURNAMENT:
        top = _trade(state, SWORDS, 1, HEARTS, 1, stack, top)
        return _trade(state, SWORDS, 1, GOLD, TOURNAMENT_GOLD, stack, top)
    if place == s.GOLDSMITH:
        return _goldsmith(state, stack, top)
    if place == s.TRADER:
        return _trader(rules, state, stack, top)
    if place == s.FAIRY:
        return _fairy(rules, state, stack, top)
    if place == s.THIEF:
        return _thief(rules, state, stack, top)
    if place == s.DRAGON:
        return _dragon(rules, state, stack, top)
    return top


@jitable_inline
def _trade(
    state: Struct, pay: int, price: int, gain: int, yields: int, stack: Array, top: int
) -> int:
    if state.goods[pay] < price:
        return top
    after = stack[top]
    top = push(stack, top, state)
    after.goods[pay] -= price
    after.goods[gain] += yields
    return top


@jitable_inline
def _goldsmith(state: Struct, stack: Array, top: int) -> int:
    for colour in range(RED, BLACK):
        held = may_hold(state, colour)
        if held >= 2:
            first = top
            hearts = DIE_PAIR_HEARTS if colour == state.die else PAIR_HEARTS
            top = _trade(state, HEARTS, 0, HEARTS, hearts, stack, top)
            top = spend(colour, stack, first, spend(colour, stack, first, top))
        if held:
            top = spend(colour, stack, top, _trade(state, GOLD, 0, GOLD, 1, stack, top))
    return top


@jitable_inline
def _trader(rules: Struct, state: Struct, stack: Array, top: int) -> int:
    for order_stack in range(rules.stack_count):
        sold = state.sold[order_stack]
        if sold < rules.order_count[order_stack]:
            wild = rules.order_any[order_stack, sold]
            for gems in range(rules.any_from[wild], rules.any_from[wild + 1]):
                first = top
                top = push(stack, top, state)
                stack[first].goods[GOLD] += rules.order_gold[order_stack]
                stack[first].sold[order_stack] += 1
                for colour in range(RED, GOODS):
                    for _ in range(
                        rules.orders[order_stack, sold, colour] + rules.any_gems[gems, colour]
                    ):
                        top = spend(colour, stack, first, top)
    return top


@jitable_inline
def _fairy(rules: Struct, state: Struct, stack: Array, top: int) -> int:
    for slot in range(2):
        item, other = state.offer[slot], state.offer[1 - slot]
        if item != NO_ITEM and (slot == 0 or item != other):
            after = stack[top]
            top = push(stack, top, state)
            following = rules.next_items[state.offered]
            after.items[item] += 1
            after.offered += following != NO_ITEM
            after.offer[0], after.offer[1] = min(other, following), max(other, following)
    return top


@jitable_inline
def _thief(rules: Struct, state: Struct, stack: Array, top: int) -> int:
    drawn, colours = int(state.drawn), 0
    while rules.draws[drawn] and (drawn < state.drawn + THIEF_DRAWS or not colours):
        colours |= (rules.draws[drawn] != BLACK) << rules.draws[drawn]
        drawn += 1
    for colour in range(RED, BLACK):
        if colours >> colour & 1:
            after = stack[top]
            top = push(stack, top, state)
            after.goods[colour] += 1
            after.drawn = drawn
    return top


@jitable_inline
def _dragon(rules: Struct, state: Struct, stack: Array, top: int) -> int:
    rerolls, most = 0, int64(state.goods[SWORDS])
    for kind in range(rules.item_count if rules.reroll_items else 0):
        most += state.items[kind] * rules.rerolls[kind]
    while rerolls <= most and rules.rolls[state.rolled + rerolls]:
        colour, first = int64(rules.rolls[state.rolled + rerolls]), top
        top = pay_rerolls(rules, state, rerolls, stack, top)
        if is_full(stack, top):
            break
        rerolls += 1
        for at in range(first, top):
            after = stack[at]
            after.rolled += rerolls
            after.die = colour
            if colour != rules.refused and may_hold(after, colour):
                top = spend(colour, stack, top, _trade(after, HEARTS, 0, HEARTS, 1, stack, top))
    return top
