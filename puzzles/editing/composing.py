"""`compose`: any position as a puzzle, or why it is none."""

import os
import threading
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from kibitz.games import ids
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import takes_lang, tr
from kibitz.games.core.position import Move, Position, Problem, say_move, say_turn
from kibitz.games.core.table import Derived, TablePosition
from kibitz.games.loading import load
from kibitz.puzzles.check import judging
from kibitz.puzzles.kinds import kind_of
from kibitz.puzzles.puzzle import Puzzle
from kibitz.puzzles.stopping import StoppedError
from kibitz.puzzles.wording import say_score
from kibitz.solver.analysis.problem.solve import DEFAULT_SECONDS
from kibitz.solver.core.budget import Budget, Watcher

MOST_RIVALS = 2  # that are shown


class NoPuzzleError(KibitzError):
    """`rivals` has some solutions that differ in their keys, if that is the cause."""

    def __init__(self, cause: str, rivals: Iterable[Sequence[Move]] = ()) -> None:
        super().__init__(cause)
        self.rivals = [list(line) for line in rivals]


@takes_lang
def compose(
    position: Position | Derived | str | os.PathLike[str],
    time: float | None = None,
    *,
    lang: str | None = None,
    progress: Watcher | None = None,
    cancel: threading.Event | None = None,
) -> Puzzle:
    """A position, a file or an ID as a puzzle, with its par, grade, themes and ID.

    Raises KibitzError if it is no good puzzle. If that is because it has several answers, the
    error shows some, and has them in `rivals`. `time` is 60 seconds by default.
    """
    budget = Budget(DEFAULT_SECONDS if time is None else time, 1, progress, cancel)
    given = position.problem if isinstance(position, Derived) else position
    return composed(given if isinstance(given, Position) else load(given), budget)


def is_estimated(position: Position, budget: Budget) -> bool:
    """Whether it is at the table, and no duel that can be won."""
    if not isinstance(position, TablePosition):
        return False
    from kibitz.puzzles.duels.reading import duel_of

    try:
        return not duel_of(position, budget).wins(position)
    except StoppedError:
        raise
    except KibitzError:
        return True


def composed(position: Position, budget: Budget) -> Puzzle:
    if isinstance(position, TablePosition) and is_estimated(position, budget):
        from kibitz.puzzles.editing import turns

        found = turns.compared(position, turns.SIMULATIONS, budget)
        if not found.is_clear:
            raise _several(found.cause, found.lines, say_turn)
        return turns.puzzle_of(found, budget)
    return proved_puzzle(position, budget)


def proved_puzzle(position: Position, budget: Budget) -> Puzzle:
    """Of a single-player problem or a duel."""
    par = judging.par_of(position, budget)
    if isinstance(position, Problem):
        grade, themes, line = _problem(position, par, budget)
    else:
        grade, themes, line = _duel(position, budget)
    name = ids.write_id(position.to_dict())
    return Puzzle(name, kind_of(position), position, par, grade, themes, tuple(line))


def published(position: Position, grade: int | None, budget: Budget) -> Puzzle:
    """One that a site or a bank holds already. It stays, with its grade, whatever its faults."""
    try:
        puzzle = proved_puzzle(position, budget)
    except NoPuzzleError:
        par = judging.par_of(position, budget)
        name, line = ids.write_id(position.to_dict()), judging.solution_of(position, par, budget)
        puzzle = Puzzle(name, kind_of(position), position, par, 0, (), tuple(line))
    return replace(puzzle, grade=grade or puzzle.grade)


def _several(cause: str, lines: Sequence[Sequence[Move]], say: Any) -> NoPuzzleError:
    rows = (f"{number:>2}. {say(line)}" for number, line in enumerate(lines, 1))
    return NoPuzzleError("\n".join([cause, *rows]), lines)


def _problem(problem: Problem, par: int, budget: Budget) -> tuple[int, tuple[str, ...], list[Move]]:
    from kibitz.puzzles.editing.rivals import rival_lines
    from kibitz.puzzles.generate.oracle import SolverOracle
    from kibitz.puzzles.proofs import par_test, plainest_line
    from kibitz.puzzles.tour import work
    from kibitz.puzzles.tour.studies import study_of
    from kibitz.puzzles.v1.themes import THEMES

    if not par:
        raise NoPuzzleError(tr("there is nothing to find in this position"))
    study, reaches = study_of(problem, par, SolverOracle(budget)), par_test(problem, budget)
    # The generator's proof is quick, but gives up where the best lines have many variations.
    if not getattr(problem, "work", None) and study.has_one_key():
        line = study.line
    else:
        line = plainest_line(problem, par, reaches)
        if rivals := list(islice(rival_lines(problem, par, line, reaches, budget), MOST_RIVALS)):
            cause = tr(
                "this is no good puzzle: it has more than one answer. Each of these makes par,"
                " {score}, in a way of its own:",
                score=say_score(problem, par),
            )
            raise _several(cause, [line, *rivals], lambda moves: " | ".join(map(say_move, moves)))
    forks = work.problem_forks(study, line, reaches)
    if all(fork.choices == 1 for fork in forks):
        raise NoPuzzleError(tr("there is nothing to find in this position"))
    themes = THEMES[kind_of(problem)].items()
    shown = tuple(name for name, theme in themes if theme.holds(problem, line))
    return work.grade_of(forks), shown, line


def _duel(game: Any, budget: Budget) -> tuple[int, tuple[str, ...], list[Move]]:
    from kibitz.puzzles.duels.hints import themes_of
    from kibitz.puzzles.duels.reading import duel_of
    from kibitz.puzzles.editing.rivals import rival_turns
    from kibitz.puzzles.generate.oracle import SolverOracle
    from kibitz.puzzles.tour import work

    duel, oracle = duel_of(game, budget), SolverOracle(budget)
    line = duel.best_line(game)
    if rivals := list(islice(rival_turns(duel, line), MOST_RIVALS)):
        cause = tr("this is no good puzzle: it has more than one answer. Each of these wins:")
        raise _several(cause, [line, *rivals], say_turn)
    if game.game == "touria":
        forks = work.touria_forks(game, line, oracle)
    else:
        forks = work.rajas_forks(game, line, oracle)
    return work.grade_of(forks), themes_of(duel, line), line
