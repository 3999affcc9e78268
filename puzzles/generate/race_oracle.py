"""The search, behind the generator's interface. Its packed states go no further than here."""

from collections.abc import Iterator
from typing import cast

from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules.names import TOWERS
from kibitz.puzzles.race_proofs import RaceProofs
from kibitz.puzzles.v1.oracle import BestTurn
from kibitz.solver.core.budget import Budget
from kibitz.solver.touria.explain.best_turns import BestTurns, Node, pack, unpack
from kibitz.solver.touria.race.context import SearchContext
from kibitz.solver.touria.race.search import warm_up
from kibitz.solver.touria.race.state import NO_TOWER, PLACES, STUCK, decode, encode


class SearchOracle(RaceProofs):
    def __init__(self, race: Race, budget: Budget) -> None:
        super().__init__(race, budget)
        self._best: BestTurns | None = None
        self._decoded: dict[bytes, Race] = {}

    def best_turns(self, position: Race, turns: int) -> Iterator[BestTurn]:
        with self._searching():
            if not self._best:
                warm_up(SearchContext(self._race, self._budget))
                self._best = BestTurns(self._race, turns, self._budget)
            steps, _ = self._best.from_node((pack(encode(position, self._race))[0], turns))
        # Winning turns are many, and differ mostly in the position that they leave.
        nodes = ((how, cast(Node, after)) for after, _, how in steps)
        for how, after in {(how, packed if left else None) for how, (packed, left) in nodes}:
            route = None if how.route == STUCK else self._best.routes[how.route]
            yield BestTurn(
                sword=None if how.sword == NO_TOWER else TOWERS[how.sword],
                tower=TOWERS[how.tower],
                to=route.path[-1] if route and route.path else position.board.pawn,
                steps=len(route.path) if route else None,
                mines=frozenset(route.mines if route else ()),
                pawn=PLACES[how.pawn],
                swords=position.hand.swords - how.swords_spent,
                after=self._position(after) if after else None,
            )

    def _position(self, packed: bytes) -> Race:
        if packed not in self._decoded:
            (self._decoded[packed],) = decode(unpack([packed])[0], self._race)
        return self._decoded[packed]
