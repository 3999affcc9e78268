"""The grade: the weakest human-like solver that makes par, and the moves that tempt."""

from collections.abc import Hashable
from typing import Any, NamedTuple

from kibitz.games.core.position import Problem
from kibitz.puzzles.v1.study import BaseStudy, Greed


class Solver(NamedTuple):
    name: str
    lines: int  # how many it keeps in mind
    thrifty: bool  # whether it prizes what is in hand, or only breaks ties by it
    grades: tuple[int, int, int]  # with no trap, a few, and many


LADDER = (
    Solver("greedy", 1, False, (1, 1, 1)),
    Solver("thrifty", 1, True, (1, 2, 3)),
    Solver("planner", 3, True, (2, 3, 3)),
    Solver("thinker", 16, True, (2, 3, 4)),
)
# With no trap, luck alone might solve what all the solvers miss: that gets no grade, and no use.
UNSOLVED = (0, 4, 5)
MANY_TRAPS = 3


def grade(study: BaseStudy[Any], wanted: int | None = None) -> int | None:
    """None if it has none; and with a `wanted` grade, as soon as it must be another."""
    for rung, solver in enumerate(LADDER):
        stronger = [*(each.grades for each in LADDER[rung:]), UNSOLVED]
        if wanted and not any(wanted in grades for grades in stronger):
            return None
        if succeeds(study, solver):
            grades = solver.grades
            break
    else:
        grades = UNSOLVED
    if wanted and wanted not in grades:
        return None
    found = grades[_temptation(study)] if len(set(grades)) > 1 else grades[0]
    return found if found and wanted in (None, found) else None


def _temptation(study: BaseStudy[Any]) -> int:
    count = traps(study)
    return (count > 0) + (count >= MANY_TRAPS)


def traps(study: BaseStudy[Any]) -> int:
    """The points of the solution at which every move that gains most at once is wrong.

    There are none if greedy play can make par, however luckily it must break its ties.
    """
    if any(_greed_may_do(study, greed) for greed in study.greeds()):
        return 0
    line, count = study.line, 0
    for played, position in enumerate(study.problem.replay(line)[:-1]):
        need = study.par - study.problem.worth(line[:played])
        tempting = (greed(position, need) for greed in study.greeds())
        count += not all(any(study.keeping(position, need, moves)) for moves in tempting)
    return count


def _greed_may_do(study: BaseStudy[Any], greed: Greed[Any]) -> bool:
    seen: set[Problem] = set()
    waiting = [(study.problem, study.par)]
    while waiting:
        position, need = waiting.pop()
        if not study.choices(position, need):
            return True
        for _, after, left in study.keeping(position, need, greed(position, need)):
            if after not in seen:
                seen.add(after)
                waiting.append((after, left))
    return False


def succeeds(study: BaseStudy[Any], solver: Solver) -> bool:
    def makes_par(position: Problem, step: int) -> bool:
        return study.reaches(position, study.need_at(position, step))

    def appeal(position: Problem) -> tuple[int, int]:
        return 0 if solver.thrifty else -study.standing(position), -study.promise(position)

    in_mind = [study.problem]
    for step in range(1, study.steps + 1):
        options = sorted((new for old in in_mind for new in study.natural(old)), key=appeal)
        if step == study.steps - 1 and study.shows_its_end:
            # The last step can be seen from here. The greedy solver only breaks ties by it.
            allowed = (at for at in options if appeal(at)[0] == appeal(options[0])[0])
            return any(makes_par(at, step) for at in allowed)
        ideas: dict[Hashable, Problem] = {}
        for after in options:
            ideas.setdefault(study.idea(after), after)
        in_mind = list(ideas.values())[: solver.lines]
        # The solver is told nothing by this; it only spares playing a lost game out.
        if not any(study.may_reach(at, study.need_at(at, step)) for at in in_mind):
            return False
    return any(makes_par(at, study.steps) for at in in_mind)
