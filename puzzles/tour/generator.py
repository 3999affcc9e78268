"""Generate and test: deal, prove the key, tag, grade, prune, and test what is left again.

A candidate's grade and themes are known only at the end. So the shipped years are filled a quarter
at a time, and a puzzle goes to any open day that it suits. Every other day is filled alone.
"""

import datetime
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from kibitz.games.core.dice import Dice
from kibitz.puzzles.tour import duels, roads, sheets, touria, work
from kibitz.puzzles.tour.trial import Trial
from kibitz.puzzles.v1.duel.generator import game_of, practice_game
from kibitz.puzzles.v1.generator import Generated, OnStage
from kibitz.puzzles.v1.oracle import Oracle

WEEK = (1, 2, 2, 3, 3, 4, 5)  # the grades, from Monday
MAX_DEALT = 5000  # for practice, which may ask for the impossible
MOST_THEMES = 3
# What candidates are dealt for. A question that few of them suit is listed more often.
_QUESTIONS: Mapping[str, tuple[str, ...]] = {
    "race": ("race", "no-toll", "race"),
    "roads": ("fixed", "fixed", "free", "targets", "targets", "targets"),
    "combo": ("combo",),
    "duel": ("touria", "touria", "rajas"),
}
# The commonest themes take turns: each may show on so many days of a cycle.
_CYCLE = 13
_COMMON = {"flight": 8, "sword-turn": 9, "quiet-turn": 8, "two-fronts": 8, "edge-run": 9}
_COMMON |= {"palace-row": 9, "first-home": 9, "far-away": 10}
_RUN = 12  # candidates in a row for one slot, since those on one board share work
_BEFORE_PRUNING = 1.25  # it takes some work away

T = TypeVar("T")


class _Slot(NamedTuple):
    """What a puzzle is wanted for."""

    questions: tuple[str, ...]
    grade: int
    resting: frozenset[str] = frozenset()  # themes that it must not show
    theme: str | None = None  # one that it must
    any_grade: bool = False  # the grade then only sets the size


def calendar(
    days: Sequence[datetime.date], kind: str, series: str, oracle: Oracle, on_stage: OnStage
) -> Iterator[tuple[datetime.date, Generated]]:
    """The puzzles of days that are filled together, as they are found.

    `series` is a folded name, or empty.
    """
    dice = Dice("tour", kind, days[0].isoformat(), series)
    slots = {one: _slot(one, kind) for one in dice.shuffled(days)}
    return _filled(slots, None, dice, oracle, on_stage)


def spare_duel(day: datetime.date, barred: frozenset[str], oracle: Oracle) -> Generated:
    """Of The Dice Charmers and with none of these themes, in place of a stop that is poor."""
    slots = {day: _Slot(("rajas",), WEEK[day.weekday()], barred)}
    dice = Dice("tour spare", day.isoformat())
    return next(_filled(slots, None, dice, oracle, lambda stage: None))[1]


def _slot(day: datetime.date, kind: str) -> _Slot:
    number, grade = day.toordinal(), WEEK[day.weekday()]
    turns = enumerate(_COMMON.items())
    resting = frozenset(name for at, (name, days) in turns if (number + 4 * at) % _CYCLE >= days)
    alternates = kind == "duel" and grade < 5  # few duels of Touria are so hard
    return _Slot((game_of(day),) if alternates else _QUESTIONS[kind], grade, resting)


def practice(
    kind: str, seed: int, grade: int | None, theme: str | None, oracle: Oracle, on_stage: OnStage
) -> Generated | None:
    """None if no candidate fits."""
    dice = Dice("tour practice", kind, seed, grade or 0, theme or "")
    size = grade or dice.choice((2, 3) if theme else WEEK)
    questions = (practice_game(seed, theme),) if kind == "duel" else _QUESTIONS[kind]
    slot = _Slot(questions, size, theme=theme, any_grade=not grade)
    found = _filled({seed: slot}, MAX_DEALT, dice, oracle, on_stage)
    return next((puzzle for _, puzzle in found), None)


def _candidates(question: str, grade: int, dice: Dice, oracle: Oracle) -> Iterator[Trial | None]:
    if question in _QUESTIONS["race"]:
        return touria.races(grade, question == "race", dice, oracle)
    if question in _QUESTIONS["roads"]:
        return roads.problems(grade, question, dice, oracle)
    deals = {"combo": sheets.combos, "touria": duels.touria_duels, "rajas": duels.rajas_duels}
    return deals[question](grade, dice, oracle)


def _board(trial: Trial) -> object:
    return getattr(trial.position, "edition", None) or trial.position.province


def _filled(
    slots: dict[T, _Slot],
    most: int | None,
    dice: Dice,
    oracle: Oracle,
    on_stage: OnStage,
) -> Iterator[tuple[T, Generated]]:
    """No board is used twice, and no theme goes to over a third of several slots."""
    cap, shown = max(1, len(slots) // 3), Counter[str]()
    streams: dict[tuple[str, int], Iterator[Trial | None]] = {}
    seen: set[Any] = set()

    def suited(trial: Trial, question: str, leeway: float) -> list[T]:
        """The open slots that it suits, if its work may be over a grade's by so much."""
        if not trial.is_sound() or not 1 <= len(themes := trial.themes) <= MOST_THEMES:
            return []
        allowed = [
            (name, slot)
            for name, slot in slots.items()
            if question in slot.questions
            and slot.resting.isdisjoint(themes)
            and slot.theme in (None, *themes)
        ]
        if not allowed or any(shown[theme] >= cap for theme in themes):
            return []
        needed = work.work_of(trial.forks)
        grades = [g for g in WEEK if work.LIMITS[g - 1] <= needed < work.LIMITS[g] * leeway]
        grades = list(filter(trial.suits, grades))
        names = [n for n, slot in allowed if slot.grade in grades or (grades and slot.any_grade)]
        return names if names and trial.is_fair() else []

    while slots and most != 0:
        wanted = dice.choice(list(slots.values()))
        aim = dice.choice(wanted.questions), wanted.grade
        if aim not in streams:
            streams[aim] = _candidates(*aim, dice, oracle)
        for _ in range(_RUN):
            on_stage("generated")
            trial, most = next(streams[aim]), most and most - 1
            if trial and suited(trial, aim[0], _BEFORE_PRUNING):
                for barer in trial.pruned():
                    if _board(barer) not in seen and (names := suited(barer, aim[0], 1)):
                        del slots[names[0]]
                        seen.add(_board(barer))
                        streams[aim] = _candidates(*aim, dice, oracle)  # on to a new board
                        shown.update(barer.themes)
                        grade, line = work.grade_of(barer.forks), tuple(barer.line)
                        yield (
                            names[0],
                            Generated(barer.position, barer.par, grade, barer.themes, line),
                        )
                        break
            if not slots or most == 0:
                return
