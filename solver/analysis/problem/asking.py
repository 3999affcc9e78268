"""Answering under a user's wishes, and saying why they cannot hold or what they cost."""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace

from kibitz.games.core.language import tr
from kibitz.games.core.position import Problem
from kibitz.games.core.words import listing, quoted
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.core.engines import ModelEngine
from kibitz.solver.core.solution import Finding, Solution, refereed, say_value
from kibitz.solver.core.wishes import Wishes
from kibitz.solver.entries import problem_entry

Plainly = Callable[[int | None], Solution]  # solves with no wish but `within`
Names = frozenset[str]


def answer(
    problem: Problem,
    wishes: Wishes,
    budget: Budget,
    load_engine: Callable[[], ModelEngine],
    plainly: Plainly,
) -> Solution:
    without_search = problem_entry(problem).engines().without_search
    if (found := without_search and without_search(problem)) and found.line is None:
        hopeless = refereed(problem, found, "cpsat", budget.spent, budget.cause)
        return replace(hopeless, conflict=() if wishes.named else None)
    engine = load_engine()
    found = engine.best(wishes)
    solution = refereed(problem, found, "cpsat", budget.spent, budget.cause)
    if found.objectives:
        signs = (objective.sign for objective in wishes.objectives)
        values = tuple(sign * value for sign, value in zip(signs, found.objectives, strict=True))
        names = tuple(objective.name for objective in wishes.objectives)
        objective = values if wishes.several else values[0]
        solution = replace(solution, objective=objective, objective_names=names)
    subsets = _Subsets(wishes, engine, plainly, found)
    if solution.status == "infeasible":
        conflict = None
        with suppress(OutOfTimeError):
            conflict = subsets.least_conflict() if wishes.named else None
        reason = found.reason or _why_none(problem, wishes, conflict)
        solution = replace(solution, conflict=conflict, reason=reason)
    elif solution.status == "optimal" and wishes.named:
        with suppress(OutOfTimeError):
            costs = subsets.costs()
            solution = replace(solution, costs=costs, unconstrained=subsets.value(frozenset()))
    return replace(solution, seconds=budget.spent)


def misses(problem: Problem, within: int | None, lower: int | None, upper: int | None) -> bool:
    """Whether these bounds prove that no line is as good as `within`."""
    bound = lower if problem.minimises else upper
    if within is None or bound is None:
        return False
    return bound > within if problem.minimises else bound < within


def held_to(solution: Solution, within: int | None) -> Solution:
    """An answer to the plain problem, without its line if that is worse than `within`."""
    problem, value = solution.position, solution.value
    if misses(problem, within, solution.lower, solution.upper):
        reason = _why_none(problem, Wishes(within=within), None)
        found = Finding(proved=True, reason=reason, nodes=solution.nodes)
    elif misses(problem, within, value, value):
        bound = solution.lower if problem.minimises else solution.upper
        found = Finding(None, bound, False, solution.reason, solution.nodes)
    else:
        return solution
    return refereed(problem, found, solution.engine, solution.seconds, "")


def _why_none(problem: Problem, wishes: Wishes, conflict: Collection[str] | None) -> str:
    what: str | None
    if conflict:
        names = listing(map(quoted, conflict))
        what = names if len(conflict) == 1 else tr("{names} together", names=names)
    else:
        what = tr("the constraints") if wishes.constrains and conflict is None else None
    if wishes.within is None:
        return tr("no line meets {what}", what=what or tr("the constraints"))
    said = {"limit": say_value(wishes.within, problem.unit), "what": what}
    if problem.minimises:
        if what:
            return tr("no line of {limit} or fewer meets {what}", **said)
        return tr("no line takes {limit} or fewer", **said)
    if what:
        return tr("no line of {limit} or more meets {what}", **said)
    return tr("no line scores {limit} or more", **said)


class _Subsets:
    """The problem under some of the named constraints. Its methods raise OutOfTimeError."""

    def __init__(
        self, wishes: Wishes, engine: ModelEngine, plainly: Plainly, found: Finding
    ) -> None:
        self._wishes, self._engine, self._plainly = wishes, engine, plainly
        self._all = frozenset(wishes.named)
        self._values: dict[Names, int | None] = {}
        if found.line is None or wishes.within is None or not wishes.objectives:
            self._values[self._all] = None if found.line is None else found.bound

    def value(self, names: Names) -> int | None:
        """None if no line meets them."""
        if any(value is None and part <= names for part, value in self._values.items()):
            return None
        if names not in self._values:
            if names:
                found = self._engine.best(self._wishes.only(names))
                proved, value = found.proved, None if found.line is None else found.bound
            else:
                plain = self._plainly(self._wishes.within)
                proved, value = plain.status in ("optimal", "infeasible"), plain.value
            if not proved:
                raise OutOfTimeError
            self._values[names] = value
        return self._values[names]

    def costs(self) -> dict[str, int]:
        best = self.value(self._all) or 0
        free = best == self.value(frozenset())
        return {
            name: 0 if free else abs(best - (self.value(self._all - {name}) or 0))
            for name in self._wishes.named
        }

    def least_conflict(self) -> tuple[str, ...]:
        """By implicit hitting sets (Ignatiev et al., Smallest MUS extraction, CP 2015).

        A conflict has a name from outside every set that can hold. So the least set that has one
        from outside each known such set is tried; if it holds, it is grown to a largest one.
        """
        outsides: list[Names] = []
        while self.value(names := self._least_hitting(outsides)) is not None:
            for name in self._wishes.named:
                names |= {name} if self.value(names | {name}) is not None else set()
            outsides.append(self._all - names)
        return tuple(name for name in self._wishes.named if name in names)

    def _least_hitting(self, sets: list[Names]) -> Names:
        from ortools.sat.python.cp_model import CpModel

        from kibitz.models.running import Run

        cp = CpModel()
        chosen = {name: cp.new_bool_var(name) for name in self._wishes.named}
        for names in sets:
            cp.add_bool_or(literal for name, literal in chosen.items() if name in names)
        cp.minimize(sum(chosen.values()))
        (run := Run(cp, 1)).solve()
        return frozenset(name for name, literal in chosen.items() if run.solver.value(literal))
