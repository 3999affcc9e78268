"""A candidate under test, of any kind."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

from kibitz.games.core.position import Move, Problem
from kibitz.puzzles.tour import work
from kibitz.puzzles.tour.studies import WalkStudy, study_of
from kibitz.puzzles.tour.work import Fork
from kibitz.puzzles.v1 import grading
from kibitz.puzzles.v1.oracle import Oracle
from kibitz.puzzles.v1.themes import THEMES

_LENGTHS = {  # the least and the most turns or pieces, by grade
    "race": ((2, 2), (2, 3), (2, 3), (3, 4), (3, 4)),
    "roads": ((3, 5), (4, 7), (4, 8), (5, 9), (6, 9)),
    "combo": ((2, 3), (3, 3), (3, 4), (3, 4), (4, 4)),
}


class Trial(ABC):
    """All but `is_sound` is for a candidate that is sound: it is proved to have one key."""

    position: Any
    par: int

    @abstractmethod
    def is_sound(self) -> bool: ...

    @property
    @abstractmethod
    def line(self) -> Sequence[Move]: ...

    @property
    @abstractmethod
    def themes(self) -> tuple[str, ...]: ...

    @property
    @abstractmethod
    def forks(self) -> Sequence[Fork]: ...

    def suits(self, grade: int) -> bool:
        """Whether its length does. A long puzzle feels hard, and a short one easy."""
        return True

    @abstractmethod
    def is_fair(self) -> bool:
        """Whether the solution is free of padding, and no habit finds it."""

    @abstractmethod
    def pruned(self) -> Iterator["Trial"]:
        """Without what neither the answer nor a trap needs: the barest that may be sound first."""


# From a problem, and where its solution and its traps end, to barer problems.
Pruner = Callable[[Any, Sequence[Any]], Iterable[Any]]


class ProblemTrial(Trial):
    def __init__(self, kind: str, problem: Problem, par: int, oracle: Oracle, prune: Pruner):
        self.position, self.par = problem, par
        self._kind, self._oracle, self._prune = kind, oracle, prune
        self._study = study_of(problem, par, oracle)

    def is_sound(self) -> bool:
        return not self._is_plain() and self._study.has_one_key()

    def _is_plain(self) -> bool:
        """Whether always taking what looks best makes par. It is quicker to ask than the key."""
        study, position = self._study, self.position
        if isinstance(study, WalkStudy):
            return False
        drawn = 0
        while options := study.plausible(position):
            before, position = position, max(options, key=study.evaluate)
            drawn += self._kind == "roads" and position.roads != before.roads
        if self.position.minimises:
            return not position.missing and drawn == self.par
        return study.score(position) == self.par

    @property
    def line(self) -> Sequence[Move]:
        return self._study.line

    @cached_property
    def themes(self) -> tuple[str, ...]:
        themes = THEMES[self._kind].items()
        return tuple(name for name, theme in themes if theme.holds(self.position, self.line))

    @cached_property
    def forks(self) -> Sequence[Fork]:
        return work.problem_forks(self._study, self.line, self._study.reaches)

    def suits(self, grade: int) -> bool:
        least, most = _LENGTHS[self._kind][grade - 1]
        parts = getattr(self.position, "pieces", None) or getattr(self.position, "turns", None)
        return least <= len(parts or self.line) <= most

    def is_fair(self) -> bool:
        tempts = self._study.is_tidy() and any(fork.false_trails for fork in self.forks)
        return tempts and grading.traps(self._study) > 0

    def pruned(self) -> Iterator[Trial]:
        end = self.position.replay(self.line)[-1]
        ends = [end, *work.greedy_ends(self._study, self.forks)]
        for barer in self._prune(self.position, ends):
            if barer == self.position:
                yield self
            elif self._keeps_par(barer):
                yield type(self)(self._kind, barer, self.par, self._oracle, self._prune)

    def _keeps_par(self, barer: Any) -> bool:
        if self._kind != "race":
            return self._oracle.optimum(barer) == self.par
        wins = self._oracle.for_race(barer).wins_within
        return wins(barer, self.par) and not wins(barer, self.par - 1)
