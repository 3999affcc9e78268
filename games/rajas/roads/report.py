"""A road problem and its answer, for a player to read and as plain data."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple, cast

from kibitz.games.core.language import marktrc, tr, trc, trn
from kibitz.games.core.position import Move
from kibitz.games.core.words import labelled, listing
from kibitz.games.rajas.edition.province_file import write_roads
from kibitz.games.rajas.roads.state import RoadState
from kibitz.games.rajas.rules import events as e
from kibitz.games.rajas.rules import grid, roads
from kibitz.games.rajas.rules.grid import Cell
from kibitz.games.rajas.rules.names import GOODS, say_name
from kibitz.games.rajas.rules.narrator import with_notation
from kibitz.games.rajas.rules.text import (
    diagram,
    market_name,
    open_edges,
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
    found = []
    for one in problem.played(line):
        sales = e.only(e.Sold, one.events)
        for event in one.events:
            if isinstance(event, e.Reached):
                goods, money = event.market.goods, sum(sale.money for sale in sales)
                sold = ", ".join(say_name(good) for sale in sales for good in sale.goods)
                words = str(market_name(goods))
                words += "" if problem.selling else f" ({sold or tr('no sale')})"
                found.append(Earning(one.number + 1, "market", event.cell, goods, 0, money, words))
            elif isinstance(event, e.Awarded) and event.source.kind != "sale":
                kind, cell, name = (
                    event.source.kind,
                    cast(Cell, event.source.at),
                    *event.source.names,
                )
                words = str(say_name(name))
                if kind == "edge":
                    words = tr("edge {where}", where=grid.say_beside(cell, grid.read_arms(name)))
                fame, money = (dict(event.prize).get(what, 0) for what in ("fame", "money"))
                found.append(Earning(one.number + 1, kind, cell, name, fame, money, words))
    return found


def numbered(problem: RoadState, line: Sequence[Move]) -> dict[Cell, int]:
    """The move that starts each new cell."""
    steps = enumerate(pairwise(problem.replay(line)), 1)
    return {c: n for n, (a, b) in steps for c in roads.reached(a.province, a.roads, b.roads).cells}


def report(problem: RoadState, line: Sequence[Move]) -> str:
    end, earned = problem.replay(line)[-1], earnings(problem, line)
    notes = {cell: str(move) for cell, move in numbered(problem, line).items()}
    rows = [diagram(problem.province, end.roads, notes), ""]
    rows += (row for told in with_notation(problem.played(line)) for row in told)
    parts = (
        f"{trc('score', name)} {sum(_points(problem, one) for one in earned if one.source == kind)}"
        for kind, name in SOURCES.items()
    )
    total = tr(
        "Score {score}, from {gain}: {parts}.",
        score=problem.score(end.roads),
        gain=say_gain(*problem.gain(end.roads)),
        parts=", ".join(parts),
    )
    if end.has_luck:
        total = tr("Before the rolls: {score}", score=total)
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
                "move": one.move,
                "source": one.source,
                "cell": str(one.cell),
                "name": one.name,
                "fame": one.fame,
                "money": one.money,
                "score": _points(problem, one),
            }
            for one in earnings(problem, line)
        ],
    }


def say_order(problem: RoadState) -> str:
    return tr("in any order") if problem.free_order else tr("in this order")


def say_rolls(problem: RoadState) -> str:
    faces = (
        tr("{face} ({some} in {all})", face=say_name(face), some=count, all=len(problem.die))
        for face, count in Counter(problem.die).items()
    )
    return trn(
        "{n} piece: {faces}", "{n} pieces, each {faces}", problem.rolls, faces=listing(faces, "or")
    )


def say_stock(problem: RoadState) -> list[str]:
    return [
        tr("{good} at {prices}", good=say_name(good), prices=", ".join(map(str, prices)))
        for good, prices in zip(GOODS, problem.stock, strict=True)
        if prices
    ]


def road_text(problem: RoadState) -> str:
    province, used = problem.province, "".join(problem.province.rows)
    pieces = ", ".join([*map(say_name, problem.pieces), say_order(problem)])
    listed = [pieces] if problem.pieces else [] if problem.rolls else [trc("sheet", "none left")]
    marks = (f"{mark} {say_site(site)}" for mark, site in province.legend if mark in used)
    selling = [tr("at {cells} already", cells=listing(problem.selling))] if problem.selling else []
    rows = [
        (trc("sheet", "Pieces"), listed),
        (trc("sheet", "To roll"), [say_rolls(problem)] if problem.rolls else []),
        (trc("sheet", "Marks"), ["R " + tr("residence"), *marks]),
        (trc("sheet", "Edges"), open_edges(province, problem.roads)),
        (trc("sheet", "Goods"), say_stock(problem)),
        (trc("sheet", "Selling"), selling),
    ]
    picture = diagram(province, problem.roads, dict.fromkeys(problem.missing, "!"))
    return f"{problem.question}\n\n{picture}\n\n{labelled(rows)}"
