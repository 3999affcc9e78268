"""The best moves of a single-player problem."""

from dataclasses import replace

from kibitz.games.core.position import Problem
from kibitz.solver.analysis import ranking
from kibitz.solver.analysis.options import Option
from kibitz.solver.analysis.ranking import Valued, standing
from kibitz.solver.analysis.results import Analysis, Candidate
from kibitz.solver.analysis.solve import part_for
from kibitz.solver.core.budget import Budget
from kibitz.solver.explain.reasons import reason

_BLIND_SHARE = 0.2  # of the time


def analyse(
    problem: Problem,
    assumptions: tuple[str, ...],
    options: list[Option[Problem]],
    top: int,
    seed: int,
    budget: Budget,
) -> Analysis:
    """Where `engines.RANKS` says so, a problem has its own `ranking`, which may also go `blind`."""
    with budget.paused():
        ranks = getattr(part_for(problem, "engines"), "RANKS", False)
        own = part_for(problem, "ranking") if ranks else ranking
    goes_blind = hasattr(own, "blind") and (bool(assumptions) or own.lacks_future(problem))
    with budget.reserving(_BLIND_SHARE * goes_blind):
        ranked = own.rank(problem, options, top, budget)
    judged = [valued for valued in ranked.valued if valued.exact or valued.value is not None]
    best = sorted(judged, key=lambda valued: standing(problem, valued))[:top]
    moves = [_candidate(problem, valued, best[0]) for valued in best]
    notes = [f"Assumed: {assumption}" for assumption in assumptions]
    if not ranked.proved:
        unjudged = f" No line was found after the other {len(options) - len(best)} choices." * (
            len(best) < min(top, len(options))
        )
        notes.append(f"The order is not proved: {budget.cause}.{unjudged}")
    if goes_blind and moves:
        afters = [valued.option.after for valued in best]
        if blinds := own.blind(afters, seed, budget):
            moves = [replace(move, blind=blind) for move, blind in zip(moves, blinds, strict=True)]
            notes.append(
                "The exact values hold for the listed future alone. The averages are estimates,"
                " from games with real chance by a good, imperfect player."
            )
    status = "proved" if ranked.proved else "bounded"
    return Analysis(
        status,
        moves,
        None,
        len(options),
        ranked.ties,
        tuple(notes),
        ranked.nodes,
        budget.spent,
        problem,
    )


def _candidate(problem: Problem, valued: Valued, best: Valued) -> Candidate:
    option, rest, value, bound, exact = valued
    line = [option.move, *(rest or ())]
    if value is not None and problem.value(line) != value:
        raise AssertionError(f"the line after {option.move} does not come to {value}")
    loss = None if value is None or best.value is None else abs(value - best.value)
    lower, upper = (bound, value) if problem.minimises else (value, bound)
    why = None if value is None else reason(problem, line)
    return Candidate(
        option.move, value, loss, exact, loss == 0, line, option.same, lower, upper, reason=why
    )
