"""Handing in items, for steps or for goods."""

from kibitz.solver.core.intrinsics import fresh, lowest_bit
from kibitz.solver.core.jit import Array, Struct, jitable, jitable_inline
from kibitz.solver.touria.race.stack import is_full, push
from kibitz.solver.touria.race.state import GOLD, GOODS


@jitable_inline
def kinds_held(rules: Struct, state: Struct) -> int:
    """The bit set of the item kinds held. Words 6 and 7 of a state are its items."""
    kinds = 0
    if state.words[6] | state.words[7]:
        for kind in range(rules.item_count):
            kinds |= (state.items[kind] > 0) << kind
    return kinds


@jitable_inline
def item_steps(rules: Struct, state: Struct) -> int:
    """The extra steps that the items held can pay for."""
    steps = 0
    if state.words[6] | state.words[7]:
        for kind in range(rules.item_count):
            steps += state.items[kind] * rules.steps[kind]
    return steps


@jitable
def pay_steps(rules: Struct, kinds: int, owed: int, stack: Array, first: int) -> int:
    """Pay for `owed` steps in `stack[first]`, pushing a state for each choice of items."""
    top = first + 1
    stack[first].score = owed  # the field is free until the turn ends
    while kinds:
        kind = lowest_bit(kinds)
        kinds &= kinds - 1
        at = first
        while at < top and not is_full(stack, top):
            if stack[at].items[kind] and (stack[at].score > 0 or not rules.dominance):
                after = stack[top]
                top = push(stack, top, stack[at])
                after.items[kind] -= 1
                after.score -= rules.steps[kind]
            at += 1
    if is_full(stack, top):
        return top
    kept = first
    for at in range(first, top):
        stack[at].goods[GOLD] -= max(0, stack[at].score)
        if stack[at].goods[GOLD] >= 0:
            stack[kept] = stack[at]
            kept += 1
    return kept


@jitable_inline
def use_item(rules: Struct, state: Struct, kind: int) -> None:
    state.items[kind] -= 1
    for good in range(GOODS):
        state.goods[good] += rules.gain[kind, good] - rules.pay[kind, good]


@jitable
def push_item_uses(rules: Struct, kinds: int, stack: Array, first: int, stop: Array) -> int:
    """Push every state that `stack[first]` reaches by handing in these kinds, breadth first."""
    at, top = first, first + 1
    while at < top and not is_full(stack, top) and not fresh(stop, 0):
        state, rest = stack[at], kinds
        while rest:
            kind = lowest_bit(rest)
            rest &= rest - 1
            able = state.items[kind] > 0
            for good in range(GOODS):
                able &= state.goods[good] >= rules.pay[kind, good]
            if able:
                after = stack[top]
                higher = push(stack, top, state)
                use_item(rules, after, kind)
                for seen in range(at + 1, top):
                    if (
                        stack[seen].words[6] == after.words[6]
                        and stack[seen].words[7] == after.words[7]
                    ):
                        break
                else:
                    top = higher
        at += 1
    return top
