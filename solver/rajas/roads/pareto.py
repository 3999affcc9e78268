"""The Pareto front of fame against money, by the epsilon-constraint method.

It finds the most fame, then the most fame with more money than that, and so on.
"""

from contextlib import suppress
from dataclasses import replace

from kibitz.games.rajas.road_problem import Gain, RoadProblem
from kibitz.models.roads.formulation import Formulation
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.rajas.roads.cpsat import trivial_bound
from kibitz.solver.rajas.roads.optimising import Optimiser
from kibitz.solver.rajas.roads.results import Point, TradeOff
from kibitz.solver.rajas.roads.simplify import simplify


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
