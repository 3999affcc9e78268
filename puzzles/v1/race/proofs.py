"""All that race puzzles ask of the compiled search. Each answer is a fact of the rules."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import NamedTuple

from kibitz.games.touria.names import TOWERS
from kibitz.games.touria.race import Race
from kibitz.puzzles.v1.study import StoppedError
from kibitz.solver.budget import Budget, OutOfTimeError
from kibitz.solver.explain.race.steps import BestTurns, How, Node, pack
from kibitz.solver.race.crew import Crew, TooWideError
from kibitz.solver.race.proof import Prover
from kibitz.solver.race.search import ready
from kibitz.solver.race.state import NO_TOWER, PLACES, STUCK, encode

_compiled = False


class Stop(NamedTuple):
    """One turn of a key."""

    tower: str
    to: str
    pawn: str  # after any flight
    spends_sword: bool  # at the observatory, where that tells a joust from standing idle


class Proofs:
    """About one race and the positions that follow from it."""

    def __init__(self, race: Race, budget: Budget) -> None:
        self._race, self._whole = race, budget
        part = budget.part(budget.left)
        self._budget = Budget(**part | {"workers": 1})

    @cached_property
    def _prover(self) -> Prover:
        global _compiled
        crew = Crew(self._race, self._budget)
        if not _compiled:
            ready(crew)
            _compiled = True
        return Prover(crew)

    @contextmanager
    def _asking(self) -> Iterator[None]:
        try:
            yield
        except OutOfTimeError:
            raise StoppedError(self._whole.cause) from None
        except TooWideError:
            raise StoppedError("a position has more turns than the search has room for") from None

    def node(self, position: Race, turns: int) -> Node:
        return pack(encode(position, self._race))[0], turns

    def wins_within(self, position: Race, turns: int) -> bool:
        if position.won or turns <= 0:
            return position.won and turns >= 0
        with self._asking():
            return self._prover.line_within(encode(position, self._race), turns) is not None

    def only_key(self, par: int, most: int) -> tuple[list[Stop], set[Hashable]] | None:
        """The key of all best lines, and the positions on them, short of the goal.

        None if there are two keys, a stuck turn, or more than `most` such positions.
        """
        with self._asking():
            self._prover  # noqa: B018 - compiles the kernels off the clock
            turns = BestTurns(self._race, par, self._budget)
            key: list[Stop] = []
            layer, nodes = [self.node(self._race, par)], set[Hashable]()
            for _ in range(par):
                nodes.update(layer)
                if len(nodes) > most:
                    return None
                start = key[-1].pawn if key else self._race.board.pawn
                stops: set[Stop] = set()
                onward: dict[Node, None] = {}
                for node in layer:
                    for after, _, how in turns.from_node(node)[0]:
                        if how.route == STUCK:
                            return None
                        stops.add(_stop(how, (start, *turns.routes[how.route].path)[-1]))
                        onward[after] = None  # type: ignore[index]
                    if len(stops) > 1:
                        return None
                key.append(stops.pop())
                layer = list(onward)
            return key, nodes


def _stop(how: How, to: str) -> Stop:
    pawn = PLACES[how.pawn]
    spends = pawn == "observatory" and how.swords_spent > (how.sword != NO_TOWER)
    return Stop(TOWERS[how.tower], to, pawn, spends)
