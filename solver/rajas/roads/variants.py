"""A road problem, altered so that the search answers another question about it."""

from dataclasses import replace

from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules.grid import Cell
from kibitz.games.rajas.rules.province import CLOSED


def closing(problem: RoadProblem, *cells: Cell) -> RoadProblem:
    province, rows = problem.province, list(problem.province.rows)
    for row, column in cells:
        rows[row] = rows[row][:column] + CLOSED + rows[row][column + 1 :]
    edges = tuple(edge for edge in province.edges if edge.cell not in cells)
    return replace(problem, province=replace(province, rows=tuple(rows), edges=edges))
