"""A road problem, altered so that the search answers another question about it."""

from collections.abc import Collection
from dataclasses import replace

from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.roads.state import Gain
from kibitz.games.rajas.rules.grid import Cell
from kibitz.games.rajas.rules.province import CLOSED, OPEN, Building, Edge, Province


def closing(problem: RoadProblem, *cells: Cell) -> RoadProblem:
    province, rows = problem.province, list(problem.province.rows)
    for row, column in cells:
        rows[row] = rows[row][:column] + CLOSED + rows[row][column + 1 :]
    edges = tuple(edge for edge in province.edges if edge.cell not in cells)
    return replace(problem, province=replace(province, rows=tuple(rows), edges=edges))


def counting(problem: RoadProblem, prizes: Collection[Cell | Edge]) -> RoadProblem:
    """Its score is how many of these cells and edges are reached."""
    province = problem.province

    def mark(cell: Cell) -> str:
        return "P" if cell in prizes else OPEN if cell in province.land else province.mark(cell)

    columns = range(province.width)
    rows = ("".join(mark(Cell(row, at)) for at in columns) for row in range(province.height))
    edges = (edge._replace(prize=(("fame", 1),)) for edge in province.edges if edge in prizes)
    marked = Province(tuple(rows), (("P", Building("prize", 1)),), tuple(edges))
    return replace(problem, province=marked, weights=Gain(1, 0), selling=())
