"""The best moves of a single-player problem."""

from dataclasses import replace

from kibitz.games.core.position import Problem
from kibitz.solver.analysis import ranking
from kibitz.solver.analysis.reasons import reason
from kibitz.solver.analysis.results import Analysis, Candidate
from kibitz.solver.core.budget import Budget
from kibitz.solver.core.engines import Valued
from kibitz.solver.core.entries import problem_entry
from kibitz.solver.core.options import Option

_BLIND_SHARE = 0.2  # of the time


def analyse(
    problem: Problem,
    assumptions: tuple[str, ...],
    options: list[Option[Problem]],
    top: int,
    seed: int,
    budget: Budget,
) -> Analysis:
    entry = problem_entry(problem)
    with budget.paused():
        rank = entry.rank() if entry.rank else ranking.rank
        blind_play = entry.blind_play() if entry.blind_play else None
    if blind_play and not (assumptions or blind_play.lacks_future(problem)):
        blind_play = None  # the user gave the future, so the exact values are the whole answer
    with budget.reserving(_BLIND_SHARE if blind_play else 0):
        ranked = rank(problem, options, top, budget)
    judged = [valued for valued in ranked.valued if valued.exact or valued.value is not None]
    best = sorted(judged, key=lambda valued: ranking.best_first(problem, valued))[:top]
    moves = [_candidate(problem, valued, best[0]) for valued in best]
    notes = [f"Assumed: {assumption}" for assumption in assumptions]
    if not ranked.proved:
        unjudged = f" No line was found after the other {len(options) - len(best)} choices." * (
            len(best) < min(top, len(options))
        )
        notes.append(f"The order is not proved: {budget.cause}.{unjudged}")
    if blind_play and moves:
        afters = [valued.option.after for valued in best]
        if blinds := blind_play.estimate(afters, seed, budget):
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
