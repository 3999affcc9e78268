"""Looking for the prices that make the bound lowest, by subgradient steps with momentum."""

import numpy as np

from kibitz.games.rajas.road_problem import RoadProblem
from kibitz.solver.core.jit import Array, Struct, inline, jitable_inline
from kibitz.solver.rajas.roads.encoding import HALF, Survey
from kibitz.solver.rajas.roads.lagrangian import (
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
from kibitz.solver.rajas.roads.subgradient import DEMAND, count_supply, start_trace, trace

# Prices stay so low that rounding errors are far smaller than the tolerance.
TOLERANCE = 1e-3
_HIGHEST = 1e7

# These only steer the prices: the bound holds whatever they are.
_MOMENTUM = 0.92
_PATIENCE = 4  # rounds with no gain, before the stride shrinks
_SHRINK = 0.7
_LONGEST_SLOPE = 6.0
_MOST_FALL = 0.1  # of the bound, that one step aims for
_SETBACK = 0.05  # of that aim; after a greater one, the prices go halfway back to the best
_GOOD_WEIGHT, _POOL_WEIGHT = 0.5, 0.2  # a price that is paid many times moves more slowly
_ROUND_WORK = 100  # beyond its cells and steps

NOTES = np.dtype(
    [
        ("demand", DEMAND),
        ("best", "f8", PRICES),
        ("heading", "f8", PRICES),
        ("work", "i8"),
    ],
    align=True,
)


def first_prices(problem: RoadProblem, survey: Survey, spare: int) -> Array:
    """A piece costs what the last cell worth taking brings; better cells cost the difference."""
    land, prices = survey.land[0], np.zeros(PRICES)
    cells, stock, takings = land["cells"], land["stock"], land["takings"]
    means = [(row[n] - row[0]) / (n or 1) for row, n in zip(takings, stock[:-1], strict=True)]
    means.append(max(means))
    goods, beside = land["good"][:cells].astype(int), land["ahead"][: 4 * cells].reshape(-1, 4) >> 2
    worth = land["points"][:cells] + land["points"][beside].sum(axis=1, where=beside >= cells)
    selling = worth + np.minimum(land["sells"][:cells], stock[goods]) * np.take(means, goods)
    # Where the stock would soon run out, it is closer to count it all as sold, and room as free.
    if _highest(selling)[:spare].sum() < _highest(worth)[:spare].sum() + survey.sales.max():
        worth, prices[GOOD_PRICES:DRAWING_PRICE] = selling, means
    piece = _highest(worth)[min(spare, cells - 1)]
    prices[:cells] = np.maximum(worth - piece, 0)
    if spare < len(problem.pieces):
        prices[DRAWING_PRICE] = piece
    else:
        prices[PIECE_PRICES:] = piece
        halves = [HALF] if problem.free_order else np.flatnonzero(land["piece"] == HALF)
        prices[PIECE_PRICES:][halves] = piece / 2
    return prices


def _highest(values: Array) -> Array:
    return np.sort(values)[::-1]


@inline
def haggle(
    land: Struct,
    draft: Struct,
    tariff: Struct,
    growth: Array,
    branching: Array,
    notes: Struct,
    needed: int,
    rounds: int,
) -> float:
    """Improves the tariff's prices and returns their bound, at once if that is below `needed`."""
    if not find_reach(land, draft, tariff):
        return NEVER
    best, stride, idle = np.inf, 1.0, 0
    for price in range(PRICES):
        notes.heading[price] = 0
    while True:
        charge_spots(land, draft, tariff)
        charge_pieces(land, draft, tariff)
        notes.work += plan_branches(land, draft, tariff, growth, branching) + _ROUND_WORK
        value = bound(land, draft, tariff, growth, branching)
        if value < needed - TOLERANCE or not rounds:
            return value
        rounds, idle = rounds - 1, idle + 1
        if value < best:
            best, idle = value, 0
            _blend(notes.best, tariff.prices, 1.0)
        elif idle >= _PATIENCE:
            stride, idle = stride * _SHRINK, 0
        if not rounds:
            _blend(tariff.prices, notes.best, 1.0)
            continue
        count_supply(land, draft, tariff, notes.demand.excess)
        start_trace(land, draft, tariff, growth, branching, notes.demand)
        trace(land, draft, tariff, growth, branching, notes.demand)
        fall = min(best - needed, np.inf if draft.missing else _MOST_FALL * best) + 1
        if value > best + _SETBACK * fall:
            _blend(tariff.prices, notes.best, 0.5)
        _move(land, tariff.prices, notes, stride * fall)


@jitable_inline
def _blend(prices: Array, others: Array, share: float) -> None:
    for price in range(PRICES):
        prices[price] = (1 - share) * prices[price] + share * others[price]


@jitable_inline
def _move(land: Struct, prices: Array, notes: Struct, fall: float) -> None:
    """A step that would lower the bound by `fall`, if its slope held."""
    excess, heading, slope, length = notes.demand.excess, notes.heading, 0.0, 0.0
    for price in range(PRICES):
        stuck = excess[price] < 0 and prices[price] <= _lowest(land, price)
        excess[price] *= 0.0 if stuck else _weight(land, price)
        slope += excess[price] ** 2
    scale = 1 / max(1.0, np.sqrt(slope) / _LONGEST_SLOPE)
    for price in range(PRICES):
        heading[price] = _MOMENTUM * heading[price] + scale * excess[price]
        if heading[price] > 0 or prices[price] > _lowest(land, price):
            length += heading[price] ** 2
    pace = fall / max(length, 1.0)
    for price in range(PRICES):
        moved = prices[price] + pace * heading[price] * _weight(land, price)
        prices[price] = min(max(moved, _lowest(land, price)), _HIGHEST)


@jitable_inline
def _weight(land: Struct, price: int) -> float:
    if price == DRAWING_PRICE or (price >= PIECE_PRICES and land.free_order):
        return _POOL_WEIGHT
    return _GOOD_WEIGHT if GOOD_PRICES <= price < DRAWING_PRICE else 1.0


@jitable_inline
def _lowest(land: Struct, price: int) -> float:
    return -_HIGHEST if price < land.cells and land.target[price] else 0.0
