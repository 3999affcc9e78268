"""Handing in items, for the walk or for goods."""

from kibitz.solver.jit.decorators import Array, Struct, jitable, jitable_inline
from kibitz.solver.jit.intrinsics import atomic_load, lowest_bit
from kibitz.solver.touria.race.choices import MOST_TURNS
from kibitz.solver.touria.race.stack import is_full, push
from kibitz.solver.touria.race.state import BLACK, GOLD, GOODS, RED, SWORDS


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


@jitable_inline
def item_turns(rules: Struct, state: Struct) -> int:
    turns = 0
    for kind in range(rules.item_count):
        turns += state.items[kind] * rules.turns[kind]
    return min(turns, MOST_TURNS)


@jitable
def pay_walk(rules: Struct, kinds: int, steps: int, turns: int, flies: bool, stack: Array) -> int:
    """Pay for steps, turns of towers and a flight in `stack[0]`, with each choice of items.

    Until the turn ends, `score` holds the steps owed, and `parent` twice the turns plus the flight.
    """
    top = 1
    stack[0].score, stack[0].parent = steps, 2 * turns + flies
    kinds &= -1 if flies else ~rules.flight_items
    while kinds:
        kind, at = lowest_bit(kinds), 0
        kinds &= kinds - 1
        while at < top and not is_full(stack, top):
            state = stack[at]
            owed = state.parent - 2 * min(rules.turns[kind], state.parent >> 1)
            owed &= ~(rules.flight_items >> kind & 1)
            helps = owed != state.parent or (state.score > 0 and rules.steps[kind] > 0)
            if state.items[kind] and (helps or not rules.dominance):
                after = stack[top]
                top = push(stack, top, state)
                after.items[kind] -= 1
                after.score, after.parent = state.score - rules.steps[kind], owed
            at += 1
    if is_full(stack, top):
        return top
    kept = 0
    for at in range(top):
        stack[at].goods[GOLD] -= max(0, stack[at].score)
        if stack[at].goods[GOLD] >= 0 and stack[at].score <= rules.toll and not stack[at].parent:
            stack[kept] = stack[at]
            kept += 1
    return kept


@jitable_inline
def pay_rerolls(rules: Struct, state: Struct, rerolls: int, stack: Array, top: int) -> int:
    """Push the state with so many rolls paid for, by each choice of items and then by swords.

    Meanwhile `score` holds the rolls owed.
    """
    first, kinds = top, rules.reroll_items
    top = push(stack, top, state)
    stack[first].score = rerolls
    while kinds:
        kind, at = lowest_bit(kinds), first
        kinds &= kinds - 1
        while at < top and not is_full(stack, top):
            if stack[at].items[kind] and (stack[at].score > 0 or not rules.dominance):
                after = stack[top]
                top = push(stack, top, stack[at])
                after.items[kind] -= 1
                after.score -= rules.rerolls[kind]
            at += 1
    if is_full(stack, top):
        return top
    kept = first
    for at in range(first, top):
        stack[at].goods[SWORDS] -= max(0, stack[at].score)
        if stack[at].goods[SWORDS] >= 0:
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
    while at < top and not is_full(stack, top) and not atomic_load(stop, 0):
        state, rest = stack[at], kinds
        while rest:
            kind = lowest_bit(rest)
            rest &= rest - 1
            paid, gained = rules.pay_any[kind], rules.gain_any[kind]
            for pay in range(rules.any_from[paid], rules.any_from[paid + 1]):
                able = state.items[kind] > 0
                for good in range(GOODS):
                    able &= state.goods[good] >= rules.pay[kind, good] + rules.any_gems[pay, good]
                for gain in range(rules.any_from[gained], able * rules.any_from[gained + 1]):
                    after = stack[top]
                    higher = push(stack, top, state)
                    use_item(rules, after, kind)
                    for gem in range(RED, BLACK if pay + gain else 0):
                        after.goods[gem] += rules.any_gems[gain, gem] - rules.any_gems[pay, gem]
                    if not _is_among(after, stack, at + 1, top):
                        top = higher
        at += 1
    return top


@jitable_inline
def _is_among(state: Struct, stack: Array, first: int, top: int) -> bool:
    """By its goods, of which words 1 and 2 hold the gems, and its items."""
    for seen in range(first, top):
        words, own = stack[seen].words, state.words
        if not (words[6] ^ own[6] | words[7] ^ own[7] | words[1] ^ own[1] | words[2] ^ own[2]):
            return True
    return False
