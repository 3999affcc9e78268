"""The options of a problem, as many as there is time to list, and a line to fall back on."""

import math
from typing import NamedTuple

from kibitz.games.core.position import Problem
from kibitz.solver.analysis.ranking import best_first, show
from kibitz.solver.analysis.solve import solve
from kibitz.solver.core.budget import Budget
from kibitz.solver.core.engines import Valued
from kibitz.solver.core.options import Listing, Option
from kibitz.solver.core.solution import Solution

_QUICK_SECONDS = 1.0  # the most for the first try at listing, and for that at solving
_QUICK_SHARE = 0.2  # of the time, for the first try at listing
_RANKING_SHARE = 0.2  # of the time, kept from the listing once the best line is proved
_SOLVING_SHARE = 0.5  # the same, while it is not
_SAMPLE = 1000  # options to rank, or `top` if that is more, when not all were listed


class Survey(NamedTuple):
    options: list[Option[Problem]]
    lead: Valued | None = None  # the option that starts the best line found for the whole problem
    nodes: int = 0
    cut: bool = False  # these are not all the options
    refusal: str | None = None  # why, if no time would be enough


def survey(problem: Problem, top: int, budget: Budget) -> Survey:
    """Where listing takes long, the problem is solved first, so that a cut leaves a good move."""
    listing = Listing(problem)
    budget.report("listing the moves")
    trial = _QUICK_SHARE * budget.left
    listing.advance(budget, min(_QUICK_SECONDS, trial))
    if listing.complete:
        return Survey(list(listing.options.values()))
    # Playing the moves takes far longer than naming them, so a listing this slow will not finish.
    too_slow = trial <= _QUICK_SECONDS and not listing.options
    seconds = budget.left if too_slow else min(_QUICK_SECONDS, budget.left / 2)
    solution = _solve(problem, seconds, budget)
    settled, nodes = solution.status in ("optimal", "infeasible"), solution.nodes
    if lead := _lead(problem, solution):
        show(problem, lead, top, budget)
    budget.report("listing the moves")
    with budget.reserving(_RANKING_SHARE if settled else _SOLVING_SHARE):
        listing.advance(budget, math.inf)
    if listing.complete:
        budget.moves = ()
        if lead:
            lead = lead._replace(option=listing.options[lead.option.after])
            show(problem, lead, top, budget)
        return Survey(list(listing.options.values()), lead, nodes)

    options = listing.sample(max(top, _SAMPLE))
    if not settled and not budget.over:
        solution = _solve(problem, budget.left, budget)
        leads = filter(None, (_lead(problem, solution), lead))
        lead = min(leads, key=lambda valued: best_first(problem, valued), default=None)
        nodes += solution.nodes
    if lead:
        show(problem, lead, top, budget)
        options = [lead.option, *(one for one in options if one.after != lead.option.after)]
    return Survey(options, lead, nodes, True, listing.refusal)


def _solve(problem: Problem, seconds: float, budget: Budget) -> Solution:
    with budget.paused():
        solve(problem, **budget.part(0))  # compiles the engine
    budget.report("solving")
    return solve(problem, **budget.part(seconds))


def _lead(problem: Problem, solution: Solution) -> Valued | None:
    """No move does better than the whole problem's bound, so that bounds this one too."""
    if not solution.line:
        return None
    first, *rest = solution.line
    bound = solution.lower if problem.minimises else solution.upper
    option = Option(first, [], problem.play(first))
    return Valued(option, rest, solution.value, bound, solution.status == "optimal")
