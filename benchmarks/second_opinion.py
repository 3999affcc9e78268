"""CP-SAT with none of the bounds, dominance rules and hints that it shares with the search."""

import kibitz
from kibitz.games.touria.race.position import Race
from kibitz.solver.core.budget import Budget
from kibitz.solver.core.solution import refereed
from kibitz.solver.core.wishes import Wishes
from kibitz.solver.touria.race import cpsat


def second_opinion(problem: kibitz.Position, seconds: float) -> kibitz.Solution:
    if not isinstance(problem, Race) or problem.won:
        return kibitz.solve(problem, "cpsat", seconds, 1)
    found = cpsat.Engine(problem, budget := Budget(seconds, 1), alone=True).best(Wishes())
    return refereed(problem, found, "cpsat", budget.spent, budget.cause)
