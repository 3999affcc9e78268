"""Exact values for the moves of any single-player problem, by solving after each."""

from kibitz.games.core.position import Move, Problem
from kibitz.solver.analysis.problem.solve import solve
from kibitz.solver.core.budget import Budget, TopMove
from kibitz.solver.core.engines import Ranking, Valued
from kibitz.solver.core.options import Option
from kibitz.solver.core.solution import Solution

_FIRST_SLICE = 0.25  # seconds; each round gives the open moves four times as long


def rank(problem: Problem, options: list[Option[Problem]], top: int, budget: Budget) -> Ranking:
    """Rounds with growing time slices: every option gets a short try before any gets a long one."""
    with budget.paused():
        solve(problem, **budget.part(0))  # compiles the engine
    known: dict[int, Valued] = {}
    tie_orders: dict[int, tuple[int, int]] = {}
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
            valued = _valued(problem, option, solution)
            known[at] = min(valued, known.get(at, valued), key=lambda v: best_first(problem, v))
            tie_orders[at] = _tie_order(problem, known[at])
            show(problem, known[at], top, budget)
        waiting = _still_open(problem, known, len(options), top)
        seconds *= 4
    valued_all = [known[at] for at in sorted(known, key=tie_orders.__getitem__)]
    return Ranking(valued_all, not waiting, _ties(problem, valued_all, len(options)), nodes)


def _valued(problem: Problem, option: Option[Problem], solution: Solution) -> Valued:
    """From the solution of the position after the option."""
    earned = problem.worth([option.move])
    value, bound = (
        None if number is None else earned + number
        for number in (solution.value, solution.lower if problem.minimises else solution.upper)
    )
    exact = solution.status in ("optimal", "infeasible")
    return Valued(option, None if value is None else solution.line, value, bound, exact)


def bounds(problem: Problem, valued: Valued) -> tuple[int | None, int | None]:
    """The lower one, and the upper."""
    return (valued.bound, valued.value) if problem.minimises else (valued.value, valued.bound)


def show(problem: Problem, valued: Valued, top: int, budget: Budget) -> None:
    """Put a move among those that the watcher is shown, if it is one of the best so far."""
    if budget.watched and valued.value is not None:
        new = TopMove(valued.option.move, valued.value, *bounds(problem, valued))
        moves: dict[Move, TopMove] = {shown.move: shown for shown in budget.moves}
        sign = 1 if problem.minimises else -1
        moves[new.move] = min(new, moves.get(new.move, new), key=lambda one: sign * one.value)
        budget.moves = tuple(sorted(moves.values(), key=lambda one: sign * one.value)[:top])


def best_first(problem: Problem, valued: Valued) -> tuple[bool, int, bool]:
    """A sort key: by value, and among equals the proved one first."""
    value = valued.value or 0
    return valued.value is None, value if problem.minimises else -value, not valued.exact


def _may_beat(problem: Problem, valued: Valued, value: int | None, margin: int = 0) -> bool:
    if valued.bound is None or value is None:
        return True
    return (value - valued.bound if problem.minimises else valued.bound - value) > margin


def _still_open(problem: Problem, known: dict[int, Valued], count: int, top: int) -> list[int]:
    order = sorted(known, key=lambda at: best_first(problem, known[at]))
    leaders, last = set(order[:top]), known[order[:top][-1]].value
    unproved = [at for at in order if not known[at].exact]
    doubtful = [at for at in unproved if at in leaders or _may_beat(problem, known[at], last)]
    return doubtful + [at for at in range(count) if at not in known]


def _tie_order(problem: Problem, valued: Valued) -> tuple[int, int]:
    """Among equals: the higher score where that breaks ties, and then a move that gains at once."""
    line = [valued.option.move, *(valued.rest or ())]
    return -problem.tie_break(line), -problem.worth(line[:1])


def _ties(problem: Problem, valued: list[Valued], count: int) -> int | None:
    best = min(valued, key=lambda one: best_first(problem, one)).value
    unsure = any(not one.exact and _may_beat(problem, one, best, margin=-1) for one in valued)
    if best is None or unsure or len(valued) < count:
        return None
    return sum(one.value == best for one in valued)
