"""Goals, verdicts, hints and explanations, for the position of any puzzle.

Each kind's code is imported when it is asked about, which keeps `import kibitz` light.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import tr
from kibitz.games.core.position import Move, Position, Problem
from kibitz.puzzles.answers import Verdict
from kibitz.solver.analysis.explain import legal_move
from kibitz.solver.analysis.problem.explaining import explain_problem
from kibitz.solver.core.budget import Budget
from kibitz.solver.explain.explanation import Explanation

if TYPE_CHECKING:
    from kibitz.puzzles.duels.duel import Duel


def _duel(position: Position, budget: Budget) -> "Duel[Any]":
    from kibitz.puzzles.duels.reading import duel_of

    return duel_of(position, budget)


def goal_of(position: Position) -> str:
    if isinstance(position, Problem):
        return position.question
    from kibitz.puzzles.duels.telling import goal

    return goal(position)


def par_of(position: Position, budget: Budget) -> int:
    """Any single-player problem with a proved best line can be set, and any duel that is won."""
    if isinstance(position, Problem):
        from kibitz.puzzles.proofs import proved

        if (solution := proved(position, budget)).value is not None:
            return solution.value
        reason = solution.reason
    elif _duel(position, budget).wins(position):
        return 1
    else:
        reason = tr("every move can be refuted")
    raise KibitzError(tr("this position has no answer: {reason}", reason=reason))


def solution_of(position: Position, par: int, budget: Budget) -> list[Move]:
    """The plainest line, which hints follow too."""
    if not isinstance(position, Problem):
        return _duel(position, budget).best_line(position)
    from kibitz.puzzles.proofs import par_test, plainest_line

    return plainest_line(position, par, par_test(position, budget))


def check(position: Position, par: int, moves: object, budget: Budget) -> Verdict:
    if isinstance(position, Problem):
        from kibitz.puzzles.check import problems

        return problems.check(position, par, moves, budget)
    from kibitz.puzzles.duels.checking import check

    return check(_duel(position, budget), moves)


def hints_for(position: Position, line: Sequence[Move]) -> tuple[str, ...]:
    if isinstance(position, Problem):
        from kibitz.puzzles.check import hints

        return hints.hints_for(position, line)
    from kibitz.puzzles.duels.hints import hints_for

    return hints_for(_duel(position, Budget()), line)


def hints_after(position: Position, par: int, moves: object, budget: Budget) -> tuple[str, ...]:
    if isinstance(position, Problem):
        from kibitz.puzzles.check import hints

        return hints.hints_after(position, par, moves, budget)
    from kibitz.puzzles.duels.hints import hints_after

    return hints_after(_duel(position, budget), moves)


def explain(
    position: Position,
    line: Sequence[Move],
    budget: Budget,
    why_not: str | None = None,
    by_time: bool = False,
) -> Explanation:
    if isinstance(position, Problem):
        from kibitz.puzzles.check import ideas

        other = legal_move(position, why_not)
        told = explain_problem(position, position.caveats, other, budget, by_time, line)
        verdict, *rest = told.facts
        return replace(told, facts=[verdict, *ideas.ideas(position, told.line), *rest])
    from kibitz.puzzles.duels.explaining import explain_duel

    return explain_duel(_duel(position, budget), line, why_not)
