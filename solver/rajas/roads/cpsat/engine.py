"""The road problem by CP-SAT, with a greedy line to fall back on."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from kibitz.games.core.language import tr
from kibitz.games.core.words import listing
from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules import roads
from kibitz.games.rajas.rules.grid import SIDES
from kibitz.games.rajas.rules.roads import Placement, merged
from kibitz.models.conditions import require
from kibitz.models.roads.formulation import Formulation
from kibitz.models.roads.layout import distances, total
from kibitz.models.roads.model import RoadModel
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.core.solution import Finding
from kibitz.solver.rajas.roads.cpsat.optimising import Optimiser, Outcome
from kibitz.solver.rajas.roads.simplify import simplify, with_passes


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


_PRUNING_SECONDS = 0.1  # granted even when the time is up

Constrain = Callable[[RoadModel], object]


def solve(problem: RoadProblem, budget: Budget, constrain: Constrain | None = None) -> Finding:
    """`constrain` is called with the model before it is solved."""
    return _Engine(problem, budget, constrain).solve()


def trivial_bound(problem: RoadProblem) -> int:
    """The score of every arm in every cell within reach, which no line exceeds."""
    old = [cell for cell, _ in problem.roads if cell in problem.province.land]
    everything = ((cell, sum(SIDES)) for cell in (*old, *distances(problem)))
    return problem.score(merged(*problem.roads, *everything))


class _Engine:
    def __init__(self, problem: RoadProblem, budget: Budget, constrain: Constrain | None) -> None:
        self._problem = problem
        self._budget = budget
        self._constrain = constrain
        self._optimiser = Optimiser(budget)

    def solve(self) -> Finding:
        problem, line, found = self._problem, None, Outcome()
        plain = not problem.targets and not self._constrain
        fallback = greedy_line(problem, self._budget) if plain else None
        with suppress(OutOfTimeError):
            formulation = self._formulate(problem, self._constrain)
            found = (
                self._fewest_pieces(formulation)
                if problem.targets
                else self._highest_score(formulation)
            )
            if found.drawn is not None:
                line = self._finish(formulation, found.drawn)
        if line is None and found.proved:
            return Finding(None, None, True, self._obstacle(), self._optimiser.nodes)
        if fallback is not None and (line is None or problem.value(line) < problem.value(fallback)):
            line = fallback
        bounds = [] if found.bound is None else [found.bound]
        if problem.targets:
            bound = max([len(problem.missing), *bounds])
        else:
            bound = min([trivial_bound(problem), *bounds])
        reason = None
        if problem.targets and line and not found.proved and problem.value(line) == bound:
            reason = tr(
                "no line has fewer pieces, but {cause} before the best score",
                cause=self._budget.cause,
            )
        return Finding(line, bound, found.proved, reason, self._optimiser.nodes)

    def _formulate(self, problem: RoadProblem, constrain: Constrain | None) -> Formulation:
        if constrain:  # a constraint may need useless pieces, or limit the money
            model = RoadModel(problem, checkpoint=self._optimiser.checkpoint)
            require(model.cp, constrain(model))
            return model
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

    def _finish(self, formulation: Formulation, drawn: list[Placement]) -> list[Placement]:
        if not self._constrain:
            return simplify(self._problem, drawn)
        # Only the model knows which idle pieces a constraint asked for.
        late = self._budget.cancelled or self._budget.left < _PRUNING_SECONDS
        optimiser = Optimiser(Budget(_PRUNING_SECONDS)) if late else self._optimiser
        pruned = optimiser.prune(formulation, drawn).drawn
        return with_passes(self._problem, drawn if pruned is None else pruned)

    def _obstacle(self) -> str:
        """Why there is no line."""
        missing = self._problem.missing
        if self._constrain and (not missing or self._reachable(self._problem) is not False):
            return tr("no line meets the constraints")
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
            found = self._optimiser.maximise(self._formulate(problem, None), total([]))
            if found.drawn is not None or found.proved:
                return found.drawn is not None
        return None
