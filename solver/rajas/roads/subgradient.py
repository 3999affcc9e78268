"""The subgradient of the Lagrangian bound: what the relaxed solution uses, less what is there.

The relaxed solution is recovered by tracing back through the dynamic programme, with a queue.
"""

import numpy as np

from kibitz.solver.core.jit import Array, Struct, jitable, jitable_inline
from kibitz.solver.rajas.roads.encoding import ANY_GOOD, HALVES
from kibitz.solver.rajas.roads.lagrangian import (
    ALLOWANCE_OFFSET,
    ARM,
    MARKET_OFFSET,
    MULTIPLIER_COUNT,
    PIECE_OFFSET,
    branch_value,
    capacity_at,
)
from kibitz.solver.rajas.roads.moves import is_open, shape_of
from kibitz.solver.rajas.roads.state import SECOND_HALF, STUBS, WAITING, end_of, get_bit, steps_left

# Bad multipliers can make very many branches. Tracing only some spoils a step, never a bound.
_MAX_TRACED = 160
# The tasks of a traceback: build a waiting cell, take a vertex, or add a half.
_BUILD, _TAKE, _HALF = range(3)

SUBGRADIENT = np.dtype(
    [
        ("violations", "f8", MULTIPLIER_COUNT),
        ("count", "i8"),
        ("queue", "i2", (8 * _MAX_TRACED, 3)),
    ],
    align=True,
)


@jitable_inline
def _enqueue(subgradient: Struct, task: int, steps: int, at: int) -> None:
    count = subgradient.count
    if count < 8 * _MAX_TRACED:
        subgradient.queue[count, 0], subgradient.queue[count, 1] = task, steps
        subgradient.queue[count, 2] = at
        subgradient.count += 1


@jitable
def init_violations(instance: Struct, state: Struct, duals: Struct, violations: Array) -> None:
    """Starts each violation at minus the supply, plus the capacity that the stock buys."""
    for at in range(MULTIPLIER_COUNT):
        violations[at] = 0
    for cell in range(instance.cells):
        violations[cell] -= duals.distance[cell] > 0
    for good in range(ANY_GOOD):
        own = duals.multipliers[MARKET_OFFSET + good] <= duals.multipliers[MARKET_OFFSET + ANY_GOOD]
        violations[MARKET_OFFSET + (good if own else ANY_GOOD)] += duals.sold[good]
    violations[MARKET_OFFSET + ANY_GOOD] -= state.capacity[ANY_GOOD]
    violations[ALLOWANCE_OFFSET] = -state.allowance
    if instance.free_order:
        for piece in range(4):
            violations[PIECE_OFFSET + piece] = -state.left[piece]
    else:
        for left in range(1, steps_left(instance, state) + 1):
            violations[PIECE_OFFSET + left] = -1


@jitable
def start_traceback(
    instance: Struct,
    state: Struct,
    duals: Struct,
    cell_values: Array,
    half_values: Array,
    subgradient: Struct,
) -> None:
    """Enqueues the branches that `upper_bound` adds up."""
    steps, second, most = steps_left(instance, state), -1, 0.0
    subgradient.count = 0
    for cell in range(instance.cells):
        if get_bit(state, WAITING, cell):
            _enqueue(subgradient, _BUILD, steps, end_of(state, cell))
        elif not duals.distance[cell]:
            for arm in range(4 * cell, 4 * cell + 4):
                half = half_values[steps + instance.free_order, arm]
                if half > 0:
                    _enqueue(subgradient, _HALF, steps + instance.free_order, arm)
                if (
                    state.phase == SECOND_HALF
                    and arm >= state.min_index
                    and is_open(instance, state, arm)
                ):
                    more = branch_value(duals, cell_values, steps, instance.leads_to[arm]) - half
                    if more > most:
                        second, most = arm, more
    if second >= 0:
        for at in range(subgradient.count):
            if subgradient.queue[at, 0] == _HALF and subgradient.queue[at, 2] == second:
                subgradient.queue[at, 1] = 0
        _enqueue(subgradient, _TAKE, steps, instance.leads_to[second])
    for stub in range(state.min_index, instance.stub_count if state.phase == STUBS else 0):
        if branch_value(duals, cell_values, steps, instance.stubs[stub]) > 0:
            _enqueue(subgradient, _TAKE, steps, instance.stubs[stub])


@jitable
def trace_back(
    instance: Struct,
    state: Struct,
    duals: Struct,
    cell_values: Array,
    half_values: Array,
    subgradient: Struct,
) -> None:
    """Follows the queued branches, and adds each cell, market and piece that they use."""
    violations, done = subgradient.violations, 0
    while done < subgradient.count:
        task = subgradient.queue[done, 0]
        left = subgradient.queue[done, 1]
        at = subgradient.queue[done, 2]
        done += 1
        if task == _TAKE:
            cell = at >> 2
            if cell < instance.cells:
                violations[cell] += 1
                violations[MARKET_OFFSET + instance.good[cell]] -= capacity_at(
                    instance, state, cell
                )
                _enqueue(subgradient, _BUILD, left, at)
            continue
        values = cell_values if task == _BUILD else half_values
        while left and values[left, at] == values[left - 1, at]:
            left -= 1
        if not left:
            continue
        use, exit_arm = ARM, at
        if task == _BUILD:
            use, exit_arm = _best_exit(instance, duals, cell_values, half_values, left, at)
            later = left - 1 + instance.free_order
            for bend in range(1, 4):
                if at ^ bend != exit_arm and half_values[later, at ^ bend] > 0:
                    _enqueue(subgradient, _HALF, later, at ^ bend)
        if exit_arm >= 0:
            _enqueue(subgradient, _TAKE, left - 1, instance.leads_to[exit_arm])
        charged = duals.charged[left, use]
        piece = charged - PIECE_OFFSET if instance.free_order else instance.piece[left]
        share = 0.5 if use == ARM and piece == HALVES else 1.0
        violations[charged] += share
        violations[ALLOWANCE_OFFSET] += share
    if not instance.has_targets:
        violations[ALLOWANCE_OFFSET] = 0


@jitable_inline
def _best_exit(
    instance: Struct, duals: Struct, cell_values: Array, half_values: Array, left: int, end: int
) -> tuple[int, int]:
    """The shape that a waiting cell gets, and its other arm; -1 if that leads to nothing."""
    best, shape, exit_arm = -np.inf, 0, -1
    for bend in range(1, 4):
        more = branch_value(duals, cell_values, left - 1, instance.leads_to[end ^ bend])
        more -= half_values[left - 1 + instance.free_order, end ^ bend]
        value = max(more, 0.0) - duals.cost[left, shape_of(bend)]
        if value > best:
            best, shape, exit_arm = value, shape_of(bend), end ^ bend if more > 0 else -1
    return shape, exit_arm
