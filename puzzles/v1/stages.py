"""Generate, solve, verify, grade and tag, until a candidate survives them all."""

import datetime
from collections import Counter
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from kibitz.games import ids
from kibitz.games.core.dice import Dice
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.position import Problem
from kibitz.games.core.words import quoted
from kibitz.puzzles.puzzle import Puzzle
from kibitz.puzzles.v1 import ladder
from kibitz.puzzles.v1.kinds import part_of, study_of, themes_of
from kibitz.puzzles.v1.study import StoppedError
from kibitz.solver.core.budget import Budget

STAGES = ("generated", "solved", "verified", "graded", "tagged")
WEEK = ((1, 1), (2, 2), (2, 3), (3, 3), (4, 4), (4, 4), (5, 5))  # aim and grade, from Monday
MAX_GLANCES, MAX_TRIES = 2000, 400  # for a practice puzzle, which may be asked the impossible


class Wish(NamedTuple):
    kind: str
    edition: Any
    aim: int  # the grade that the candidates' size suits
    grade: int | None = None
    theme: str | None = None


def daily(
    day: datetime.date,
    kind: str,
    calendar: str,
    series: str | None,
    budget: Budget,
    survivors: Counter[str],
) -> Puzzle:
    wish = Wish(kind, part_of(kind, "deal").edition_of(None), *WEEK[day.weekday()])
    dice = Dice("daily", 1, kind, day.isoformat(), calendar)
    return replace(find(wish, dice, budget, survivors, patient=True), date=day, series=series)


def practice(
    kind: str, seed: int, grade: int | None, theme: str | None, edition: object, budget: Budget
) -> Puzzle:
    least = themes_of(kind)[theme].least_grade if theme else 1
    if grade and grade < least:
        raise KibitzError(
            f"the theme {theme} goes against greedy play, so it is offered from grade {least}"
        )
    dice = Dice("practice", 1, kind, seed, grade or 0, theme or "")
    # A theme takes many candidates, so they are kept small.
    aim = grade or dice.choice(range(least, 4 if theme else 6))
    wish = Wish(kind, part_of(kind, "deal").edition_of(edition), aim, grade, theme)
    return find(wish, dice, budget, Counter(), patient=False)


def find(wish: Wish, dice: Dice, budget: Budget, survivors: Counter[str], patient: bool) -> Puzzle:
    candidates = part_of(wish.kind, "deal").candidates(wish.edition, wish.aim, dice)
    if not patient:
        candidates = islice(candidates, MAX_GLANCES)
        if wish.theme:
            candidates = filter(themes_of(wish.kind)[wish.theme].may_hold, candidates)
        candidates = islice(candidates, MAX_TRIES)
    for number, candidate in enumerate(candidates, 1):
        budget.report(f"trying candidate {number}")
        if budget.over:
            raise StoppedError(budget.cause)
        if puzzle := sift(wish, candidate, budget, survivors):
            return puzzle
    asked = [f" of grade {wish.grade}"] * bool(wish.grade)
    asked += [f" with the theme {wish.theme}"] * bool(wish.theme)
    raise KibitzError(
        f"no {wish.kind} puzzle{''.join(asked)} was found on the edition"
        f" {quoted(wish.edition.name)}: it is rare or impossible there; try another seed, grade"
        " or theme"
    )


def sift(wish: Wish, candidate: Problem, budget: Budget, survivors: Counter[str]) -> Puzzle | None:
    themes = themes_of(wish.kind)
    survivors["generated"] += 1

    if not (solved := part_of(wish.kind, "deal").with_par(candidate, wish.aim, budget)):
        return None
    survivors["solved"] += 1

    problem, par = solved
    study = study_of(problem, par, budget)
    if not study.has_one_idea():
        return None
    survivors["verified"] += 1

    if wish.theme and not themes[wish.theme].holds(problem, study.line):
        return None  # this would fail at the last stage, and grading costs more
    if not (grade := ladder.grade(study, wish.grade)):
        return None
    survivors["graded"] += 1

    tags = [name for name, theme in themes.items() if theme.holds(problem, study.line)]
    if not tags or not study.is_tidy():
        return None
    survivors["tagged"] += 1
    name = ids.write_id(problem.to_dict())
    return Puzzle(name, wish.kind, problem, par, grade, tuple(tags), tuple(study.line))
