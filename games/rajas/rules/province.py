"""A province as it is printed: buildings, markets, closed cells and the prizes at its edge."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple

from kibitz.games.rajas.rules.grid import Cell

RESIDENCE, OPEN, CLOSED = "R", ".", "#"

# (what, how many) pairs, such as ("fame", 2). ONE_OF comes with a tuple of prizes, and PER a `Per`.
Prize = tuple[tuple[str, Any], ...]
ONE_OF, PER = "one_of", "per"
COUNTS = ("karma", "upgrades", "markets")


class Per(NamedTuple):
    """Fame and money for each of one of COUNTS."""

    each: str
    fame: int
    money: int


class Building(NamedTuple):
    kind: str
    fame: int


class Market(NamedTuple):
    goods: str  # a kind of goods, "any", "alike" or "different"
    sells: int


class Edge(NamedTuple):
    cell: Cell
    side: int
    prize: Prize

    def amount(self, what: str) -> int:
        return int(dict(self.prize).get(what, 0))


@cache
def _cells(height: int, width: int) -> tuple[Cell, ...]:
    return tuple(Cell(row, column) for row in range(height) for column in range(width))


@dataclass(frozen=True)
class Province:
    rows: tuple[str, ...]  # one mark for each cell
    legend: tuple[tuple[str, Building | Market], ...]
    edges: tuple[Edge, ...]

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell.row < self.height and 0 <= cell.column < self.width

    def __iter__(self) -> Iterator[Cell]:
        return iter(_cells(self.height, self.width))

    def mark(self, cell: Cell) -> str:
        return self.rows[cell.row][cell.column]

    @property
    def _marks(self) -> Iterator[tuple[Cell, str]]:
        return zip(self, "".join(self.rows), strict=True)

    @cached_property
    def residence(self) -> Cell:
        return next(cell for cell, mark in self._marks if mark == RESIDENCE)

    @cached_property
    def land(self) -> frozenset[Cell]:
        """The cells that can take arms."""
        return frozenset(cell for cell, mark in self._marks if mark not in (RESIDENCE, CLOSED))

    @cached_property
    def sites(self) -> Mapping[Cell, Building | Market]:
        legend = dict(self.legend)
        return {cell: legend[mark] for cell, mark in self._marks if mark in legend}

    @cached_property
    def edge_at(self) -> Mapping[tuple[Cell, int], Edge]:
        return {(edge.cell, edge.side): edge for edge in self.edges}
