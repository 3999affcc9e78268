"""The road problem by CP-SAT, with a greedy line to fall back on."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from kibitz.games.core.language import tr
from kibitz.games.core.position import Move
from kibitz.games.core.words import listing
from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules import roads
from kibitz.games.rajas.rules.grid import SIDES
from kibitz.games.rajas.rules.roads import Placement, merged
from kibitz.models.base import total
from kibitz.models.roads.formulation import Formulation
from kibitz.models.roads.layout import distances
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.core.engines import Search
from kibitz.solver.core.solution import Finding
from kibitz.solver.core.wishes import Wishes
from kibitz.solver.rajas.roads.cpsat.inquiry import Inquiry
from kibitz.solver.rajas.roads.cpsat.optimising import Optimiser, Outcome
from kibitz.solver.rajas.roads.simplify import simplify


def greedy_line(problem: RoadProblem, budget: Budget) -> list[Placement]:
    """Each piece in turn goes where it gains most at once, or else where it leaves a way on."""
    province, built, drawn = problem.province, problem.roads, []

    def evaluate(placement: Placement) -> tuple[int, int]:
        if budget.over:
            return 0, 0
        after = roads.merged(*built, *placement.arms)
        return problem.score(after), len(list(roads.placements(province, after, "straight")))

    for piece in problem.pieces:
        # Pairs of halves are too many to try, so two halves only stand in for another piece.
        kinds = ("straight", "curve", "half") if piece == "halves" else (piece,)
        options = [
            Placement(piece, p.arms) for k in kinds for p in roads.placements(province, built, k)
        ]
        best = max(options, key=evaluate, default=None)
        if budget.over:
            break
        if best:
            drawn.append(best)
            built = roads.merged(*built, *best.arms)
    return simplify(problem, drawn)


def trivial_bound(problem: RoadProblem) -> int:
    """The score of every arm in every cell within reach, which no line exceeds."""
    old = [cell for cell, _ in problem.roads if cell in problem.province.land]
    everything = ((cell, sum(SIDES)) for cell in (*old, *distances(problem)))
    return problem.score(merged(*problem.roads, *everything))


class Engine:
    """A `search` bounds the lines that meet constraints, and suggests one."""

    def __init__(
        self, problem: RoadProblem, budget: Budget, search: Search[RoadProblem] | None = None
    ) -> None:
        self._problem = problem
        self._budget = budget
        self._search = search
        self._optimiser = Optimiser(budget)

    def best(self, wishes: Wishes) -> Finding:
        problem, found, objectives = self._problem, Outcome(), tuple[int, ...]()
        doubt = None
        if wishes.needs_model:
            inquiry = Inquiry(problem, wishes, self._optimiser)
            with suppress(OutOfTimeError):
                inquiry.optimise(self._search)
            found, objectives = inquiry.outcome, inquiry.objectives
            line, doubt = found.drawn, wishes.doubt(self._budget.cause) if objectives else None
        else:
            line = None if problem.targets else greedy_line(problem, self._budget)
            with suppress(OutOfTimeError):
                formulation = self._formulate(problem)
                aim = self._fewest_pieces if problem.targets else self._highest_score
                if (found := aim(formulation)).drawn is not None:
                    lines = [simplify(problem, found.drawn), *([] if line is None else [line])]
                    line = max(lines, key=problem.value)
        if line is None and found.proved:
            return Finding(None, None, True, self._obstacle(wishes), self._optimiser.nodes)
        bounds = [] if found.bound is None else [found.bound]
        if problem.targets:
            bound = max([len(problem.missing), *bounds])
        else:
            bound = min([trivial_bound(problem), *bounds])
        reason = None
        if line is not None and not found.proved and problem.value(line) == bound:
            reason = doubt
            if problem.targets and not doubt:
                reason = tr(
                    "no line has fewer pieces, but {cause} before the best score",
                    cause=self._budget.cause,
                )
        return Finding(line, bound, found.proved, reason, self._optimiser.nodes, None, objectives)

    def lines(self, wishes: Wishes, best: int) -> Iterator[Sequence[Move]]:
        return Inquiry(self._problem, wishes, self._optimiser).lines(best)

    def _formulate(self, problem: RoadProblem) -> Formulation:
        formulation = Formulation(problem, checkpoint=self._optimiser.checkpoint)
        formulation.forbid_dead_ends()
        return formulation

    def _highest_score(self, formulation: Formulation) -> Outcome:
        self._budget.report("raising the score", upper=trivial_bound(self._problem))
        return self._optimiser.maximise(formulation, formulation.score)

    def _fewest_pieces(self, formulation: Formulation) -> Outcome:
        """Lexicographic: fewest pieces, then highest score. The bound is on the pieces."""
        self._budget.report("saving pieces", lower=len(self._problem.missing))
        fewest = self._optimiser.maximise(formulation, -formulation.pieces)
        least = None if fewest.bound is None else -fewest.bound
        if fewest.drawn is None or not fewest.proved:
            return fewest._replace(bound=least)
        self._budget.report("raising the score", least, least)
        formulation.cp.add(formulation.pieces == len(fewest.drawn))
        best = self._optimiser.maximise(formulation, formulation.score)
        return Outcome(fewest.drawn if best.drawn is None else best.drawn, least, best.proved)

    def _obstacle(self, wishes: Wishes) -> str | None:
        """Why there is no line, unless it is for the wishes."""
        missing = self._problem.missing
        if wishes.needs_model and (not missing or self._reachable(self._problem) is not False):
            return None
        self._budget.report("looking for the cause")
        alone = []
        for cell in missing:
            alone.append(
                len(missing) > 1 and self._reachable(replace(self._problem, targets=(cell,)))
            )
            if alone[-1] is False:
                return tr("{cell} cannot be reached with these pieces", cell=cell)
        cells = listing(missing)
        if all(alone):
            return tr(
                "each can be reached, but no line reaches all of {cells} together", cells=cells
            )
        return tr("no line reaches all of {cells} together", cells=cells)

    def _reachable(self, problem: RoadProblem) -> bool | None:
        """None if the time runs out."""
        with suppress(OutOfTimeError):
            found = self._optimiser.maximise(self._formulate(problem), total([]))
            if found.drawn is not None or found.proved:
                return found.drawn is not None
        return None
