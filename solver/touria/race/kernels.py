"""The race's compiled entry points: one iteration of IDA*, and one layer of a beam search."""

from typing import NamedTuple

from kibitz.solver.jit.decorators import Array, jitable, jitable_inline, kernel
from kibitz.solver.jit.intrinsics import atomic_add, atomic_load
from kibitz.solver.touria.race.evaluation import evaluate
from kibitz.solver.touria.race.stack import is_full
from kibitz.solver.touria.race.successors import WON, Workspace, expand
from kibitz.solver.touria.race.transpositions import TranspositionTable, is_refuted, store_refuted

MAX_TURNS = 200
EXHAUSTED, FOUND, STOPPED, STACK_FULL, LAYER_FULL = range(5)
_INDEX_MASK = (1 << 32) - 1
# Later than that, or so near the end, ordering the moves costs more than it saves.
_ORDERED_DEPTHS, _UNORDERED_TURNS = 2, 4


class Path(NamedTuple):
    """A thread's explicit DFS stack. `at`, `base`, `top` and `untried` are indexed by depth."""

    at: Array  # the index of the position in the stack of states
    base: Array  # where its successors start
    top: Array  # and end
    untried: Array  # the end of those that have not been tried
    order: Array  # move ordering: score << 32 | index, sorted for each depth
    nodes: Array  # two numbers: the positions expanded, and the most that may be


@jitable_inline
def _shell_sort(order: Array, start: int, end: int) -> None:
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


@jitable
def _dfs(workspace: Workspace, tt: TranspositionTable, path: Path, turns: int) -> tuple[int, int]:
    """Depth-limited DFS from `stack[0]`, best successor first, with the transposition table.

    Returns the outcome and, with FOUND, the length of the line.
    """
    stack, depth, entering = workspace.stack, 0, True
    path.at[0], path.base[0] = 0, 1
    while depth >= 0:
        state, turns_left, base = stack[path.at[depth]], turns - depth, path.base[depth]
        if entering:
            if turns_left > 1 and is_refuted(tt, state, turns_left):
                depth, entering = depth - 1, False
                continue
            path.nodes[0] += 1
            top = expand(workspace, state, turns_left, base)
            if is_full(stack, top):
                return STACK_FULL, 0
            if top > base and stack[top - 1].score == WON:
                path.at[depth + 1] = top - 1
                return FOUND, depth + 1
            if atomic_load(workspace.stop, 0) or path.nodes[0] > path.nodes[1]:
                return STOPPED, 0
            ordered = depth < _ORDERED_DEPTHS and turns_left > _UNORDERED_TURNS
            for at in range(base, top):
                score = evaluate(workspace, stack[at], turns_left - 1) if ordered else 0
                path.order[at] = score << 32 | at
            if ordered:
                _shell_sort(path.order, base, top)
            path.top[depth] = path.untried[depth] = top
        entering = path.untried[depth] > base
        if entering:
            path.untried[depth] -= 1
            path.at[depth + 1] = path.order[path.untried[depth]] & _INDEX_MASK
            path.base[depth + 1] = path.top[depth]
            depth += 1
        else:
            if turns_left > 1:
                store_refuted(tt, state, turns_left)
            depth -= 1
    return EXHAUSTED, 0


@kernel
def depth_limited_search(
    workspace: Workspace,
    tt: TranspositionTable,
    path: Path,
    starts: Array,
    next_start: Array,
    turns: int,
) -> tuple[int, int, int]:
    """Look for a line of up to `turns` turns from any of the starts.

    Threads take starts from the shared counter `next_start`. Returns the outcome, the last start
    taken, and the length of the line in `path`.
    """
    while True:
        start = atomic_add(next_start, 0, 1)
        if start >= len(starts):
            return EXHAUSTED, start, 0
        workspace.stack[0] = starts[start]
        outcome, length = _dfs(workspace, tt, path, turns)
        if outcome != EXHAUSTED:
            return outcome, start, length


@kernel
def expand_layer(
    workspace: Workspace,
    seen: TranspositionTable,
    parents: Array,
    start: int,
    turns_left: int,
    layer: Array,
    size: int,
    cutoff: int,
) -> tuple[int, int, int]:
    """Add to `layer[:size]` the successors of `parents[start:]` that score above `cutoff`.

    Returns the outcome, the parent to go on from, and the new size. With FOUND, the last one wins.
    """
    for parent in range(start, len(parents)):
        top = expand(workspace, parents[parent], turns_left, 0)
        if is_full(workspace.stack, top):
            return STACK_FULL, parent, size
        if atomic_load(workspace.stop, 0):
            return STOPPED, parent, size
        if size + top > len(layer):
            return LAYER_FULL, parent, size
        for at in range(top):
            child = workspace.stack[at]
            won = child.score == WON
            if not won:
                child.score = evaluate(workspace, child, turns_left - 1)
            if child.score > cutoff and (
                won or not len(seen.locks) or not is_refuted(seen, child, 1)
            ):
                if len(seen.locks):
                    store_refuted(seen, child, 1)
                child.parent = parent
                layer[size] = child
                size += 1
                if won and workspace.rules.dominance:
                    return FOUND, parent, size
    return EXHAUSTED, len(parents), size
