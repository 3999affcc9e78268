"""What explanations, hints and the reasons of `best` need from a game."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeVar, cast

from kibitz.games.core.events import Event
from kibitz.games.core.position import Move, Played, Problem
from kibitz.games.core.table import TablePosition
from kibitz.solver.core.budget import Budget
from kibitz.solver.core.solution import Solution

if TYPE_CHECKING:  # they are slow to import, and every command imports this module
    from kibitz.solver.explain.facts import Fact, Plan, Purpose, Setback, Trap
    from kibitz.solver.explain.table_facts import Cause, Outlook, Standing, Things

P = TypeVar("P", bound=Problem)
M = TypeVar("M", bound=Move)


@dataclass(frozen=True, kw_only=True)
class Story(Generic[P, M]):
    """Gives the facts of a problem's line. It uses the referee alone, and solves nothing."""

    plan: Callable[[P, Sequence[M]], Plan]
    purposes: Callable[[P, Sequence[M]], Iterable[Purpose]]  # one for each move
    # Of a best line and a worse one. Both are from the start, and may begin alike.
    setback: Callable[[P, Sequence[M], Sequence[M]], Iterable[Setback]]


class Edge(NamedTuple):
    """A move that keeps the best value: an edge in the graph of best lines."""

    after: Hashable  # the node that it leads to
    effort: int  # the simplest line has the least in all
    how: Any  # what `follow` needs to name the move


class Guide(Protocol):
    """Answers questions about a solved problem. Each answer is proved, or not given.

    `BaseGuide` in `solver/analysis/problem/guide.py` implements all but `shared` and `changes`.
    """

    solution: Solution
    budget: Budget
    root: Hashable  # a node stands for a position, in any form that suits the guide

    @property
    def problem(self) -> Problem: ...

    def shared(self, line: Sequence[Move]) -> Iterator[Fact]:
        """What every best line has in common with this one."""

    def changes(self) -> Iterator[tuple[str, Problem]]:
        """The problem with one thing eased, and that change."""

    def limits(self, line: Sequence[Move]) -> Iterable[Fact]:
        """What no line can do, and a better one than this would have to."""

    def plain_line(self) -> list[Move]:
        """A best line with little waste, for when the graph is too big to pick the simplest."""

    def setback(self, line: Sequence[Move], other: Sequence[Move]) -> Iterable[Setback]:
        """Where a worse line falls behind a best one."""

    def trap(self, line: Sequence[Move]) -> Trap | None:
        """The move off a best line that tempts most."""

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


class TooBigError(Exception):
    """A question about the best lines has used up its work or its share of the time."""


T = TypeVar("T", bound=TablePosition)


@dataclass(frozen=True)
class Turn(Generic[T]):
    """A move and its expected sequel, to the end of the turn or to the luck that decides it."""

    played: Sequence[Played]  # also the moves of others, and of chance where it changes nothing

    @property
    def start(self) -> T:
        return cast(T, self.played[0].before)

    @property
    def end(self) -> T:
        return cast(T, self.played[-1].after)

    @property
    def seat(self) -> int:
        return self.start.mover or 0

    @property
    def steps(self) -> tuple[Move, ...]:
        return tuple(one.move for one in self.played)

    @property
    def own(self) -> tuple[Move, ...]:
        return tuple(one.move for one in self.played if one.before.mover == self.seat)

    @property
    def events(self) -> list[Event]:
        """Those of the player's own moves, so none that a rival may or may not bring about."""
        own = (one for one in self.played if one.before.mover == self.seat)
        return [event for one in own for event in one.events if event.seat == self.seat]

    def in_words(self) -> tuple[str, ...]:
        """The player's own steps. What luck and the rivals do in between is only a sample."""
        return tuple(s.text for s in self.start.narrate(self.steps) if s.seat == self.seat)


class Lookahead(Protocol[T]):
    """The engine's view, for the player who is advised. A search may raise OutOfTimeError."""

    def evaluate(self, positions: Sequence[T]) -> list[float]:
        """With no search; higher is better."""

    def worth(self, actual: T, changed: T) -> float:
        """How much better the first is, by a short search of each."""

    def turn(self, position: T) -> Turn[T]:
        """What its mover is expected to do, by a short search."""

    def finished(self, position: T, line: Iterable[Move]) -> Turn[T]:
        """The turn that the line begins. Where the line falls short, the network plays on."""


class Sort(NamedTuple):
    """In words: a kind of decision, and a sort of move in it as the object of 'choose'."""

    decision: str
    move: str


@dataclass(frozen=True, kw_only=True)
class TableStory(Generic[T]):
    trade: Callable[[Turn[T]], tuple[Things, Things]]  # all that its player gets, and pays
    # Whether a seat's turn can be told on past this step of chance, whatever it brings.
    is_incidental: Callable[[T, int], bool]
    outlook: Callable[[Turn[T], Lookahead[T]], Iterable[Outlook]]  # given the best turn
    describe: Callable[[Turn[T], Lookahead[T]], Iterable[Fact]]  # beyond its gain
    causes: Callable[[Turn[T], Turn[T], Lookahead[T]], Iterable[Cause]]  # a better turn, a worse
    standing: Callable[[Turn[T]], Standing]
    # Equal for moves that a player would call the same, such as one walk with other gems.
    gist: Callable[[Move], Hashable] = str
    sort_of: Callable[[T, Move], Sort] = lambda _, move: Sort(type(move).__name__, str(move))


class Proof(NamedTuple):
    """Turns count from now, this one included."""

    at_least: Fraction  # no play averages fewer turns
    exact: bool  # some play averages just that, and ends in one of two turns that follow each other
    caps: tuple[Fraction, ...]  # no play is done within 1, 2, ... turns more often


class SoloProofs(Protocol):
    """For one decision. States are those of the game's `CompiledGame`."""

    def allow(self, steps: int) -> None:
        """So many from now."""

    def stop(self) -> None:
        """From another thread."""

    @property
    def steps(self) -> int: ...

    def get_ready(self) -> None:
        """Compile or load the kernels."""

    def for_any_move(self) -> Proof: ...

    def for_each(self, states: Any, top: int) -> list[Proof]:
        """For the states after the moves, the most promising first."""

    def line(self, state: Any) -> list[int]:
        """The codes of the best decisions from a state with an exact proof, up to the next luck."""


@dataclass(frozen=True, kw_only=True)
class SoloPlay(Generic[T]):
    proofs: Callable[[T], SoloProofs]
    # What to hope for after a line that takes so many turns on average, from a seed.
    plan: Callable[[T, Sequence[Move], float, int, Budget], list[Fact]]
