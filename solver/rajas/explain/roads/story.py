"""The facts of a line of a road problem, read by the referee alone."""

from collections.abc import Iterator, Sequence

from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.roads.report import earnings, numbered
from kibitz.games.rajas.rules.grid import OPPOSITE, Cell, sides_of
from kibitz.games.rajas.rules.roads import Placement, Roads
from kibitz.solver.explain.facts import Plan, Purpose, Setback
from kibitz.solver.rajas.explain.rendering import Detail, plan_of, purpose_of, setback_of
from kibitz.solver.rajas.explain.roads import details as d


def aims(problem: RoadProblem, line: Sequence[Placement]) -> list[d.Aim]:
    if problem.targets:
        started = numbered(problem, line).items()
        return [d.Aim(n, cell, "target") for cell, n in started if cell in problem.targets]
    return [
        d.Aim(e.move, e.cell, e.source, e.name, points)
        for e in earnings(problem, line)
        if (points := e.fame * problem.weights.fame + e.money * problem.weights.money)
    ]


def plan(problem: RoadProblem, line: Sequence[Placement]) -> Plan:
    return plan_of((d.Route(tuple(aims(problem, line))),))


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
        uses = tuple(d.LeadsTo(aim.move, aim) for aim in later[:1])
        deeds: tuple[Detail, ...]
        if own:
            deeds = (d.Reaches(tuple(own)),)
        elif not move.arms:
            deeds = (d.Unused(),)
        else:
            deeds = () if problem.targets and uses else (d.NoScore(),)
        yield purpose_of(number, deeds, uses)


def setback(
    problem: RoadProblem, line: Sequence[Placement], other: Sequence[Placement]
) -> list[Setback]:
    kept = {aim.site for aim in aims(problem, other)}
    if lost := [aim for aim in aims(problem, line) if aim.site not in kept]:
        return [setback_of(lost[0].move, d.Misses(tuple(lost)))]
    if not problem.targets:
        return []
    detour = [
        aim
        for aim in aims(problem, other)
        if 1 in {aim.move, *builds_on(problem.roads, other)[aim.move]}
    ]
    if not other[0].arms:
        return [setback_of(1, d.PiecePassed(other[0].piece))]
    return [setback_of(1, d.Astray(bool(detour)))]
