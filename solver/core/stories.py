"""What `explain`, hints and the reasons of `best` need from a game."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from kibitz.games.core.position import Move, Problem
from kibitz.solver.core.budget import Budget
from kibitz.solver.core.facts import Detail, Fact, Plan, Purpose, Setback
from kibitz.solver.core.solution import Solution

P = TypeVar("P", bound=Problem)
M = TypeVar("M", bound=Move)


@dataclass(frozen=True, kw_only=True)
class Story(Generic[P, M]):
    """Gives the facts of a problem's line. It uses the referee alone, and solves nothing."""

    plan: Callable[[P, Sequence[M]], Plan]
    purposes: Callable[[P, Sequence[M]], Iterable[Purpose]]  # one for each move
    setback: Callable[[P, Sequence[M], Sequence[M]], Iterable[Setback]]  # a best line, a worse one


class Edge(NamedTuple):
    """A move that keeps the best value: an edge in the graph of best lines."""

    after: Hashable  # the node that it leads to
    effort: int  # the simplest line has the least in all
    how: Any  # what `follow` needs to name the move


class Guide(Protocol):
    """Answers questions about a solved problem. Each answer is proved, or not given.

    `BaseGuide` in `solver/explain/guide.py` implements all but `shared` and `changes`.
    """

    solution: Solution
    budget: Budget
    root: Hashable  # a node stands for a position, in any form that suits the guide

    @property
    def problem(self) -> Problem: ...

    def shared(self, line: Sequence[Move]) -> Iterator[Fact]:
        """What every best line has in common with this one."""

    def changes(self) -> Iterator[tuple[Detail, Problem]]:
        """The problem with one thing eased, and that change."""

    def plain_line(self) -> list[Move]:
        """A best line with little waste, for when the graph is too big to pick the simplest."""

    def setback(self, line: Sequence[Move], other: Sequence[Move]) -> Iterable[Setback]:
        """Where a worse line falls behind a best one."""

    def node(self, position: Problem, played: int) -> Hashable:
        """The node of a position that is so many moves into a best line."""

    def edges(self, node: Hashable) -> list[Edge]:
        """The moves from a node that keep the best value."""

    def follow(self, before: Problem, edge: Edge) -> tuple[Move, Problem]:
        """The edge's move, and the position after it."""

    def value(self, position: Problem) -> int | None:
        """None if it is proved that there is no line."""

    def solved(self, position: Problem) -> Solution:
        """A proved solution."""

    def allowing(self, work: float, share: float) -> AbstractContextManager[None]:
        """Limit what follows to so much work, and to a share of the time that is left."""


NewGuide = Callable[[P, Solution, Budget], Guide]
