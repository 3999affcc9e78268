"""What the duels of both games share: an AND/OR search over one turn and the rival's reply."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, TypeVar

from kibitz.games.core.position import Move
from kibitz.games.core.table import TablePosition
from kibitz.puzzles.stopping import StoppedError
from kibitz.solver.core.budget import Budget

T = TypeVar("T", bound=TablePosition)
Line = tuple[Move, ...]


class Duel(ABC, Generic[T]):
    """It answers about `start` and the positions that follow from it. `seat` is to move."""

    def __init__(self, start: T, budget: Budget) -> None:
        self.start, self.budget = start, budget
        self.seat = start.mover or 0
        self.rival = 1 - self.seat

    @abstractmethod
    def is_over(self, position: T) -> bool:
        """Whether `seat` has no decision left in this turn."""

    @abstractmethod
    def wins(self, position: T) -> bool:
        """Whether `seat` can meet the goal, against every reply and with any luck."""

    @abstractmethod
    def reply(self, position: T) -> Line:
        """The rival's best, with any luck that it needs, from where the turn is over."""

    @abstractmethod
    def in_order(self, position: T) -> list[Move]:
        """The moves, the plainest first."""

    def best_try(self, position: T) -> Move:
        """For a decision at which nothing wins."""
        return self.in_order(position)[0]

    def checkpoint(self) -> None:
        self.budget.tick()
        if self.budget.over:
            raise StoppedError(self.budget.cause)

    def hardest(self, position: T) -> Move:
        """Where luck or the rival acts within the turn: what refutes it, if anything does."""
        moves = self.in_order(position)
        return next((move for move in moves if not self.wins(position.play(move))), moves[0])

    def best_line(self, position: T) -> list[Move]:
        """To the end of the turn, with the plainest move that wins, if any, at each decision."""
        line = []
        while not self.is_over(position):
            moves = self.in_order(position)
            if position.mover == self.seat:
                winning = (move for move in moves if self.wins(position.play(move)))
                line.append(next(winning, None) or self.best_try(position))
            else:
                line.append(self.hardest(position))
            position = position.play(line[-1])
        return line

    def refuted(self, line: Sequence[Move]) -> list[Move]:
        """A losing line to the end of its turn, less any luck in it that has saved it."""
        positions = self.start.replay(line)
        if self.wins(positions[-1]):
            lost = next(at for at, position in enumerate(positions) if not self.wins(position))
            line, positions = line[:lost], positions[: lost + 1]
        return [*line, *self.best_line(positions[-1])]

    def is_settled(self, position: T) -> bool:
        """Whether it is won with nothing more to find: all that is left can be declined."""
        if self.is_over(position):
            return self.wins(position)
        if position.mover != self.seat:
            return self.wins(position) and self.is_settled(position.play(self.hardest(position)))
        moves = [position.passing] if position.passing else position.moves()
        return all(self.is_settled(position.play(move)) for move in moves)
