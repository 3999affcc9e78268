"""A greedy line to fall back on: on a large province, CP-SAT may find none in the time given."""

from kibitz.games.rajas import roads
from kibitz.games.rajas.road_problem import RoadProblem
from kibitz.games.rajas.roads import Placement
from kibitz.solver.core.budget import Budget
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
