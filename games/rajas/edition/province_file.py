"""The keys that describe a province and its roads, in a road problem and in a sheet alike."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any

from pydantic import BeforeValidator

from kibitz.games.core.faults import Fault
from kibitz.games.core.graphs import steps_from
from kibitz.games.core.language import tr
from kibitz.games.core.words import quoted
from kibitz.games.io.checking import Table
from kibitz.games.io.schema import Count, Name, keyed_by, one_of, whole
from kibitz.games.rajas.rules import grid, names
from kibitz.games.rajas.rules.grid import Cell
from kibitz.games.rajas.rules.province import (
    CLOSED,
    ONE_OF,
    OPEN,
    PER,
    RESIDENCE,
    Building,
    Edge,
    Market,
    Prize,
    Province,
)
from kibitz.games.rajas.rules.roads import Roads, meeting, off_sheet

MAX_SIDE = 12
MAX_SELLS = 9
_BUILT_IN_MARKS = RESIDENCE + OPEN + CLOSED


def _row_text(row: object) -> str | None:
    marks = row if isinstance(row, list | tuple) else [row]
    if not all(isinstance(mark, str) for mark in marks):
        return None
    return "".join(
        unicodedata.normalize("NFC", " ".join(map(str, marks))).replace(",", " ").split()
    )


def _read_rows(typed: object) -> list[str]:
    """A list of rows; or one text, with line ends or commas between them. Spaces do not count."""
    if isinstance(typed, str):
        typed = typed.strip().splitlines() if "\n" in typed.strip() else typed.split(",")
    lines = [_row_text(row) for row in typed] if isinstance(typed, list | tuple) else [None]
    if None in lines:
        raise ValueError(tr('must be a list of rows, such as ["T . R", ". # t"]'))
    rows = [line for line in lines if line]
    if not rows:
        raise ValueError(tr("has no rows"))
    if max(len(rows), *map(len, rows)) > MAX_SIDE:
        size = {"width": max(map(len, rows)), "height": len(rows), "most": MAX_SIDE}
        raise ValueError(tr("is {width} by {height} cells; the limit is {most} by {most}", **size))
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise ValueError(
                tr(
                    "is ragged: row {row} has {cells} cells, and row 1 has {first}",
                    row=number,
                    cells=len(row),
                    first=len(rows[0]),
                )
            )
    if (count := "".join(rows).count(RESIDENCE)) != 1:
        raise ValueError(tr("needs exactly one residence, R; it has {count}", count=count))
    return rows


def _read_mark(typed: object) -> str:
    mark = _row_text(typed) or ""
    if len(mark) != 1 or not mark.isprintable() or mark in _BUILT_IN_MARKS:
        raise ValueError(
            tr(
                "a mark is one character other than {marks} or a comma",
                marks=" ".join(_BUILT_IN_MARKS),
            )
        )
    return mark


def _read_side(typed: object) -> int:
    if (side := grid.read_arms(typed)) not in grid.SIDES:
        raise ValueError(
            tr("{typed} is not one side; choose from N, E, S or W", typed=quoted(typed))
        )
    return side


CellName = Annotated[Cell, BeforeValidator(grid.read_cell)]
Rows = Annotated[list[str], BeforeValidator(_read_rows)]
RoadsTable = Annotated[
    dict[CellName, Annotated[int, BeforeValidator(grid.read_arms)]],
    keyed_by(grid.read_cell),
]


class SiteTable(Table):
    building: Name | None = None
    market: Annotated[str, one_of(names.MARKET_WORDS)] | None = None
    sells: Annotated[int, whole(1, MAX_SELLS)] | None = None

    other_names = names.OTHER_NAMES | {"verkauft": "sells", "Menge": "sells"}


class ValuedSiteTable(SiteTable):
    """In a road problem a building states its fame. On a sheet, its level does."""

    fame: Count | None = None


_Mark = Annotated[str, BeforeValidator(_read_mark)]
Legend = Annotated[dict[_Mark, SiteTable], keyed_by(_read_mark)]
ValuedLegend = Annotated[dict[_Mark, ValuedSiteTable], keyed_by(_read_mark)]


class SideTable(Table):
    cell: CellName
    side: Annotated[int, BeforeValidator(_read_side)]

    other_names = names.OTHER_NAMES


def legend_faults(
    rows: Sequence[str], legend: Mapping[str, SiteTable], fame: bool
) -> Iterator[Fault]:
    """`fame` says whether a building states its fame."""
    building = {"building", "fame"} if fame else {"building"}
    for mark, site in legend.items():
        if not site.unread and site.model_fields_set not in (building, {"market", "sells"}):
            if fame:
                cause = tr("an entry has either building and fame, or market and sells")
            else:
                cause = tr("an entry has either building, or market and sells")
            yield Fault(f"legend.{mark}", cause)
    for row, marks in enumerate(rows):
        for column, mark in enumerate(marks):
            if mark not in legend and mark not in _BUILT_IN_MARKS:
                cell = Cell(row, column)
                cause = tr(
                    "{cell} is {mark}, which is not in the legend", cell=cell, mark=repr(mark)
                )
                if mark.swapcase() in legend:
                    cause += "; " + tr("letter case matters")
                yield Fault("province", cause)


def read_province(
    rows: Sequence[str], legend: Mapping[str, SiteTable], edges: Sequence[Edge]
) -> Province:
    sites = {
        mark: Market(site.market, site.sells or 0)
        if site.market
        else Building(site.building or "", getattr(site, "fame", 0) or 0)
        for mark, site in legend.items()
    }
    return Province(tuple(rows), tuple(sorted(sites.items())), tuple(sorted(edges)))


def bare(rows: Sequence[str]) -> Province:
    """The cells alone, which is all that edges and roads are checked against."""
    return Province(tuple(rows), (), ())


def edge_faults(province: Province, edges: Sequence[SideTable]) -> Iterator[Fault]:
    seen = set()
    for number, edge in enumerate(edges, 1):
        if edge.unread & {"cell", "side"}:
            continue
        where, side = f"edges[{number}]", grid.say_beside(edge.cell, edge.side)
        if edge.cell not in province:
            yield Fault(where, off_sheet(province, edge.cell))
        elif edge.cell.beside(edge.side) in province:
            yield Fault(where, tr("the province does not end {where}", where=side))
        elif (edge.cell, edge.side) in seen:
            yield Fault(where, tr("there is already a prize {where}", where=side))
        seen.add((edge.cell, edge.side))


def road_faults(
    province: Province, roads: Mapping[Cell, int], key: str = "roads"
) -> Iterator[Fault]:
    if province.residence not in roads:
        yield Fault(
            key,
            tr(
                'the arms of the residence are missing, as in {cell} = "S"', cell=province.residence
            ),
        )
        return
    joined = steps_from(
        province.residence,
        lambda cell: map(cell.beside, grid.sides_of(roads[cell] & meeting(roads, cell))),
    )
    for cell, arms in roads.items():
        if cell not in province:
            yield Fault(f"{key}.{cell}", off_sheet(province, cell))
        elif arms and province.mark(cell) == CLOSED:
            yield Fault(f"{key}.{cell}", tr("this cell is closed, and takes no road"))
        elif arms and cell not in joined:
            yield Fault(f"{key}.{cell}", tr("this road is cut off from the residence"))


def read_roads(province: Province, roads: Mapping[Cell, int]) -> Roads:
    return tuple(sorted(road for road in roads.items() if road[1] or road[0] == province.residence))


def write_roads(roads: Roads) -> dict[str, str]:
    return {str(cell): grid.write_arms(arms) for cell, arms in roads}


def write_prize(prize: Prize) -> dict[str, Any]:
    table = dict(prize)
    if per := table.pop(PER, None):
        table |= {what: n for what, n in (("fame", per.fame), ("money", per.money)) if n}
        table[PER] = per.each
    if ONE_OF in table:
        table[ONE_OF] = [write_prize(option) for option in table[ONE_OF]]
    return table


def write_province(province: Province, fame: bool) -> dict[str, Any]:
    def write_site(site: Building | Market) -> dict[str, Any]:
        if isinstance(site, Market):
            return {"market": site.goods, "sells": site.sells}
        return {"building": site.kind} | ({"fame": site.fame} if fame else {})

    return {
        "province": [" ".join(row) for row in province.rows],
        "edges": [
            {"cell": str(cell), "side": grid.write_arms(side), **write_prize(prize)}
            for cell, side, prize in province.edges
        ],
        "legend": {mark: write_site(site) for mark, site in province.legend},
    }
