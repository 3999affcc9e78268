"""All that the generator asks of a solver. The rules alone define each answer.

An answer is exact. A solver that cannot prove one raises an error, which ends the generation.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from kibitz.games.core.position import Move, Problem
from kibitz.games.rajas.table.position import Rajas
from kibitz.games.touria.race.position import Race
from kibitz.games.touria.table.position import Touria


class BestTurn(NamedTuple):
    """A turn of a race that starts a shortest line to the goal."""

    sword: str | None  # the tower that a sword turns first
    tower: str
    to: str  # where the walk ends
    steps: int | None  # None for the stuck turn
    mines: frozenset[str]  # those passed
    pawn: str  # where it stands after any flight
    swords: int  # held after the turn
    after: Race | None  # None if the turn reaches the goal


class RaceOracle(Protocol):
    """Answers about one race and the positions that follow from it."""

    def wins_within(self, position: Race, turns: int) -> bool:
        """Whether some line of at most so many turns reaches the goal."""

    def best_turns(self, position: Race, turns: int) -> Iterable[BestTurn]:
        """Every legal turn that keeps the optimum, which is `turns`; wasteful ones too.

        They may come in any order, and more than once.
        """


class TouriaDuelOracle(Protocol):
    """Answers about one duel. It is won if the rival is not the first to hold the goal."""

    def wins(self, position: Touria) -> bool:
        """Whether the player whose turn it was can win, against every reply and with any luck."""

    def winning_walks(self) -> Iterable[Move]:
        """The first moves that win, in any order."""

    def finishes(self, position: Touria, seat: int, sure: bool) -> bool:
        """Whether a seat could hold the goal after a turn on this board: with any luck, or some."""


class RajasDuelOracle(Protocol):
    def best_rank(self, game: Rajas, seat: int) -> tuple[int, int, int]:
        """The highest `rank` that a seat can end this turn with, or has ended it with."""


class Oracle(RajasDuelOracle, Protocol):
    def optimum(self, problem: Problem) -> int | None:
        """The value of a best line; None if no line is an answer."""

    def best_line(self, problem: Problem) -> Sequence[Move]:
        """Any best line. No puzzle depends on which: a key is kept only if all of them share it."""

    def for_race(self, race: Race) -> RaceOracle: ...

    def for_duel(self, game: Touria) -> TouriaDuelOracle: ...
