"""Generate and test: deal, prove the key, tag, grade, prune, and test what is left again.

A candidate's grade and themes are known only at the end. So a shipped year is filled at once, and
a puzzle goes to the open day whose neighbours are least like it. Every other day is filled alone.
"""

import datetime
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from kibitz.games.core.dice import Dice
from kibitz.puzzles.tour import duels, roads, sheets, touria, work
from kibitz.puzzles.tour.trial import Trial
from kibitz.puzzles.v1.duel.generator import practice_game
from kibitz.puzzles.v1.generator import Generated, OnStage
from kibitz.puzzles.v1.oracle import Oracle

WEEK = (1, 2, 2, 3, 3, 4, 5)  # the grades, from Monday
MAX_DEALT = 5000  # for practice, which may ask for the impossible
MOST_THEMES = 3
# The questions of each grade, which take turns.
_QUESTIONS: Mapping[str, Mapping[int, Sequence[str]]] = {
    "race": {
        1: ("race", "race", "no-sword"),
        2: ("race", "no-sword", "race", "no-toll", "race"),
        3: ("no-toll", "race", "no-sword", "race"),
        4: ("race", "no-sword", "race"),
        5: ("race",),
    },
    "roads": {
        **dict.fromkeys((1, 2), ("targets", "fixed", "targets", "free")),
        **dict.fromkeys((3, 4, 5), ("fixed", "free", "fixed")),
    },
    "combo": dict.fromkeys(WEEK, ("combo",)),
    "duel": {
        1: ("touria",),
        2: ("touria", "deny", "touria", "score", "touria"),
        3: ("deny", "score", "touria", "score", "deny"),
        **dict.fromkeys((4, 5), ("deny", "score", "score", "deny", "deny")),
    },
}
# On days that are filled alone, each of the commonest traits rests on two days in four.
_RESTING = (
    frozenset(("observatory", "sword-turn", "two-fronts", "raja", "last-sale")),
    frozenset(("quiet-turn", "fairy-gift", "edge-run", "palace-row")),
)
_PATIENCE = 30  # candidates in a row that are refused for a trait, before only themes count
_NEAR = 4  # days, within which puzzles should differ
_RUN = 12  # candidates in a row for one slot, since those on one board share work
_BEFORE_PRUNING = 1.25  # it takes some work away


class _Slot(NamedTuple):
    """What a puzzle is wanted for."""

    questions: Sequence[str]
    grade: int
    resting: frozenset[str] = frozenset()  # traits that it must not have
    theme: str | None = None  # one that it must
    any_grade: bool = False  # the grade then only sets the size


def calendar(
    days: Sequence[datetime.date], kind: str, series: str, oracle: Oracle, on_stage: OnStage
) -> Iterator[tuple[datetime.date, Generated]]:
    """The puzzles of days that are filled together, as they are found.

    `series` is a folded name, or empty.
    """
    dice, slots = Dice("tour", kind, days[0].isoformat(), series), {}
    for day in dice.shuffled(days):
        number, grade = day.toordinal(), WEEK[day.weekday()]
        questions = _QUESTIONS[kind][grade]
        resting = frozenset[str]() if days[1:] else _RESTING[number // 2 % 2]
        turn = number // len(WEEK) + day.weekday()
        slots[number] = _Slot([questions[turn % len(questions)]], grade, resting)
    for number, puzzle in _filled(slots, None, dice, oracle, on_stage):
        yield datetime.date.fromordinal(number), puzzle


def practice(
    kind: str, seed: int, grade: int | None, theme: str | None, oracle: Oracle, on_stage: OnStage
) -> Generated | None:
    """None if no candidate fits."""
    dice = Dice("tour practice", kind, seed, grade or 0, theme or "")
    size = grade or dice.choice((2, 3) if theme else WEEK)
    questions = _QUESTIONS[kind][size]
    if not theme:
        questions = [dice.choice(questions)]
    elif kind == "duel":
        questions = ["touria"] if practice_game(seed, theme) == "touria" else ["deny", "score"]
    slot = _Slot(questions, size, theme=theme, any_grade=not grade)
    found = _filled({seed: slot}, MAX_DEALT, dice, oracle, on_stage)
    return next((puzzle for _, puzzle in found), None)


def _candidates(question: str, grade: int, dice: Dice, oracle: Oracle) -> Iterator[Trial | None]:
    if question in ("race", "no-toll", "no-sword"):
        return touria.races(grade, question, dice, oracle)
    if question in ("fixed", "free", "targets"):
        return roads.problems(grade, question, dice, oracle)
    if question == "touria":
        return duels.touria_duels(dice, oracle)
    if question == "combo":
        return sheets.combos(grade, dice, oracle)
    return duels.rajas_duels(grade, question == "deny", dice, oracle)


def _traits(trial: Trial) -> dict[str, int]:
    """What a player would notice coming again, each allowed on one day in so many."""
    names = [
        getattr(move, "place", None) or getattr(getattr(move, "die", None), "face", None)
        for move in trial.line
    ]
    first = {f"first {names[0]}": 5} if names[0] else {}
    worn = {name: 3 for name in names if name in ("observatory", "raja")}
    return worn | first | dict.fromkeys(trial.themes, 3)


def _board(trial: Trial) -> object:
    return getattr(trial.position, "edition", None) or trial.position.province


def _filled(
    slots: dict[int, _Slot], most: int | None, dice: Dice, oracle: Oracle, on_stage: OnStage
) -> Iterator[tuple[int, Generated]]:
    """No board is used twice, and no theme goes to over a third of several slots."""
    count, shown = len(slots), Counter[str]()
    streams: dict[tuple[str, int], Iterator[Trial | None]] = {}
    boards: set[Any] = set()
    placed: dict[int, set[str]] = {}
    refused, wanted = 0, None

    def suited(trial: Trial, question: str, leeway: float) -> list[int]:
        """The open slots that it suits, if its work may be over a grade's by so much."""
        nonlocal refused
        if not trial.is_sound() or not 1 <= len(trial.themes) <= MOST_THEMES:
            return []
        if any(shown[theme] >= max(1, count // 3) for theme in trial.themes):
            return []
        # Traits are kept a tenth below their share, which leaves some for the last slots.
        traits, due = _traits(trial) if refused < _PATIENCE else {}, 0.9 * len(placed) + 8
        allowed = [
            (number, slot)
            for number, slot in slots.items()
            if question in slot.questions
            and slot.resting.isdisjoint(traits)
            and slot.theme in (None, *trial.themes)
        ]
        if not allowed or any(shown[trait] * every >= due for trait, every in traits.items()):
            refused += 1
            return []
        needed = work.work_of(trial.forks)
        grades = [g for g in WEEK if work.LIMITS[g - 1] <= needed < work.LIMITS[g] * leeway]
        grades = list(filter(trial.suits, grades))
        found = [n for n, slot in allowed if slot.grade in grades or (grades and slot.any_grade)]
        return found if found and trial.is_fair() else []

    def likeness(traits: set[str], day: int) -> int:
        near = (other for other in range(day - _NEAR + 1, day + _NEAR) if other in placed)
        return sum(len(traits & placed[other]) * (_NEAR - abs(other - day)) for other in near)

    while slots and most != 0:
        # It stays until a puzzle is found, or the rare ones would all be left to last.
        wanted = wanted or dice.choice(list(slots.values()))
        aim = dice.choice(wanted.questions), wanted.grade
        if aim not in streams:
            streams[aim] = _candidates(*aim, dice, oracle)
        for _ in range(_RUN):
            on_stage("generated")
            trial, most = next(streams[aim]), most and most - 1
            for barer in trial.pruned() if trial and suited(trial, aim[0], _BEFORE_PRUNING) else ():
                if _board(barer) not in boards and (numbers := suited(barer, aim[0], 1)):
                    traits = set(_traits(barer))
                    number = min(numbers, key=partial(likeness, traits))
                    del slots[number]
                    placed[number], refused = traits, 0
                    shown.update(traits)
                    boards.add(_board(barer))
                    streams[aim] = _candidates(*aim, dice, oracle)  # on to a new board
                    grade, line = work.grade_of(barer.forks), tuple(barer.line)
                    yield number, Generated(barer.position, barer.par, grade, barer.themes, line)
                    wanted = None
                    break
            if not wanted or most == 0:
                break
