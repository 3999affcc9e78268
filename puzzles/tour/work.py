"""One scale of grades for all kinds: the work of a plausible solver.

The solver weighs the choices at each decision of the solution. It tries first what looks best, so
it follows each wrong choice that looks better than the right one to the end before it turns back,
and half of those that look as good.
"""

from bisect import bisect
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from kibitz.games.core.position import Move, Problem
from kibitz.games.rajas.combo.position import Combo
from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules.notation import Pick
from kibitz.games.rajas.rules.tasks import Work
from kibitz.games.rajas.table.position import Rajas
from kibitz.games.touria.race.future import Future
from kibitz.games.touria.race.position import Race
from kibitz.games.touria.table.position import Touria
from kibitz.puzzles.tour.studies import TurnStudy, WalkStudy
from kibitz.puzzles.v1.oracle import Oracle
from kibitz.puzzles.v1.study import Study

LIMITS = (14, 32, 52, 84, 136, 400)  # a grade's least work, and the most that a calendar takes
_MOST_MOVES = 12


class Fork(NamedTuple):
    """One decision of a solution."""

    choices: int
    false_trails: float
    wrong: tuple[Any, ...] = ()  # where those lead; with none, where the next best choice does


def work_of(forks: Sequence[Fork]) -> float:
    work, ahead = 0.0, 0
    for fork in reversed(forks):
        work += fork.choices + fork.false_trails * max(ahead, 1)
        ahead += fork.choices
    return work


def grade_of(forks: Sequence[Fork]) -> int:
    return 1 + bisect(LIMITS[1:-1], work_of(forks))


def _grouped(study: Study[Any], here: Problem) -> dict[Hashable, list[Any]]:
    """The choices that a person tells apart, the best-looking first."""
    groups: dict[Hashable, list[Any]] = {}
    for after in sorted(study.plausible(here), key=study.evaluate, reverse=True):
        groups.setdefault(study.beam_group(after), []).append(after)
    return groups


def _trails(study: Study[Any], false: Sequence[Problem], look: int) -> float:
    return sum(1 if study.evaluate(after) > look else 0.5 for after in false)


def _fork(
    study: Study[Any], here: Any, right: Problem, holds: Callable[[Any], bool], ends: bool
) -> Fork:
    """At the last decision, what a choice comes to is plain to see."""
    groups = _grouped(study, here)
    own = groups.pop(study.beam_group(right), [])
    look = max(map(study.evaluate, [right, *own]))
    rivals = [group for group in groups.values() if not ends and study.evaluate(group[0]) >= look]
    false = tuple(group[0] for group in rivals if not any(map(holds, group)))
    others = tuple(group[0] for group in groups.values())
    picks = isinstance(here, Combo) and not here.work  # each die on offer is bait
    choices = study.walks(here) if isinstance(study, WalkStudy) else len(groups) + 1
    return Fork(choices, _trails(study, false, look), others if picks else false or others[:1])


def problem_forks(
    study: Study[Any], line: Sequence[Move], reaches: Callable[[Any, int], bool]
) -> list[Fork]:
    """`reaches` tells whether a position can still yield so much."""
    forks = []
    for done, (here, right) in enumerate(pairwise(study.problem.replay(line))):
        need = study.par - study.problem.worth(line[:done])

        def holds(after: Problem, here: Problem = here, need: int = need) -> bool:
            return reaches(after, need - _spent(study, here, after))

        forks.append(_fork(study, here, right, holds, done == len(line) - 1))
    return forks


def _spent(study: Study[Any], here: Problem, after: Any) -> int:
    if isinstance(here, RoadProblem) and here.targets:
        return int(here.roads != after.roads)
    return 1 if isinstance(here, Race) else study.score(after) - study.score(here)


def greedy_ends(study: Study[Any], forks: Sequence[Fork]) -> Iterator[Any]:
    """Where each wrong choice ends, if what looks best follows it. A race stops at par."""
    for done, fork in enumerate(forks, 1):
        for position in fork.wrong:
            for _ in range(len(forks) - done if isinstance(position, Race) else _MOST_MOVES):
                position = max(study.plausible(position), key=study.evaluate, default=position)
            yield position


def as_race(game: Touria, seat: int) -> Race:
    """One player's view of the board, with no luck to come."""
    nothing = Future((), (), (), ((),) * len(game.edition.stacks))
    return Race(game.edition, game.goal, game.view(seat), game.players[seat].hand, nothing)


def touria_forks(game: Touria, line: Sequence[Move], oracle: Oracle) -> list[Fork]:
    """The turn and the rival's reply. No look tells a stop, so every other turn is a trail."""
    own, other = (as_race(game, seat) for seat in (game.turn, 1 - game.turn))
    study, right = WalkStudy(own, 1, oracle), as_race(game.replay(line)[-1], game.turn)
    groups = _grouped(study, own)
    groups.pop(study.beam_group(right), None)
    false = tuple(group[0] for group in groups.values() if not group[0].won)
    # On the way to the goal nothing shows until the whole turn is found, and no reply is read.
    # After a stop, each of the rival's places is weighed twice: for the walk, and for the action.
    look = study.evaluate(own if right.won else right)
    replies = len(other.board.towers) if right.won else 2 * len(_grouped(study, other))
    return [Fork(study.walks(own), _trails(study, false, look), false), Fork(replies, 0)]


def last_turn(game: Rajas, seat: int) -> Combo:
    dice = tuple(dict.fromkeys(game.draft.table))
    return Combo(game.edition, game.sheets[seat], (dice,), Work(), pair_halves=True)


def rajas_forks(
    game: Rajas, line: Sequence[Move], oracle: Oracle, wins: Callable[[Rajas], bool]
) -> list[Fork]:
    """The pick, each choice that follows it, and the rival's dice with their first choices."""
    own, other = (last_turn(game, seat) for seat in (game.turn, 1 - game.turn))
    study, forks = TurnStudy(own, 0, oracle), []
    here = own
    for at, move in zip(game.replay(line), line, strict=False):
        if move not in here.moves():  # karma, whose luck no solver can weigh
            break
        moves = {here.play(each): each for each in study.sensible(here)}

        def holds(after: Combo, at: Rajas = at, moves: dict[Combo, Move] = moves) -> bool:
            return wins(at.play(moves[after]))

        forks.append(_fork(study, here, here.play(move), holds, ends=False))
        here = here.play(move)
    left = [die for die in game.draft.table if Pick(die) != line[0]]
    picked = (other.play(Pick(die)) for die in dict.fromkeys(left))
    return [*forks, Fork(sum(1 + len(_grouped(study, at)) for at in picked), 0)]
