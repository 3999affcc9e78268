"""A road problem encoded as arrays for the kernels.

A *vertex* is a cell or an edge prize: whatever a road can take once. Sides run 0 to 3 from north,
clockwise. `4 * cell + side` is an *arm* where a road leaves the cell, and an *end* where it enters.
A *stub* is an end that the roads already drawn lead to.
"""

from functools import lru_cache
from itertools import accumulate
from math import gcd
from typing import NamedTuple

import numpy as np

from kibitz.games.rajas.edition.province_file import MAX_SIDE
from kibitz.games.rajas.roads.file import MAX_PIECES, MAX_STOCK
from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules import markets
from kibitz.games.rajas.rules.grid import Cell, around
from kibitz.games.rajas.rules.names import ALIKE, ANY, DIFFERENT, GOODS, PIECES
from kibitz.games.rajas.rules.province import Building
from kibitz.solver.jit.decorators import Array

STRAIGHT, CURVE, HALVES, HALF = range(4)  # as in PIECES
ANY_GOOD = len(GOODS)
MAX_CELLS = MAX_SIDE * MAX_SIDE
MAX_VERTICES = MAX_CELLS + 4 * MAX_SIDE
MAX_ARMS = 4 * MAX_CELLS
MAX_TERMINALS = 7

INSTANCE = np.dtype(
    [
        ("cells", "i8"),
        ("vertices", "i8"),
        ("key_words", "i8"),  # how many words of a state are its transposition key
        ("free_order", "i8"),
        ("has_targets", "i8"),
        ("terminal_count", "i8"),
        ("terminals", "i2", MAX_TERMINALS),  # the targets that the Steiner trees join
        ("steiner_trees", "i2", (MAX_CELLS, 1 << MAX_TERMINALS)),  # by cell and set of terminals
        ("stub_count", "i8"),
        ("stubs", "i2", MAX_ARMS),  # as ends
        ("leads_to", "u2", MAX_ARMS),  # for each arm, its end; the residence's if it is useless
        ("points", "i8", MAX_VERTICES),
        ("good", "i1", MAX_VERTICES),
        ("sells", "i1", MAX_VERTICES),
        ("target", "i1", MAX_VERTICES),
        ("piece", "i1", MAX_PIECES + 2),  # in fixed order: the next piece, by pieces left
        ("stock", "i8", ANY_GOOD + 1),
        ("revenue", "i8", (ANY_GOOD, MAX_STOCK + 1)),  # points for the first so many of a good
        # Markets for alike or different goods are bounded as if for any, and scored apart.
        ("selective_count", "i8"),
        ("selective", "i2", MAX_CELLS),
        ("shares", "i1", (MAX_CELLS, ANY_GOOD, ANY_GOOD)),  # the room that each choice makes
        ("open_count", "i8"),
        ("open_markets", "i2", MAX_CELLS),  # those for any goods
        ("open_capacity", "i8"),  # of such that are already selling
    ],
    align=True,
)


class Encoding(NamedTuple):
    """Points are counted in `unit`s, so that a bound can be rounded down to a possible score."""

    instance: Array  # one INSTANCE
    sales: Array  # points from markets, by their capacity for each good and for any
    unit: int
    capacity: tuple[int, ...]  # that of the markets already selling


def cell_index(problem: RoadProblem, cell: Cell) -> int:
    return cell.row * problem.province.width + cell.column


def encode(problem: RoadProblem) -> Encoding:
    record = np.zeros(1, INSTANCE)
    instance = record[0]
    instance["free_order"], instance["has_targets"] = problem.free_order, bool(problem.targets)
    instance["piece"][1 : len(problem.pieces) + 1] = [PIECES.index(p) for p in problem.pieces[::-1]]
    instance["target"][[cell_index(problem, cell) for cell in problem.missing]] = 1
    _encode_arms(problem, instance)
    _encode_sites(problem, instance)
    unit = gcd(*instance["points"].tolist(), *instance["revenue"].ravel().tolist()) or 1
    instance["points"] //= unit
    instance["revenue"] //= unit
    sales = _sales(instance)
    selling = problem.markets_at(problem.selling)
    *own, instance["open_capacity"] = markets.capacities(selling)
    room = *own, sum(market.sells for market in selling) - sum(own)
    capacity = tuple(map(min, room, instance["stock"].tolist()))
    sold = markets.best_money(problem.stock, selling) * problem.weights.money // unit
    instance["revenue"][0] -= sold  # what they sell anyway is no gain
    return Encoding(record, sales - sold, unit, capacity)


def _encode_arms(problem: RoadProblem, instance: Array) -> None:
    province, drawn, weights = problem.province, dict(problem.roads), problem.weights
    cells = vertices = province.width * province.height
    empty = province.land - drawn.keys()
    first_arm, home = dict(zip(province, range(0, 4 * cells, 4), strict=True)), province.residence
    leads_to, stubs = [first_arm[home]] * (4 * cells), []
    for cell in sorted(province.land | {home}):
        for side, (bit, beside) in enumerate(around(cell)):
            arm = first_arm[cell] + side
            if drawn.get(cell, 0) & bit:
                stubs += [first_arm[beside] + (side ^ 2)] if beside in empty else []
            elif cell == home:
                continue
            elif beside in empty:
                leads_to[arm] = first_arm[beside] + (side ^ 2)
            elif edge := province.edge_at.get((cell, bit)):
                points = edge.amount("fame") * weights.fame + edge.amount("money") * weights.money
                if points:
                    leads_to[arm], instance["points"][vertices] = 4 * vertices, points
                    vertices += 1
    instance["cells"], instance["vertices"], instance["stub_count"] = cells, vertices, len(stubs)
    instance["leads_to"][: len(leads_to)], instance["stubs"][: len(stubs)] = leads_to, stubs
    instance["key_words"] = max(5 + 4 * ((cells - 1) // 64), 2 + 4 * ((vertices - 1) // 64))


def _encode_sites(problem: RoadProblem, instance: Array) -> None:
    stock, drawn = [len(prices) for prices in problem.stock], dict(problem.roads)
    instance["stock"], money = [*stock, sum(stock)], problem.weights.money
    for good, prices in enumerate(problem.stock):
        instance["revenue"][good, 1 : len(prices) + 1] = [
            total * money for total in accumulate(prices)
        ]
    for cell, site in problem.province.sites.items():
        vertex = cell_index(problem, cell)
        if isinstance(site, Building):
            instance["points"][vertex] = site.fame * problem.weights.fame
        else:
            instance["good"][vertex] = GOODS.index(site.goods) if site.goods in GOODS else ANY_GOOD
            instance["sells"][vertex] = site.sells
            if site.goods == ANY and cell not in drawn:
                instance["open_markets"][instance["open_count"]] = vertex
                instance["open_count"] += 1
            elif site.goods in (ALIKE, DIFFERENT) and (
                cell not in drawn or cell in problem.selling
            ):
                instance["selective"][instance["selective_count"]] = vertex
                instance["shares"][instance["selective_count"]] = markets.shares(site)
                instance["selective_count"] += 1


def _sales(instance: Array) -> Array:
    """The best revenue for every market capacity, by dynamic programming.

    One more place at an `any` market goes to whichever good gains most by it.
    """
    stock = instance["stock"]
    tea, silk, spice = (instance["revenue"][good, : stock[good] + 1] for good in range(ANY_GOOD))
    layer = tea[:, None, None] + silk[:, None] + spice
    sales, more = np.empty((layer.size, stock[ANY_GOOD] + 1), np.int64), _one_more(layer.shape)
    sales[:, 0] = layer.ravel()
    for room in range(stock[ANY_GOOD]):
        sales[:, room + 1] = sales[:, room].take(more).max(axis=0)
    return sales.reshape(*layer.shape, -1)


@lru_cache(maxsize=256)
def _one_more(shape: tuple[int, ...]) -> Array:
    """The flat index of each capacity: as it is, and with room for one more of each good."""
    steps = np.eye(len(shape), len(shape) + 1, dtype=int)[..., None]
    raised = np.indices(shape).reshape(len(shape), 1, -1) + steps
    return np.ravel_multi_index(tuple(raised), shape, "clip")
