"""Whether all best lines of a race share one key, by breadth-first search over best turns.

Every legal turn counts, wasteful ones too, and nothing is pruned by dominance. Two positions are
the same only if board, hand and future are all equal and as many turns are left.
"""

from typing import NamedTuple

from kibitz.games.touria.race.position import Race
from kibitz.puzzles.v1.oracle import RaceOracle
from kibitz.puzzles.v1.race.routes import Effect

MOST_POSITIONS = 60  # on all best lines together, with the start and without the goal


class Stop(NamedTuple):
    """One turn of a key."""

    tower: str
    to: str
    pawn: str  # after any flight
    jousts: bool  # a joust leaves the pawn at the observatory, so only a sword less shows it


class BestLines(NamedTuple):
    key: list[Stop]
    walks: list[set[tuple[str | None, Effect]]]  # in each turn, with the tower that a sword turns
    positions: set[tuple[Race, int]]  # short of the goal, each with the turns that are left


def best_lines(race: Race, par: int, oracle: RaceOracle) -> BestLines | None:
    """None if they have two keys, a stuck turn, or too many positions."""
    lines, layer = BestLines([], [], set()), [race]
    for left in range(par, 0, -1):
        lines.positions.update((position, left) for position in layer)
        if len(lines.positions) > MOST_POSITIONS:
            return None
        stops, walks, next_layer = set[Stop](), set(), dict[Race, None]()
        for position in layer:
            for turn in oracle.best_turns(position, left):
                if turn.steps is None:
                    return None
                spent = position.hand.swords - turn.swords - bool(turn.sword)
                jousts = turn.pawn == "observatory" and spent > 0
                stops.add(Stop(turn.tower, turn.to, turn.pawn, jousts))
                if len(stops) > 1:
                    return None
                walks.add((turn.sword, (turn.steps, turn.mines)))
                if turn.after:
                    next_layer[turn.after] = None
        lines.key.append(stops.pop())
        lines.walks.append(walks)
        layer = list(next_layer)
    return lines
