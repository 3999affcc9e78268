"""What a move does, as the rule that applies it reports it.

Amounts are gross, and each has its reason. A seat's gains less its payments are the change in what
it holds. Each game adds events of its own, in its `rules/events.py`.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, fields
from textwrap import fill
from typing import Any, ClassVar, NamedTuple

WIDTH = 96  # of text for the terminal


@dataclass(frozen=True, slots=True)
class Event:
    kind: ClassVar[str]
    seat: int  # whom it concerns; 0 in a single-player problem

    def to_dict(self) -> dict[str, Any]:
        values = {field.name: _plain(getattr(self, field.name)) for field in fields(self)}
        return {"kind": self.kind, **values}


def _plain(value: object) -> object:
    """Cells, dice and the like are given by their notation."""
    if type(value) is tuple:
        return [_plain(part) for part in value]
    return value if value is None or isinstance(value, int | str) else str(value)


@dataclass(frozen=True, slots=True)
class Transfer(Event):
    what: str
    amount: int
    reason: str
    at: Any = None  # which mine, item, cell or the like, where the reason has several


@dataclass(frozen=True, slots=True)
class Paid(Transfer):
    kind = "pay"


@dataclass(frozen=True, slots=True)
class Gained(Transfer):
    kind = "gain"


@dataclass(frozen=True, slots=True)
class Luck(Event):
    """A gem drawn, a die rolled or a tile turned up."""

    kind = "luck"
    what: str
    result: Any
    at: Any = None


@dataclass(frozen=True, slots=True)
class Corrected(Event):
    """A record's correction, or a player resigning. No rule applies, so it has no amounts."""

    kind = "correction"
    correction: Any


class Log:
    """Where the rules report to. They are given None in its place when nobody asks."""

    def __init__(self) -> None:
        self.events: list[Event] = []
        self.seat = 0  # whom the next events concern

    def add(self, event: type[Event], *values: Any) -> None:
        self.events.append(event(self.seat, *values))

    def pay(self, goods: Iterable[tuple[str, int]], reason: str, at: Any = None) -> None:
        self.events += (Paid(self.seat, what, n, reason, at) for what, n in goods if n)

    def gain(self, goods: Iterable[tuple[str, int]], reason: str, at: Any = None) -> None:
        self.events += (Gained(self.seat, what, n, reason, at) for what, n in goods if n)


class Step(NamedTuple):
    """One step of a line as the narrator tells it."""

    text: str
    seat: int | None  # who carries it out; None for luck, and for a correction
    move: int  # the last move of the line that it tells of, from 0
    events: tuple[Event, ...]


def numbered(steps: Iterable[str]) -> list[str]:
    """'1. Pay ...', for a reader. A single step needs no number."""
    texts = list(steps)
    return texts if len(texts) < 2 else [f"{n}. {text}" for n, text in enumerate(texts, 1)]


def wrapped(rows: Iterable[str], indent: int = 0) -> list[str]:
    """For the terminal. A numbered row, or one that starts with a dash, hangs."""
    filled = []
    for row in rows:
        first, mark = " " * indent, re.match(r"(\d+\.|-) |", row)
        later = first + " " * (mark.end() if mark else 0)
        filled.append(
            fill(row, WIDTH, initial_indent=first, subsequent_indent=later, break_on_hyphens=False)
        )
    return filled
