"""CP-SAT's part in the portfolio: beat a score, and tell of each line and bound at once."""

from collections.abc import Callable

from kibitz.games.rajas.road_problem import RoadProblem
from kibitz.games.rajas.roads import Placement
from kibitz.models.roads.formulation import Formulation
from kibitz.models.roads.layout import LARGE_BLOCKS
from kibitz.solver.core.budget import Budget
from kibitz.solver.rajas.roads.optimising import Optimiser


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
