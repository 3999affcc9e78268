"""The facts of an explanation, each with its sentence. Moves are counted from 1.

These are the facts of the single-player problems. `table_facts.py` has those of the table, and each
game adds its own.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

from kibitz.games.core.language import current_language, in_own_language, tr, trn
from kibitz.games.core.position import Move
from kibitz.games.core.words import capital, listing
from kibitz.solver.core.percent import odds
from kibitz.solver.core.solution import say_value


def sentence(words: str) -> str:
    return f"{capital(words)}."


@dataclass(frozen=True)
class Fact:
    """It stays in the language in which it was made, as do its fields that hold words."""

    kind: ClassVar[str]
    json_keys: ClassVar[tuple[str, ...]] = ()  # where these are not the fields
    lang: str = field(default_factory=current_language, kw_only=True, compare=False, repr=False)

    def say(self) -> str:
        raise NotImplementedError

    @property
    def adds_to_steps(self) -> bool:
        """Whether it tells a reader more than the narrator's steps of the move do."""
        return True

    @in_own_language
    def __str__(self) -> str:
        return self.say()

    @in_own_language
    def to_dict(self) -> dict[str, Any]:
        """Moves, dice and fractions are given by their notation."""
        keys = self.json_keys or [one.name for one in fields(self) if one.name != "lang"]
        data = {key: _plain(getattr(self, key)) for key in keys}
        return {"kind": self.kind, **data, "text": str(self)}


def _plain(value: Any) -> Any:
    if isinstance(value, Fact | Thing):
        return value.to_dict()
    if hasattr(value, "_asdict") and "__str__" not in vars(type(value)):
        return {key: _plain(part) for key, part in value._asdict().items()}
    if type(value) is tuple:
        return [_plain(part) for part in value]
    return value if value is None or isinstance(value, int | float | str) else str(value)


F = TypeVar("F", bound=Fact)


def facts_of(facts: Sequence[Fact], sort: type[F]) -> list[F]:
    return [fact for fact in facts if isinstance(fact, sort)]


@dataclass(frozen=True)
class Thing:
    """So many of something that a player has. Each game has a subclass."""

    what: str
    name: str = ""  # of an item, a cell, a building or a person
    amount: int = 1

    def say(self) -> str:
        """As the object of 'get'."""
        raise NotImplementedError

    def to_dict(self) -> dict[str, Any]:
        return vars(self).copy()


@dataclass(frozen=True)
class Conclusion(Fact):
    """The value of the line; without one, the solution's `reason` says why there is none."""

    kind = "verdict"
    value: int | None
    unit: str
    proved: bool
    reason: str | None

    def say(self) -> str:
        if self.value is None and self.proved:
            return tr("Impossible, proved: {reason}.", reason=self.reason)
        if self.value is None:
            return tr("No line found: {reason}.", reason=self.reason)
        value = say_value(self.value, self.unit)
        if self.proved:
            return tr("{value}, proved best.", value=value)
        return tr("{value}, not proved best: {reason}.", value=value, reason=self.reason)


@dataclass(frozen=True)
class Plan(Fact):
    kind = "plan"
    json_keys = ("stages",)
    stages: tuple[str, ...]

    @property
    def course(self) -> str:
        *early, last = self.stages
        return tr("{stages}; then {last}", stages="; ".join(early), last=last) if early else last

    def say(self) -> str:
        return tr("The plan: {stage}.", stage=self.course)


@dataclass(frozen=True)
class Idea(Fact):
    """What a puzzle is about. `theme` is None where it has none."""

    kind = "idea"
    json_keys = ("theme",)
    theme: str | None
    words: str

    def say(self) -> str:
        return tr("The idea: {idea}.", idea=self.words)


class Link(NamedTuple):
    """What a move yields, the later move that needs it, and what it serves there."""

    what: str
    move: int
    use: str


@dataclass(frozen=True)
class Purpose(Fact):
    """What a move of the line `does` at once, and what it `prepares`: its `links` as a clause."""

    kind = "purpose"
    json_keys = ("move", "does", "links")
    move: int
    does: str
    links: tuple[Link, ...] = ()
    prepares: str = ""

    def say(self) -> str:
        return " ".join(sentence(words) for words in (self.does, self.prepares) if words)


@dataclass(frozen=True)
class OnlyWay(Fact):
    """No line at all reaches the `site` at `goal` without a road in `cell`, which `move` starts."""

    kind = "only_way"
    move: int
    cell: str
    goal: str
    site: str

    def say(self) -> str:
        return tr(
            "With these pieces, the only way to {site} is through {cell}.",
            site=self.site,
            cell=self.cell,
        )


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

    @classmethod
    def say_all(cls, musts: Sequence[Self]) -> str:
        """Some of one verb and one turn, together."""
        raise NotImplementedError

    def say(self) -> str:
        return self.say_all([self])


@dataclass(frozen=True)
class Choice(Fact):
    """After the line's earlier moves, how many different positions keep the best value."""

    kind = "choice"
    move: int
    best: int

    def say(self) -> str:
        return trn(
            "Move {move} is the only best move at that point.",
            "Move {move} is one of {n} equally good ones.",
            self.best,
            move=self.move,
        )


@dataclass(frozen=True)
class Lines(Fact):
    """The best lines, as paths of the graph. Both numbers are None if it was too big."""

    kind = "lines"
    count: int | None
    positions: int | None

    def say(self) -> str:
        if self.count is None:
            return tr(
                "The graph of all best lines was too big for the limits, so they are not counted."
            )
        return trn(
            "This is the only best line.",
            "There are {n:,} best lines, counting each small difference.",
            self.count,
        )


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

    def say(self) -> str:
        return _say_loss(self.value, self.best, self.unit)


def _say_loss(value: int | None, best: int, unit: str) -> str:
    if value is None:
        return tr("After it, the goal cannot be reached.")
    said = say_value(value, unit)
    if value == best:
        return tr("It is just as good: {value} too.", value=said)
    return tr(
        "After it, the best that is left is {value} instead of {best}.", value=said, best=best
    )


@dataclass(frozen=True)
class Setback(Fact):
    """The first move of the best line whose gain is lost after the move that was asked about."""

    kind = "setback"
    move: int
    cause: str

    def say(self) -> str:
        return sentence(self.cause)


@dataclass(frozen=True)
class Trap(Fact):
    """What tempts in place of the best line's `move`. `line` is the best that has it."""

    kind = "trap"
    move: int
    line: tuple[Move, ...]
    appeal: str  # what it brings at once, as a clause
    value: int | None
    best: int
    unit: str
    cause: str | None  # of a setback

    def say(self) -> str:
        tempts = tr("This tempts, as {appeal} at once.", appeal=self.appeal)
        cause = [sentence(self.cause)] if self.cause else []
        return " ".join([tempts, _say_loss(self.value, self.best, self.unit), *cause])


class Limit(Fact):
    """What no line can do, which is why the best is no better. A game has its own subclasses."""

    @classmethod
    def say_all(cls, limits: Sequence[Self]) -> list[str]:
        return list(map(str, limits))

    def svg(self) -> str | None:
        return None


@dataclass(frozen=True)
class WhatIf(Fact):
    """The best value with one thing changed; None if there is then no line."""

    kind = "what_if"
    change: str
    value: int | None
    unit: str
    helps: bool

    @staticmethod
    def say_all(alike: "Sequence[WhatIf]") -> str:
        """Changes that all help equally, or that all fail to."""
        first, changes = alike[0], listing((fact.change for fact in alike), "or")
        if first.helps and first.value is not None:
            value = say_value(first.value, first.unit)
            return capital(tr("With {changes}: {value}.", changes=changes, value=value))
        return tr("No better with {changes}.", changes=changes)

    def say(self) -> str:
        return self.say_all([self])


@dataclass(frozen=True)
class Branch(Fact):
    """In a solo game: the luck that is hoped for comes, or not. No `hope` where it matters little.

    The chance is exact. The turns in all, and the play that follows, are estimates.
    """

    kind = "branch"
    hope: str | None
    comes_true: bool
    chance: Fraction
    turns: float
    then: tuple[str, ...]
    always: bool  # every case that was tried went on like that

    def say(self) -> str:
        case = {"hope": self.hope, "odds": odds(self.chance), "turns": self.turns}
        if self.hope is None:
            said = tr("No single draw or roll that comes next matters much.")
        elif self.comes_true:
            said = tr("Hope that {hope} ({odds}): about {turns:.1f} turns in all.", **case)
        else:
            said = tr("If not ({odds}): about {turns:.1f} turns in all.", **case)
        if not (play := "; ".join(self.then)):
            return said
        if self.always:
            return f"{said} " + tr("Then: {play}.", play=play)
        return f"{said} " + tr("Then, most often: {play}.", play=play)


@dataclass(frozen=True)
class Note(Fact):
    """An assumption, or what was left out."""

    kind = "note"
    note: str

    def say(self) -> str:
        return self.note
