"""A road problem under a user's wishes: one model, optimised for one aim after another."""

from collections.abc import Iterator, Sequence
from typing import cast

from ortools.sat.python.cp_model import CpModel, CpSolver, LinearExpr

from kibitz.games.core.position import Move
from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules.roads import Placement
from kibitz.models.base import total
from kibitz.models.roads.layout import Arm
from kibitz.models.roads.model import RoadModel
from kibitz.models.running import propagate
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.core.engines import Search
from kibitz.solver.core.enumeration import each_line
from kibitz.solver.core.wishes import Wishes
from kibitz.solver.rajas.roads.cpsat.optimising import SETTINGS, Optimiser, Outcome, arms_of
from kibitz.solver.rajas.roads.variants import closing

_PRUNING_SECONDS = 0.1  # granted even when the time is up
_SEARCH_SHARE = 0.5  # of the time, for the search's bound


class Inquiry:
    def __init__(self, problem: RoadProblem, wishes: Wishes, optimiser: Optimiser) -> None:
        self._problem, self._wishes, self._optimiser = problem, wishes, optimiser
        self._budget = optimiser.budget
        self._sign = -1 if problem.minimises else 1  # the merit is the value times this
        self.outcome = Outcome()  # with every pass, and a bound on the value
        self.objectives: tuple[int, ...] = ()  # of its line
        self._solver: CpSolver | None = None  # that holds its line

    def _build(self) -> None:
        self._optimiser.checkpoint()
        model = self._model = RoadModel(self._problem, checkpoint=self._optimiser.checkpoint)
        self._terms = self._wishes.add_to(model)
        self._merit = -model.pieces if self._problem.targets else model.score
        if self._wishes.within is not None:
            model.cp.add(self._merit >= self._sign * self._wishes.within)

    def optimise(self, search: Search[RoadProblem] | None) -> None:
        """Lexicographic. Raises OutOfTimeError, but not once there is a line."""
        self._build()
        cp, own = self._model.cp, [-term for term in self._terms]
        value_first = self._wishes.within is None or not own
        aims = [self._merit, *own] if value_first else [*own, self._merit]
        aims += [self._model.score] * bool(self._problem.targets)
        settled = search is not None and self._ask(search) and value_first
        for rank, aim in enumerate(aims):
            is_merit = rank == (0 if value_first else len(own))
            if not (settled and is_merit) and not self._raise(aim, is_merit):
                break
            cp.add(aim == self._value(aim))
        else:
            self.outcome = self.outcome._replace(proved=True)
        if self._solver:
            self._prune(aims)

    def lines(self, best: int) -> Iterator[Sequence[Move]]:
        self._build()
        model, merit = self._model, self._sign * best
        positions = model.positions()
        while True:
            level = model.cp.clone()
            level.add(self._merit == merit)
            yield from each_line(model, positions, level, self._budget, SETTINGS)
            if self._wishes.within is None:
                return
            model.cp.add(self._merit < merit)
            found, _ = self._optimiser.solve(model.cp, self._merit)
            if not found.proved:
                raise OutOfTimeError
            if found.bound is None:
                return
            merit = found.bound

    def _value(self, expression: LinearExpr) -> int:
        assert self._solver
        return self._solver.value(expression)

    def _keep(self, solver: CpSolver) -> None:
        self._solver, self.objectives = solver, tuple(map(solver.value, self._terms))
        self.outcome = self.outcome._replace(drawn=self._model.read(solver.value))

    def _bound(self, merit: int | None) -> None:
        if merit is not None:
            known = merit if self.outcome.bound is None else self._sign * self.outcome.bound
            self.outcome = self.outcome._replace(bound=self._sign * min(merit, known))

    def _raise(self, aim: LinearExpr, bounds: bool) -> bool:
        """Whether a line is now proved best for it."""
        self._budget.report("optimising")
        cp = self._model.cp
        if self._solver:
            cp.add(aim >= self._value(aim))
        found, solver = self._optimiser.solve(cp, aim)
        if solver:
            self._keep(solver)
        elif found.proved:
            self.outcome = Outcome(proved=True)
        self._bound(found.bound if bounds else None)
        return found.proved and solver is not None

    def _ask(self, search: Search[RoadProblem]) -> bool:
        """It solves a relaxation, in which the cells that the constraints rule out are closed.

        True if its line meets the constraints, and is proved to have the best value.
        """
        model = self._model
        if not self._problem.next_pieces or (domains := propagate(model.cp)) is None:
            return False
        shut = [cell for cell, built in model.layout.built.items() if not domains.most(built)]
        with self._budget.limited(_SEARCH_SHARE * self._budget.left):
            found = search(closing(self._problem, *shut), self._budget)
        if found.line is None:
            if found.proved:
                model.cp.add(False)
            return False
        if found.bound is not None:
            model.cp.add(self._merit <= self._sign * found.bound)
            self._bound(self._sign * found.bound)
        _, solver = self._optimiser.solve(
            self._within(arms_of(cast(Sequence[Placement], found.line))), self._merit
        )
        if solver:
            self._keep(solver)
        return solver is not None and self._sign * solver.value(self._merit) == found.bound

    def _within(self, arms: set[Arm]) -> CpModel:
        """The model, with no arms but these."""
        cp = self._model.cp.clone()
        cp.add_bool_and(~new for arm, new in self._model.layout.arms.items() if arm not in arms)
        return cp

    def _prune(self, aims: list[LinearExpr]) -> None:
        """To the least part that is as good: only the model knows which idle pieces are wanted."""
        model, line = self._model, self.outcome.drawn or []
        cp = self._within(arms_of(line))
        for aim in aims:
            cp.add(aim >= self._value(aim))
        late = self._budget.cancelled or self._budget.left < _PRUNING_SECONDS
        optimiser = Optimiser(Budget(_PRUNING_SECONDS)) if late else self._optimiser
        size = (len(line) + 1) * total(model.layout.arms.values()) + model.pieces
        if solver := optimiser.solve(cp, -size)[1]:
            self._keep(solver)
