"""Targets that plainly cannot be reached."""

from kibitz.games.core.words import counted
from kibitz.games.rajas.grid import SIDES, Cell, sides_of
from kibitz.games.rajas.province import CLOSED
from kibitz.games.rajas.road_problem import RoadProblem


def why_infeasible(problem: RoadProblem) -> str | None:
    if not problem.missing:
        return None
    away = distances(problem)
    starters = sum(piece != "half" for piece in problem.pieces)
    for cell in problem.missing:
        if problem.province.mark(cell) == CLOSED:
            return f"{cell} is closed, and takes no road"
        if cell not in away:
            return f"{cell} is walled off from every road"
        if away[cell] > starters:
            return (
                f"{cell} is {counted(away[cell], 'cell')} from the roads, "
                f"and the pieces can start only {starters}"
            )
    return None


def distances(problem: RoadProblem) -> dict[Cell, int]:
    """The fewest new cells that put a road in each empty cell, whatever the pieces."""
    land = problem.province.land
    empty = land - dict(problem.roads).keys()
    ring = {
        cell.beside(side)
        for cell, arms in problem.roads
        for side in (SIDES if cell in land else sides_of(arms))
    }
    away: dict[Cell, int] = {}
    steps = 1
    while ring := (ring & empty) - away.keys():
        away |= dict.fromkeys(ring, steps)
        ring = {cell.beside(side) for cell in ring for side in SIDES}
        steps += 1
    return away
