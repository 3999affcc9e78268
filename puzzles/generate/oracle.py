"""Today's solvers, behind the generator's interface."""

from collections.abc import Sequence
from functools import lru_cache, partial

from kibitz.games.core.position import Move, Problem
from kibitz.games.rajas.table.position import Rajas
from kibitz.games.rajas.table.state import Rank
from kibitz.games.touria.race.position import Race
from kibitz.games.touria.table.position import Touria
from kibitz.puzzles.duels.rajas import BestTurns, RajasDuel
from kibitz.puzzles.duels.touria import TouriaDuel
from kibitz.puzzles.proofs import proved
from kibitz.puzzles.v1.oracle import RaceOracle
from kibitz.solver.core.budget import Budget


class SolverOracle:
    """It keeps what it has found about the sheets of the last edition."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._best_turns: BestTurns = {}
        self._edition: object = None
        self._proved = lru_cache(maxsize=4)(partial(proved, budget=budget))

    def optimum(self, problem: Problem) -> int | None:
        return self._proved(problem).value

    def best_line(self, problem: Problem) -> Sequence[Move]:
        return self._proved(problem).line

    def for_race(self, race: Race) -> RaceOracle:
        from kibitz.puzzles.generate.race_oracle import SearchOracle

        return SearchOracle(race, self._budget)

    def for_duel(self, game: Touria) -> TouriaDuel:
        return TouriaDuel(game, self._budget)

    def best_rank(self, game: Rajas, seat: int) -> Rank:
        if game.edition is not self._edition and game.edition != self._edition:
            self._edition, self._best_turns = game.edition, {}
        return RajasDuel(game, self._budget, self._best_turns).best_rank(game, seat)
