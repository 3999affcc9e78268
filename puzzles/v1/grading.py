"""The grade: the weakest human-like player that makes par, and the number of traps."""

from collections.abc import Hashable
from typing import Any, NamedTuple

from kibitz.games.core.position import Problem
from kibitz.puzzles.v1.study import GreedyPolicy, Study


class Player(NamedTuple):
    """A beam search over the plausible moves."""

    name: str
    beam_width: int
    thrifty: bool  # whether it ranks by the evaluation, or only breaks ties in score by it
    grades: tuple[int, int, int]  # with no trap, a few, and many


PLAYERS = (
    Player("greedy", 1, False, (1, 1, 1)),
    Player("thrifty", 1, True, (1, 2, 3)),
    Player("planner", 3, True, (2, 3, 3)),
    Player("thinker", 16, True, (2, 3, 4)),
)
# With no trap, luck alone might solve what all the players miss: that gets no grade, and no use.
UNSOLVED = (0, 4, 5)
MANY_TRAPS = 3


def grade(study: Study[Any], wanted: int | None = None) -> int | None:
    """None if it has none; and with a `wanted` grade, as soon as it must be another."""
    for rank, player in enumerate(PLAYERS):
        stronger = [*(each.grades for each in PLAYERS[rank:]), UNSOLVED]
        if wanted and not any(wanted in grades for grades in stronger):
            return None
        if succeeds(study, player):
            grades = player.grades
            break
    else:
        grades = UNSOLVED
    if wanted and wanted not in grades:
        return None
    found = grades[_trap_level(study)] if len(set(grades)) > 1 else grades[0]
    return found if found and wanted in (None, found) else None


def _trap_level(study: Study[Any]) -> int:
    count = traps(study)
    return (count > 0) + (count >= MANY_TRAPS)


def traps(study: Study[Any]) -> int:
    """The points of the solution at which every move that gains most at once is wrong.

    There are none if greedy play can make par, however luckily it must break its ties.
    """
    if any(_greedy_makes_par(study, policy) for policy in study.greedy_policies()):
        return 0
    line, count = study.line, 0
    for played, position in enumerate(study.problem.replay(line)[:-1]):
        need = study.par - study.problem.worth(line[:played])
        tempting = (policy(position, need) for policy in study.greedy_policies())
        count += not all(any(study.keeping(position, need, moves)) for moves in tempting)
    return count


def _greedy_makes_par(study: Study[Any], policy: GreedyPolicy[Any]) -> bool:
    seen: set[Problem] = set()
    waiting = [(study.problem, study.par)]
    while waiting:
        position, need = waiting.pop()
        if not study.choices(position, need):
            return True
        for _, after, left in study.keeping(position, need, policy(position, need)):
            if after not in seen:
                seen.add(after)
                waiting.append((after, left))
    return False


def succeeds(study: Study[Any], player: Player) -> bool:
    def makes_par(position: Problem, step: int) -> bool:
        return study.reaches(position, study.need_at(position, step))

    def ranking(position: Problem) -> tuple[int, int]:
        return 0 if player.thrifty else -study.score(position), -study.evaluate(position)

    beam = [study.problem]
    for step in range(1, study.steps + 1):
        options = sorted((new for old in beam for new in study.plausible(old)), key=ranking)
        if step == study.steps - 1 and study.sees_last_step:
            # The last step can be seen from here. The greedy player only breaks ties by it.
            allowed = (at for at in options if ranking(at)[0] == ranking(options[0])[0])
            return any(makes_par(at, step) for at in allowed)
        groups: dict[Hashable, Problem] = {}
        for after in options:
            groups.setdefault(study.beam_group(after), after)
        beam = list(groups.values())[: player.beam_width]
        # An early exit once par is lost. It does not guide the player.
        if not any(study.may_reach(at, study.need_at(at, step)) for at in beam):
            return False
    return any(makes_par(at, study.steps) for at in beam)
