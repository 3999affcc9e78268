"""The Lagrangian dual: subgradient steps, with momentum, towards the lowest bound."""

import numpy as np

from kibitz.games.rajas.road_problem import RoadProblem
from kibitz.solver.core.jit import Array, Struct, jitable, jitable_inline
from kibitz.solver.rajas.roads.encoding import HALF, Encoding
from kibitz.solver.rajas.roads.lagrangian import (
    ALLOWANCE_OFFSET,
    INFEASIBLE,
    MARKET_OFFSET,
    MULTIPLIER_COUNT,
    PIECE_OFFSET,
    find_reachable,
    set_piece_costs,
    set_reduced_gains,
    solve_subproblem,
    upper_bound,
)
from kibitz.solver.rajas.roads.subgradient import (
    SUBGRADIENT,
    init_violations,
    start_traceback,
    trace_back,
)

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
        _polyak_step(instance, duals.multipliers, descent, step_size * decrease)


@jitable_inline
def _blend(multipliers: Array, others: Array, share: float) -> None:
    for at in range(MULTIPLIER_COUNT):
        multipliers[at] = (1 - share) * multipliers[at] + share * others[at]


@jitable_inline
def _polyak_step(instance: Struct, multipliers: Array, descent: Struct, decrease: float) -> None:
    """A projected Polyak step: it would lower the bound by `decrease` if the bound were linear.

    The direction is the clipped subgradient plus momentum.
    """
    violations = descent.subgradient.violations
    direction = descent.direction
    squared_norm = 0.0
    squared_length = 0.0
    for at in range(MULTIPLIER_COUNT):
        at_minimum = violations[at] < 0 and multipliers[at] <= _min_multiplier(instance, at)
        violations[at] *= 0.0 if at_minimum else _weight(instance, at)
        squared_norm += violations[at] ** 2
    scale = 1 / max(1.0, np.sqrt(squared_norm) / _MAX_NORM)
    for at in range(MULTIPLIER_COUNT):
        direction[at] = _MOMENTUM * direction[at] + scale * violations[at]
        if direction[at] > 0 or multipliers[at] > _min_multiplier(instance, at):
            squared_length += direction[at] ** 2
    step = decrease / max(squared_length, 1.0)
    for at in range(MULTIPLIER_COUNT):
        moved = multipliers[at] + step * direction[at] * _weight(instance, at)
        multipliers[at] = min(max(moved, _min_multiplier(instance, at)), _MAX_MULTIPLIER)


@jitable_inline
def _weight(instance: Struct, at: int) -> float:
    if at == ALLOWANCE_OFFSET or (at >= PIECE_OFFSET and instance.free_order):
        return _POOL_WEIGHT
    return _GOOD_WEIGHT if MARKET_OFFSET <= at < ALLOWANCE_OFFSET else 1.0


@jitable_inline
def _min_multiplier(instance: Struct, at: int) -> float:
    return -_MAX_MULTIPLIER if at < instance.cells and instance.target[at] else 0.0
