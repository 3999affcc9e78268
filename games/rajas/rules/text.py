"""Prizes and sites in words, and a province with its roads drawn in text."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from kibitz.games.core.language import ENGLISH, language, marktr, marktrc, tr, trn
from kibitz.games.core.nouns import Noun, noun
from kibitz.games.core.words import listing
from kibitz.games.rajas.rules.grid import Cell, E, N, S, W, Window, say_beside
from kibitz.games.rajas.rules.names import ALIKE, ANY, DIFFERENT, say_name
from kibitz.games.rajas.rules.province import (
    CLOSED,
    ONE_OF,
    OPEN,
    PER,
    Building,
    Edge,
    Market,
    Prize,
    Province,
)
from kibitz.games.rajas.rules.roads import Roads

_JOINTS = "·╵╶└╷│┌├╴┘─┴┐┤┬┼"  # by arms
_EDGE, _TAKEN = "*", "x"
_MARKETS = {
    "tea": marktrc("noun", "tea market"),
    "silk": marktrc("noun", "silk market"),
    "spice": marktrc("noun", "spice market"),
    ANY: marktrc("noun", "market for any goods"),
    ALIKE: marktrc("noun", "market for goods alike"),
    DIFFERENT: marktrc("noun", "market for different goods"),
}
_FOR_EACH = {
    "karma": marktr("{prize} for each karma collected"),
    "upgrades": marktr("{prize} for each upgrade made"),
    "markets": marktr("{prize} for each market reached"),
}


@lru_cache(maxsize=1024)
def prize_notation(prize: Prize) -> str:
    """As moves and files have it. So the English of `say_prize` must never change."""
    with language(ENGLISH):
        return say_prize(prize)


def say_prize(prize: Prize) -> str:
    return listing(say_amount(*part) for part in prize) or tr("nothing")


def say_gain(fame: int, money: int) -> str:
    return say_prize(tuple(part for part in (("fame", fame), ("money", money)) if part[1]))


def say_weights(fame: int, money: int) -> str:
    return trn(
        "Each fame scores {n} point, and each money {money}.",
        "Each fame scores {n} points, and each money {money}.",
        fame,
        money=money,
    )


def say_amount(what: str, amount: Any) -> str:
    """One part of a prize."""
    match what:
        case "fame":
            return tr("{n} fame", n=amount)
        case "money":
            return tr("{n} money", n=amount)
        case "karma":
            return tr("{n} karma", n=amount)
        case "goods":
            return trn("{n} good", "{n} goods", amount)
        case "straight":
            return trn("{n} straight", "{n} straights", amount)
        case "curve":
            return trn("{n} curve", "{n} curves", amount)
        case "halves":
            return trn("{n} pair of halves", "{n} pairs of halves", amount)
        case "half":
            return trn("{n} half", "{n} single halves", amount)
        case "upgrade":
            return trn("{n} upgrade", "{n} upgrades", amount)
        case "palace":
            return trn("{n} palace visit", "{n} palace visits", amount)
        case "sell":
            return trn("sell {n}", "sell {n}", amount)
        case "sail":
            return trn("sail {n}", "sail up to {n}", amount)
    if what == ONE_OF:
        first, *others = map(say_prize, amount)
        for other in others:
            first = tr("{some} or {last}", some=first, last=other)
        return tr("either {options}", options=first) if others else first
    if what == PER:
        return tr(_FOR_EACH[amount.each], prize=say_gain(amount.fame, amount.money))
    return f"{amount} {say_name(what)}"


def market_name(goods: str) -> Noun:
    return noun(_MARKETS.get(goods, f"{goods} market"))


def say_site(site: Building | Market) -> str:
    if isinstance(site, Market):
        return trn(
            "{market}, sells {n}", "{market}, sells {n}", site.sells, market=market_name(site.goods)
        )
    return f"{say_name(site.kind)}, {say_amount('fame', site.fame)}"


def say_edge(edge: Edge) -> str:
    return say_beside(edge.cell, edge.side)


def diagram(
    province: Province,
    roads: Roads,
    notes: Mapping[Cell, str] | None = None,
    window: Window | None = None,
) -> str:
    """A cell is 7 by 3 characters: its mark at the top left, and its note at the bottom right."""
    drawn, (rows, columns) = dict(roads), window or Window.around(province)

    def rim(cell: Cell, side: int) -> str:
        if (cell, side) not in province.edge_at:
            return " "
        return _TAKEN if drawn.get(cell, 0) & side else _EDGE

    def across(row: int, side: int) -> str:
        return "    " + "".join(rim(Cell(row, c), side).center(7) for c in columns)

    lines = ["    " + "".join(str(Cell(0, c))[0].center(7) for c in columns), across(rows[0], N)]
    for row in rows:
        cells = [Cell(row, column) for column in columns]
        boxes = [_box(province.mark(c), drawn.get(c, 0), (notes or {}).get(c, "")) for c in cells]
        top, middle, bottom = ("".join(parts) for parts in zip(*boxes, strict=True))
        lines += [
            f"    {top}",
            f"{row + 1:>2} {rim(cells[0], W)}{middle}{rim(cells[-1], E)}",
            f"    {bottom}",
        ]
    lines.append(across(rows[-1], S))
    return "\n".join(line.rstrip() for line in lines).rstrip()


def _box(mark: str, arms: int, note: str) -> tuple[str, str, str]:
    if mark == CLOSED:
        return "       ", "  ###  ", f"    {note:<3}"
    north, south = ("│" if arms & side else " " for side in (N, S))
    west, east = ("───" if arms & side else "   " for side in (W, E))
    return (
        f"  {' ' if mark == OPEN else mark}{north}   ",
        f"{west}{_JOINTS[arms]}{east}",
        f"   {south}{note:<3}",
    )


def open_edges(province: Province, roads: Roads) -> list[str]:
    drawn = dict(roads)
    edges = (edge for edge in province.edges if not drawn.get(edge.cell, 0) & edge.side)
    return [f"{_EDGE} {say_edge(edge)}: {say_prize(edge.prize)}" for edge in edges]
