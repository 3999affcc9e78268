"""Puzzles outside the calendar."""

import os
import threading
from collections.abc import Mapping
from typing import Any

from kibitz.games.core.dice import check_seed
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import marktr, takes_lang, tr
from kibitz.games.core.words import Vocabulary
from kibitz.puzzles.kinds import KINDS, TOUR, check_no_edition, read_calendar, read_kind
from kibitz.puzzles.puzzle import Puzzle
from kibitz.puzzles.wording import say_kind, say_theme
from kibitz.solver.core.budget import Budget, Watcher, check_whole

_A_THEME = {
    "race": marktr("a theme of the kind race"),
    "roads": marktr("a theme of the kind roads"),
    "combo": marktr("a theme of the kind combo"),
    "duel": marktr("a theme of the kind duel"),
}


@takes_lang
def practice(
    kind: str = "race",
    seed: int = 0,
    grade: int | None = None,
    theme: str | None = None,
    edition: str | os.PathLike[str] | Mapping[str, Any] | None = None,
    *,
    calendar: str | None = None,
    lang: str | None = None,
    workers: int | None = None,
    progress: Watcher | None = None,
    cancel: threading.Event | None = None,
) -> Puzzle:
    """A puzzle that depends on the first six arguments alone: on a house edition or your own, or
    with the `calendar` "tour" on a small board of its own.

    Raises KibitzError if a fixed number of candidates holds none that fits, or if `cancel` is set.
    """
    from kibitz.puzzles.generate.generating import generate_practice, generate_tour_practice

    budget = Budget(workers=workers, progress=progress, cancel=cancel)
    kind, seed = read_kind(kind), check_seed(seed)
    grade = None if grade is None else check_whole("grade", grade, 1, 5)
    theme = None if theme is None else read_theme(kind, theme)
    check_no_edition(calendar := read_calendar(calendar), edition)
    if calendar == TOUR:
        return generate_tour_practice(kind, seed, grade, theme, budget)
    return generate_practice(kind, seed, grade, theme, edition, budget)


def read_theme(kind: str, typed: object) -> str:
    from kibitz.puzzles.generate.generating import LEAST_GRADES

    words = {each: _theme_words(each, list(LEAST_GRADES[each])) for each in KINDS}
    for other in KINDS:
        if other != kind and (theme := words[other].find(typed)):
            raise KibitzError(
                tr(
                    "{theme} is a theme of the kind {other}, not of {kind}",
                    theme=say_theme(theme),
                    other=say_kind(other),
                    kind=say_kind(kind),
                )
            )
    try:
        return words[kind].read(typed)
    except ValueError as error:
        raise KibitzError(str(error)) from None


def _theme_words(kind: str, names: list[str]) -> Vocabulary:
    spellings = {name.replace("-", gap): name for name in names for gap in " _"}
    spellings |= {say_theme(name): name for name in names}
    return Vocabulary(_A_THEME[kind], names, spellings, say_theme)
