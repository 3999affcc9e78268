"""A bound on all that a draft can come to.

Let branches ignore each other, so that they may take a cell or a piece again and again, but charge
them a price each time, and refund the price of everything that is left. A real network takes
nothing twice, so it loses nothing by this, whatever the prices. And the best branch from each end
is now found by dynamic programming.
"""

from typing import NamedTuple

import numpy as np

from kibitz.games.rajas.road_file import MAX_PIECES, MAX_STOCK
from kibitz.solver.core.intrinsics import lowest_bit
from kibitz.solver.core.jit import Array, Struct, inline, jitable, jitable_inline
from kibitz.solver.rajas.roads.encoding import (
    ANY_GOOD,
    CURVE,
    HALF,
    HALVES,
    MAX_CELLS,
    MAX_SPOTS,
    STRAIGHT,
)
from kibitz.solver.rajas.roads.moves import is_open
from kibitz.solver.rajas.roads.state import (
    SECOND_HALF,
    STUBS,
    TAKEN,
    WAITING,
    end_of,
    has,
    starters,
    steps_left,
)

# Where each price is, after those of the cells. Only a target's may be negative: it must be taken.
GOOD_PRICES = MAX_CELLS  # of room at a market
DRAWING_PRICE = GOOD_PRICES + ANY_GOOD + 1  # of any piece, where only so many may be drawn
PIECE_PRICES = DRAWING_PRICE + 1  # by kind in free order, or else by steps left
PRICES = PIECE_PRICES + MAX_PIECES + 1
STEPS = MAX_PIECES + 2
ARM = 2  # a piece is used as a STRAIGHT, a CURVE or an ARM
NEVER = -np.inf

TARIFF = np.dtype(
    [
        ("prices", "f8", PRICES),
        ("gain", "f8", MAX_SPOTS),  # of taking a spot, less its price
        ("cost", "f8", (STEPS, 3)),  # of the cheapest piece for each step and use
        ("payee", "i2", (STEPS, 3)),  # which that is
        ("cell_refund", "f8"),
        ("piece_refund", "f8", STEPS),  # in fixed order
        ("stock_worth", "f8", (ANY_GOOD, MAX_STOCK + 1)),  # by the room already reached
        ("sold", "i2", ANY_GOOD),  # how many more goods that counts on
        ("reached", "i8"),
        ("reach", "i2", MAX_CELLS),  # the cells that matter, nearest first
        ("away", "i2", MAX_CELLS),  # how many new cells it takes to get there; -1 for too many
    ],
    align=True,
)


class Outlook(NamedTuple):
    """For each depth of a search, prices and what follows from them. They hold below it too."""

    tariffs: Array
    growth: Array  # [depth, steps left, end]: the most from building a waiting cell, and beyond
    branching: Array  # [depth, steps left, arm]: the most from adding it as a half; 0 or more


def new_outlook(depth: int, pieces: int, spots: int) -> Outlook:
    shape = depth, pieces + 2, 4 * spots
    return Outlook(np.zeros(depth, TARIFF), np.zeros(shape), np.zeros(shape))


@inline
def find_reach(land: Struct, draft: Struct, tariff: Struct) -> bool:
    """Lists the cells within reach of the pieces left. False if a target is not among them."""
    count, away, most = 0, tariff.away, starters(draft) - draft.waiting
    for cell in range(land.cells):
        away[cell] = has(draft, TAKEN, cell) - 1
        if not away[cell]:
            tariff.reach[count] = cell
            count += 1
    for stub in range(draft.first, land.stub_count if draft.choosing == STUBS and most else 0):
        cell = land.stubs[stub] >> 2
        if away[cell] < 0:
            away[cell], tariff.reach[count] = 1, cell
            count += 1
    halves = draft.left[HALVES] + draft.left[HALF] > 0 or draft.choosing == SECOND_HALF
    at = 0
    while at < count:
        cell = tariff.reach[at]
        at += 1
        if away[cell] < most and (halves or away[cell] > 0 or has(draft, WAITING, cell) > 0):
            for arm in range(4 * cell, 4 * cell + 4):
                beside = land.ahead[arm] >> 2
                if beside < land.cells and away[beside] < 0:
                    away[beside], tariff.reach[count] = away[cell] + 1, beside
                    count += 1
    tariff.reached = count
    for cell in range(land.cells):
        if away[cell] <= 0:
            tariff.prices[cell] = 0
        if away[cell] < 0 and land.target[cell]:
            return False
    return True


@jitable_inline
def room_at(land: Struct, draft: Struct, cell: int) -> int:
    room: int = min(land.sells[cell], land.stock[land.good[cell]] - draft.room[land.good[cell]])
    return room


@inline
def charge_spots(land: Struct, draft: Struct, tariff: Struct) -> None:
    prices = tariff.prices
    tariff.cell_refund = 0
    for cell in range(land.cells):
        market = room_at(land, draft, cell) * prices[GOOD_PRICES + land.good[cell]]
        gain = land.points[cell] + market - prices[cell]
        tariff.gain[cell] = gain if tariff.away[cell] > 0 else NEVER
        tariff.cell_refund += prices[cell]
    for prize in range(land.cells, land.spots):
        tariff.gain[prize] = NEVER if has(draft, TAKEN, prize) else land.points[prize]
    # Markets are paid for their room, and the stock buys as much room as pays.
    for good in range(ANY_GOOD):
        price, best, sold = (
            min(prices[GOOD_PRICES + good], prices[GOOD_PRICES + ANY_GOOD]),
            NEVER,
            0,
        )
        for room in range(land.stock[good], draft.room[good] - 1, -1):
            best, sold = best - price, sold + 1
            if land.takings[good, room] >= best:
                best, sold = land.takings[good, room], 0
            tariff.stock_worth[good, room] = best
        tariff.sold[good] = sold


@inline
def charge_pieces(land: Struct, draft: Struct, tariff: Struct) -> None:
    steps = steps_left(land, draft)
    for left in range(1, steps + 2):
        for use in range(3):
            tariff.cost[left, use] = np.inf
        for piece in range(4):
            if draft.left[piece] and (land.free_order or piece == land.piece[left]):
                payee = PIECE_PRICES + (piece if land.free_order else min(left, steps))
                price = tariff.prices[payee] + tariff.prices[DRAWING_PRICE]
                for use in range(3):
                    cost = price / 2 if piece == HALVES and use == ARM else price
                    able = piece == HALVES or min(piece, ARM) == use
                    if able and cost < tariff.cost[left, use]:
                        tariff.cost[left, use], tariff.payee[left, use] = cost, payee
    for left in range(1, steps + 1):
        refund = tariff.prices[PIECE_PRICES + left]
        tariff.piece_refund[left] = tariff.piece_refund[left - 1] + refund


@jitable_inline
def beyond(tariff: Struct, growth: Array, steps: int, end: int) -> float:
    """The most from taking a spot and going on from it."""
    most: float = tariff.gain[end >> 2] + growth[steps, np.uint64(end)]
    return most


@jitable_inline
def _arm(
    land: Struct, tariff: Struct, growth: Array, branching: Array, left: int, arm: int
) -> tuple[float, float]:
    """What an arm of a cell built now adds as a half, and how much more as part of the piece."""
    drawn = beyond(tariff, growth, left - 1, land.ahead[np.uint64(arm)])
    later = branching[left - 1, np.uint64(arm)]
    now = max(later, drawn - tariff.cost[left, ARM])
    branching[left, np.uint64(arm)] = now
    half = now if land.free_order else later
    return half, max(0.0, drawn - half)


@inline
def plan_branches(
    land: Struct, draft: Struct, tariff: Struct, growth: Array, branching: Array
) -> int:
    """Fills `growth` and `branching`, and returns how many cells and steps that took."""
    steps, count, work = steps_left(land, draft), tariff.reached, 0
    for end in range(4 * land.cells):
        growth[0, end] = NEVER
    for left in range(1, steps + land.free_order + 1):
        while tariff.away[tariff.reach[count - 1]] > steps + 1 - left:
            count -= 1
        work += count
        straight, curve = tariff.cost[left, STRAIGHT], tariff.cost[left, CURVE]
        for at in range(count):
            arm = 4 * tariff.reach[at]
            north, by_north = _arm(land, tariff, growth, branching, left, arm)
            east, by_east = _arm(land, tariff, growth, branching, left, arm + 1)
            south, by_south = _arm(land, tariff, growth, branching, left, arm + 2)
            west, by_west = _arm(land, tariff, growth, branching, left, arm + 3)
            across, along = max(by_east, by_west) - curve, max(by_north, by_south) - curve
            _keep(growth, left, arm, east + west + south + max(across, by_south - straight))
            _keep(growth, left, arm + 1, north + south + west + max(along, by_west - straight))
            _keep(growth, left, arm + 2, east + west + north + max(across, by_north - straight))
            _keep(growth, left, arm + 3, north + south + east + max(along, by_east - straight))
    return work


@jitable_inline
def _keep(growth: Array, left: int, end: int, now: float) -> None:
    growth[left, np.uint64(end)] = max(now, growth[left - 1, np.uint64(end)])


@jitable
def bound(land: Struct, draft: Struct, tariff: Struct, growth: Array, branching: Array) -> float:
    """For the draft that the tariff was made for, or any that follows from it."""
    steps, prices = steps_left(land, draft), tariff.prices
    total: float = draft.points + tariff.cell_refund + draft.spare * prices[DRAWING_PRICE]
    total += draft.room[ANY_GOOD] * prices[GOOD_PRICES + ANY_GOOD]
    for good in range(ANY_GOOD):
        total += tariff.stock_worth[good, draft.room[good]]
    if land.free_order:
        for piece in range(4):
            total += draft.left[piece] * prices[PIECE_PRICES + piece]
    else:
        total += tariff.piece_refund[steps]
    second = 0.0
    for word in range(3):
        taken = draft.boards[4 * word + TAKEN]
        while taken:
            cell = 64 * word + lowest_bit(taken)
            taken &= taken - 1
            if cell >= land.cells:
                break
            total -= prices[cell]
            if has(draft, WAITING, cell):
                total += growth[steps, end_of(draft, cell)]
                continue
            for arm in range(4 * cell, 4 * cell + 4):
                half = branching[steps + land.free_order, arm]
                if half > 0 and is_open(land, draft, arm):
                    total += half
                if (
                    draft.choosing == SECOND_HALF
                    and arm >= draft.first
                    and is_open(land, draft, arm)
                ):
                    second = max(second, beyond(tariff, growth, steps, land.ahead[arm]) - half)
    if draft.choosing == STUBS:
        for stub in range(draft.first, land.stub_count):
            if not has(draft, TAKEN, land.stubs[stub] >> 2):
                total += max(0.0, beyond(tariff, growth, steps, land.stubs[stub]))
    return float(total + second)
