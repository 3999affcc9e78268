"""What the bound's branches take, against what there is: the way that the prices should move."""

import numpy as np

from kibitz.solver.core.jit import Array, Struct, inline, jitable_inline
from kibitz.solver.rajas.roads.encoding import ANY_GOOD, HALVES
from kibitz.solver.rajas.roads.lagrangian import (
    ARM,
    DRAWING_PRICE,
    GOOD_PRICES,
    PIECE_PRICES,
    PRICES,
    beyond,
    room_at,
)
from kibitz.solver.rajas.roads.moves import is_open, shape_of
from kibitz.solver.rajas.roads.state import SECOND_HALF, STUBS, WAITING, end_of, has, steps_left

# Bad prices can make the branches multiply. Tracing only some spoils a step, never a bound.
_MOST_TRACED = 160
# The errands of a trace.
_GROW, _TAKE, _BRANCH = range(3)

DEMAND = np.dtype(
    [
        ("excess", "f8", PRICES),
        ("count", "i8"),
        ("errands", "i2", (8 * _MOST_TRACED, 3)),
    ],
    align=True,
)


@jitable_inline
def _note(demand: Struct, errand: int, steps: int, at: int) -> None:
    count = demand.count
    if count < 8 * _MOST_TRACED:
        demand.errands[count, 0], demand.errands[count, 1] = errand, steps
        demand.errands[count, 2] = at
        demand.count += 1


@inline
def count_supply(land: Struct, draft: Struct, tariff: Struct, excess: Array) -> None:
    for price in range(PRICES):
        excess[price] = 0
    for cell in range(land.cells):
        excess[cell] -= tariff.away[cell] > 0
    for good in range(ANY_GOOD):
        own = tariff.prices[GOOD_PRICES + good] <= tariff.prices[GOOD_PRICES + ANY_GOOD]
        excess[GOOD_PRICES + (good if own else ANY_GOOD)] += tariff.sold[good]
    excess[GOOD_PRICES + ANY_GOOD] -= draft.room[ANY_GOOD]
    excess[DRAWING_PRICE] = -draft.spare
    if land.free_order:
        for piece in range(4):
            excess[PIECE_PRICES + piece] = -draft.left[piece]
    else:
        for left in range(1, steps_left(land, draft) + 1):
            excess[PIECE_PRICES + left] = -1


@inline
def start_trace(
    land: Struct, draft: Struct, tariff: Struct, growth: Array, branching: Array, demand: Struct
) -> None:
    """Notes the branches that `bound` adds up."""
    steps, second, most = steps_left(land, draft), -1, 0.0
    demand.count = 0
    for cell in range(land.cells):
        if has(draft, WAITING, cell):
            _note(demand, _GROW, steps, end_of(draft, cell))
        elif not tariff.away[cell]:
            for arm in range(4 * cell, 4 * cell + 4):
                half = branching[steps + land.free_order, arm]
                if half > 0:
                    _note(demand, _BRANCH, steps + land.free_order, arm)
                if (
                    draft.choosing == SECOND_HALF
                    and arm >= draft.first
                    and is_open(land, draft, arm)
                ):
                    more = beyond(tariff, growth, steps, land.ahead[arm]) - half
                    if more > most:
                        second, most = arm, more
    if second >= 0:
        for at in range(demand.count):
            if demand.errands[at, 0] == _BRANCH and demand.errands[at, 2] == second:
                demand.errands[at, 1] = 0
        _note(demand, _TAKE, steps, land.ahead[second])
    for stub in range(draft.first, land.stub_count if draft.choosing == STUBS else 0):
        if beyond(tariff, growth, steps, land.stubs[stub]) > 0:
            _note(demand, _TAKE, steps, land.stubs[stub])


@inline
def trace(
    land: Struct, draft: Struct, tariff: Struct, growth: Array, branching: Array, demand: Struct
) -> None:
    excess, done = demand.excess, 0
    while done < demand.count:
        errand, left, at = demand.errands[done, 0], demand.errands[done, 1], demand.errands[done, 2]
        done += 1
        if errand == _TAKE:
            cell = at >> 2
            if cell < land.cells:
                excess[cell] += 1
                excess[GOOD_PRICES + land.good[cell]] -= room_at(land, draft, cell)
                _note(demand, _GROW, left, at)
            continue
        values = growth if errand == _GROW else branching
        while left and values[left, at] == values[left - 1, at]:
            left -= 1
        if not left:
            continue
        use, way_out = ARM, at
        if errand == _GROW:
            use, way_out = _best_way_out(land, tariff, growth, branching, left, at)
            later = left - 1 + land.free_order
            for bend in range(1, 4):
                if at ^ bend != way_out and branching[later, at ^ bend] > 0:
                    _note(demand, _BRANCH, later, at ^ bend)
        if way_out >= 0:
            _note(demand, _TAKE, left - 1, land.ahead[way_out])
        payee = tariff.payee[left, use]
        piece = payee - PIECE_PRICES if land.free_order else land.piece[left]
        share = 0.5 if use == ARM and piece == HALVES else 1.0
        excess[payee] += share
        excess[DRAWING_PRICE] += share
    if not land.has_targets:
        excess[DRAWING_PRICE] = 0


@jitable_inline
def _best_way_out(
    land: Struct, tariff: Struct, growth: Array, branching: Array, left: int, end: int
) -> tuple[int, int]:
    """The shape that a waiting cell gets, and its other arm; -1 if that leads to nothing."""
    best, shape, way_out = -np.inf, 0, -1
    for bend in range(1, 4):
        more = beyond(tariff, growth, left - 1, land.ahead[end ^ bend])
        more -= branching[left - 1 + land.free_order, end ^ bend]
        value = max(more, 0.0) - tariff.cost[left, shape_of(bend)]
        if value > best:
            best, shape, way_out = value, shape_of(bend), end ^ bend if more > 0 else -1
    return shape, way_out
