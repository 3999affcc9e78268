"""What the reasons at the table need from a game, and what the game may ask the engine."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, Protocol, TypeVar

from kibitz.games.core.position import Move
from kibitz.games.core.table import TablePosition
from kibitz.solver.core.facts import Fact
from kibitz.solver.core.table_facts import Cause, Standing, Thing, Things, things

T = TypeVar("T", bound=TablePosition)


class Turn(NamedTuple, Generic[T]):
    """A move and its expected sequel, to the end of the turn or to the luck that decides it."""

    seat: int
    steps: tuple[Move, ...]  # also those of others, and of chance where it changes nothing of this
    positions: tuple[T, ...]  # before the first step, and after each

    @property
    def end(self) -> T:
        return self.positions[-1]

    @property
    def own(self) -> tuple[Move, ...]:
        pairs = zip(self.steps, self.positions, strict=False)
        return tuple(move for move, before in pairs if before.mover == self.seat)

    def trade(
        self, holdings: Callable[[T, int], Counter[Thing]], seat: int | None = None
    ) -> tuple[Things, Things]:
        """What a seat has got and paid in it."""
        seat = self.seat if seat is None else seat
        before, after = holdings(self.positions[0], seat), holdings(self.end, seat)
        return things(after - before), things(before - after)


class Lookahead(Protocol[T]):
    """The engine's view, for the player who is advised. A search may raise OutOfTimeError."""

    def evaluate(self, positions: Sequence[T]) -> list[float]:
        """With no search; higher is better."""

    def worth(self, actual: T, changed: T) -> float:
        """How much better the first is, by a short search of each."""

    def turn(self, position: T) -> Turn[T]:
        """What its mover is expected to do, by a short search."""


@dataclass(frozen=True, kw_only=True)
class TableStory(Generic[T]):
    holdings: Callable[[T, int], Counter[Thing]]  # all that a seat has
    # Whether a seat's turn can be told on past this step of chance, whatever it brings.
    is_incidental: Callable[[T, int], bool]
    describe: Callable[[Turn[T], Lookahead[T]], Iterable[Fact]]  # beyond its gain
    causes: Callable[[Turn[T], Turn[T], Lookahead[T]], Iterable[Cause]]  # a better turn, a worse
    standing: Callable[[Turn[T]], Standing]
