"""Proved answers from the solver, or a StoppedError."""

from collections.abc import Callable
from functools import cache
from typing import Any

from kibitz.games.core.position import Problem
from kibitz.puzzles.stopping import StoppedError, on_one_thread
from kibitz.solver.analysis.solve import solve
from kibitz.solver.core.budget import Budget
from kibitz.solver.core.solution import Solution

ParTest = Callable[[Any, int], bool]  # whether a position can still yield so much, or do better


def proved(problem: Problem, budget: Budget) -> Solution:
    solution = solve(problem, **on_one_thread(budget))
    if budget.cancelled or solution.status not in ("optimal", "infeasible"):
        raise StoppedError(budget.cause if budget.over else solution.reason or budget.cause)
    return solution


def par_test(problem: Problem, budget: Budget) -> ParTest:
    """For the positions that follow from a problem."""
    from kibitz.games.touria.race import Race

    if isinstance(problem, Race):
        from kibitz.puzzles.race_proofs import RaceProofs

        return RaceProofs(problem, budget).wins_within

    @cache
    def reaches(position: Problem, need: int) -> bool:
        value = proved(position, budget).value
        return value is not None and (value <= need if position.minimises else value >= need)

    return reaches
