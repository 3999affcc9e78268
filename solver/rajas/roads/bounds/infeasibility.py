"""Quick proofs that a target cannot be reached."""

from kibitz.games.core.language import tr, trn
from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules.grid import SIDES, Cell, sides_of
from kibitz.games.rajas.rules.province import CLOSED


def why_infeasible(problem: RoadProblem) -> str | None:
    if not problem.missing:
        return None
    distance = distances(problem)
    buildable = sum(piece != "half" for piece in problem.pieces)
    for cell in problem.missing:
        if problem.province.mark(cell) == CLOSED:
            return tr("{cell} is closed, and takes no road", cell=cell)
        if cell not in distance:
            return tr("{cell} is walled off from every road", cell=cell)
        if distance[cell] > buildable:
            return trn(
                "{cell} is {n} cell from the roads, and the pieces can start only {most}",
                "{cell} is {n} cells from the roads, and the pieces can start only {most}",
                distance[cell],
                cell=cell,
                most=buildable,
            )
    return None


def distances(problem: RoadProblem) -> dict[Cell, int]:
    """The fewest new cells that put a road in each empty cell, by breadth-first search."""
    land = problem.province.land
    empty = land - dict(problem.roads).keys()
    frontier = {
        cell.beside(side)
        for cell, arms in problem.roads
        for side in (SIDES if cell in land else sides_of(arms))
    }
    distance: dict[Cell, int] = {}
    steps = 1
    while frontier := (frontier & empty) - distance.keys():
        distance |= dict.fromkeys(frontier, steps)
        frontier = {cell.beside(side) for cell in frontier for side in SIDES}
        steps += 1
    return distance
