"""All that race puzzles ask of the compiled search. Each answer is a fact of the rules."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any, NamedTuple

from kibitz.games.touria.names import TOWERS
from kibitz.games.touria.race import Race
from kibitz.games.touria.routes import Route
from kibitz.puzzles.v1.study import StoppedError, on_one_thread
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.touria.explain.best_turns import BestTurns, How, Node, pack
from kibitz.solver.touria.race.context import SearchContext, TooManySuccessorsError
from kibitz.solver.touria.race.ida_star import IdaStar
from kibitz.solver.touria.race.search import warm_up
from kibitz.solver.touria.race.state import NO_TOWER, PLACES, STUCK, encode


class Stop(NamedTuple):
    """One turn of a key."""

    tower: str
    to: str
    pawn: str  # after any flight
    spends_sword: bool  # at the observatory, where that tells a joust from standing idle


class Idea(NamedTuple):
    """The one key, and all the ways to play it at par."""

    key: list[Stop]
    ways: list[set[tuple[str | None, Route]]]  # in each turn: the tower turned first, and the route
    nodes: set[Hashable]  # the positions short of the goal


class Proofs:
    """About one race and the positions that follow from it."""

    def __init__(self, race: Race, budget: Budget) -> None:
        self._race, self._whole = race, budget
        self._budget = Budget(**on_one_thread(budget))

    @cached_property
    def _prover(self) -> IdaStar:
        context = SearchContext(self._race, self._budget)
        warm_up(context)
        return IdaStar(context)

    @contextmanager
    def _asking(self) -> Iterator[None]:
        try:
            yield
        except OutOfTimeError:
            raise StoppedError(self._whole.cause) from None
        except TooManySuccessorsError:
            raise StoppedError("a position has more turns than the search has room for") from None

    def node(self, position: Race, turns: int) -> Node:
        return pack(encode(position, self._race))[0], turns

    def wins_within(self, position: Race, turns: int) -> bool:
        if position.won or turns <= 0:
            return position.won and turns >= 0
        with self._asking():
            return self._prover.line_within(encode(position, self._race), turns) is not None

    def only_idea(self, par: int, most: int) -> Idea | None:
        """None if best lines have two keys, a stuck turn, or more than `most` positions."""
        idea, layer = Idea([], [], set()), [self.node(self._race, par)]
        with self._asking():
            warm_up(SearchContext(self._race, self._budget))
            turns = BestTurns(self._race, par, self._budget)
            for _ in range(par):
                idea.nodes.update(layer)
                if len(idea.nodes) > most:
                    return None
                start = idea.key[-1].pawn if idea.key else self._race.board.pawn
                stops, ways, onward = set(), set(), dict[Any, None]()
                for node in layer:
                    for after, _, how in turns.from_node(node)[0]:
                        if how.route == STUCK:
                            return None
                        route = turns.routes[how.route]
                        stops.add(_stop(how, (start, *route.path)[-1]))
                        ways.add((None if how.sword == NO_TOWER else TOWERS[how.sword], route))
                        onward[after] = None
                    if len(stops) > 1:
                        return None
                idea.key.append(stops.pop())
                idea.ways.append(ways)
                layer = list(onward)
        return idea


def _stop(how: How, to: str) -> Stop:
    pawn = PLACES[how.pawn]
    spends = pawn == "observatory" and how.swords_spent > (how.sword != NO_TOWER)
    return Stop(TOWERS[how.tower], to, pawn, spends)
