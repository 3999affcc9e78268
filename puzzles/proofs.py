"""Proved answers from the solver, or a StoppedError; and the plainest best line."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import tr
from kibitz.games.core.position import Move, Problem
from kibitz.games.rajas.combo.position import Combo
from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules.alike import without_idle_arms
from kibitz.games.rajas.rules.choices import DONE
from kibitz.games.rajas.rules.roads import Placement
from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules.notation import Turn
from kibitz.games.touria.rules.walking import Stuck, walks
from kibitz.puzzles.stopping import StoppedError, on_one_thread
from kibitz.solver.analysis.problem.solve import solve
from kibitz.solver.core.budget import Budget
from kibitz.solver.core.solution import Solution

ParTest = Callable[[Any, int], bool]  # whether a position can still yield so much, or do better


def proved(problem: Problem, budget: Budget) -> Solution:
    if problem.has_luck:
        raise KibitzError(tr("a puzzle has every piece face up, so it takes no `rolls`"))
    solution = solve(problem, **on_one_thread(budget))
    if budget.cancelled or solution.status not in ("optimal", "infeasible"):
        raise StoppedError(budget.cause if budget.over else solution.reason or budget.cause)
    return solution


def par_test(problem: Problem, budget: Budget) -> ParTest:
    """For the positions that follow from a problem."""
    from kibitz.games.touria.race.position import Race

    if isinstance(problem, Race):
        from kibitz.puzzles.race_proofs import RaceProofs

        return RaceProofs(problem, budget).wins_within

    @cache
    def reaches(position: Problem, need: int) -> bool:
        value = proved(position, budget).value
        return value is not None and (value <= need if position.minimises else value >= need)

    return reaches


def plainest_line(position: Problem, need: int, reaches: ParTest) -> list[Move]:
    """At each point, the move of least effort after which the line can still come to `need`."""
    line = []
    while moves := sorted(sensible(position), key=lambda move: (effort(move), str(move))):
        move = next(m for m in moves if reaches(position.play(m), need - position.worth([m])))
        position, need = position.play(move), need - position.worth([move])
        line.append(move)
    return line


def sensible(position: Problem) -> Sequence[Move]:
    if isinstance(position, Race) and not position.won:  # `moves` refuses a very rich hand
        starts = walks(position.edition, position.board, position.hand)
        return [turn for walk in starts for turn, _ in position.turns_after(walk)]
    if isinstance(position, RoadProblem):
        province, roads = position.province, position.roads
    elif isinstance(position, Combo):
        province, roads = position.edition.province, position.sheet.roads
    else:
        return position.moves()
    return without_idle_arms(province, roads, position.moves())


def effort(move: Move) -> int:
    if isinstance(move, Placement):
        return 1 + sum(arms.bit_count() for _, arms in move.arms)
    if not isinstance(move, Turn):
        return 1 if move == DONE else 2
    if isinstance(walk := move.walk, Stuck):
        return len(move.items)
    acting = 2 * bool(move.flight) + sum(2 + action.rerolls for action in move.actions)
    return 4 * bool(walk.sword) + 2 * len(walk.via) + len(walk.items + move.items) + acting
