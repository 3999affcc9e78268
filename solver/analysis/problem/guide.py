"""The base of every `Guide`, which answers by calling `solve`."""

import math
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

from kibitz.games.core.language import tr
from kibitz.games.core.position import Move, Problem
from kibitz.solver.analysis.problem.solve import solve
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.core.options import Listing, Option
from kibitz.solver.core.solution import Solution, say_value
from kibitz.solver.entries import problem_entry
from kibitz.solver.explain.facts import Fact, Setback, Trap
from kibitz.solver.explain.stories import Edge, TooBigError

P = TypeVar("P", bound=Problem)

_SOLVE_WORK = 1.0


class BaseGuide(ABC, Generic[P]):
    """A node is the position itself, and each move from it is judged by solving after it."""

    def __init__(self, problem: P, solution: Solution, budget: Budget) -> None:
        self.problem, self.solution, self.budget = problem, solution, budget
        self.root: Hashable = problem
        self._values: dict[Problem, int | None] = {problem: solution.value}
        self._known: dict[Hashable, list[Edge]] = {}
        self._work_left = self._deadline = math.inf

    @abstractmethod
    def shared(self, line: Sequence[Move]) -> Iterator[Fact]:
        """What every best line has in common with this one."""

    @abstractmethod
    def changes(self) -> Iterator[tuple[str, P]]:
        """The problem with one thing eased, and that change."""

    def limits(self, line: Sequence[Move]) -> Iterable[Fact]:
        """What no line can do, and a better one than this would have to."""
        return ()

    def effort(self, before: P, move: Move) -> int:
        return 1

    def plain_line(self) -> list[Move]:
        """A best line with little waste, for when the graph is too big to pick the simplest."""
        return self.solution.line

    def setback(self, line: Sequence[Move], other: Sequence[Move]) -> Iterable[Setback]:
        """Where a worse line falls behind a best one."""
        return problem_entry(self.problem).story().setback(self.problem, line, other)

    def trap(self, line: Sequence[Move]) -> Trap | None:
        """Of the moves that lose, the one that brings most at once beside the line's own move."""
        positions, found = self.problem.replay(line), []
        for at, (before, move) in enumerate(zip(positions, line, strict=False)):
            best = {edge.after for edge in self.edges(self.node(before, at))}
            for appeal, other in sorted(self.temptations(before, at), key=lambda one: -one[0]):
                if appeal > 0 and self.node(before.play(other), at + 1) not in best:
                    own = self.appeal(before, move)
                    found.append(((appeal > own, appeal - own / 2), at, other))
                    break
        if not found:
            return None
        _, at, other = max(found, key=lambda one: one[0])
        rest = self.solved(positions[at].play(other))
        lost = (*line[:at], other, *rest.line)
        value = None if rest.value is None else self.problem.value(lost)
        cause = next((setback.cause for setback in self.setback(line, lost)), None)
        tempts, most = self.say_appeal(positions[at], other), self.solution.value or 0
        return Trap(at + 1, lost, tempts, value, most, self.problem.unit, cause)

    def temptations(self, before: P, played: int) -> Iterable[tuple[float, Move]]:
        """The moves that a player may think of, each with its appeal; the simplest first."""
        moves = (option.move for option in self._options(before))
        plain = sorted(moves, key=lambda move: self.effort(before, move))
        return [(self.appeal(before, move), move) for move in plain]

    def appeal(self, before: P, move: Move) -> float:
        """What a move brings at once."""
        return 0 if before.minimises else before.worth([move])

    def say_appeal(self, before: P, move: Move) -> str:
        """As a clause."""
        points = say_value(round(self.appeal(before, move)), before.unit)
        return tr("it brings {things}", things=points)

    def follow(self, before: Problem, edge: Edge) -> tuple[Move, Problem]:
        return edge.how, before.play(edge.how)

    def node(self, position: Problem, played: int) -> Hashable:
        """Of a position on a best line."""
        return position

    def edges(self, node: Hashable) -> list[Edge]:
        if node not in self._known:
            self._known[node] = self._find_edges(node)
        return self._known[node]

    def _find_edges(self, node: Any) -> list[Edge]:
        best, edges = self.value(node), []
        for move, _, after in self._options(node):
            self.spend(0)
            rest = self.value(after)
            if rest is not None and node.worth([move]) + rest == best:
                edges.append(Edge(after, self.effort(node, move), move))
        return edges

    def _options(self, position: Problem) -> Iterable[Option[Problem]]:
        listing = Listing(position)
        listing.advance(self.budget, self._deadline - self.budget.spent)
        if not listing.complete:
            raise OutOfTimeError if self.budget.over else TooBigError
        return listing.options.values()

    def value(self, position: Problem) -> int | None:
        """None if it is proved that there is no line."""
        if position not in self._values:
            self._values[position] = self.solved(position).value
        return self._values[position]

    def solved(self, position: Problem) -> Solution:
        self.spend(_SOLVE_WORK)
        seconds = max(0.0, min(self.budget.left, self._deadline - self.budget.spent))
        solution = solve(position, **self.budget.part(seconds))
        if solution.status not in ("optimal", "infeasible"):
            raise OutOfTimeError if self.budget.over else TooBigError
        return solution

    def spend(self, work: float) -> None:
        """Work is counted, not timed, so that answers repeat. A unit is about a millisecond."""
        self._work_left -= work
        self.budget.tick()
        if self.budget.over:
            raise OutOfTimeError
        if self._work_left < 0 or self.budget.spent > self._deadline:
            raise TooBigError

    @contextmanager
    def allowing(self, work: float, share: float) -> Iterator[None]:
        """Limit what follows to so much work, and to a share of the time that is left."""
        self._work_left, self._deadline = work, self.budget.spent + share * self.budget.left
        try:
            yield
        finally:
            self._work_left = self._deadline = math.inf
