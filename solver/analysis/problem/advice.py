"""The best moves of a single-player problem."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from kibitz.games.core.language import tr, trn
from kibitz.games.core.position import Move, Problem, say_move
from kibitz.games.core.words import listing
from kibitz.solver.analysis.problem import ranking
from kibitz.solver.analysis.problem.ranking import best_first, show
from kibitz.solver.analysis.problem.solve import solve
from kibitz.solver.analysis.results import Analysis, Candidate
from kibitz.solver.analysis.table.reasons import reason
from kibitz.solver.core.budget import Budget, TopMove
from kibitz.solver.core.engines import Rank, Ranking, Valued
from kibitz.solver.core.options import Listing, Option, options_of
from kibitz.solver.core.solution import Solution
from kibitz.solver.entries import problem_entry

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


_BLIND_SHARE = 0.2  # of the time
_NAMED_SHARE = 0.2  # of the time, for named moves that a game's own ranking leaves with no line
_CANDIDATE_SECONDS = 0.002  # about what it takes to check a line, and to word its reason
_ALWAYS_SHOWN = 50  # so many candidates are written out even after the call is cancelled


def analyse(
    problem: Problem,
    assumptions: tuple[str, ...],
    named: Iterable[Move | str] | None,
    top: int,
    seed: int,
    budget: Budget,
) -> Analysis:
    entry = problem_entry(problem)
    with budget.paused():
        rank = entry.rank() if entry.rank else None
        blind_play = entry.blind_play() if entry.blind_play else None
    if blind_play and not (assumptions or blind_play.lacks_future(problem)):
        blind_play = None  # the user gave the future, so the exact values are the whole answer
    with budget.reserving(_BLIND_SHARE if blind_play else 0):
        found = (
            survey(problem, top, budget) if named is None else Survey(options_of(problem, named))
        )
        if not found.options:
            return Analysis(
                "proved", [], None, 0, None, (tr("No move is left to make."),), 0, 0.0, problem
            )
        wanted = min(top, len(found.options))
        writing = wanted * _CANDIDATE_SECONDS
        with budget.reserving(writing / max(budget.spent + budget.left, 2 * writing)):
            if rank and named is not None:
                ranked = _rank_named(problem, rank, found.options, top, budget)
            else:
                ranked = _rank(problem, rank or ranking.rank, found, top, budget)
    best = sorted(_judged(ranked), key=lambda valued: ranking.best_first(problem, valued))[:top]
    moves: list[Candidate] = []
    for valued in best:
        if budget.cancelled and len(moves) >= _ALWAYS_SHOWN:
            best, ranked = best[: len(moves)], ranked._replace(proved=False)
            break
        moves.append(_candidate(problem, valued, best[0]))
        budget.tick()
    budget.moves = tuple(
        TopMove(valued.option.move, valued.value, *ranking.bounds(problem, valued))
        for valued in best
        if valued.value is not None
    )
    budget.report("ranked")
    notes = [tr("Assumed: {assumption}", assumption=assumption) for assumption in assumptions]
    if assumptions and problem.hindsight:
        notes.append(problem.hindsight)
    if found.cut:
        cause = found.refusal or budget.cause
        cut = tr("Not all choices were listed: {cause}.", cause=cause)
        notes.append(f"{cut} {_first_move(best, found)}")
    elif not ranked.proved:
        notes.append(tr("The order is not proved: {cause}.", cause=budget.cause))
        if len(best) < wanted:
            notes[-1] += " " + _unjudged(found.options, best, named is not None)
    if blind_play and moves:
        afters = [valued.option.after for valued in best]
        if blinds := blind_play.estimate(afters, seed, budget):
            moves = [replace(move, blind=blind) for move, blind in zip(moves, blinds, strict=True)]
            notes.append(
                tr(
                    "The exact values hold for the listed future alone. The averages are estimates,"
                    " from games with real chance by a good, imperfect player."
                )
            )
    status = "proved" if ranked.proved else "bounded"
    return Analysis(
        status,
        moves,
        None,
        len(found.options),
        ranked.ties,
        tuple(notes),
        ranked.nodes,
        budget.spent,
        problem,
    )


def _rank(
    problem: Problem, rank: Rank[Problem], found: Survey, top: int, budget: Budget
) -> Ranking:
    """The line that the survey found stands, unless the ranking has one as good for its move."""
    if not (lead := found.lead) and not found.cut:
        return rank(problem, found.options, top, budget)
    ranked = Ranking([], False, None, 0)
    if not budget.over:
        ranked = rank(problem, found.options, top, budget)
    if found.cut:
        ranked = ranked._replace(proved=False, ties=None)
    if lead and not ranked.proved:
        again = [valued for valued in ranked.valued if valued.option is lead.option]
        others = [valued for valued in ranked.valued if valued.option is not lead.option]
        first = min([lead, *again], key=lambda valued: ranking.best_first(problem, valued))
        ranked = ranked._replace(valued=[first, *others])
    return ranked._replace(nodes=ranked.nodes + found.nodes)


def _rank_named(
    problem: Problem, rank: Rank[Problem], options: list[Option[Problem]], top: int, budget: Budget
) -> Ranking:
    """A game's own ranking goes for proofs. A move that it does not reach is then solved alone."""
    with budget.reserving(_NAMED_SHARE):
        ranked = rank(problem, options, top, budget)
    judged = _judged(ranked)
    reached = {valued.option.move for valued in judged}
    left = [option for option in options if option.move not in reached]
    if ranked.proved or not left or budget.cancelled:
        return ranked
    rest = ranking.rank(problem, left, top, budget)
    proved = rest.proved and all(valued.exact for valued in judged)
    return Ranking(judged + rest.valued, proved, ranked.ties, ranked.nodes + rest.nodes)


def _judged(ranked: Ranking) -> list[Valued]:
    return [valued for valued in ranked.valued if valued.exact or valued.value is not None]


def _first_move(best: list[Valued], found: Survey) -> str:
    if not best:
        return tr("No line was found.")
    if found.lead and found.lead.exact:
        return tr(
            "The first move is proved to be a best one; the rest are the best of those tried."
        )
    return tr("The moves are the best of those tried.")


def _unjudged(options: list[Option[Problem]], best: list[Valued], named: bool) -> str:
    if not named:
        return trn(
            "No line was found after the other choice.",
            "No line was found after the other {n} choices.",
            len(options) - len(best),
        )
    shown = {valued.option.move for valued in best}
    left = (option for option in options if option.move not in shown)
    names = listing((f"'{say_move(move)}'" for one in left for move in (one.move, *one.same)), "or")
    return tr("No line was found after {moves}.", moves=names)


def _candidate(problem: Problem, valued: Valued, best: Valued) -> Candidate:
    option, rest, value, _, exact = valued
    line = [option.move, *(rest or ())]
    if value is not None and problem.value(line) != value:
        raise AssertionError(f"the line after {option.move} does not come to {value}")
    loss = None if value is None or best.value is None else abs(value - best.value)
    lower, upper = ranking.bounds(problem, valued)
    why = None if value is None else reason(problem, line)
    figures = option.move, value, loss, exact, loss == 0, line, option.same, lower, upper
    steps = tuple(step.text for step in problem.narrate(line) if not step.move)
    return Candidate(*figures, reason=why, steps=steps)
