"""One scale of grades for all kinds: the work of a plausible solver.

The solver tries first what looks best. So it follows each wrong choice that looks better than the
right one, and half of those that look as good, and finds as much to weigh there as on the right
path. The work is the size of that tree, and grows with each decision at which looks deceive.
"""

from bisect import bisect
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple

from kibitz.games.core.position import Move, Problem
from kibitz.games.rajas.combo.position import Combo
from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules.edition import Die, Edition
from kibitz.games.rajas.rules.notation import Pick
from kibitz.games.rajas.rules.sheet import Sheet
from kibitz.games.rajas.rules.tasks import Work
from kibitz.games.rajas.table.position import Rajas
from kibitz.games.touria.race.future import Future
from kibitz.games.touria.race.position import Race
from kibitz.games.touria.table.position import Touria
from kibitz.puzzles.tour.studies import TurnStudy, WalkStudy
from kibitz.puzzles.v1.ends import without_stubs
from kibitz.puzzles.v1.oracle import Oracle
from kibitz.puzzles.v1.study import Study

LIMITS = (20, 38, 60, 90, 130, 400)  # a grade's least work, and the most that a calendar takes
_MOST_MOVES = 12
_IN_A_DUEL, _IN_A_RACE = 2, 3  # a place is weighed for its walk, its action, and gems to save up
_MOST_CHOICES, _MOST_TRAILS = 6, 3  # at one decision: a person rules out the rest by reasoning


class Fork(NamedTuple):
    """One decision of a solution."""

    choices: int
    false_trails: float
    wrong: tuple[Any, ...] = ()  # where those lead; with none, where the next best choice does


def work_of(forks: Sequence[Fork]) -> float:
    work, paths = 0.0, 1.0
    for fork in forks:
        work += paths * fork.choices
        paths *= 1 + fork.false_trails
    return work


def grade_of(forks: Sequence[Fork]) -> int:
    return 1 + bisect(LIMITS[1:-1], work_of(forks))


def _choices(study: Study[Any], here: Problem) -> list[Any]:
    """The best-looking way of each choice that a person tells apart, the best of all first."""
    best: dict[Hashable, Any] = {}
    for after in sorted(study.plausible(here), key=study.evaluate, reverse=True):
        best.setdefault(study.beam_group(after), after)
    return list(best.values())


def _trails(study: Study[Any], false: Sequence[Problem], look: int) -> float:
    return min(_MOST_TRAILS, sum(1 if study.evaluate(after) > look else 0.5 for after in false))


def _with_walk(fork: Fork, here: Problem, move: Any) -> Fork:
    """Where the right walk is a detour, the shortest is one more false trail."""
    if not isinstance(here, Race) or not move.place:
        return fork
    shortest = here.edition.map.distance[here.board.pawn][move.place]
    detour = len(move.walk.path(here.board.pawn)) > shortest
    return fork._replace(false_trails=fork.false_trails + detour)


def _fork(
    study: Study[Any], here: Any, right: Problem, holds: Callable[[Any], bool], ends: bool
) -> Fork:
    """At the last decision, what a choice comes to is plain to see."""
    choices, look, false = _choices(study, here), study.evaluate(right), []
    for after in () if ends else choices:
        if study.evaluate(after) < look:
            break
        if after == right or holds(after):
            look = study.evaluate(after)
        else:
            false.append(after)
    others = [after for after in choices if study.beam_group(after) != study.beam_group(right)]
    picks = isinstance(here, Combo) and not here.work  # each die on offer is bait
    count = min(len(others) + 1, _MOST_CHOICES) * (_IN_A_RACE if isinstance(here, Race) else 1)
    return Fork(count, _trails(study, false, look), tuple(others if picks else false or others[:1]))


def problem_forks(
    study: Study[Any], line: Sequence[Move], reaches: Callable[[Any, int], bool]
) -> list[Fork]:
    """`reaches` tells whether a position can still yield so much."""
    forks = []
    for done, (here, right) in enumerate(pairwise(study.problem.replay(line))):
        need = study.par - study.problem.worth(line[:done])

        def holds(after: Problem, here: Problem = here, need: int = need) -> bool:
            return reaches(after, need - _spent(study, here, after))

        fork = _fork(study, here, right, holds, done == len(line) - 1)
        forks.append(_with_walk(fork, here, line[done]))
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
    """The threat, the turn and the reply. No look tells a stop, so each place is some trail."""
    own, other = (as_race(game, seat) for seat in (game.turn, 1 - game.turn))
    study, end = WalkStudy(own, 1, oracle), game.replay(line)[-1]
    choices = _choices(study, own)
    false = [after for after in choices if after.board.pawn != end.board.pawn and not after.won]
    look = max(map(study.evaluate, {own, *choices} - set(false)))
    places = _IN_A_DUEL * min(len(choices), _MOST_CHOICES)
    fork = Fork(places, _trails(study, false, look), tuple(false))
    home = end.players[game.turn].hand.holds_goal(game.goal)  # then the rival is not read
    replies = 1 if home else len(_choices(study, other))
    reading = Fork(_IN_A_DUEL * min(replies, _MOST_CHOICES), 0)
    return [reading, _with_walk(fork, own, line[0]), reading]


def last_turn(game: Rajas, seat: int) -> Combo:
    dice = tuple(dict.fromkeys(game.draft.table))
    return Combo(game.edition, game.sheets[seat], (dice,), Work(), pair_halves=True)


def glance(edition: Edition, sheet: Sheet, die: Die) -> int:
    """The points after a die and the best first choice. The mogul is seen as any other person."""
    if die.face == "mogul":
        others = (Die(die.colour, face) for face in edition.faces(die.colour) if face != die.face)
        return max(glance(edition, sheet, other) for other in others)
    picked = Combo(edition, sheet, ((die,),), Work(), pair_halves=True).play(Pick(die))
    moves = without_stubs(edition.province, sheet.roads, picked.moves())
    return max(at.sheet.width(edition) for at in (picked, *map(picked.play, moves)))


def rajas_forks(game: Rajas, line: Sequence[Move], oracle: Oracle) -> list[Fork]:
    """Each die is counted out for both players: twice if it gives more than it seems to. Where
    another pick tempts, the rival's dice are gone through once more."""
    edition, seats = game.edition, (game.turn, 1 - game.turn)
    study = TurnStudy(last_turn(game, game.turn), 0, oracle)
    picks = [Pick(die) for die in dict.fromkeys(game.draft.table)]
    mine, theirs = most = [
        {pick: oracle.best_rank(replace(game, turn=seat).play(pick), seat)[0] for pick in picks}
        for seat in seats
    ]

    def counted(at: Combo) -> int:
        choices = _choices(study, at) if at.work else []
        return min(len(choices), _MOST_CHOICES) + counted(choices[0]) if choices else 1

    own, other = (
        sum(
            counted(last_turn(game, seat).play(pick))
            * (1 + (overlap + edition.way_round > glance(edition, game.sheets[seat], pick.die)))
            for pick, overlap in overlaps.items()
        )
        for seat, overlaps in zip(seats, most, strict=True)
    )
    key = next((pick for pick in picks if pick == line[0]), picks[0])  # karma has no die to weigh
    tempts = (mine[p] >= mine[key] or theirs[p] == max(theirs.values()) for p in picks if p != key)
    return [Fork(own, any(tempts)), Fork(other, 0)]
