"""The `search` engine: branch and bound over networks, with prices on cells and pieces."""

import threading
from dataclasses import replace
from functools import partial

from kibitz.games.core.words import listing
from kibitz.games.rajas.road_problem import Gain, RoadProblem
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.core.finding import Finding
from kibitz.solver.rajas.roads.encoding import survey
from kibitz.solver.rajas.roads.infeasibility import distances, why_infeasible
from kibitz.solver.rajas.roads.parallel import Hunt
from kibitz.solver.rajas.roads.simplify import tidy
from kibitz.solver.rajas.roads.steiner import track_targets

_COMPILED = threading.Event()


def warm_up(problem: RoadProblem, budget: Budget) -> None:
    """Compile the kernels, or load them, off the clock."""
    if not _COMPILED.is_set():
        idle = replace(problem, pieces=(), targets=())
        hunt = Hunt(idle, survey(idle), budget, 0)
        budget.prepare(hunt.glance)
        budget.prepare(partial(hunt.beam, 1))
        _COMPILED.set()


def solve(problem: RoadProblem, budget: Budget, bounded: bool = True) -> Finding:
    """`bounded=False` leaves out the bounds, to test them against."""
    try:
        warm_up(problem, budget)
    except OutOfTimeError:
        return Finding(None if problem.missing else tidy(problem, []))
    if not problem.targets:
        return _highest_score(problem, budget, bounded)
    if not problem.missing:
        return Finding([], 0, proved=True)
    if reason := why_infeasible(problem):
        return Finding(proved=True, reason=reason)
    return _fewest_pieces(problem, budget, bounded)


def _highest_score(problem: RoadProblem, budget: Budget, bounded: bool) -> Finding:
    hunt = Hunt(problem, survey(problem), budget, len(problem.pieces), bounded)
    while hunt.go_on():
        budget.report("searching", hunt.best, hunt.upper)
    return Finding(hunt.line(), hunt.upper, hunt.settled, nodes=hunt.nodes)


def _fewest_pieces(problem: RoadProblem, budget: Budget, bounded: bool) -> Finding:
    """The first number of pieces that has a line is the fewest, and its best line the answer."""
    ground, away, most = survey(problem), distances(problem), len(problem.pieces)
    least = max(len(problem.missing), *(away[cell] for cell in problem.missing))
    if bounded:
        track_targets(problem, ground.land[0])
    # While a proof drags on, a scout with all the pieces looks for any line to fall back on.
    scout = Hunt(problem, ground, budget, most, bounded)
    line, upper, nodes = None, None, 0
    for spare in range(least, most + 1):
        hunt = scout if spare == most else Hunt(problem, ground, budget, spare, bounded)
        while hunt.go_on():
            if line is None and hunt is not scout and hunt.best is None:
                scout.go_on()
                line = scout.line()
                upper = None if line is None else problem.value(line)
            budget.report("searching", spare, upper if hunt.best is None else spare)
            if scout.hopeless:
                break
        nodes += 0 if hunt is scout else hunt.nodes
        if scout.hopeless:
            break
        if hunt.best is not None:
            tie = None if hunt.settled else f"{budget.cause}; as few pieces may score more"
            return Finding(hunt.line(), spare, hunt.settled, tie, nodes + scout.nodes)
        if not hunt.settled:
            return Finding(line, spare, nodes=nodes + scout.nodes)
    return Finding(proved=True, reason=_why_not(problem, budget), nodes=nodes + scout.nodes)


def _why_not(problem: RoadProblem, budget: Budget) -> str:
    cells = listing(problem.missing)
    if len(problem.missing) == 1:
        return f"these pieces cannot put a road in {cells}"
    for cell in problem.missing:
        alone = _fewest_pieces(replace(problem, targets=(cell,), weights=Gain(0, 0)), budget, True)
        if alone.line is None:
            unsettled = f"these pieces cannot put a road in all of {cells}"
            return alone.reason or unsettled
    return f"each of {cells} can be reached, but not all together"
