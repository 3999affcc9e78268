"""Fame against money: the most fame, then the most fame with more money than that, and so on."""

from contextlib import suppress
from dataclasses import replace

from kibitz.games.rajas.road_problem import Gain, RoadProblem
from kibitz.models.roads.formulation import Formulation
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.rajas.roads.cpsat import ceiling
from kibitz.solver.rajas.roads.optimising import Optimiser
from kibitz.solver.rajas.roads.results import Point, TradeOff
from kibitz.solver.rajas.roads.simplify import tidy


def front(problem: RoadProblem, budget: Budget) -> TradeOff:
    both = replace(problem, weights=Gain(1, 1))  # so that neither is dropped as worthless
    most_money = ceiling(replace(problem, weights=Gain(0, 1)))
    optimiser, complete = Optimiser(budget), False
    points: list[Point] = []
    with suppress(OutOfTimeError):
        plan = Formulation(both, checkpoint=optimiser.checkpoint)
        plan.forbid_dead_ends()
        while not points or points[-1].proved:
            budget.report(f"point {len(points) + 1}")
            best = optimiser.maximise(plan, (most_money + 1) * plan.fame + plan.money)
            if best.drawn is None:
                complete = best.proved
                break
            line = tidy(both, best.drawn)
            fame, money = problem.gain(problem.replay(line)[-1].roads)
            points.append(Point(fame, money, line, best.proved))
            plan.cp.add(plan.money > money)
            plan.cp.add(plan.fame < fame)
    return TradeOff(tuple(points), complete, None if complete else budget.cause, problem)
