"""`solve` and `best` for a road problem with rolls."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from math import floor
from typing import Any, NamedTuple, cast

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.events import wrapped
from kibitz.games.core.language import in_own_language, tr
from kibitz.games.core.position import Move
from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules.roads import Placement
from kibitz.solver.analysis.results import Analysis, Candidate, ExactChance
from kibitz.solver.core.budget import Budget, OutOfTimeError, TopMove
from kibitz.solver.core.options import Listing, Option, options_of
from kibitz.solver.core.solution import Solution
from kibitz.solver.rajas.roads.luck import strategy, wording
from kibitz.solver.rajas.roads.luck.hindsight import upper_bound
from kibitz.solver.rajas.roads.luck.search import Search, Valued
from kibitz.solver.rajas.roads.luck.strategy import Plan, Prospects, Reply

_AFTER_SEARCH = 0.15  # of the time, for the upper bound and the spread
_LISTING = 0.3  # of the time, at most
_SAMPLE = 200  # of the moves, if they cannot all be listed
_ALWAYS_TOLD = 3  # so many candidates get a moment for their plan even after the limit


@dataclass(frozen=True)
class Strategy(Solution):
    """`value` and its bounds are means, as fractions. `line` has the pieces that are known."""

    replies: dict[str, Reply] = field(default_factory=dict)  # by the face of the next roll
    spread: float | None = None  # the standard deviation; None if the time was up

    def to_dict(self) -> dict[str, Any]:
        means = {key: float(getattr(self, key)) for key in ("value", "lower", "upper")}
        replies = {
            face: {
                "move": str(move),
                "probability": str(odds),
                "value": float(value),
                "fraction": str(value),
            }
            for face, (move, odds, value) in self.replies.items()
        }
        more = {"fraction": str(self.value), "spread": self.spread, "replies": replies}
        return super().to_dict() | means | more

    @in_own_language
    def _conclusion(self) -> str:
        said = wording.say_verdict(
            Fraction(self.value or 0), Fraction(self.upper or 0), self.spread, self.reason
        )
        return "\n".join(wrapped([said]))

    def _play(self) -> str:
        problem = cast(RoadProblem, self.position)
        section = wording.replies_section(
            problem, self.line, self.replies, self.status == "optimal"
        )
        return "\n\n".join(
            [problem.report(self.line)] * bool(self.line) + ["\n".join(section.text())]
        )


class Ranked(NamedTuple):
    """The options with their values, best first."""

    search: Search
    options: list[tuple[Option[Any], list[Valued]]]
    upper: Fraction  # of them all
    complete: bool  # all the moves that were asked about are among them

    @property
    def proved(self) -> bool:
        return self.complete and all(found[-1].exact for _, found in self.options)

    def cause(self, budget: Budget) -> str:
        """Why there is no proof."""
        if self.search.overflows:
            return tr("so many rolls of this die are too many to count exactly")
        if not self.complete and not budget.over:
            return tr("there are too many moves to list in the time")
        return budget.cause


def _ranked(
    problem: RoadProblem,
    options: list[Option[Any]],
    top: int,
    budget: Budget,
    upper: Fraction | None = None,
) -> Ranked:
    """With an `upper` bound on all moves, the options are only a sample of them."""
    search = Search(problem, budget)
    roots = [option.after for option in options]
    found = [[Valued(Fraction(problem.score(root.roads)), search.idle, False)] for root in roots]

    def ranking() -> list[tuple[Option[Any], list[Valued]]]:
        return sorted(zip(options, found, strict=True), key=lambda pair: -pair[1][-1].mean)

    with suppress(OutOfTimeError), budget.reserving(_AFTER_SEARCH):
        search.warm_up()
        budget.report("searching")
        for _ in search.improve(roots, found, top):
            means = [(option.move, float(some[-1].mean)) for option, some in ranking()[:top]]
            budget.moves = tuple(TopMove(move, mean, mean, None) for move, mean in means if move)
            budget.report("searching", floor(means[0][1]))
    ranked = Ranked(search, ranking(), ranking()[0][1][-1].mean, upper is None)
    if upper is not None:
        return ranked._replace(upper=upper)
    if ranked.proved:
        return ranked
    budget.report("bounding", floor(ranked.upper))
    return ranked._replace(
        upper=upper_bound(problem, search.most, Budget(**budget.part(0.7 * budget.left)))
    )


def whole(problem: RoadProblem, budget: Budget) -> Ranked:
    """With the problem itself as the only option."""
    return _ranked(problem, [Option(cast(Move, None), [], problem)], 1, budget)


def rank(
    problem: RoadProblem,
    named: Sequence[Move | str] | None,
    top: int,
    budget: Budget,
    also: Move | None = None,
) -> Ranked:
    """Of the `named` moves, or else of all; a sample of too many has `also`."""
    if problem.at_chance:
        raise KibitzError(
            tr("there is nothing to decide until chance has acted. {prompt}", prompt=problem.prompt)
        )
    if named is not None:
        return _ranked(problem, options_of(problem, named), top, budget)
    listing, upper, more = Listing(problem), None, [] if also is None else [also]
    listing.advance(budget, _LISTING * budget.left)
    options: list[Option[Any]] = (
        list(listing.options.values()) if listing.complete else listing.sample(_SAMPLE)
    )
    if not listing.complete:  # the search needs no list to find the best move
        part = Budget(**budget.part(budget.left * 2 / 3))
        search, ((_, found),), upper, _ = whole(problem, part)
        more += planned(search, found, problem, part)[1].line[:1]
        listed = {option.after for option in options}
        options += (option for option in options_of(problem, more) if option.after not in listed)
    options.sort(key=lambda option: bool(cast(Placement, option.move).arms))  # of equals, the pass
    return _ranked(problem, options, top, budget, upper)


def planned(
    search: Search, found: list[Valued], start: RoadProblem, budget: Budget
) -> tuple[Valued, Plan]:
    """The best value whose play can be read off in time. The first one passes every piece."""
    plans = ((valued, strategy.plan(search, valued, start, budget)) for valued in reversed(found))
    return next((valued, plan) for valued, plan in plans if plan)


def solve(problem: RoadProblem, budget: Budget) -> Strategy:
    ranked = whole(problem, budget)
    search, upper = ranked.search, ExactChance(ranked.upper)
    valued, plan = planned(search, ranked.options[0][1], problem, budget)
    prospects = strategy.prospects(search, valued, problem, budget)
    value, proved = ExactChance(valued.mean), valued.mean == upper
    means: tuple[Any, Any, Any] = value, value, upper
    return Strategy(
        "optimal" if proved else "feasible",
        *means,
        list(plan.line),
        None if proved else ranked.cause(budget),
        "search",
        search.nodes,
        budget.spent,
        problem,
        replies=plan.replies,
        spread=prospects and prospects.spread,
    )


def best(
    problem: RoadProblem, named: Sequence[Move | str] | None, top: int, budget: Budget
) -> Analysis:
    ranked = rank(problem, named, top, budget)
    search, first = ranked.search, ranked.options[0][1][-1]
    moves = []
    for at, (option, (*_, valued)) in enumerate(ranked.options[:top]):
        plan: Plan | None = None
        prospects: Prospects | None = None
        if at < _ALWAYS_TOLD or not budget.over:
            plan = strategy.plan(search, valued, option.after, budget)
            prospects = strategy.prospects(search, valued, option.after, budget)
        exact, value = valued.exact or valued.mean == ranked.upper, ExactChance(valued.mean)
        candidate = Candidate(
            option.move,
            value,
            ExactChance(first.mean - value),
            exact,
            value == first.mean,
            [option.move, *(plan.line if plan else ())],
            option.same,
            value,
            value if exact else ExactChance(ranked.upper),
            reason=prospects and wording.say_reach(problem, prospects),
            steps=tuple(problem.describe([option.move])),
            spread=prospects and prospects.spread,
        )
        moves.append(candidate)
    ties = sum(found[-1].mean == first.mean for _, found in ranked.options)
    notes = (
        []
        if ranked.proved
        else [tr("The ranking is not proved: {cause}.", cause=ranked.cause(budget))]
    )
    if any(candidate.spread is None for candidate in moves):
        notes.append(tr("Some odds are left out: {cause}.", cause=budget.cause))
    if not ranked.complete:
        notes.append(tr("There are too many moves to list, so only a sample was searched."))
    return Analysis(
        "proved" if ranked.proved else "bounded",
        moves,
        None,
        len(ranked.options),
        ties if ranked.proved else None,
        tuple(notes),
        search.nodes,
        budget.spent,
        problem,
    )
