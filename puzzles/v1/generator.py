"""Generate and test: deal, solve, verify, grade and tag, until a candidate passes every stage."""

import datetime
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any, NamedTuple

from kibitz.games.core.dice import Dice
from kibitz.games.core.position import Move, Position, Problem
from kibitz.puzzles.v1 import grading
from kibitz.puzzles.v1.kinds import KINDS
from kibitz.puzzles.v1.oracle import Oracle
from kibitz.puzzles.v1.themes import THEMES

STAGES = ("generated", "solved", "verified", "graded", "tagged")
WEEK = ((1, 1), (2, 2), (2, 3), (3, 3), (4, 4), (4, 4), (5, 5))  # size and grade, from Monday
MAX_DEALT, MAX_SOLVED = 2000, 400  # candidates for practice, which may ask for the impossible

OnStage = Callable[[str], None]  # told each stage that a candidate passes


class Generated(NamedTuple):
    problem: Position
    par: int
    grade: int
    themes: tuple[str, ...]
    line: tuple[Move, ...]


class _Request(NamedTuple):
    kind: str
    size: int  # of the candidates, named after the grade that it suits
    grade: int | None = None
    theme: str | None = None


def daily(
    day: datetime.date, kind: str, calendar: str, edition: Any, oracle: Oracle, on_stage: OnStage
) -> Generated | None:
    """`calendar` is a series' folded name, or empty. With no edition, candidates never run out."""
    request, parts = _Request(kind, *WEEK[day.weekday()]), KINDS[kind]
    dice = Dice("daily", 1, kind, day.isoformat(), calendar)
    candidates = parts.candidates(edition or parts.edition_of(None), request.size, dice)
    return _first(request, islice(candidates, MAX_DEALT if edition else None), oracle, on_stage)


def practice(
    kind: str,
    seed: int,
    grade: int | None,
    theme: str | None,
    edition: Any,
    oracle: Oracle,
    on_stage: OnStage,
) -> Generated | None:
    """None if no candidate fits. `edition` is what the kind's `edition_of` gives."""
    dice = Dice("practice", 1, kind, seed, grade or 0, theme or "")
    least = THEMES[kind][theme].least_grade if theme else 1
    # A theme takes many candidates, so they are kept small.
    size = grade or dice.choice(range(least, 4 if theme else 6))
    candidates: Iterable[Problem] = islice(KINDS[kind].candidates(edition, size, dice), MAX_DEALT)
    if theme:
        candidates = filter(THEMES[kind][theme].prefilter, candidates)
    request = _Request(kind, size, grade, theme)
    return _first(request, islice(candidates, MAX_SOLVED), oracle, on_stage)


def _first(
    request: _Request, candidates: Iterable[Problem], oracle: Oracle, on_stage: OnStage
) -> Generated | None:
    tested = (_test(request, candidate, oracle, on_stage) for candidate in candidates)
    return next(filter(None, tested), None)


def _test(
    request: _Request, candidate: Problem, oracle: Oracle, on_stage: OnStage
) -> Generated | None:
    parts, themes = KINDS[request.kind], THEMES[request.kind]
    on_stage("generated")

    if not (solved := parts.with_par(candidate, request.size, oracle)):
        return None
    on_stage("solved")

    problem, par = solved
    study = parts.study(problem, par, oracle)
    if not study.has_one_key():
        return None
    on_stage("verified")

    if request.theme and not themes[request.theme].holds(problem, study.line):
        return None  # checked before grading, which costs more
    if not (grade := grading.grade(study, request.grade)):
        return None
    on_stage("graded")

    tags = tuple(name for name, theme in themes.items() if theme.holds(problem, study.line))
    if not tags or not study.is_tidy():
        return None
    on_stage("tagged")
    return Generated(problem, par, grade, tags, tuple(study.line))
