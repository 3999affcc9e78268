"""Running CP-SAT on a road model within a budget, alone or beside the search."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from ortools.sat.python.cp_model import CpModel, CpSolver, CpSolverSolutionCallback, LinearExpr

from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules.grid import sides_of
from kibitz.games.rajas.rules.roads import Placement
from kibitz.models.base import total
from kibitz.models.roads.formulation import Formulation
from kibitz.models.roads.layout import LARGE_BLOCKS, Arm
from kibitz.models.running import Run
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.rajas.roads.simplify import network

# The full linear relaxation does the work here; presolve and cuts cost more than they save.
SETTINGS: dict[str, object] = {
    "linearization_level": 2,
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "symmetry_level": 0,
    "add_lp_constraints_lazily": False,
    "cut_level": 0,
}
_WORKERS = 1


class Outcome(NamedTuple):
    drawn: list[Placement] | None = None  # the best pieces found
    bound: int | None = None  # proved: the objective is no higher
    proved: bool = False  # the pieces are the best; or, with none, the model has no solution


def arms_of(drawn: Sequence[Placement]) -> set[Arm]:
    return {(cell, side) for move in drawn for cell, arms in move.arms for side in sides_of(arms)}


class _OnSolution(CpSolverSolutionCallback):
    def __init__(self, tell: Callable[[CpSolverSolutionCallback], None]) -> None:
        super().__init__()
        self._tell = tell

    def on_solution_callback(self) -> None:
        self._tell(self)


class Optimiser:
    def __init__(
        self,
        budget: Budget,
        on_line: Callable[[list[Placement]], None] | None = None,
        on_bound: Callable[[int], None] = lambda _: None,
    ) -> None:
        self._on_line, self._on_bound = on_line, on_bound
        self.budget = budget
        self.nodes = 0

    def checkpoint(self) -> None:
        if self.budget.over:
            raise OutOfTimeError

    def maximise(
        self, formulation: Formulation, objective: LinearExpr, seconds: float = math.inf
    ) -> Outcome:
        return self._run(formulation, formulation.cp, objective, seconds)

    def relax(self, relaxed: Formulation) -> tuple[Outcome, set[Arm]]:
        """The best score of a relaxation, and the arms that get it, which may be no line."""
        found, solver = self.solve(relaxed.cp, relaxed.score)
        if solver is None:
            return found, set()
        return found, {arm for arm, new in relaxed.layout.arms.items() if solver.value(new)}

    def prune(self, formulation: Formulation, drawn: Sequence[Placement]) -> Outcome:
        """The least part of a network that the model allows and that scores as much."""
        cp, kept, problem = formulation.cp.clone(), arms_of(drawn), formulation.problem
        cp.add_bool_and(~new for arm, new in formulation.layout.arms.items() if arm not in kept)
        cp.add(formulation.score >= problem.score(network(problem, drawn)))
        arms = total(formulation.layout.arms.values())
        return self._run(formulation, cp, -(len(drawn) + 1) * arms - formulation.pieces, math.inf)

    def _run(
        self, formulation: Formulation, cp: CpModel, objective: LinearExpr, seconds: float
    ) -> Outcome:
        tell = self._on_line
        watcher = _OnSolution(lambda found: tell(formulation.drawn(found))) if tell else None
        found, solver = self.solve(cp, objective, seconds, watcher)
        return found._replace(drawn=formulation.drawn(solver)) if solver else found

    def solve(
        self,
        cp: CpModel,
        objective: LinearExpr,
        seconds: float = math.inf,
        watcher: _OnSolution | None = None,
    ) -> tuple[Outcome, CpSolver | None]:
        """The solver comes too if it holds a solution."""
        if self.budget.over:
            return Outcome(), None
        cp.maximize(objective)
        run = Run(cp, _WORKERS, **SETTINGS)
        # The response of a run that was stopped early holds a bound of 0, proved or not.
        bounds: list[int] = []

        def on_bound(bound: float) -> None:
            if not run.stopped:
                bounds.append(round(bound))
                self._on_bound(bounds[-1])

        run.solver.best_bound_callback = on_bound
        [status] = self.budget.run([partial(run.solve, watcher)], run.stop, seconds)
        self.nodes += run.solver.num_branches
        if status in ("infeasible", "unknown"):
            known = bounds[-1] if bounds and status == "unknown" else None
            return Outcome(None, known, status == "infeasible"), None
        value = run.solver.value(objective)
        if status == "optimal":
            return Outcome(None, value, proved=True), run.solver
        return Outcome(None, max(bounds[-1], value) if bounds else None), run.solver


def beat(
    problem: RoadProblem,
    score: int,
    budget: Budget,
    on_line: Callable[[list[Placement]], None],
    on_bound: Callable[[int], None],
) -> None:
    """In free order a relaxation comes first. It is far smaller, and usually exact."""
    optimiser = Optimiser(budget, on_line, lambda bound: on_bound(max(bound, score)))

    def formulate(relaxed: bool) -> Formulation:
        formulation = Formulation(problem, checkpoint=optimiser.checkpoint, relaxed=relaxed)
        formulation.forbid_dead_ends()
        formulation.cp.add(formulation.score > score)
        return formulation

    most, arms = None, None
    if problem.free_order:
        relaxation = formulate(relaxed=True)
        relaxation.layout.forbid_cycles(LARGE_BLOCKS, optimiser.checkpoint)
        found, arms = optimiser.relax(relaxation)
        if found.proved:
            on_bound(most := found.bound or score)
        if most in (None, score):
            return
    whole = formulate(relaxed=False)
    if most and arms:
        whole.cp.add(whole.score <= most)
        for arm, new in whole.layout.arms.items():
            whole.cp.add_hint(new, arm in arms)
    if (found := optimiser.maximise(whole, whole.score)).proved:
        on_bound(found.bound or score)
