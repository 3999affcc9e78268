"""What an explanation says. Each fact makes its own sentence; moves are counted from 1."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from fractions import Fraction
from functools import singledispatch
from typing import Any, ClassVar, NamedTuple

from kibitz.games.core.words import counted, listing

_LEADS = ("one more ", "an extra final ", "no need for ", "brings ")


def sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."


def _sharing_leads(phrases: Iterable[str], last: str) -> list[str]:
    """'one more heart' and 'one more sword' become 'one more heart or sword'."""
    rests: dict[str, list[str]] = {}
    for phrase in phrases:
        lead = next((lead for lead in _LEADS if phrase.startswith(lead)), phrase)
        rests.setdefault(lead, []).append(phrase.removeprefix(lead))
    return [lead + listing(some, last) for lead, some in rests.items()]


def _plain(value: Any) -> Any:
    if isinstance(value, Fraction):
        return str(value)
    if hasattr(value, "_asdict"):
        return {key: _plain(part) for key, part in value._asdict().items()}
    return [_plain(part) for part in value] if isinstance(value, tuple) else value


@dataclass(frozen=True)
class Fact:
    kind: ClassVar[str]

    def __str__(self) -> str:
        return render(self)

    def to_dict(self) -> dict[str, Any]:
        data = {field.name: _plain(getattr(self, field.name)) for field in fields(self)}
        return {"kind": self.kind, **data, "text": str(self)}


@singledispatch
def render(fact: Fact) -> str:
    """A fact as sentences, in the current language. Each module of wording registers its facts."""
    raise NotImplementedError(type(fact).__name__)


@dataclass(frozen=True)
class Conclusion(Fact):
    """The value of the line; without one, the `reason` says why there is none."""

    kind = "verdict"
    value: int | None
    unit: str
    proved: bool
    reason: str | None

    def __str__(self) -> str:
        if self.value is None:
            return f"{'Impossible, proved' if self.proved else 'No line found'}: {self.reason}."
        doubt = "proved best" if self.proved else f"not proved best: {self.reason}"
        return f"{counted(self.value, self.unit)}, {doubt}."


@dataclass(frozen=True)
class Plan(Fact):
    kind = "plan"
    stages: tuple[str, ...]

    def __str__(self) -> str:
        *early, last = self.stages
        return f"The plan: {'; '.join([*early, 'then ' * bool(early) + last])}."


class Link(NamedTuple):
    """Something that one move yields, and the later move that uses it."""

    what: str
    move: int
    use: str


@dataclass(frozen=True)
class Purpose(Fact):
    """What a move of the line does at once, and what it prepares."""

    kind = "purpose"
    move: int
    does: str
    links: tuple[Link, ...] = ()

    def __str__(self) -> str:
        prepared = _sharing_leads((f"{link.what} {link.use}" for link in self.links), "and")
        return " ".join(sentence(words) for words in (self.does, "; ".join(prepared)) if words)


@dataclass(frozen=True)
class OnlyWay(Fact):
    """No line at all reaches `goal` without a road in `cell`, which the move starts."""

    kind = "only_way"
    move: int
    cell: str
    goal: str
    site: str

    def __str__(self) -> str:
        return f"With these pieces, the only way to {self.site} is through {self.cell}."


@dataclass(frozen=True)
class Must(Fact):
    """Every best line does this: in that `turn`, or with None in some turn."""

    kind = "must"
    verb: str  # "visits", "passes", "spends", "builds" or "picks"
    name: str
    turn: int | None = None
    without: int | None = None  # the best value otherwise, where there is one and it is known

    def __str__(self) -> str:
        return say_musts([self])


def say_musts(alike: list[Must]) -> str:
    """Those of one turn."""
    words = {"visits": "the {}", "spends": "a {} to turn a tower"}
    things: dict[str, list[str]] = {}
    for must in alike:
        otherwise = "" if must.without is None else f" (else {must.without} at best)"
        thing = words.get(must.verb, "{}").format(must.name) + otherwise
        things.setdefault(must.verb.replace("builds", "builds in"), []).append(thing)
    *early, last = (f"{verb} {listing(some)}" for verb, some in things.items())
    deeds = ", ".join([*early, "and " * bool(early) + last])
    when = f"on turn {alike[0].turn}, " if alike[0].turn else ""
    return sentence(f"{when}every best line {deeds}")


@dataclass(frozen=True)
class Choice(Fact):
    """After the line's earlier moves, how many different positions keep the best value."""

    kind = "choice"
    move: int
    best: int

    def __str__(self) -> str:
        if self.best == 1:
            return f"Move {self.move} is the only best move at that point."
        return f"Move {self.move} is one of {self.best} equally good ones."


@dataclass(frozen=True)
class Lines(Fact):
    """The best lines, as paths of the graph. Both numbers are None if it was too big."""

    kind = "lines"
    count: int | None
    positions: int | None

    def __str__(self) -> str:
        if self.count is None:
            return (
                "The graph of all best lines was too big for the limits, so they are not counted."
            )
        if self.count == 1:
            return "This is the only best line."
        return f"There are {self.count:,} best lines, counting each small difference."


@dataclass(frozen=True)
class WhyNot(Fact):
    """`value` is the best after `move`, which starts `line`; None if the goal is then lost."""

    kind = "why_not"
    move: str
    value: int | None
    best: int
    unit: str
    line: tuple[str, ...]

    def __str__(self) -> str:
        if self.value is None:
            return "After it, the goal cannot be reached."
        if self.value == self.best:
            return f"It is just as good: {counted(self.best, self.unit)} too."
        return f"{counted(self.value, self.unit)} instead of {self.best}."


@dataclass(frozen=True)
class Setback(Fact):
    """The first move of the best line whose gain is lost after the move that was asked about."""

    kind = "setback"
    move: int
    cause: str

    def __str__(self) -> str:
        return sentence(self.cause)


@dataclass(frozen=True)
class WhatIf(Fact):
    """The best value with one thing changed; None if there is then no line."""

    kind = "what_if"
    change: str
    value: int | None
    unit: str
    helps: bool

    def __str__(self) -> str:
        return say_what_ifs([self])


def say_what_ifs(alike: list[WhatIf]) -> str:
    """Changes that all help equally, or that all fail to."""
    first, changes = alike[0], ", or with ".join(_sharing_leads((f.change for f in alike), "or"))
    if first.helps and first.value is not None:
        return f"With {changes}: {counted(first.value, first.unit)}."
    return f"No better with {changes}."


@dataclass(frozen=True)
class Branch(Fact):
    """In a solo game: the `hope` comes true, or it fails. It is None where luck matters little.

    The chance is exact. The turns in all, and the play that follows, are estimates.
    """

    kind = "branch"
    hope: str | None
    comes_true: bool
    chance: Fraction
    turns: float
    then: tuple[str, ...]
    always: bool  # every case that was tried went on like that

    def __str__(self) -> str:
        then = f" Then{'' if self.always else ', most often'}: {'; '.join(self.then)}."
        then *= bool(self.then)
        if self.hope is None:
            return f"No single draw or roll that comes next matters much.{then}"
        odds = f"{float(self.chance):.0%}"
        if self.chance.denominator <= 12:
            odds = f"{self.chance.numerator} in {self.chance.denominator}"
        case = f"Hope that {self.hope}" if self.comes_true else "If not"
        return f"{case} ({odds}): about {self.turns:.1f} turns in all.{then}"


@dataclass(frozen=True)
class Note(Fact):
    """An assumption, or what was left out."""

    kind = "note"
    note: str

    def __str__(self) -> str:
        return self.note
