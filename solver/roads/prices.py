"""Looking for the prices that make the bound lowest, by subgradient steps with momentum."""

import numpy as np

from kibitz.games.rajas.road_problem import RoadProblem
from kibitz.solver.kernels.jit import Array, Record, small_step, step
from kibitz.solver.roads.bounds import (
    DRAWING_PRICE,
    GOOD_PRICES,
    NEVER,
    PIECE_PRICES,
    PRICES,
    bound,
    charge_pieces,
    charge_spots,
    find_reach,
    plan_branches,
)
from kibitz.solver.roads.demand import DEMAND, count_supply, start_trace, trace
from kibitz.solver.roads.land import ANY_GOOD, HALF, Survey

# Prices stay so low that rounding errors are far smaller than the tolerance.
TOLERANCE = 1e-3
_HIGHEST = 1e7

HAGGLE = np.dtype(
    [
        ("demand", DEMAND),
        ("best", "f8", PRICES),
        ("heading", "f8", PRICES),
        ("work", "i8"),
        ("knobs", "f8", 8),
    ],
    align=True,
)


def first_prices(problem: RoadProblem, survey: Survey, spare: int) -> Array:
    """A piece costs what the last cell worth taking brings; better cells cost the difference."""
    land, prices = survey.land[0], np.zeros(PRICES)
    cells, stock, takings = land["cells"], land["stock"], land["takings"]
    means = [
        (row[count] - row[0]) / (count or 1) for row, count in zip(takings, stock[:-1], strict=True)
    ]
    prices[GOOD_PRICES:DRAWING_PRICE] = *means, max(means)
    goods, beside = land["good"][:cells].astype(int), land["ahead"][: 4 * cells].reshape(-1, 4) >> 2
    worth = np.minimum(land["sells"][:cells], stock[goods]) * prices[GOOD_PRICES + goods]
    worth += land["points"][:cells] + land["points"][beside].sum(axis=1, where=beside >= cells)
    piece = np.sort(worth)[::-1][min(spare, cells - 1)]
    prices[:cells] = np.maximum(worth - piece, 0)
    if spare < len(problem.pieces):
        prices[DRAWING_PRICE] = piece
    else:
        prices[PIECE_PRICES:] = piece
        halves = [HALF] if problem.free_order else np.flatnonzero(land["piece"] == HALF)
        prices[PIECE_PRICES:][halves] = piece / 2
    return prices


@step
def haggle(
    land: Record,
    draft: Record,
    tariff: Record,
    growth: Array,
    branching: Array,
    notes: Record,
    needed: int,
    rounds: int,
) -> float:
    """Improves the tariff's prices and returns their bound, at once if that falls below `needed`."""
    if not find_reach(land, draft, tariff):
        return NEVER
    best, stride, idle = np.inf, notes.knobs[0], 0
    for price in range(PRICES):
        notes.heading[price] = 0
    for turn in range(rounds + 1):
        if turn and turn == rounds:
            _copy(notes.best, tariff.prices)
        charge_spots(land, draft, tariff)
        charge_pieces(land, draft, tariff)
        notes.work += plan_branches(land, draft, tariff, growth, branching) + 100
        value = bound(land, draft, tariff, growth, branching)
        if value < needed - TOLERANCE or turn == rounds:
            return value
        idle += 1
        if value < best:
            best, idle = value, 0
            _copy(tariff.prices, notes.best)
        elif idle >= notes.knobs[1]:
            stride, idle = stride * notes.knobs[2], 0
        count_supply(land, draft, tariff, notes.demand.excess)
        start_trace(land, draft, tariff, growth, branching, notes.demand)
        trace(land, draft, tariff, growth, branching, notes.demand)
        gap = best - needed + notes.knobs[4]
        if not draft.missing:
            gap = min(gap, 0.1 * best + 1)
        _move(land, tariff.prices, notes, stride * gap)
    return best


@small_step
def _copy(source: Array, prices: Array) -> None:
    for price in range(PRICES):
        prices[price] = source[price]


@small_step
def _move(land: Record, prices: Array, notes: Record, fall: float) -> None:
    """A step that would lower the bound by `fall`, if its slope held."""
    excess, heading, size, length = notes.demand.excess, notes.heading, 0.0, 0.0
    for price in range(PRICES):
        if excess[price] < 0 and prices[price] <= _lowest(land, price):
            excess[price] = 0
        size += excess[price] ** 2
    scale = 1 / max(1.0, np.sqrt(size) / notes.knobs[5])
    for price in range(PRICES):
        heading[price] = notes.knobs[3] * heading[price] + scale * excess[price]
        length += heading[price] ** 2
    for price in range(PRICES):
        moved = prices[price] + heading[price] * fall / max(length, 1.0)
        prices[price] = min(max(moved, _lowest(land, price)), _HIGHEST)


@small_step
def _lowest(land: Record, price: int) -> float:
    return -_HIGHEST if price < land.cells and land.target[price] else 0.0
