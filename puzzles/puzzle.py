"""A puzzle: a problem with its proved par, one key, a grade and themes."""

import datetime
import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from kibitz.games.core.language import current_language, in_own_language
from kibitz.games.core.position import Move, Problem, say_turn
from kibitz.puzzles.answers import Verdict
from kibitz.puzzles.check import judging
from kibitz.puzzles.kinds import CLASSIC
from kibitz.solver.analysis.problem.solve import DEFAULT_SECONDS
from kibitz.solver.core.budget import Budget, Watcher
from kibitz.solver.core.solution import Solution
from kibitz.solver.explain.explanation import Explanation

FORMAT = 1


class PuzzleSolution(Solution):
    """A solution that also stands for its moves. It has no timings, so it is the same anywhere."""

    def __iter__(self) -> Iterator[Move]:
        return iter(self.line)

    def __len__(self) -> int:
        return len(self.line)

    def __getitem__(self, at: Any) -> Any:
        return self.line[at]

    @in_own_language
    def __str__(self) -> str:
        report = self.position.report(self.line)
        return f"{self.position.question}\n{self._conclusion()}\n\n{report}"


class DuelSolution(PuzzleSolution):
    """Its line has every step of the turn, with one way in which any luck may fall."""

    @in_own_language
    def to_dict(self) -> dict[str, Any]:
        return Solution.to_dict(replace(self, value=None)) | {"value": self.value}

    @in_own_language
    def __str__(self) -> str:
        return f"{judging.goal_of(self.position)}\n\n{say_turn(self.line)}"


@dataclass(frozen=True)
class Puzzle:
    """`par` is the proved optimum. `grade`, from 1 to 5, is computed, not measured on people.

    `position` is a single-player problem, or for a duel a `TablePosition`.
    """

    id: str
    kind: str
    position: Any = field(repr=False)
    par: int
    grade: int
    themes: tuple[str, ...] = field(repr=False)
    _line: tuple[Move, ...] = field(repr=False)
    date: datetime.date | None = None
    series: str | None = None
    lang: str = field(default_factory=current_language, repr=False, compare=False)
    calendar: str = field(default=CLASSIC, repr=False)

    @property
    @in_own_language
    def goal(self) -> str:
        return judging.goal_of(self.position)

    @property
    @in_own_language
    def solution(self) -> PuzzleSolution:
        """The plainest of the best lines."""
        par, line = self.par, list(self._line)
        sort = PuzzleSolution if isinstance(self.position, Problem) else DuelSolution
        return sort("optimal", par, par, par, line, None, "search", 0, 0.0, self.position)

    @cached_property
    def fingerprint(self) -> str:
        """Equal for mirror images and recolourings."""
        from kibitz.puzzles.fingerprints import fingerprint

        return fingerprint(self.position)

    @in_own_language
    def hints(self) -> tuple[str, ...]:
        """From a nudge to the first move."""
        return judging.hints_for(self.position, self._line)

    @in_own_language
    def check(self, moves: Solution | Iterable[Move | str] | Move | str) -> Verdict:
        """Judge an answer by the rules and its score. One text may hold a move on each line."""
        return judging.check(self.position, self.par, moves, Budget())

    @in_own_language
    def explain(
        self, *, progress: Watcher | None = None, cancel: threading.Event | None = None
    ) -> Explanation:
        """The solution with its reasons."""
        budget = Budget(DEFAULT_SECONDS, 1, progress, cancel)
        return judging.explain(self.position, self._line, budget)

    @in_own_language
    def to_dict(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "id": self.id,
            "kind": self.kind,
            "date": None if self.date is None else self.date.isoformat(),
            "series": self.series,
            **({} if self.calendar == CLASSIC else {"calendar": self.calendar}),
            "goal": self.goal,
            "par": self.par,
            "grade": self.grade,
            "themes": list(self.themes),
            "fingerprint": self.fingerprint,
            "position": self.position.to_dict(),
            "solution": [str(move) for move in self._line],
        }

    @in_own_language
    def __str__(self) -> str:
        from kibitz.puzzles.text import heading, puzzle_text

        title = heading(self.kind, self.date, self.series)
        return puzzle_text(title, self.id, self.position, self.par, self.grade)

    @in_own_language
    def svg(self) -> str:
        """The position under its date, goal, par, grade and ID, with no spoiler."""
        from kibitz.puzzles.picture import puzzle_svg
        from kibitz.puzzles.text import heading, say_level

        title = heading(self.kind, self.date, self.series)
        goal = None if isinstance(self.position, Problem) else self.goal
        level = say_level(self.position, self.par, self.grade)
        return puzzle_svg(title, goal, level, self.id, self.position.svg())

    def _repr_svg_(self) -> str:
        return self.svg()
