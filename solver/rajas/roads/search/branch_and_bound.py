"""Depth-first branch and bound, with an explicit stack for each thread.

A bound from an ancestor's multipliers is quick, and one from new multipliers is tight. Each move
tried earns credit, which is spent on subgradient steps for the shallowest state on the stack that
has no multipliers of its own. So small subtrees are simply searched, and large ones get tight
bounds.

Threads share the incumbent and the transposition table. As in ABDADA, a thread defers a state
that another is searching.
"""

from typing import NamedTuple

import numpy as np

from kibitz.solver.jit.decorators import Array, Struct, jitable, kernel
from kibitz.solver.jit.intrinsics import atomic_load, atomic_max
from kibitz.solver.rajas.roads.bounds.lagrangian import MULTIPLIER_COUNT, Relaxation, upper_bound
from kibitz.solver.rajas.roads.bounds.multipliers import DESCENT, TOLERANCE, subgradient_descent
from kibitz.solver.rajas.roads.bounds.steiner import can_finish
from kibitz.solver.rajas.roads.moves import MAX_MOVES, list_moves, play
from kibitz.solver.rajas.roads.search.transpositions import (
    BUSY,
    DONE,
    TranspositionTable,
    probe_and_mark,
)
from kibitz.solver.rajas.roads.state import SCRATCH, STATE, score

# Indices into `shared`: the best score found by any thread, and the stop flag.
INCUMBENT, STOP = range(2)
_UNEXPANDED = -1
# Work is counted in cells and steps of the bound, so that it does not depend on the clock.
_MOVE_WORK = 8
_MAX_CREDIT = 100_000

FRAME = np.dtype(
    [
        ("state", STATE),
        ("move", "i2"),  # the one being searched
        ("next", "i8"),
        ("first_deferred", "i8"),  # moves from here on were deferred: another thread had them
        ("count", "i8"),
        ("moves", "i2", 2 * MAX_MOVES),
        ("bounds", "f8", 2 * MAX_MOVES),
    ],
    align=True,
)
WORKER = np.dtype(
    [
        ("descent", DESCENT),
        ("depth", "i8"),  # -1 once all is searched
        ("tightened", "i8"),  # so many states on the stack have multipliers of their own
        ("credit", "i8"),  # work that may be spent on subgradient steps
        ("iterations", "i8"),  # of subgradient descent; with none, the search uses no bound
        ("root_iterations", "i8"),
        ("root_bound", "f8"),
        ("credit_per_move", "i8"),
        ("nodes", "i8"),
        ("score", "i8"),  # of the best line that this thread has found
        ("length", "i8"),
        ("scratch", "i2", SCRATCH),
    ],
    align=True,
)


class SearchStack(NamedTuple):
    """One thread's search, which can be stopped and resumed."""

    worker: Array
    frames: Array
    line: Array


def new_stack(start: Array, depth: int) -> SearchStack:
    stack = SearchStack(np.zeros(1, WORKER), np.zeros(depth, FRAME), np.zeros(depth, np.int64))
    stack.frames["state"][0] = start[0]
    stack.frames["next"][0] = _UNEXPANDED
    stack.worker["root_bound"], stack.worker["score"] = np.inf, -1
    return stack


@kernel
def branch_and_bound(
    instance: Struct,
    sales: Array,
    stack: SearchStack,
    relaxation: Relaxation,
    tt: TranspositionTable,
    shared: Array,
    work: int,
) -> None:
    """Searches for a score above shared[INCUMBENT], until the tree or `work` is used up."""
    worker, frames = stack.worker[0], stack.frames
    while worker.depth >= 0 and work > 0 and not atomic_load(shared, STOP):
        depth, threshold = worker.depth, atomic_load(shared, INCUMBENT) + 1
        frame = frames[depth]
        if not worker.tightened or (
            worker.credit > 0 and worker.tightened <= depth and worker.iterations
        ):
            spent = _tighten_bound(instance, worker, frames, relaxation, tt, threshold)
            worker.credit -= spent
            work -= spent
        elif frame.next == _UNEXPANDED:
            spent = _expand(instance, worker, frames, relaxation, threshold)
            worker.credit = min(worker.credit + spent * worker.credit_per_move, _MAX_CREDIT)
            work -= _MOVE_WORK * spent
        elif frame.next == frame.count:
            probe_and_mark(tt, frame.state, DONE)
            worker.depth -= 1
            worker.tightened = min(worker.tightened, depth)
        else:
            _descend(instance, sales, stack, tt, shared, threshold)


@jitable
def _tighten_bound(
    instance: Struct,
    worker: Struct,
    frames: Array,
    relaxation: Relaxation,
    tt: TranspositionTable,
    threshold: int,
) -> int:
    """Optimises multipliers for the shallowest state without any, and backs up to it.

    They start from those of its parent. Returns the work that took.
    """
    depth, descent = worker.tightened, worker.descent
    duals, frame = relaxation.duals[depth], frames[depth]
    for at in range(MULTIPLIER_COUNT):
        duals.multipliers[at] = relaxation.duals[max(depth - 1, 0)].multipliers[at]
    cell_values, half_values = relaxation.cell_values[depth], relaxation.half_values[depth]
    descent.work = 0
    iterations = worker.iterations if depth else worker.root_iterations
    upper = subgradient_descent(
        instance, frame.state, duals, cell_values, half_values, descent, threshold, iterations
    )
    if not depth:
        worker.root_bound = min(worker.root_bound, upper)
    worker.depth, worker.tightened = depth, depth + 1
    frame.next = frame.count = 0 if upper < threshold - TOLERANCE else _UNEXPANDED
    work: int = descent.work
    return work


@jitable
def _expand(
    instance: Struct, worker: Struct, frames: Array, relaxation: Relaxation, threshold: int
) -> int:
    """Keeps the moves whose bound reaches `threshold`, best first. Returns the moves tried + 1."""
    frame = frames[worker.depth]
    after = frames[worker.depth + 1].state
    ancestor = worker.tightened - 1
    duals = relaxation.duals[ancestor]
    cell_values, half_values = relaxation.cell_values[ancestor], relaxation.half_values[ancestor]
    tried, kept = list_moves(instance, frame.state, frame.moves), 0
    for index in range(tried):
        move = frame.moves[index]
        play(instance, frame.state, move, after)
        if not can_finish(instance, after, worker.scratch):
            continue
        upper = (
            upper_bound(instance, after, duals, cell_values, half_values)
            if worker.iterations
            else np.inf
        )
        if upper < threshold - TOLERANCE:
            continue
        at = kept
        while at and frame.bounds[at - 1] < upper:
            frame.moves[at], frame.bounds[at] = frame.moves[at - 1], frame.bounds[at - 1]
            at -= 1
        frame.moves[at], frame.bounds[at] = move, upper
        kept += 1
    frame.next, frame.first_deferred, frame.count = 0, kept, kept
    worker.nodes += 1
    return tried + 1


@jitable
def _descend(
    instance: Struct,
    sales: Array,
    stack: SearchStack,
    tt: TranspositionTable,
    shared: Array,
    threshold: int,
) -> None:
    """Plays the next move, unless it is pruned, known or deferred, and updates the incumbent."""
    worker = stack.worker[0]
    frame, below = stack.frames[worker.depth], stack.frames[worker.depth + 1]
    at = frame.next
    frame.next += 1
    if frame.bounds[at] < threshold - TOLERANCE:
        return
    frame.move = frame.moves[at]
    play(instance, frame.state, frame.move, below.state)
    status = probe_and_mark(tt, below.state, BUSY)
    if status == DONE:
        return
    if status == BUSY and at < frame.first_deferred:
        frame.moves[frame.count], frame.bounds[frame.count] = frame.move, frame.bounds[at]
        frame.count += 1
        return
    worker.depth += 1
    below.next = _UNEXPANDED
    points = score(instance, sales, below.state, threshold, worker.scratch)
    if points >= threshold and not below.state.missing:
        worker.score, worker.length = points, worker.depth
        for depth in range(worker.depth):
            stack.line[depth] = stack.frames[depth].move
        atomic_max(shared, INCUMBENT, points)
