"""Kibitz's own engines. The referee's replay of each line is on the clock."""

import kibitz
from kibitz.games.core.position import Problem
from kibitz.solver.core.budget import Budget
from peers.answer import Answer, Clock


def solve(problem: Problem, clock: Clock, engine: str) -> Answer:
    if engine == "unbounded":
        from kibitz.solver.touria.race import search

        found = search.solve(problem, Budget(clock.left, clock.workers), bounded=False)
        return clock.answer(found.bound, None if found.line is None else problem.value(found.line))
    solution = kibitz.solve(problem, engine=engine, time=clock.left, workers=clock.workers)
    return clock.answer(solution.lower, solution.upper)
