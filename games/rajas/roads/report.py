"""A road problem and its answer, for a player to read and as plain data."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from kibitz.games.core.language import marktrc, tr, trc
from kibitz.games.core.position import Move, say_move
from kibitz.games.core.words import labelled, listing
from kibitz.games.rajas.edition.province_file import write_roads
from kibitz.games.rajas.roads.state import RoadState
from kibitz.games.rajas.rules import grid, markets, roads
from kibitz.games.rajas.rules.grid import Cell
from kibitz.games.rajas.rules.names import GOODS, say_name
from kibitz.games.rajas.rules.province import Building, Market
from kibitz.games.rajas.rules.text import (
    diagram,
    market_name,
    open_edges,
    say_edge,
    say_gain,
    say_site,
)

SOURCES = {
    "building": marktrc("score", "buildings"),
    "market": marktrc("score", "markets"),
    "edge": marktrc("score", "edges"),
}


class Earning(NamedTuple):
    """One part of a line's score."""

    move: int  # counted from 1
    source: str  # "building", "market" or "edge"
    cell: Cell
    name: str  # the kind of building or market, or the side
    fame: int
    money: int
    words: str


def earnings(problem: RoadState, line: Sequence[Move]) -> list[Earning]:
    positions = problem.replay(line)
    steps = [roads.reached(problem.province, a.roads, b.roads) for a, b in pairwise(positions)]
    takings = _takings(problem, [cell for step in steps for cell in step.cells])
    found = []
    for move, (cells, edges) in enumerate(steps, 1):
        for cell in cells:
            site = problem.province.sites.get(cell)
            if isinstance(site, Building):
                words = str(say_name(site.kind))
                found.append(Earning(move, "building", cell, site.kind, site.fame, 0, words))
            elif isinstance(site, Market):
                money, sold = takings[cell]
                words = f"{market_name(site.goods)}{sold}"
                found.append(Earning(move, "market", cell, site.goods, 0, money, words))
        for edge in edges:
            side, fame, money = (
                grid.write_arms(edge.side),
                edge.amount("fame"),
                edge.amount("money"),
            )
            found.append(
                Earning(
                    move,
                    "edge",
                    edge.cell,
                    side,
                    fame,
                    money,
                    tr("edge {where}", where=say_edge(edge)),
                )
            )
    return found


def _takings(problem: RoadState, new: list[Cell]) -> dict[Cell, tuple[int, str]]:
    """The money of each new market, and what it sells."""
    cells = [cell for cell in new if problem.markets_at([cell])]
    if problem.selling:
        # Earlier markets' sales may change too, so a new one is credited only with the increase.
        totals = [problem.sales(cells[:count]) for count in range(len(cells) + 1)]
        return {
            c: (after - before, "")
            for c, (before, after) in zip(cells, pairwise(totals), strict=True)
        }
    no_sale = tr("no sale")
    return {
        cell: (
            sum(price for _, price in sale),
            f" ({', '.join(say_name(good) for good, _ in sale) or no_sale})",
        )
        for cell, sale in zip(
            cells, markets.best_sales(problem.stock, problem.markets_at(cells)), strict=True
        )
    }


def numbered(problem: RoadState, line: Sequence[Move]) -> dict[Cell, int]:
    """The move that starts each new cell."""
    steps = enumerate(pairwise(problem.replay(line)), 1)
    return {c: n for n, (a, b) in steps for c in roads.reached(a.province, a.roads, b.roads).cells}


def report(problem: RoadState, line: Sequence[Move]) -> str:
    end, earned = problem.replay(line)[-1], earnings(problem, line)
    notes = {cell: str(move) for cell, move in numbered(problem, line).items()}
    width = max((len(say_move(move)) for move in line), default=0)
    rows = [diagram(problem.province, end.roads, notes), ""]
    for number, move in enumerate(line, 1):
        gains = (f"{e.words}: {say_gain(e.fame, e.money)}" for e in earned if e.move == number)
        rows.append(f"{number:>2}. {say_move(move):<{width}}   {'; '.join(gains)}".rstrip())
    parts = (
        f"{trc('score', name)} {sum(_points(problem, e) for e in earned if e.source == source)}"
        for source, name in SOURCES.items()
    )
    total = tr(
        "Score {score}, from {gain}: {parts}.",
        score=problem.score(end.roads),
        gain=say_gain(*problem.gain(end.roads)),
        parts=", ".join(parts),
    )
    return "\n".join([*rows, "", total])


def _points(problem: RoadState, earning: Earning) -> int:
    return earning.fame * problem.weights.fame + earning.money * problem.weights.money


def details(problem: RoadState, line: Sequence[Move]) -> dict[str, Any]:
    end = problem.replay(line)[-1]
    return {
        "score": problem.score(end.roads),
        **problem.gain(end.roads)._asdict(),
        "roads": write_roads(end.roads),
        "split": [
            {
                "move": e.move,
                "source": e.source,
                "cell": str(e.cell),
                "name": e.name,
                "fame": e.fame,
                "money": e.money,
                "score": _points(problem, e),
            }
            for e in earnings(problem, line)
        ],
    }


def say_order(problem: RoadState) -> str:
    return tr("in any order") if problem.free_order else tr("in this order")


def say_stock(problem: RoadState) -> list[str]:
    return [
        tr("{good} at {prices}", good=say_name(good), prices=", ".join(map(str, prices)))
        for good, prices in zip(GOODS, problem.stock, strict=True)
        if prices
    ]


def road_text(problem: RoadState) -> str:
    province, used = problem.province, "".join(problem.province.rows)
    pieces = ", ".join([*map(say_name, problem.pieces), say_order(problem)])
    marks = (f"{mark} {say_site(site)}" for mark, site in province.legend if mark in used)
    selling = [tr("at {cells} already", cells=listing(problem.selling))] if problem.selling else []
    rows = [
        (trc("sheet", "Pieces"), [pieces if problem.pieces else trc("sheet", "none left")]),
        (trc("sheet", "Marks"), ["R " + tr("residence"), *marks]),
        (trc("sheet", "Edges"), open_edges(province, problem.roads)),
        (trc("sheet", "Goods"), say_stock(problem)),
        (trc("sheet", "Selling"), selling),
    ]
    picture = diagram(province, problem.roads, dict.fromkeys(problem.missing, "!"))
    return f"{problem.question}\n\n{picture}\n\n{labelled(rows)}"
