"""A puzzle: a problem with its proved par, one key, a grade and themes."""

import datetime
import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from kibitz.games.core.language import ENGLISH, current_language, in_own_language
from kibitz.games.core.position import Move, Problem
from kibitz.puzzles.checking import Verdict, check
from kibitz.puzzles.hints import hints_for
from kibitz.solver.core.budget import Watcher
from kibitz.solver.core.solution import Solution
from kibitz.solver.explain.explain import explain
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


@dataclass(frozen=True)
class Puzzle:
    """`par` is the proved optimum. `grade`, from 1 to 5, is computed, not measured on people."""

    id: str
    kind: str
    position: Problem = field(repr=False)
    par: int
    grade: int
    themes: tuple[str, ...] = field(repr=False)
    _line: tuple[Move, ...] = field(repr=False)
    date: datetime.date | None = None
    series: str | None = None
    lang: str = field(default_factory=current_language, repr=False, compare=False)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update({"lang": ENGLISH} | state)  # the first release's pickles have none

    @property
    @in_own_language
    def goal(self) -> str:
        return self.position.question

    @property
    @in_own_language
    def solution(self) -> PuzzleSolution:
        """The plainest of the best lines."""
        par, line = self.par, list(self._line)
        return PuzzleSolution("optimal", par, par, par, line, None, "search", 0, 0.0, self.position)

    @cached_property
    def fingerprint(self) -> str:
        """Equal for mirror images and recolourings."""
        from kibitz.puzzles.fingerprints import fingerprint

        return fingerprint(self.position)

    @in_own_language
    def hints(self) -> tuple[str, ...]:
        """From a nudge to the first move."""
        return hints_for(self.position, self._line)

    @in_own_language
    def check(self, moves: Solution | Iterable[Move | str] | Move | str) -> Verdict:
        """Judge an answer by the rules and its score. One text may hold a move on each line."""
        return check(self.position, self.par, moves)

    @in_own_language
    def explain(
        self, *, progress: Watcher | None = None, cancel: threading.Event | None = None
    ) -> Explanation:
        """A best line with its reasons. It has the solution's key, and may differ in details."""
        return explain(self.position, workers=1, progress=progress, cancel=cancel)

    @in_own_language
    def to_dict(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "id": self.id,
            "kind": self.kind,
            "date": None if self.date is None else self.date.isoformat(),
            "series": self.series,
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
    def _repr_svg_(self) -> str:
        return self.position.svg()
