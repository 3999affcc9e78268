"""What `solve` and `best` need from the engines of a single-player problem."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from kibitz.games.core.position import Move, Problem
from kibitz.solver.core.budget import Budget
from kibitz.solver.core.options import Option
from kibitz.solver.core.solution import Finding
from kibitz.solver.core.wishes import Wishes

P = TypeVar("P", bound=Problem)


class ModelEngine(Protocol):
    """CP-SAT on one problem, for as many questions as its budget allows."""

    def best(self, wishes: Wishes) -> Finding: ...

    def lines(self, wishes: Wishes, best: int) -> Iterator[Sequence[Move]]:
        """Those from the best value to `within`, best first. Raises OutOfTimeError."""


Search = Callable[[P, Budget], Finding]
CpSat = Callable[[P, Budget], ModelEngine]


@dataclass(frozen=True, kw_only=True)
class Engines(Generic[P]):
    """The first four import an engine and return it, so that importing is off the clock."""

    search: Callable[[], Search[P]]
    cpsat: Callable[[], CpSat[P]] | None = None
    assisted: Callable[[], CpSat[P]] | None = None  # with the search, for `auto` with wishes
    portfolio: Callable[[], Search[P]] | None = None  # both at once, for `auto`
    is_compiled: Callable[[], bool] = lambda: True  # the search
    model: Callable[[P, int | None], object] | None = None  # for so many turns, where that counts
    without_search: Callable[[P], Finding | None] | None = None  # the answer, if it is plain


class Valued(NamedTuple):
    """An option, with the best line found after it and the bound on that line's value."""

    option: Option[Problem]
    rest: list[Move] | None
    value: int | None  # both count the option's own move
    bound: int | None
    exact: bool


class Ranking(NamedTuple):
    valued: list[Valued]  # in the order that ties should have
    proved: bool  # no other option is better than any of the top ones
    ties: int | None
    nodes: int


class Blind(NamedTuple):
    """The turns that a race takes for a player who does not see the future."""

    mean: float
    spread: float  # the standard deviation
    games: int
    unfinished: int  # games cut off at the cap, which count as that long


# Values the options, and proves which are the best so many.
Rank = Callable[[P, list[Option[Problem]], int, Budget], Ranking]


class WithLuck(NamedTuple):
    """The answers to a problem that `has_luck`. Each takes the problem first, and a budget last."""

    solve: Callable[..., Any]
    best: Callable[..., Any]  # and the candidates, and `top`
    explain: Callable[..., Any]  # and `why_not`, the assumptions and a seed


@dataclass(frozen=True, kw_only=True)
class BlindPlay(Generic[P]):
    """For a problem that fixes future luck: estimates from games with real chance."""

    lacks_future: Callable[[P], bool]  # the problem lists none, so a player wants the estimates
    estimate: Callable[[list[P], int, Budget], list[Blind]]  # from a seed; none if cancelled
