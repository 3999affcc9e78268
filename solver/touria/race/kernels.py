"""The race's compiled search: depth first with a limit, and one step of a beam."""

from typing import NamedTuple

from kibitz.solver.core.intrinsics import atomic_add, fresh
from kibitz.solver.core.jit import Array, inline, jitable_inline, kernel
from kibitz.solver.touria.race.stack import is_full
from kibitz.solver.touria.race.successors import WON, Bench, expand
from kibitz.solver.touria.race.transpositions import Table, is_refuted, refute

MAX_TURNS = 200
EXHAUSTED, FOUND, STOPPED, PILE_FULL, POOL_FULL = range(5)
_PLACE = (1 << 32) - 1


class Trail(NamedTuple):
    """The line that a thread is on. Each array has an entry for each depth."""

    at: Array  # where on the pile the position lies
    base: Array  # where its successors start
    top: Array  # and end
    waiting: Array  # the end of those that have not been tried
    order: Array  # beside the pile: score and place in one number, sorted
    nodes: Array  # positions expanded, by turns left


@jitable_inline
def _sort(order: Array, start: int, end: int) -> None:
    gap = 1
    while 3 * gap < end - start:
        gap = 3 * gap + 1
    while gap:
        for at in range(start + gap, end):
            key = order[at]
            while at >= start + gap and order[at - gap] > key:
                order[at] = order[at - gap]
                at -= gap
            order[at] = key
        gap //= 3


@inline
def _descend(bench: Bench, table: Table, trail: Trail, turns: int) -> tuple[int, int]:
    """Search from `pile[0]`. Returns the outcome and, with FOUND, the length of the line."""
    pile, depth, fresh_node = bench.pile, 0, True
    trail.at[0], trail.base[0] = 0, 1
    while depth >= 0:
        state, left, base = pile[trail.at[depth]], turns - depth, trail.base[depth]
        if fresh_node:
            if left > 1 and is_refuted(table, state, left):
                depth, fresh_node = depth - 1, False
                continue
            trail.nodes[left] += 1
            top = expand(bench, state, left, base)
            if is_full(pile, top):
                return PILE_FULL, 0
            if top > base and pile[top - 1].score == WON:
                trail.at[depth + 1] = top - 1
                return FOUND, depth + 1
            if fresh(bench.stop, 0):
                return STOPPED, 0
            for at in range(base, top):
                trail.order[at] = pile[at].score << 32 | at
            if left > 2:
                _sort(trail.order, base, top)
            trail.top[depth] = trail.waiting[depth] = top
        fresh_node = trail.waiting[depth] > base
        if fresh_node:
            trail.waiting[depth] -= 1
            trail.at[depth + 1] = trail.order[trail.waiting[depth]] & _PLACE
            trail.base[depth + 1] = trail.top[depth]
            depth += 1
        else:
            if left > 1:
                refute(table, state, left)
            depth -= 1
    return EXHAUSTED, 0


@kernel
def search_from(
    bench: Bench, table: Table, trail: Trail, starts: Array, claimed: Array, turns: int
) -> tuple[int, int, int]:
    """Look for a line of up to `turns` from any of the starts, which threads share by `claimed`.

    Returns the outcome, the last start taken, and the length of the line on the trail.
    """
    while True:
        start = atomic_add(claimed, 0, 1)
        if start >= len(starts):
            return EXHAUSTED, start, 0
        bench.pile[0] = starts[start]
        outcome, length = _descend(bench, table, trail, turns)
        if outcome != EXHAUSTED:
            return outcome, start, length


@kernel
def widen(
    bench: Bench,
    seen: Table,
    parents: Array,
    start: int,
    left: int,
    pool: Array,
    size: int,
    floor: int,
) -> tuple[int, int, int]:
    """Add to `pool[:size]` the successors of `parents[start:]` that score above `floor`.

    Returns the outcome, the parent to go on from, and the new size. With FOUND, the last one wins.
    """
    for parent in range(start, len(parents)):
        top = expand(bench, parents[parent], left, 0)
        if is_full(bench.pile, top):
            return PILE_FULL, parent, size
        if fresh(bench.stop, 0):
            return STOPPED, parent, size
        if size + top > len(pool):
            return POOL_FULL, parent, size
        for at in range(top):
            child = bench.pile[at]
            won = child.score == WON
            if child.score > floor and (
                won or not len(seen.locks) or not is_refuted(seen, child, 1)
            ):
                if len(seen.locks):
                    refute(seen, child, 1)
                child.parent = parent
                pool[size] = child
                size += 1
                if won and bench.rules.dominance:
                    return FOUND, parent, size
    return EXHAUSTED, len(parents), size
