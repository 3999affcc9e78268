"""The upper bound on a state's score, by Lagrangian relaxation.

The constraints that a cell or a piece is used only once are relaxed. Each use is charged a
multiplier, and the multipliers of everything available are added back. A real network uses nothing
twice, so the bound holds for any multipliers of the right sign. The branches are then independent,
and the best one from each end is found by dynamic programming.
"""

from typing import NamedTuple

import numpy as np

from kibitz.games.rajas.roads.file import MAX_PIECES, MAX_STOCK
from kibitz.solver.jit.decorators import Array, Struct, jitable, jitable_inline
from kibitz.solver.jit.intrinsics import lowest_bit
from kibitz.solver.rajas.roads.bounds.simd import build_cell
from kibitz.solver.rajas.roads.encoding import (
    ANY_GOOD,
    CURVE,
    HALF,
    HALVES,
    MAX_ARMS,
    MAX_CELLS,
    MAX_VERTICES,
    STRAIGHT,
)
from kibitz.solver.rajas.roads.moves import is_open
from kibitz.solver.rajas.roads.state import (
    SECOND_HALF,
    STUBS,
    TAKEN,
    WAITING,
    buildable_cells,
    end_of,
    get_bit,
    steps_left,
)

# Offsets into the multipliers, which start with one for each cell. Only a target's may be negative,
# as its constraint is an equality.
MARKET_OFFSET = MAX_CELLS  # of market capacity, by good
ALLOWANCE_OFFSET = MARKET_OFFSET + ANY_GOOD + 1  # of the limit on pieces drawn
PIECE_OFFSET = ALLOWANCE_OFFSET + 1  # by kind in free order, or else by step
MULTIPLIER_COUNT = PIECE_OFFSET + MAX_PIECES + 1
STEPS = MAX_PIECES + 2
ARM = 2  # a piece is used as a STRAIGHT, a CURVE or an ARM
INFEASIBLE = -np.inf

# The multipliers, and what is derived from them.
DUALS = np.dtype(
    [
        ("multipliers", "f8", MULTIPLIER_COUNT),
        ("reduced_gain", "f8", MAX_VERTICES),  # of taking a vertex, less its multiplier
        ("arm_gain", "f8", MAX_ARMS),  # that of the vertex that it leads to
        ("cost", "f8", (STEPS, 3)),  # of the cheapest piece for each step and use
        ("charged", "i2", (STEPS, 3)),  # the index of that piece's multiplier
        ("cell_sum", "f8"),  # of the cells' multipliers
        ("piece_sum", "f8", STEPS),  # of the pieces' multipliers in fixed order, by steps left
        ("stock_value", "f8", (ANY_GOOD, MAX_STOCK + 1)),  # by the capacity reached
        ("sold", "i2", ANY_GOOD),  # how many more goods that value assumes are sold
        ("reachable_count", "i8"),
        ("reachable", "i2", MAX_CELLS),  # cells, nearest first
        ("distance", "i2", MAX_CELLS),  # how many new cells it takes to get there; -1 for too many
    ],
    align=True,
)


class Relaxation(NamedTuple):
    """The solved relaxation for each depth of a search. It is valid for all descendants too."""

    duals: Array
    cell_values: Array  # [depth, steps left, end]: the best branch from a waiting cell
    half_values: Array  # [depth, steps left, arm]: the best branch from a half; 0 or more


def new_relaxation(depth: int, pieces: int, vertices: int) -> Relaxation:
    shape = depth, pieces + 2, 4 * vertices
    return Relaxation(np.zeros(depth, DUALS), np.zeros(shape), np.zeros(shape))


@jitable
def find_reachable(instance: Struct, state: Struct, duals: Struct) -> bool:
    """Lists the cells that the pieces left can reach, breadth first. False if a target is not."""
    count, distance, most = 0, duals.distance, buildable_cells(state) - state.waiting
    for cell in range(instance.cells):
        distance[cell] = get_bit(state, TAKEN, cell) - 1
        if not distance[cell]:
            duals.reachable[count] = cell
            count += 1
    for stub in range(state.min_index, instance.stub_count if state.phase == STUBS and most else 0):
        cell = instance.stubs[stub] >> 2
        if distance[cell] < 0:
            distance[cell], duals.reachable[count] = 1, cell
            count += 1
    halves = state.left[HALVES] + state.left[HALF] > 0 or state.phase == SECOND_HALF
    at = 0
    while at < count:
        cell = duals.reachable[at]
        at += 1
        if distance[cell] < most and (
            halves or distance[cell] > 0 or get_bit(state, WAITING, cell) > 0
        ):
            for arm in range(4 * cell, 4 * cell + 4):
                beside = instance.leads_to[arm] >> 2
                if beside < instance.cells and distance[beside] < 0:
                    distance[beside], duals.reachable[count] = distance[cell] + 1, beside
                    count += 1
    duals.reachable_count = count
    for cell in range(instance.cells):
        if distance[cell] <= 0:
            duals.multipliers[cell] = 0
        if distance[cell] < 0 and instance.target[cell]:
            return False
    return True


@jitable_inline
def capacity_at(instance: Struct, state: Struct, cell: int) -> int:
    capacity: int = min(
        instance.sells[cell],
        instance.stock[instance.good[cell]] - state.capacity[instance.good[cell]],
    )
    return capacity


@jitable
def set_reduced_gains(instance: Struct, state: Struct, duals: Struct) -> None:
    """Each vertex's points less its multiplier, and the value of the stock."""
    multipliers = duals.multipliers
    duals.cell_sum = 0
    for cell in range(instance.cells):
        market = (
            capacity_at(instance, state, cell) * multipliers[MARKET_OFFSET + instance.good[cell]]
        )
        reduced_gain = instance.points[cell] + market - multipliers[cell]
        duals.reduced_gain[cell] = reduced_gain if duals.distance[cell] > 0 else INFEASIBLE
        duals.cell_sum += multipliers[cell]
    for prize in range(instance.cells, instance.vertices):
        duals.reduced_gain[prize] = (
            INFEASIBLE if get_bit(state, TAKEN, prize) else instance.points[prize]
        )
    # Markets earn the multiplier for their capacity; the stock buys capacity while it profits.
    for good in range(ANY_GOOD):
        multiplier = min(multipliers[MARKET_OFFSET + good], multipliers[MARKET_OFFSET + ANY_GOOD])
        best = INFEASIBLE
        sold = 0
        for capacity in range(instance.stock[good], state.capacity[good] - 1, -1):
            best, sold = best - multiplier, sold + 1
            if instance.revenue[good, capacity] >= best:
                best, sold = instance.revenue[good, capacity], 0
            duals.stock_value[good, capacity] = best
        duals.sold[good] = sold


@jitable
def set_piece_costs(instance: Struct, state: Struct, duals: Struct) -> None:
    """For each step and use, the lowest multiplier of a piece that can serve."""
    steps = steps_left(instance, state)
    for left in range(1, steps + 2):
        for use in range(3):
            duals.cost[left, use] = np.inf
        for piece in STRAIGHT, CURVE, HALF, HALVES:  # two halves lose a tie
            if state.left[piece] and (instance.free_order or piece == instance.piece[left]):
                charged = PIECE_OFFSET + (piece if instance.free_order else min(left, steps))
                multiplier = duals.multipliers[charged] + duals.multipliers[ALLOWANCE_OFFSET]
                for use in range(3):
                    cost = multiplier / 2 if piece == HALVES and use == ARM else multiplier
                    able = piece == HALVES or min(piece, ARM) == use
                    if able and cost < duals.cost[left, use]:
                        duals.cost[left, use], duals.charged[left, use] = cost, charged
    for left in range(1, steps + 1):
        own = duals.multipliers[PIECE_OFFSET + left]
        duals.piece_sum[left] = duals.piece_sum[left - 1] + own


@jitable_inline
def branch_value(duals: Struct, cell_values: Array, steps: int, end: int) -> float:
    """The most from taking the vertex at an end, and building on from it."""
    most: float = duals.reduced_gain[end >> 2] + cell_values[steps, np.uint64(end)]
    return most


@jitable
def solve_subproblem(
    instance: Struct, state: Struct, duals: Struct, cell_values: Array, half_values: Array
) -> int:
    """Dynamic programming over (steps left, cell, side): fills `cell_values` and `half_values`.

    Returns the work: how many cells and steps that took.
    """
    steps, count, work = steps_left(instance, state), duals.reachable_count, 0
    for end in range(4 * instance.cells):
        cell_values[0, end] = INFEASIBLE
        duals.arm_gain[end] = duals.reduced_gain[np.uint64(instance.leads_to[end] >> 2)]
    for left in range(1, steps + instance.free_order + 1):
        while duals.distance[duals.reachable[count - 1]] > steps + 1 - left:
            count -= 1
        work += count
        costs = duals.cost[left, STRAIGHT], duals.cost[left, CURVE], duals.cost[left, ARM]
        later, now = (
            (cell_values[left - 1], half_values[left - 1]),
            (cell_values[left], half_values[left]),
        )
        arrays = instance.leads_to, duals.arm_gain, later[0], later[1], now[0], now[1]
        for at in range(count):
            build_cell(arrays, 4 * duals.reachable[at], costs, instance.free_order > 0)
    return work


@jitable
def upper_bound(
    instance: Struct, state: Struct, duals: Struct, cell_values: Array, half_values: Array
) -> float:
    """The Lagrangian bound, for the state that `duals` was made for or any descendant of it."""
    steps, multipliers = steps_left(instance, state), duals.multipliers
    total: float = state.points + duals.cell_sum + state.allowance * multipliers[ALLOWANCE_OFFSET]
    total += state.capacity[ANY_GOOD] * multipliers[MARKET_OFFSET + ANY_GOOD]
    for good in range(ANY_GOOD):
        total += duals.stock_value[good, state.capacity[good]]
    if instance.free_order:
        for piece in range(4):
            total += state.left[piece] * multipliers[PIECE_OFFSET + piece]
    else:
        total += duals.piece_sum[steps]
    second, halves = 0.0, half_values[steps + instance.free_order]
    has_halves = state.left[HALVES] + state.left[HALF] > 0
    for word in range(3):
        cells = (
            (1 << max(0, instance.cells - 64 * word)) - 1 if instance.cells < 64 * word + 64 else -1
        )
        taken, waiting = (
            state.bitboards[4 * word + TAKEN] & cells,
            state.bitboards[4 * word + WAITING],
        )
        built = taken & ~waiting
        while waiting:
            cell = 64 * word + lowest_bit(waiting)
            waiting &= waiting - 1
            total += cell_values[steps, end_of(state, cell)] - multipliers[cell]
        while built:
            cell = 64 * word + lowest_bit(built)
            built &= built - 1
            more = -multipliers[cell]
            if has_halves:
                for side in range(4):
                    arm = 4 * cell + side
                    more += halves[arm] * is_open(instance, state, arm)
            total += more
            if state.phase == SECOND_HALF:
                for other in range(max(4 * cell, state.min_index), 4 * cell + 4):
                    if is_open(instance, state, other):
                        drawn = branch_value(duals, cell_values, steps, instance.leads_to[other])
                        second = max(second, drawn - halves[other] * has_halves)
    if state.phase == STUBS:
        for stub in range(state.min_index, instance.stub_count):
            if not get_bit(state, TAKEN, instance.stubs[stub] >> 2):
                total += max(0.0, branch_value(duals, cell_values, steps, instance.stubs[stub]))
    return float(total + second)
