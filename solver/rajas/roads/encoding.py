"""A road problem as numbers, for the kernels.

A *spot* is a cell or an edge prize: whatever a road can take once. Sides run 0 to 3 from north,
clockwise. `4 * cell + side` is an *arm* where a road leaves the cell, and an *end* where it enters.
"""

from math import gcd
from typing import NamedTuple

import numpy as np

from kibitz.games.rajas import markets
from kibitz.games.rajas.grid import SIDES, Cell
from kibitz.games.rajas.names import ANY, GOODS, PIECES
from kibitz.games.rajas.province import Building
from kibitz.games.rajas.province_file import MAX_SIDE
from kibitz.games.rajas.road_file import MAX_PIECES, MAX_STOCK
from kibitz.games.rajas.road_problem import RoadProblem
from kibitz.solver.core.jit import Array

STRAIGHT, CURVE, HALVES, HALF = range(4)  # as in PIECES
ANY_GOOD = len(GOODS)
MAX_CELLS = MAX_SIDE * MAX_SIDE
MAX_SPOTS = MAX_CELLS + 4 * MAX_SIDE
MAX_ARMS = 4 * MAX_CELLS
MAX_TRACKED = 7

LAND = np.dtype(
    [
        ("cells", "i8"),
        ("spots", "i8"),
        ("key_words", "i8"),  # how much of a draft tells it from all others
        ("free_order", "i8"),
        ("has_targets", "i8"),
        ("tracked_count", "i8"),
        ("tracked", "i2", MAX_TRACKED),  # some targets
        ("trees", "i2", (MAX_CELLS, 1 << MAX_TRACKED)),  # the least road to each set of them
        ("stub_count", "i8"),
        ("stubs", "i2", MAX_ARMS),  # the ends that the roads already drawn offer
        ("ahead", "u2", MAX_ARMS),  # the end that a new arm makes; the residence's if it is useless
        ("points", "i8", MAX_SPOTS),
        ("good", "i1", MAX_SPOTS),
        ("sells", "i1", MAX_SPOTS),
        ("target", "i1", MAX_SPOTS),
        ("piece", "i1", MAX_PIECES + 2),  # in fixed order: the next, by how many are left
        ("stock", "i8", ANY_GOOD + 1),
        ("takings", "i8", (ANY_GOOD, MAX_STOCK + 1)),  # points for the first so many of a good
    ],
    align=True,
)


class Survey(NamedTuple):
    """Points are counted in `unit`s, so that a bound can be rounded down to a possible score."""

    land: Array  # one LAND
    sales: Array  # points from markets, by their room for each good and for any
    unit: int
    room: tuple[int, ...]  # that of the markets already selling


def number(problem: RoadProblem, cell: Cell) -> int:
    return cell.row * problem.province.width + cell.column


def survey(problem: RoadProblem) -> Survey:
    record = np.zeros(1, LAND)
    land = record[0]
    land["free_order"], land["has_targets"] = problem.free_order, bool(problem.targets)
    land["piece"][1 : len(problem.pieces) + 1] = [PIECES.index(p) for p in problem.pieces[::-1]]
    land["target"][[number(problem, cell) for cell in problem.missing]] = 1
    _note_arms(problem, land)
    _note_sites(problem, land)
    unit = gcd(*land["points"].tolist(), *land["takings"].ravel().tolist()) or 1
    land["points"] //= unit
    land["takings"] //= unit
    sales = _sales(land)
    selling = markets.capacities(problem.markets_at(problem.selling))
    room = tuple(map(min, selling, land["stock"].tolist()))
    land["takings"][0] -= sales[room]  # what they sell anyway is no gain
    return Survey(record, sales - sales[room], unit, room)


def _note_arms(problem: RoadProblem, land: Array) -> None:
    province, drawn, weights = problem.province, dict(problem.roads), problem.weights
    cells = spots = province.width * province.height
    empty = province.land - drawn.keys()
    ahead, stubs = [4 * number(problem, province.residence)] * (4 * cells), []
    for cell in sorted(province.land | {province.residence}):
        for side, bit in enumerate(SIDES):
            arm, beside = 4 * number(problem, cell) + side, cell.beside(bit)
            end = 4 * number(problem, beside) + (side ^ 2)
            if drawn.get(cell, 0) & bit:
                stubs += [end] if beside in empty else []
            elif cell == province.residence:
                continue
            elif beside in empty:
                ahead[arm] = end
            elif edge := province.edge_at.get((cell, bit)):
                points = edge.amount("fame") * weights.fame + edge.amount("money") * weights.money
                if points:
                    ahead[arm], land["points"][spots] = 4 * spots, points
                    spots += 1
    land["cells"], land["spots"], land["stub_count"] = cells, spots, len(stubs)
    land["ahead"][: len(ahead)], land["stubs"][: len(stubs)] = ahead, stubs
    land["key_words"] = max(5 + 4 * ((cells - 1) // 64), 2 + 4 * ((spots - 1) // 64))


def _note_sites(problem: RoadProblem, land: Array) -> None:
    stock = [len(prices) for prices in problem.stock]
    land["stock"] = [*stock, sum(stock)]
    for good, prices in enumerate(problem.stock):
        land["takings"][good, 1 : len(prices) + 1] = np.cumsum(prices) * problem.weights.money
    for cell, site in problem.province.sites.items():
        spot = number(problem, cell)
        if isinstance(site, Building):
            land["points"][spot] = site.fame * problem.weights.fame
        else:
            land["good"][spot], land["sells"][spot] = (*GOODS, ANY).index(site.goods), site.sells


def _sales(land: Array) -> Array:
    """One more place at an `any` market is one more for whichever good gains most by it."""
    stock = land["stock"]
    tea, silk, spice = (land["takings"][good, : stock[good] + 1] for good in range(ANY_GOOD))
    layers = [tea[:, None, None] + silk[:, None] + spice]
    for _ in range(stock[ANY_GOOD]):
        last, layer = layers[-1], layers[-1].copy()
        np.maximum(layer[:-1], last[1:], out=layer[:-1])
        np.maximum(layer[:, :-1], last[:, 1:], out=layer[:, :-1])
        np.maximum(layer[:, :, :-1], last[:, :, 1:], out=layer[:, :, :-1])
        layers.append(layer)
    return np.stack(layers, axis=-1)
