"""Reading and checking a `rajas-roads` position."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from kibitz.games.core.faults import Fault
from kibitz.games.core.language import tr
from kibitz.games.io.checking import Table, check, gathered
from kibitz.games.io.schema import FORMAT, Count, Format, Listed, at_most, keyed_by, one_of, whole
from kibitz.games.rajas.edition import province_file
from kibitz.games.rajas.edition.province_file import (
    CellName,
    RoadsTable,
    Rows,
    SideTable,
    ValuedLegend,
)
from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.roads.state import USUAL_DIE, Gain
from kibitz.games.rajas.rules import names
from kibitz.games.rajas.rules.province import Edge
from kibitz.games.rajas.rules.roads import off_sheet

MAX_PIECES = 40
MAX_ROLLS = 20
MAX_STOCK = 24  # of each kind

_Piece = Annotated[str, one_of(names.PIECE_WORDS)]


class _EdgeTable(SideTable):
    fame: Count = 0
    money: Count = 0


class _WeightsTable(Table):
    fame: Count = 2
    money: Count = 1

    other_names = names.OTHER_NAMES


class _RoadTable(Table):
    format: Format = FORMAT
    game: Any
    pieces: Annotated[Listed[_Piece], at_most(MAX_PIECES)] | None = None
    rolls: Annotated[int, whole(0, MAX_ROLLS)] = 0
    die: Listed[_Piece] = Field(default_factory=lambda: list(USUAL_DIE))
    order: Annotated[str, one_of(names.ORDER_WORDS)] = "fixed"
    weights: _WeightsTable = Field(default_factory=_WeightsTable)
    province: Rows
    roads: RoadsTable
    edges: Listed[_EdgeTable] = Field(default_factory=list)
    legend: ValuedLegend = Field(default_factory=dict)
    goods: Annotated[
        dict[
            Annotated[str, one_of(names.GOOD_WORDS)], Annotated[Listed[Count], at_most(MAX_STOCK)]
        ],
        keyed_by(names.GOOD_WORDS),
    ] = Field(default_factory=dict)
    targets: Listed[CellName] = Field(default_factory=list)
    selling: Listed[CellName] = Field(default_factory=list)

    other_names = names.OTHER_NAMES | {"Würfe": "rolls", "Würfel": "die", "dice": "die"}


def read(typed: Mapping[str, Any], folder: Path) -> RoadProblem:
    table = check(_RoadTable, typed, _faults)
    edges = [
        Edge(e.cell, e.side, tuple((k, n) for k, n in (("fame", e.fame), ("money", e.money)) if n))
        for e in table.edges
    ]
    province = province_file.read_province(table.province, table.legend, edges)
    free_order, pieces = table.order == "free", table.pieces or []
    return RoadProblem(
        province=province,
        roads=province_file.read_roads(province, table.roads),
        pieces=tuple(sorted(pieces, key=names.PIECES.index) if free_order else pieces),
        free_order=free_order,
        weights=Gain(table.weights.fame, table.weights.money),
        stock=tuple(tuple(table.goods.get(good, ())) for good in names.GOODS),
        targets=tuple(sorted(set(table.targets))),
        selling=tuple(sorted(set(table.selling))),
    ).with_rolls(table.rolls, table.die)


def _faults(table: _RoadTable) -> Iterator[Fault]:
    return gathered(
        _roll_faults(table),
        _legend_faults(table),
        _edge_faults(table),
        _road_faults(table),
        _cell_faults(table),
    )


def _roll_faults(table: _RoadTable) -> Iterator[Fault]:
    if table.pieces is None and not table.rolls:
        yield Fault("pieces", tr("this key is missing"))
    if not table.rolls:
        if "die" in table.model_fields_set and "rolls" not in table.model_fields_set:
            yield Fault("die", tr("a die needs `rolls`, which says how often it is rolled"))
        return
    if len(table.pieces or ()) + table.rolls > MAX_PIECES:
        yield Fault("rolls", tr("pieces and rolls are limited to {most} in all", most=MAX_PIECES))
    if not table.die:
        yield Fault("die", tr("the die needs at least one face"))
    if table.order == "free":
        yield Fault("order", tr("with `rolls`, the order is fixed"))
    if table.targets:
        yield Fault("targets", tr("with `rolls`, the aim is the score, so there are no targets"))


def _legend_faults(table: _RoadTable) -> Iterator[Fault]:
    rows = table.patched(province=[]).province
    yield from province_file.legend_faults(rows, table.legend, fame=True)


def _edge_faults(table: _RoadTable) -> Iterator[Fault]:
    yield from province_file.edge_faults(province_file.bare(table.province), table.edges)


def _road_faults(table: _RoadTable) -> Iterator[Fault]:
    yield from province_file.road_faults(province_file.bare(table.province), table.roads)


def _cell_faults(table: _RoadTable) -> Iterator[Fault]:
    province = province_file.bare(table.province)
    for cell in table.targets:
        if cell not in province:
            yield Fault("targets", off_sheet(province, cell))
    for cell in table.selling:
        site = table.legend.get(province.mark(cell)) if cell in province else None
        if not (table.roads.get(cell) and site and site.market):
            yield Fault("selling", tr("{cell} is not a market with a road", cell=cell))
