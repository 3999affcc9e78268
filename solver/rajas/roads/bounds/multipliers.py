"""The Lagrangian dual: subgradient steps, with momentum, towards the lowest bound.

The relaxed solution is recovered by tracing back through the dynamic programme, with a queue.
"""

import numpy as np

from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.solver.jit.decorators import Array, Struct, jitable, jitable_inline
from kibitz.solver.rajas.roads.bounds.lagrangian import (
    ALLOWANCE_OFFSET,
    ARM,
    INFEASIBLE,
    MARKET_OFFSET,
    MULTIPLIER_COUNT,
    PIECE_OFFSET,
    branch_value,
    capacity_at,
    find_reachable,
    set_piece_costs,
    set_reduced_gains,
    solve_subproblem,
    upper_bound,
)
from kibitz.solver.rajas.roads.encoding import ANY_GOOD, CURVE, HALF, HALVES, STRAIGHT, Encoding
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


# Multipliers stay so low that rounding errors are far smaller than the tolerance.
TOLERANCE = 1e-3
_MAX_MULTIPLIER = 1e7

# These only tune the descent: the bound holds whatever they are.
_MOMENTUM = 0.92
_PATIENCE = 4  # iterations with no gain, before the step size shrinks
_SHRINK = 0.7
_MAX_NORM = 6.0
_MAX_DECREASE = 0.1  # of the bound, that one step aims for
_SETBACK = 0.05  # of that aim; a larger rise sends the multipliers halfway back to the best
_GOOD_WEIGHT, _POOL_WEIGHT = 0.5, 0.2  # a multiplier that is charged often moves more slowly
_DISCOUNTS = ANY_GOOD + 3  # goods and pieces
_ITERATION_WORK = 100  # beyond its cells and steps

DESCENT = np.dtype(
    [
        ("subgradient", SUBGRADIENT),
        ("best", "f8", MULTIPLIER_COUNT),
        ("direction", "f8", MULTIPLIER_COUNT),
        ("work", "i8"),
    ],
    align=True,
)


def initial_multipliers(problem: RoadProblem, encoding: Encoding, allowance: int) -> Array:
    """A piece's multiplier is the gain of the marginal cell; a better cell's is its surplus."""
    instance, multipliers = encoding.instance[0], np.zeros(MULTIPLIER_COUNT)
    cells, stock, revenue = instance["cells"], instance["stock"], instance["revenue"]
    means = [(row[n] - row[0]) / (n or 1) for row, n in zip(revenue, stock[:-1], strict=True)]
    means.append(max(means))
    goods = instance["good"][:cells].astype(int)
    beside = instance["leads_to"][: 4 * cells].reshape(-1, 4) >> 2
    gains = instance["points"][:cells] + instance["points"][beside].sum(
        axis=1, where=beside >= cells
    )
    selling = gains + np.minimum(instance["sells"][:cells], stock[goods]) * np.take(means, goods)
    # If the stock would soon run out, it is tighter to count it all as sold, and capacity as free.
    if (
        _descending(selling)[:allowance].sum()
        < _descending(gains)[:allowance].sum() + encoding.sales.max()
    ):
        gains, multipliers[MARKET_OFFSET:ALLOWANCE_OFFSET] = selling, means
    piece = _descending(gains)[min(allowance, cells - 1)]
    multipliers[:cells] = np.maximum(gains - piece, 0)
    if allowance < len(problem.pieces):
        multipliers[ALLOWANCE_OFFSET] = piece
    else:
        multipliers[PIECE_OFFSET:] = piece
        halves = [HALF] if problem.free_order else np.flatnonzero(instance["piece"] == HALF)
        multipliers[PIECE_OFFSET:][halves] = piece / 2
    return multipliers


def _descending(values: Array) -> Array:
    return np.sort(values)[::-1]


@jitable
def subgradient_descent(
    instance: Struct,
    state: Struct,
    duals: Struct,
    cell_values: Array,
    half_values: Array,
    descent: Struct,
    threshold: int,
    iterations: int,
) -> float:
    """Improves the multipliers and returns their bound, at once if it is below `threshold`."""
    if not find_reachable(instance, state, duals):
        return INFEASIBLE
    best, step_size, stalled = np.inf, 1.0, 0
    for at in range(MULTIPLIER_COUNT):
        descent.direction[at] = 0
    while True:
        set_reduced_gains(instance, state, duals)
        set_piece_costs(instance, state, duals)
        descent.work += (
            solve_subproblem(instance, state, duals, cell_values, half_values) + _ITERATION_WORK
        )
        value = upper_bound(instance, state, duals, cell_values, half_values)
        if value < threshold - TOLERANCE or not iterations:
            return value
        iterations, stalled = iterations - 1, stalled + 1
        if value < best:
            best, stalled = value, 0
            _blend(descent.best, duals.multipliers, 1.0)
        elif stalled >= _PATIENCE:
            step_size, stalled = step_size * _SHRINK, 0
        if not iterations:
            _blend(duals.multipliers, descent.best, 1.0)
            continue
        init_violations(instance, state, duals, descent.subgradient.violations)
        start_traceback(instance, state, duals, cell_values, half_values, descent.subgradient)
        trace_back(instance, state, duals, cell_values, half_values, descent.subgradient)
        decrease = min(best - threshold, np.inf if state.missing else _MAX_DECREASE * best) + 1
        if value > best + _SETBACK * decrease:
            _blend(duals.multipliers, descent.best, 0.5)
        _polyak_step(
            instance, duals.multipliers, descent, steps_left(instance, state), step_size * decrease
        )


@jitable_inline
def _blend(multipliers: Array, others: Array, share: float) -> None:
    for at in range(MULTIPLIER_COUNT):
        multipliers[at] = (1 - share) * multipliers[at] + share * others[at]


@jitable_inline
def _polyak_step(
    instance: Struct, multipliers: Array, descent: Struct, steps: int, decrease: float
) -> None:
    """A projected Polyak step: it would lower the bound by `decrease` if the bound were linear.

    The direction is the clipped subgradient plus momentum.
    """
    violations = descent.subgradient.violations
    direction = descent.direction
    for number in range(_DISCOUNTS if instance.free_order else ANY_GOOD):
        at, base, share = _discounted(number)
        violations[base], violations[at] = (
            violations[base] + share * violations[at],
            -violations[at],
        )
    _swap_discounts(instance, multipliers)
    squared_norm = 0.0
    squared_length = 0.0
    used = instance.cells + PIECE_OFFSET - MARKET_OFFSET + (4 if instance.free_order else steps + 1)
    for number in range(used):
        at = _offset(instance, number)
        at_minimum = violations[at] < 0 and multipliers[at] <= _min_multiplier(instance, at)
        violations[at] *= 0.0 if at_minimum else _weight(instance, at)
        squared_norm += violations[at] ** 2
    scale = 1 / max(1.0, np.sqrt(squared_norm) / _MAX_NORM)
    for number in range(used):
        at = _offset(instance, number)
        direction[at] = _MOMENTUM * direction[at] + scale * violations[at]
        if direction[at] > 0 or multipliers[at] > _min_multiplier(instance, at):
            squared_length += direction[at] ** 2
    step = decrease / max(squared_length, 1.0)
    for number in range(used):
        at = _offset(instance, number)
        moved = multipliers[at] + step * direction[at] * _weight(instance, at)
        multipliers[at] = min(max(moved, _min_multiplier(instance, at)), _MAX_MULTIPLIER)
    _swap_discounts(instance, multipliers)


@jitable_inline
def _discounted(number: int) -> tuple[int, int, float]:
    """A multiplier, and another that it need never exceed a share of.

    A market for any goods can stand in for every other, and two halves for every other piece. The
    bound has a kink where the two are equal, on which steps zigzag. So they move the discount.
    """
    if number < ANY_GOOD:
        return MARKET_OFFSET + number, MARKET_OFFSET + ANY_GOOD, 1.0
    piece = (STRAIGHT, CURVE, HALF)[number - ANY_GOOD]
    return PIECE_OFFSET + piece, PIECE_OFFSET + HALVES, 0.5 if piece == HALF else 1.0


@jitable_inline
def _swap_discounts(instance: Struct, multipliers: Array) -> None:
    """Turns those multipliers into their discounts, or back."""
    for number in range(_DISCOUNTS if instance.free_order else ANY_GOOD):
        at, base, share = _discounted(number)
        multipliers[at] = max(0.0, share * multipliers[base] - multipliers[at])


@jitable_inline
def _offset(instance: Struct, number: int) -> int:
    """Skips the multipliers of the cells that this province does not have."""
    return number if number < instance.cells else int(number - instance.cells + MARKET_OFFSET)


@jitable_inline
def _weight(instance: Struct, at: int) -> float:
    if at == ALLOWANCE_OFFSET or (at >= PIECE_OFFSET and instance.free_order):
        return _POOL_WEIGHT
    return _GOOD_WEIGHT if MARKET_OFFSET <= at < ALLOWANCE_OFFSET else 1.0


@jitable_inline
def _min_multiplier(instance: Struct, at: int) -> float:
    return -_MAX_MULTIPLIER if at < instance.cells and instance.target[at] else 0.0
