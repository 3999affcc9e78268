"""Kernel steps: handing in items."""

from kibitz.solver.core.intrinsics import fresh, lowest_bit
from kibitz.solver.core.jit import Array, Struct, jitable, jitable_inline
from kibitz.solver.touria.race.stack import is_full, push
from kibitz.solver.touria.race.state import GOLD, GOODS


@jitable_inline
def kinds_held(rules: Struct, state: Struct) -> int:
    kinds = 0
    if state.words[6] | state.words[7]:
        for kind in range(rules.item_count):
            kinds |= (state.items[kind] > 0) << kind
    return kinds


@jitable_inline
def spare_steps(rules: Struct, state: Struct) -> int:
    steps = 0
    if state.words[6] | state.words[7]:
        for kind in range(rules.item_count):
            steps += state.items[kind] * rules.steps[kind]
    return steps


@jitable
def pay_steps(rules: Struct, kinds: int, owed: int, pile: Array, first: int) -> int:
    """Pay for `owed` steps in `pile[first]`, pushing a state for each choice of items."""
    top = first + 1
    pile[first].score = owed  # the field is free until the turn ends
    while kinds:
        kind = lowest_bit(kinds)
        kinds &= kinds - 1
        at = first
        while at < top and not is_full(pile, top):
            if pile[at].items[kind] and (pile[at].score > 0 or not rules.dominance):
                after = pile[top]
                top = push(pile, top, pile[at])
                after.items[kind] -= 1
                after.score -= rules.steps[kind]
            at += 1
    if is_full(pile, top):
        return top
    kept = first
    for at in range(first, top):
        pile[at].goods[GOLD] -= max(0, pile[at].score)
        if pile[at].goods[GOLD] >= 0:
            pile[kept] = pile[at]
            kept += 1
    return kept


@jitable_inline
def use(rules: Struct, state: Struct, kind: int) -> None:
    state.items[kind] -= 1
    for good in range(GOODS):
        state.goods[good] += rules.gain[kind, good] - rules.pay[kind, good]


@jitable
def use_in_every_way(rules: Struct, kinds: int, pile: Array, first: int, stop: Array) -> int:
    """Push all that `pile[first]` can become by handing in items of these kinds."""
    at, top = first, first + 1
    while at < top and not is_full(pile, top) and not fresh(stop, 0):
        state, rest = pile[at], kinds
        while rest:
            kind = lowest_bit(rest)
            rest &= rest - 1
            able = state.items[kind] > 0
            for good in range(GOODS):
                able &= state.goods[good] >= rules.pay[kind, good]
            if able:
                after = pile[top]
                higher = push(pile, top, state)
                use(rules, after, kind)
                for seen in range(at + 1, top):
                    if (
                        pile[seen].words[6] == after.words[6]
                        and pile[seen].words[7] == after.words[7]
                    ):
                        break
                else:
                    top = higher
        at += 1
    return top
