"""What is proved about one problem, and how a person might see it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.position import Move, Problem
from kibitz.solver.analysis.solve import solve
from kibitz.solver.core.budget import Budget
from kibitz.solver.core.solution import Solution

P = TypeVar("P", bound=Problem)
Greed = Callable[[P, int], Sequence[Move]]  # given the need: of the choices, those that gain most


class StoppedError(KibitzError):
    """The call was cancelled, or ran out of time, before it had an answer."""

    def __init__(self, cause: str = "it was stopped") -> None:
        super().__init__(cause)

    def __str__(self) -> str:
        return f"there is no proved answer: {self.args[0]}"


def on_one_thread(budget: Budget) -> dict[str, Any]:
    """What is left of the budget, as arguments. One thread is quickest for problems this small."""
    return budget.part(budget.left) | {"workers": 1}


def proved(problem: Problem, budget: Budget) -> Solution:
    solution = solve(problem, **on_one_thread(budget))
    if budget.cancelled or solution.status not in ("optimal", "infeasible"):
        raise StoppedError(budget.cause if budget.over else solution.reason or budget.cause)
    return solution


def with_most(gains: Sequence[tuple[Move, int]]) -> list[Move]:
    most = max((gain for _, gain in gains), default=0)
    return [move for move, gain in gains if gain == most]


class BaseStudy(ABC, Generic[P]):
    """`need` is what a position must still yield for the whole line to come to par."""

    shows_its_end = True  # whether a person sees the last step before making the one before it

    def __init__(self, problem: P, par: int, budget: Budget) -> None:
        self.problem, self.par, self.budget = problem, par, budget
        self._values: dict[P, int | None] = {}

    @abstractmethod
    def has_one_idea(self) -> bool:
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
    def natural(self, position: P) -> Sequence[P]:
        """Where the turns or pieces that a person would think of lead, in a fixed order."""

    @abstractmethod
    def standing(self, position: P) -> int:
        """What has been scored."""

    @abstractmethod
    def promise(self, position: P) -> int:
        """What has been scored, and what is in hand for later."""

    def idea(self, position: P) -> Hashable:
        """A person counts positions with the same idea as one."""
        return position

    def may_reach(self, position: P, need: int) -> bool:
        """A glance, once the one idea is proved: False only where par is surely lost."""
        return True

    def greeds(self) -> Sequence[Greed[P]]:
        """The ways to be greedy."""
        return [lambda at, _: with_most([(move, at.worth([move])) for move in self.sensible(at)])]

    def need_at(self, position: P, steps: int) -> int:
        return self.par - self.standing(position)

    def choices(self, position: P, need: int) -> Sequence[Move]:
        """The sensible moves, less any that are known to lose par."""
        return self.sensible(position)

    def sensible(self, position: P) -> Sequence[Move]:
        """The legal moves, less any for which a plainer one does all the same."""
        return position.moves()

    def in_order(self, moves: Sequence[Move]) -> list[Move]:
        return sorted(moves, key=lambda move: (self.effort(move), str(move)))

    def value(self, position: P) -> int | None:
        if position not in self._values:
            self._values[position] = proved(position, self.budget).value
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

    def line_from(self, position: P, need: int) -> list[Move]:
        line = []
        while moves := self.in_order(self.choices(position, need)):
            move, position, need = next(self.keeping(position, need, moves))
            line.append(move)
        return line

    @cached_property
    def line(self) -> list[Move]:
        """The solution. It follows from the rules, whichever best line an engine would return."""
        line = self.line_from(self.problem, self.par)
        if self.problem.value(line) != self.par:
            raise AssertionError("the solution does not come to par")
        return line
