"""The plainest best line from any position, which hints follow."""

from collections.abc import Sequence

from kibitz.games.core.position import Move, Problem
from kibitz.games.rajas.alike import without_idle_arms
from kibitz.games.rajas.choices import DONE
from kibitz.games.rajas.combo import Combo
from kibitz.games.rajas.road_problem import RoadProblem
from kibitz.games.rajas.roads import Placement
from kibitz.games.touria.notation import Turn
from kibitz.games.touria.race import Race
from kibitz.games.touria.walking import Stuck, walks
from kibitz.puzzles.proofs import ParTest


def plainest_line(position: Problem, need: int, reaches: ParTest) -> list[Move]:
    """At each point, the move of least effort after which the line can still come to `need`."""
    line = []
    while moves := sorted(_sensible(position), key=lambda move: (effort(move), str(move))):
        move = next(m for m in moves if reaches(position.play(m), need - position.worth([m])))
        position, need = position.play(move), need - position.worth([move])
        line.append(move)
    return line


def _sensible(position: Problem) -> Sequence[Move]:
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
