"""What an explanation says, as data. Moves are counted from 1.

`render` puts a fact into words. The facts here are worded in `fact_wording.py`, and the details
that a game adds in that game's `wording.py`, which its `entries.py` imports.
"""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass, fields
from fractions import Fraction
from functools import singledispatch
from itertools import groupby
from typing import Any, ClassVar, NamedTuple, Self

from kibitz.games.core.language import in_own_language
from kibitz.games.core.position import Move


def sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."


def _plain(value: Any) -> Any:
    if isinstance(value, Fraction):
        return str(value)
    if hasattr(value, "_asdict"):
        return {key: _plain(part) for key, part in value._asdict().items()}
    return [_plain(part) for part in value] if isinstance(value, tuple) else value


@dataclass(frozen=True)
class Fact:
    """It is worded in the language of its explanation, or without one in the current language."""

    kind: ClassVar[str]
    json_keys: ClassVar[tuple[str, ...]] = ()  # where these are not the fields
    lang: ClassVar[str | None] = None  # no field, as it is no part of the data

    def in_language(self, lang: str) -> Self:
        fact = copy(self)
        object.__setattr__(fact, "lang", lang)
        return fact

    @in_own_language
    def __str__(self) -> str:
        return render(self)

    @in_own_language
    def to_dict(self) -> dict[str, Any]:
        keys = self.json_keys or [field.name for field in fields(self)]
        data = {key: _plain(getattr(self, key)) for key in keys}
        return {"kind": self.kind, **data, "text": str(self)}


@dataclass(frozen=True)
class Detail:
    """A game's own part of a fact: a deed, a use, a change, a cause or a hope."""

    def __str__(self) -> str:
        return render(self)


@dataclass(frozen=True)
class Use(Detail):
    """What a move yields for the later `move`."""

    move: int


class Link(NamedTuple):
    """A `Use` in words: what is yielded, the later move, and what it serves there."""

    what: str
    move: int
    use: str


@singledispatch
def render(fact: Fact | Detail) -> str:
    """A fact as sentences, or a detail as a clause, in the current language."""
    raise NotImplementedError(type(fact).__name__)


@singledispatch
def render_alike(first: Fact | Detail, alike: Sequence[Any]) -> list[str]:
    """Several of one type. Wording registers the types that share a sentence or a clause."""
    return [str(one) for one in alike]


def render_all(parts: Iterable[Fact | Detail]) -> list[str]:
    """Neighbours of one type are worded together."""
    runs = (list(run) for _, run in groupby(parts, type))
    return [words for run in runs for words in render_alike(run[0], run)]


@singledispatch
def render_link(use: Use) -> Link:
    raise NotImplementedError(type(use).__name__)


@dataclass(frozen=True)
class Conclusion(Fact):
    """The value of the line; without one, the solution's `reason` says why there is none."""

    kind = "verdict"
    value: int | None
    unit: str
    proved: bool
    reason: str | None


@dataclass(frozen=True)
class Plan(Fact):
    kind = "plan"
    json_keys = ("stages",)
    aims: tuple[Detail, ...]

    @property
    @in_own_language
    def stages(self) -> tuple[str, ...]:
        return tuple(map(str, self.aims))


@dataclass(frozen=True)
class Purpose(Fact):
    """What a move of the line does at once, and what it prepares."""

    kind = "purpose"
    json_keys = ("move", "does", "links")
    move: int
    deeds: tuple[Detail, ...]
    uses: tuple[Use, ...] = ()

    @property
    @in_own_language
    def does(self) -> str:
        return "; ".join(render_all(self.deeds))

    @property
    @in_own_language
    def links(self) -> tuple[Link, ...]:
        return tuple(map(render_link, self.uses))


@dataclass(frozen=True)
class OnlyWay(Fact):
    """No line at all reaches `goal` without a road in `cell`, which the move starts."""

    kind = "only_way"
    json_keys = ("move", "cell", "goal", "site")
    move: int
    cell: str
    goal: str
    aim: Detail  # what lies at the goal

    @property
    @in_own_language
    def site(self) -> str:
        return str(self.aim)


@dataclass(frozen=True)
class Must(Fact):
    """Every best line does this: in that `turn`, or with None in some turn.

    A game has a subclass for each `verb`.
    """

    kind = "must"
    json_keys = ("verb", "name", "turn", "without")
    verb: ClassVar[str]
    name: str
    turn: int | None = None
    without: int | None = None  # the best value otherwise, where there is one and it is known


@dataclass(frozen=True)
class Choice(Fact):
    """After the line's earlier moves, how many different positions keep the best value."""

    kind = "choice"
    move: int
    best: int


@dataclass(frozen=True)
class Lines(Fact):
    """The best lines, as paths of the graph. Both numbers are None if it was too big."""

    kind = "lines"
    count: int | None
    positions: int | None


@dataclass(frozen=True)
class WhyNot(Fact):
    """`value` is the best after the first of the `moves`; None if the goal is then lost."""

    kind = "why_not"
    json_keys = ("move", "value", "best", "unit", "line")
    moves: tuple[Move, ...]
    value: int | None
    best: int
    unit: str

    @property
    def move(self) -> str:
        return str(self.moves[0])

    @property
    def line(self) -> tuple[str, ...]:
        return tuple(map(str, self.moves))


@dataclass(frozen=True)
class DeadEnd(Detail):
    """No line goes on after a move, for the `reason` that `solve` gives."""

    reason: str


@dataclass(frozen=True)
class Setback(Fact):
    """The first move of the best line whose gain is lost after the move that was asked about."""

    kind = "setback"
    json_keys = ("move", "cause")
    move: int
    fault: Detail

    @property
    @in_own_language
    def cause(self) -> str:
        return str(self.fault)


@dataclass(frozen=True)
class WhatIf(Fact):
    """The best value with one thing changed; None if there is then no line."""

    kind = "what_if"
    json_keys = ("change", "value", "unit", "helps")
    easing: Detail
    value: int | None
    unit: str
    helps: bool

    @property
    @in_own_language
    def change(self) -> str:
        return str(self.easing)


@dataclass(frozen=True)
class Branch(Fact):
    """In a solo game: the `luck` that is hoped for comes, or not. None where luck matters little.

    The chance is exact. The turns in all, and the `play` that follows, are estimates.
    """

    kind = "branch"
    json_keys = ("hope", "comes_true", "chance", "turns", "then", "always")
    luck: Detail | None
    comes_true: bool
    chance: Fraction
    turns: float
    play: tuple[Detail, ...]
    always: bool  # every case that was tried went on like that

    @property
    @in_own_language
    def hope(self) -> str | None:
        return None if self.luck is None else str(self.luck)

    @property
    @in_own_language
    def then(self) -> tuple[str, ...]:
        return tuple(map(str, self.play))


@dataclass(frozen=True)
class Note(Fact):
    """An assumption, or what was left out."""

    kind = "note"
    note: str
