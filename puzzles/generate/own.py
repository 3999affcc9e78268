"""A publisher's own position as a puzzle."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import tr
from kibitz.games.core.position import Move, Position, Problem
from kibitz.games.loading import load
from kibitz.games.rajas.table.position import Rajas
from kibitz.games.touria.table.position import Touria
from kibitz.puzzles.check import judging
from kibitz.puzzles.duels import hints
from kibitz.puzzles.duels.reading import duel_of
from kibitz.puzzles.generate.oracle import SolverOracle
from kibitz.puzzles.kinds import kind_of
from kibitz.puzzles.puzzle import Puzzle
from kibitz.puzzles.stopping import StoppedError
from kibitz.puzzles.v1 import grading
from kibitz.puzzles.v1.duel.rajas import RajasStudy
from kibitz.puzzles.v1.duel.touria import TouriaStudy
from kibitz.puzzles.v1.kinds import KINDS
from kibitz.puzzles.v1.themes import THEMES
from kibitz.solver.analysis.problem.solve import DEFAULT_SECONDS
from kibitz.solver.core.budget import Budget


def own_puzzle(puzzle_id: str, grade: int | None) -> Puzzle:
    """Without a grade it is graded as a daily one is, and gets 0 if it has several keys."""
    position, budget = load(puzzle_id), Budget(DEFAULT_SECONDS, 1)
    par = judging.par_of(position, budget)
    line = judging.solution_of(position, par, budget)
    if not line or (isinstance(position, Problem) and not position.worth(line)):
        raise KibitzError(tr("there is nothing to find in this position"))
    with suppress(StoppedError):
        grade = grade or _grade(position, par, SolverOracle(budget))
    themes = _themes(position, line)
    return Puzzle(puzzle_id, kind_of(position), position, par, grade or 0, themes, tuple(line))


def _grade(position: Any, par: int, oracle: SolverOracle) -> int | None:
    if isinstance(position, Problem):
        study = KINDS[kind_of(position)].study(position, par, oracle)
        begun = bool(getattr(position, "work", None))
        return grading.grade(study) if not begun and study.has_one_key() else None
    if isinstance(position, Rajas) and any(sheet.karma_left for sheet in position.sheets):
        return None
    duel = (TouriaStudy if isinstance(position, Touria) else RajasStudy)(position, oracle)
    return duel.grade(None) if duel.is_duel() and duel.is_tidy() and duel.has_one_key() else None


def _themes(position: Position, line: Sequence[Move]) -> tuple[str, ...]:
    if not isinstance(position, Problem):
        return hints.themes_of(duel_of(position), line)
    themes = THEMES[kind_of(position)].items()
    return tuple(name for name, theme in themes if theme.holds(position, line))
