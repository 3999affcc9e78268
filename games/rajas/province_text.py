"""A province and its roads, drawn in text."""

from collections.abc import Mapping
from typing import Any

from kibitz.games.core.words import counted, listing
from kibitz.games.rajas.grid import SIDE_NAMES, Cell, E, N, S, W
from kibitz.games.rajas.names import ALIKE, DIFFERENT
from kibitz.games.rajas.province import (
    CLOSED,
    COUNTS,
    ONE_OF,
    OPEN,
    PER,
    Building,
    Edge,
    Market,
    Prize,
    Province,
)
from kibitz.games.rajas.roads import Roads

_JOINTS = "·╵╶└╷│┌├╴┘─┴┐┤┬┼"  # by arms
_EDGE, _TAKEN = "*", "x"
_NOUNS = {
    "goods": ("good", "goods"),
    "straight": ("straight", "straights"),
    "curve": ("curve", "curves"),
    "halves": ("pair of halves", "pairs of halves"),
    "half": ("half", "single halves"),
    "upgrade": ("upgrade", "upgrades"),
    "palace": ("palace visit", "palace visits"),
}


def say_prize(prize: Prize) -> str:
    return listing(_say_part(*part) for part in prize) or "nothing"


def _say_part(what: str, amount: Any) -> str:
    if what == ONE_OF:
        return (
            f"either {' or '.join(map(say_prize, amount))}" if amount[1:] else say_prize(amount[0])
        )
    if what == PER:
        gains = tuple(part for part in (("fame", amount.fame), ("money", amount.money)) if part[1])
        return f"{say_prize(gains)} for each {COUNTS[amount.each]}"
    if what == "sail" and amount > 1:
        return f"sail up to {amount}"
    if what in ("sell", "sail"):
        return f"{what} {amount}"
    return counted(amount, *_NOUNS[what]) if what in _NOUNS else f"{amount} {what}"


def market_name(goods: str) -> str:
    kinds = {ALIKE: "market for goods alike", DIFFERENT: "market for different goods"}
    return kinds.get(goods, f"{goods} market")


def say_site(site: Building | Market) -> str:
    if isinstance(site, Market):
        return f"{market_name(site.goods)}, sells {site.sells}"
    return f"{site.kind}, {site.fame} fame"


def say_edge(edge: Edge) -> str:
    return f"{SIDE_NAMES[edge.side]} of {edge.cell}"


def diagram(province: Province, roads: Roads, notes: Mapping[Cell, str] | None = None) -> str:
    """A cell is 7 by 3 characters: its mark at the top left, and its note at the bottom right."""
    drawn = dict(roads)

    def rim(cell: Cell, side: int) -> str:
        if (cell, side) not in province.edge_at:
            return " "
        return _TAKEN if drawn.get(cell, 0) & side else _EDGE

    def across(row: int, side: int) -> str:
        return "    " + "".join(rim(Cell(row, c), side).center(7) for c in range(province.width))

    lines = ["    " + "".join(str(Cell(0, c))[0].center(7) for c in range(province.width))]
    lines.append(across(0, N))
    for row in range(province.height):
        cells = [Cell(row, column) for column in range(province.width)]
        boxes = [_box(province.mark(c), drawn.get(c, 0), (notes or {}).get(c, "")) for c in cells]
        top, middle, bottom = ("".join(parts) for parts in zip(*boxes, strict=True))
        lines += [
            f"    {top}",
            f"{row + 1:>2} {rim(cells[0], W)}{middle}{rim(cells[-1], E)}",
            f"    {bottom}",
        ]
    lines.append(across(province.height - 1, S))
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
