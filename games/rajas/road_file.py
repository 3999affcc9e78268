"""Reading, checking and writing a `rajas-roads` position."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from kibitz.games.errors import Fault, refuse
from kibitz.games.rajas import names, province_file
from kibitz.games.rajas.province import Edge, Market, Province
from kibitz.games.rajas.province_file import CellName, Legend, RoadsTable, Rows, SideTable
from kibitz.games.rajas.road_problem import Gain, RoadProblem
from kibitz.games.schema import FORMAT, Count, Format, Listed, Table, check, keyed_by, one_of
from kibitz.games.words import Vocabulary

MAX_PIECES = 40
MAX_STOCK = 24  # of each kind

_ORDERS = Vocabulary("an order", ("fixed", "free"), names.OTHER_NAMES)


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
    pieces: Listed[Annotated[str, one_of(names.PIECE_WORDS)]]
    order: Annotated[str, one_of(_ORDERS)] = "fixed"
    weights: _WeightsTable = Field(default_factory=_WeightsTable)
    province: Rows
    roads: RoadsTable
    edges: Listed[_EdgeTable] = Field(default_factory=list)
    legend: Legend = Field(default_factory=dict)
    goods: Annotated[
        dict[Annotated[str, one_of(names.GOOD_WORDS)], Listed[Count]], keyed_by(names.GOOD_WORDS)
    ] = Field(default_factory=dict)
    targets: Listed[CellName] = Field(default_factory=list)
    selling: Listed[CellName] = Field(default_factory=list)


def read(typed: Mapping[str, Any], folder: Path) -> RoadProblem:
    table = check(_RoadTable, typed)
    edges = [
        Edge(e.cell, e.side, tuple((k, n) for k, n in (("fame", e.fame), ("money", e.money)) if n))
        for e in table.edges
    ]
    province = province_file.read_province(table.province, table.legend, edges)
    refuse(_faults(province, table))
    free_order = table.order == "free"
    return RoadProblem(
        province=province,
        roads=province_file.read_roads(province, table.roads),
        pieces=tuple(sorted(table.pieces, key=names.PIECES.index) if free_order else table.pieces),
        free_order=free_order,
        weights=Gain(table.weights.fame, table.weights.money),
        stock=tuple(tuple(table.goods.get(good, ())) for good in names.GOODS),
        targets=tuple(sorted(set(table.targets))),
        selling=tuple(sorted(set(table.selling))),
    )


def _faults(province: Province, table: _RoadTable) -> Iterator[Fault]:
    yield from province_file.legend_faults(table.province, table.legend, fame=True)
    yield from province_file.edge_faults(province, table.edges)
    yield from province_file.road_faults(province, table.roads)
    if len(table.pieces) > MAX_PIECES:
        yield Fault("pieces", f"{len(table.pieces)} pieces; the limit is {MAX_PIECES}")
    for good, prices in table.goods.items():
        if len(prices) > MAX_STOCK:
            yield Fault(f"goods.{good}", f"{len(prices)} goods; the limit is {MAX_STOCK}")
    for cell in table.targets:
        if cell not in province:
            yield Fault("targets", province_file.off_sheet(province, cell))
    for cell in table.selling:
        if not table.roads.get(cell) or not isinstance(province.sites.get(cell), Market):
            yield Fault("selling", f"{cell} is not a market with a road")


def write(problem: RoadProblem) -> dict[str, Any]:
    cells = {"targets": problem.targets, "selling": problem.selling}
    return {
        "format": FORMAT,
        "game": problem.game,
        "pieces": list(problem.pieces),
        "order": "free" if problem.free_order else "fixed",
        "weights": problem.weights._asdict(),
        **{key: [str(cell) for cell in some] for key, some in cells.items() if some},
        "roads": province_file.write_roads(problem.roads),
        **province_file.write_province(problem.province, fame=True),
        "goods": {good: list(row) for good, row in zip(names.GOODS, problem.stock, strict=True)},
    }
