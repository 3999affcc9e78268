"""A road problem and its answer, for a player to read and as plain data."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from kibitz.games.core.position import Move
from kibitz.games.core.words import labelled, listing
from kibitz.games.rajas import grid, markets, roads
from kibitz.games.rajas.grid import Cell
from kibitz.games.rajas.names import GOODS
from kibitz.games.rajas.province import Building, Market
from kibitz.games.rajas.province_file import write_roads
from kibitz.games.rajas.province_text import diagram, market_name, open_edges, say_edge, say_site
from kibitz.games.rajas.road_state import RoadState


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
                found.append(Earning(move, "building", cell, site.kind, site.fame, 0, site.kind))
            elif isinstance(site, Market):
                money, sold = takings[cell]
                found.append(
                    Earning(
                        move,
                        "market",
                        cell,
                        site.goods,
                        0,
                        money,
                        f"{market_name(site.goods)}{sold}",
                    )
                )
        for edge in edges:
            side, fame, money = (
                grid.write_arms(edge.side),
                edge.amount("fame"),
                edge.amount("money"),
            )
            found.append(
                Earning(move, "edge", edge.cell, side, fame, money, f"edge {say_edge(edge)}")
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
    return {
        cell: (
            sum(price for _, price in sale),
            f" ({', '.join(good for good, _ in sale) or 'no sale'})",
        )
        for cell, sale in zip(
            cells, markets.best_sales(problem.stock, problem.markets_at(cells)), strict=True
        )
    }


def numbered(problem: RoadState, line: Sequence[Move]) -> dict[Cell, int]:
    """The move that starts each new cell."""
    steps = enumerate(pairwise(problem.replay(line)), 1)
    return {c: n for n, (a, b) in steps for c in roads.reached(a.province, a.roads, b.roads).cells}


def _amounts(fame: int, money: int) -> str:
    return listing([f"{fame} fame"] * bool(fame) + [f"{money} money"] * bool(money)) or "nothing"


def report(problem: RoadState, line: Sequence[Move]) -> str:
    end, earned = problem.replay(line)[-1], earnings(problem, line)
    notes = {cell: str(move) for cell, move in numbered(problem, line).items()}
    width = max((len(str(move)) for move in line), default=0)
    rows = [diagram(problem.province, end.roads, notes), ""]
    for number, move in enumerate(line, 1):
        gains = (f"{e.words}: {_amounts(e.fame, e.money)}" for e in earned if e.move == number)
        rows.append(f"{number:>2}. {move!s:<{width}}   {'; '.join(gains)}".rstrip())
    parts = [
        f"{source}s {sum(_points(problem, e) for e in earned if e.source == source)}"
        for source in ("building", "market", "edge")
    ]
    total = f"Score {problem.score(end.roads)}, from {_amounts(*problem.gain(end.roads))}"
    return "\n".join([*rows, "", f"{total}: {', '.join(parts)}."])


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


def road_text(problem: RoadState) -> str:
    province, used = problem.province, "".join(problem.province.rows)
    order = "in any order" if problem.free_order else "in this order"
    stock = zip(GOODS, problem.stock, strict=True)
    rows = [
        ("Pieces", [f"{', '.join(problem.pieces)}, {order}" if problem.pieces else "none left"]),
        (
            "Marks",
            ["R residence", *(f"{m} {say_site(site)}" for m, site in province.legend if m in used)],
        ),
        ("Edges", open_edges(province, problem.roads)),
        ("Goods", [f"{good} at {', '.join(map(str, row))}" for good, row in stock if row]),
        ("Selling", [f"at {listing(problem.selling)} already"] if problem.selling else []),
    ]
    picture = diagram(province, problem.roads, dict.fromkeys(problem.missing, "!"))
    return f"{problem.question}\n\n{picture}\n\n{labelled(rows)}"
