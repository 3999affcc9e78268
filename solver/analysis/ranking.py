"""Exact values for the moves of any single-player problem, by solving after each."""

from typing import NamedTuple

from kibitz.games.core.position import Move, Problem
from kibitz.solver.analysis.options import Option
from kibitz.solver.analysis.solve import solve
from kibitz.solver.core.budget import Budget

_FIRST_SLICE = 0.25  # seconds; each round gives the open moves four times as long


class Valued(NamedTuple):
    """An option, with the best line found after it and the bound on that line's value."""

    option: Option[Problem]
    rest: list[Move] | None
    value: int | None  # both count the option's own move
    bound: int | None
    exact: bool


class Ranking(NamedTuple):
    valued: list[Valued]  # in the order that ties should have
    proved: bool  # no other option is better than any of the top ones
    ties: int | None
    nodes: int


def rank(problem: Problem, options: list[Option[Problem]], top: int, budget: Budget) -> Ranking:
    """Every option gets a short try before any gets a long one."""
    with budget.paused():
        solve(problem, **budget.part(0))  # compiles the engine
    known: dict[int, Valued] = {}
    seconds, nodes = _FIRST_SLICE, 0
    waiting = list(range(len(options)))
    while waiting and not (known and budget.over):
        for done, at in enumerate(waiting):
            if known and budget.over:
                break
            budget.report(f"solving after move {done + 1} of {len(waiting)}")
            option = options[at]
            share = min(seconds, budget.left / min(8, len(waiting) - done))
            solution = solve(option.after, **budget.part(share))
            nodes += solution.nodes
            earned = problem.worth([option.move])
            value, bound = (
                None if number is None else earned + number
                for number in (
                    solution.value,
                    solution.lower if problem.minimises else solution.upper,
                )
            )
            exact = solution.status in ("optimal", "infeasible")
            valued = Valued(option, None if value is None else solution.line, value, bound, exact)
            known[at] = min(valued, known.get(at, valued), key=lambda v: standing(problem, v))
        waiting = _still_open(problem, known, len(options), top)
        seconds *= 4
    valued_all = sorted(known.values(), key=lambda valued: _how_telling(problem, valued))
    return Ranking(valued_all, not waiting, _ties(problem, valued_all, len(options)), nodes)


def standing(problem: Problem, valued: Valued) -> tuple[bool, int, bool]:
    """Sorts the best first."""
    value = valued.value or 0
    return valued.value is None, value if problem.minimises else -value, not valued.exact


def _may_beat(problem: Problem, valued: Valued, value: int | None, margin: int = 0) -> bool:
    if valued.bound is None or value is None:
        return True
    return (value - valued.bound if problem.minimises else valued.bound - value) > margin


def _still_open(problem: Problem, known: dict[int, Valued], count: int, top: int) -> list[int]:
    order = sorted(known, key=lambda at: standing(problem, known[at]))
    last = known[order[:top][-1]].value
    unproved = [at for at in order if not known[at].exact]
    doubtful = [at for at in unproved if at in order[:top] or _may_beat(problem, known[at], last)]
    return doubtful + [at for at in range(count) if at not in known]


def _how_telling(problem: Problem, valued: Valued) -> tuple[int, int]:
    """Among equals: the higher score where that breaks ties, and then a move that gains at once."""
    line = [valued.option.move, *(valued.rest or ())]
    return -problem.tie_break(line), -problem.worth(line[:1])


def _ties(problem: Problem, valued: list[Valued], count: int) -> int | None:
    best = min(valued, key=lambda one: standing(problem, one)).value
    unsure = any(not one.exact and _may_beat(problem, one, best, margin=-1) for one in valued)
    if best is None or unsure or len(valued) < count:
        return None
    return sum(one.value == best for one in valued)
