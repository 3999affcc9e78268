"""A line of a road problem in words, read by the referee alone."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kibitz.games.core.words import counted, listing
from kibitz.games.rajas import grid
from kibitz.games.rajas.grid import OPPOSITE, Cell, sides_of
from kibitz.games.rajas.province_text import market_name
from kibitz.games.rajas.road_problem import RoadProblem
from kibitz.games.rajas.road_report import earnings, numbered
from kibitz.games.rajas.roads import Placement, Roads
from kibitz.solver.core.facts import Link, Plan, Purpose, Setback

_NAMED = 6  # a plan names this many of the things that it reaches


class Aim(NamedTuple):
    """Something that a line reaches, and that counts for the problem's value."""

    move: int
    cell: Cell
    name: str
    points: int

    def __str__(self) -> str:
        return self.name + (f" ({counted(self.points, 'point')})" if self.points else "")


def aims(problem: RoadProblem, line: Sequence[Placement]) -> list[Aim]:
    if problem.targets:
        started = numbered(problem, line).items()
        return [
            Aim(n, cell, f"the target {cell}", 0) for cell, n in started if cell in problem.targets
        ]
    found = []
    for e in earnings(problem, line):
        if e.source == "edge":
            name = f"the prize {grid.SIDE_NAMES[grid.read_arms(e.name)]} of {e.cell}"
        elif e.source == "market":
            name = f"the {market_name('general' if e.name == 'any' else e.name)} at {e.cell}"
        else:
            name = f"the {e.name} at {e.cell}"
        if points := e.fame * problem.weights.fame + e.money * problem.weights.money:
            found.append(Aim(e.move, e.cell, name, points))
    return found


def plan(problem: RoadProblem, line: Sequence[Placement]) -> Plan:
    reached = aims(problem, line)
    chief = sorted(reached, key=lambda aim: -aim.points)[:_NAMED]
    names = [aim.name for aim in reached if aim in chief]
    names += [f"{len(reached) - len(chief)} more"] * (len(reached) > len(chief))
    return Plan((f"reach {listing(names)}" if names else "this line scores nothing",))


def builds_on(roads: Roads, line: Sequence[Placement]) -> dict[int, set[int]]:
    """For each move, the earlier ones that its road runs back through."""
    started: dict[Cell, int] = {}
    drawn = {(cell, side): 0 for cell, arms in roads for side in sides_of(arms)}
    old, needs = dict(roads), {0: set[int]()}
    for number, move in enumerate(line, 1):
        needs[number] = set()
        for cell, arms in move.arms:
            if cell in old or cell in started:
                parent = started.get(cell, 0)
            else:
                ends = ((cell.beside(side), OPPOSITE[side]) for side in sides_of(arms))
                parent, started[cell] = min(drawn[end] for end in ends if end in drawn), number
            needs[number] |= {parent} | needs[parent]
        drawn |= {(cell, side): number for cell, arms in move.arms for side in sides_of(arms)}
    return needs


def purposes(problem: RoadProblem, line: Sequence[Placement]) -> Iterator[Purpose]:
    reached, needs = aims(problem, line), builds_on(problem.roads, line)
    for number, move in enumerate(line, 1):
        own = [aim for aim in reached if aim.move == number]
        later = [aim for aim in reached if number in needs[aim.move]]
        links = tuple(Link("leads to", a.move, f"{a.name} on move {a.move}") for a in later[:1])
        if own:
            does = f"reaches {listing(own)}"
        elif not move.arms:
            does = "this line has no use for the piece"
        else:
            does = "" if problem.targets and links else "scores nothing itself"
        yield Purpose(number, does, links)


def setback(
    problem: RoadProblem, line: Sequence[Placement], other: Sequence[Placement]
) -> list[Setback]:
    kept = {aim.name for aim in aims(problem, other)}
    if lost := [aim for aim in aims(problem, line) if aim.name not in kept]:
        return [Setback(lost[0].move, f"the best that is left misses {listing(lost)}")]
    if not problem.targets:
        return []
    detour = [
        aim
        for aim in aims(problem, other)
        if 1 in {aim.move, *builds_on(problem.roads, other)[aim.move]}
    ]
    if not other[0].arms:
        return [Setback(1, f"without the {other[0].piece}, the way takes more pieces")]
    return [Setback(1, "it starts a longer way round" if detour else "it leads to no target")]
