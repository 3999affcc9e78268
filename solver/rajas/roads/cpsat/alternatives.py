"""The k best networks, by no-good cuts; and fame against money, by epsilon constraints.

It finds the most fame, then the most fame with more money than that, and so on.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from kibitz.games.core.language import tr
from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.roads.state import Gain
from kibitz.games.rajas.rules import roads
from kibitz.games.rajas.rules.grid import Cell
from kibitz.games.rajas.rules.roads import Placement
from kibitz.models.roads.formulation import Formulation
from kibitz.models.roads.layout import Arm
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.core.solution import Finding, refereed
from kibitz.solver.rajas.roads.cpsat.engine import trivial_bound
from kibitz.solver.rajas.roads.cpsat.optimising import Optimiser, arms_of
from kibitz.solver.rajas.roads.results import Networks, Point, TradeOff
from kibitz.solver.rajas.roads.simplify import network, simplify

_SHARE = 2 / 3  # of the time left, for a rank that is not the last


def k_best(problem: RoadProblem, top: int, budget: Budget) -> Networks:
    ranking = _Ranking(problem, top, budget)
    found: list[Finding] = []
    with suppress(OutOfTimeError):
        found.extend(ranking.findings())
    complete = ranking.proved and (ranking.exhausted or len(found) == top)
    cause = budget.cause if budget.over else tr("a rank used up its share of the time")
    solutions = [refereed(problem, one, "cpsat", budget.spent, cause) for one in found]
    solutions.sort(key=lambda solution: -(solution.value or 0))
    return Networks(tuple(solutions), complete, None if complete else cause, problem)


class _Ranking:
    def __init__(self, problem: RoadProblem, top: int, budget: Budget) -> None:
        self._problem = problem
        self._top = top
        self._budget = budget
        self._optimiser = Optimiser(budget)
        self._bound = trivial_bound(problem)  # on every network that has no proved rank
        self.proved = True  # every step so far
        self.exhausted = False

    def findings(self) -> Iterator[Finding]:
        whole, rest = self._formulate(), self._formulate()
        listed: set[frozenset[Cell | Arm]] = set()
        while (
            len(listed) < self._top and (drawn := self._best_of(rest, len(listed) + 1)) is not None
        ):
            pruned = self._optimiser.prune(whole, drawn)
            self.proved &= pruned.proved
            line = simplify(self._problem, drawn if pruned.drawn is None else pruned.drawn)
            # Any remaining superset of these arms scores no more, so it is dominated.
            rest.cp.add_bool_or(~rest.layout.arms[arm] for arm in sorted(arms_of(line)))
            if (reached := self._rewards(rest, line)) not in listed:
                listed.add(reached)
                rest.cp.add_bool_or(
                    ~has if r in reached else has for r, has in rest.rewards.items()
                )
                yield Finding(line, self._bound, self.proved, nodes=self._optimiser.nodes)

    def _formulate(self) -> Formulation:
        formulation = Formulation(self._problem, checkpoint=self._optimiser.checkpoint)
        formulation.forbid_dead_ends()
        return formulation

    def _best_of(self, rest: Formulation, place: int) -> list[Placement] | None:
        self._budget.report(f"network {place} of {self._top}", upper=self._bound)
        rest.cp.add(rest.score <= self._bound)
        share = _SHARE if place < self._top else 1
        best = self._optimiser.maximise(rest, rest.score, share * self._budget.left)
        if best.drawn is None and not best.proved:
            best = self._optimiser.maximise(rest, rest.score)
        if self.proved and best.bound is not None:
            self._bound = min(self._bound, best.bound)
        if best.drawn is None:
            self.exhausted = best.proved
        else:
            self.proved &= best.proved
        return best.drawn

    def _rewards(self, formulation: Formulation, line: list[Placement]) -> frozenset[Cell | Arm]:
        problem = self._problem
        cells, edges = roads.reached(problem.province, problem.roads, network(problem, line))
        return frozenset(formulation.rewards.keys() & {*cells, *((e.cell, e.side) for e in edges)})


def pareto_front(problem: RoadProblem, budget: Budget) -> TradeOff:
    both = replace(problem, weights=Gain(1, 1))  # so that neither is dropped as worthless
    most_money = trivial_bound(replace(problem, weights=Gain(0, 1)))
    optimiser, complete = Optimiser(budget), False
    points: list[Point] = []
    with suppress(OutOfTimeError):
        formulation = Formulation(both, checkpoint=optimiser.checkpoint)
        formulation.forbid_dead_ends()
        while not points or points[-1].proved:
            budget.report(f"point {len(points) + 1}")
            best = optimiser.maximise(
                formulation, (most_money + 1) * formulation.fame + formulation.money
            )
            if best.drawn is None:
                complete = best.proved
                break
            line = simplify(both, best.drawn)
            fame, money = problem.gain(problem.replay(line)[-1].roads)
            points.append(Point(fame, money, line, best.proved))
            formulation.cp.add(formulation.money > money)
            formulation.cp.add(formulation.fame < fame)
    return TradeOff(tuple(points), complete, None if complete else budget.cause, problem)
