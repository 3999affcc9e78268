"""One candidate: its key, its solution, and what the simulated players know of it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from kibitz.games.core.position import Move, Problem
from kibitz.puzzles.v1.oracle import Oracle
from kibitz.puzzles.v1.ordering import sort_key

P = TypeVar("P", bound=Problem)
# From a position and its need to the moves that gain most at once.
GreedyPolicy = Callable[[P, int], Sequence[Move]]


def with_most(gains: Sequence[tuple[Move, int]]) -> list[Move]:
    most = max((gain for _, gain in gains), default=0)
    return [move for move, gain in gains if gain == most]


class Study(ABC, Generic[P]):
    """`need` is what a position must still yield for the whole line to come to par."""

    sees_last_step = True  # whether a person sees the last step before making the one before it

    def __init__(self, problem: P, par: int, oracle: Oracle) -> None:
        self.problem, self.par, self.oracle = problem, par, oracle
        self._values: dict[P, int | None] = {}

    @abstractmethod
    def has_one_key(self) -> bool:
        """Whether it is proved that all best lines have one key, and few enough variations."""

    @abstractmethod
    def is_tidy(self) -> bool:
        """Whether the solution is free of padding."""

    @abstractmethod
    def effort(self, move: Any) -> int:
        """The solution makes the move of least effort that keeps par."""

    @property
    @abstractmethod
    def steps(self) -> int:
        """The turns or pieces of an answer at par."""

    @abstractmethod
    def plausible(self, position: P) -> Sequence[P]:
        """Where the turns or pieces that a person would think of lead, in a fixed order."""

    @abstractmethod
    def score(self, position: P) -> int:
        """What has been scored."""

    @abstractmethod
    def evaluate(self, position: P) -> int:
        """A heuristic: the score, and something for what is in hand."""

    def beam_group(self, position: P) -> Hashable:
        """A beam keeps only the best position of each group, as a person would."""
        return position

    def may_reach(self, position: P, need: int) -> bool:
        """A cheap test, once the key is proved: False only where par is surely lost."""
        return True

    def greedy_policies(self) -> Sequence[GreedyPolicy[P]]:
        """Each gives all the moves that tie for the most gain."""
        return [lambda at, _: with_most([(move, at.worth([move])) for move in self.sensible(at)])]

    def need_at(self, position: P, steps: int) -> int:
        return self.par - self.score(position)

    def choices(self, position: P, need: int) -> Sequence[Move]:
        """The sensible moves, less any that are known to lose par."""
        return self.sensible(position)

    def sensible(self, position: P) -> Sequence[Move]:
        """The legal moves, less any for which a plainer one does all the same."""
        return position.moves()

    def in_order(self, moves: Sequence[Move]) -> list[Move]:
        return sorted(moves, key=lambda move: (self.effort(move), sort_key(move)))

    def value(self, position: P) -> int | None:
        if position not in self._values:
            self._values[position] = self.oracle.optimum(position)
        return self._values[position]

    def reaches(self, position: P, need: int) -> bool:
        if not self.may_reach(position, need):
            return False
        value = self.value(position)
        return value is not None and (value <= need if position.minimises else value >= need)

    def keeping(
        self, position: P, need: int, moves: Sequence[Move]
    ) -> Iterator[tuple[Move, P, int]]:
        """Those of the moves that keep par, each with its position and need."""
        for move in moves:
            after, left = position.play(move), need - position.worth([move])
            if self.reaches(after, left):
                yield move, after, left

    @cached_property
    def line(self) -> list[Move]:
        """The solution: at each point, the first move in order that keeps par."""
        line, position, need = [], self.problem, self.par
        while moves := self.in_order(self.choices(position, need)):
            move, position, need = next(self.keeping(position, need, moves))
            line.append(move)
        if self.problem.value(line) != self.par:
            raise AssertionError("the solution does not come to par")
        return line
