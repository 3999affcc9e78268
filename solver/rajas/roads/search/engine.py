"""The `search` engine: branch and bound over networks, with a Lagrangian bound."""

from dataclasses import replace
from functools import partial

from kibitz.games.core.language import tr
from kibitz.games.core.words import listing
from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.roads.state import Gain
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.core.solution import Finding
from kibitz.solver.jit.background import COMPILER
from kibitz.solver.jit.cache import is_cached, is_loaded
from kibitz.solver.rajas.roads.bounds.infeasibility import distances, why_infeasible
from kibitz.solver.rajas.roads.bounds.steiner import build_steiner_trees
from kibitz.solver.rajas.roads.encoding import encode
from kibitz.solver.rajas.roads.search.beam import expand_layer
from kibitz.solver.rajas.roads.search.branch_and_bound import branch_and_bound
from kibitz.solver.rajas.roads.search.parallel import ParallelSearch
from kibitz.solver.rajas.roads.simplify import simplify


def is_compiled() -> bool:
    return is_cached(branch_and_bound, expand_layer)


def warm_up(problem: RoadProblem, budget: Budget) -> None:
    """Compile the kernels, or load them, off the clock."""
    if not is_loaded(branch_and_bound, expand_layer):
        empty = replace(problem, pieces=(), targets=())
        search = ParallelSearch(empty, encode(empty), budget, 0)
        budget.prepare(partial(COMPILER.wait_for, problem.game))
        budget.prepare(search.quick_search)
        budget.prepare(partial(search.beam_search, 1, False))


def solve(problem: RoadProblem, budget: Budget, bounded: bool = True) -> Finding:
    """`bounded=False` leaves out the bounds, to test them against."""
    try:
        warm_up(problem, budget)
    except OutOfTimeError:
        return Finding(None if problem.missing else simplify(problem, []))
    if not problem.targets:
        return _highest_score(problem, budget, bounded)
    if not problem.missing:
        return Finding([], 0, proved=True)
    if reason := why_infeasible(problem):
        return Finding(proved=True, reason=reason)
    return _fewest_pieces(problem, budget, bounded)


def _highest_score(problem: RoadProblem, budget: Budget, bounded: bool) -> Finding:
    search = ParallelSearch(problem, encode(problem), budget, len(problem.pieces), bounded)
    while search.advance():
        budget.report("searching", search.best, search.upper)
    return Finding(search.line(), search.upper, search.proved, nodes=search.nodes)


def _fewest_pieces(problem: RoadProblem, budget: Budget, bounded: bool) -> Finding:
    """Iterative deepening on the pieces: the first number that has a line is the fewest."""
    encoding, distance, most = encode(problem), distances(problem), len(problem.pieces)
    least = max(len(problem.missing), *(distance[cell] for cell in problem.missing))
    if bounded:
        build_steiner_trees(problem, encoding.instance[0])
    # During a long proof, a second search with all the pieces looks for a line to fall back on.
    fallback = ParallelSearch(problem, encoding, budget, most, bounded)
    line, upper, nodes = None, None, 0
    for allowance in range(least, most + 1):
        search = (
            fallback
            if allowance == most
            else ParallelSearch(problem, encoding, budget, allowance, bounded)
        )
        while search.advance():
            if line is None and search is not fallback and search.best is None:
                fallback.advance()
                line = fallback.line()
                upper = None if line is None else problem.value(line)
            budget.report("searching", allowance, upper if search.best is None else allowance)
            if fallback.infeasible:
                break
        nodes += 0 if search is fallback else search.nodes
        if fallback.infeasible:
            break
        if search.best is not None:
            doubt = tr("{cause}; as few pieces may score more", cause=budget.cause)
            tie = None if search.proved else doubt
            return Finding(search.line(), allowance, search.proved, tie, nodes + fallback.nodes)
        if not search.proved:
            return Finding(line, allowance, nodes=nodes + fallback.nodes)
    return Finding(proved=True, reason=_why_not(problem, budget), nodes=nodes + fallback.nodes)


def _why_not(problem: RoadProblem, budget: Budget) -> str:
    cells = listing(problem.missing)
    if len(problem.missing) == 1:
        return tr("these pieces cannot put a road in {cell}", cell=cells)
    for cell in problem.missing:
        alone = _fewest_pieces(replace(problem, targets=(cell,), weights=Gain(0, 0)), budget, True)
        if alone.line is None:
            unsettled = tr("these pieces cannot put a road in all of {cells}", cells=cells)
            return alone.reason or unsettled
    return tr("each of {cells} can be reached, but not all together", cells=cells)
