"""Where each kind of puzzle keeps what is its own.

A kind's package has `deal` (`edition_of`, `candidates` and `with_par`), `study` (a class `Study`),
and `themes` (`THEMES`, the most telling first).
"""

from collections.abc import Callable, Sequence
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple

from kibitz.games import ids
from kibitz.games.core.position import Problem
from kibitz.puzzles.v1.study import BaseStudy
from kibitz.solver.core.budget import Budget


class Theme(NamedTuple):
    holds: Callable[[Any, Sequence[Any]], bool]  # of a position and a line from it
    nudge: str
    may_hold: Callable[[Any], bool] = lambda position: True  # a glance, to spare solving
    least_grade: int = 1  # that practice may ask for with it


def part_of(kind: str, name: str) -> ModuleType:
    return import_module(f"kibitz.puzzles.v1.{kind}.{name}")


def kind_of(problem: Problem) -> str:
    return next(kind for kind, game in ids.KINDS.items() if game == problem.game)


def themes_of(kind: str) -> dict[str, Theme]:
    themes: dict[str, Theme] = part_of(kind, "themes").THEMES
    return themes


def study_of(problem: Problem, par: int, budget: Budget) -> BaseStudy[Any]:
    study: BaseStudy[Any] = part_of(kind_of(problem), "study").Study(problem, par, budget)
    return study
