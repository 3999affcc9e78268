"""What advice and explanations say at the table. `table_wording.py` has the sentences."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from typing import Any, ClassVar

from kibitz.games.core.language import in_own_language
from kibitz.games.core.position import Move
from kibitz.solver.explain.facts import Fact


@dataclass(frozen=True)
class Thing:
    """So many of something that a player has. Each game's subclass has its own wording."""

    what: str
    name: str = ""  # of an item, a cell, a building or a person
    amount: int = 1


Things = tuple[Thing, ...]


def things(counts: Counter[Thing]) -> Things:
    return tuple(replace(thing, amount=amount) for thing, amount in counts.items())


def _plain(value: Any) -> Any:
    if isinstance(value, TableFact):
        return value.to_dict()
    if isinstance(value, Thing):
        return vars(value).copy()
    if hasattr(value, "_asdict") and "__str__" not in vars(type(value)):
        return {key: _plain(part) for key, part in value._asdict().items()}
    if type(value) is tuple:
        return [_plain(part) for part in value]
    return value if value is None or isinstance(value, int | float | str) else str(value)


@dataclass(frozen=True)
class TableFact(Fact):
    """In JSON, moves, dice and fractions are given by their notation."""

    worded: ClassVar[tuple[str, ...]] = ()  # properties that JSON has too

    @in_own_language
    def to_dict(self) -> dict[str, Any]:
        names = (*(field.name for field in fields(self)), *self.worded)
        data = {name: _plain(getattr(self, name)) for name in names}
        return {"kind": self.kind, **data, "text": str(self)}


@dataclass(frozen=True)
class Gain(TableFact):
    """What a turn gains and costs for sure. `steps` replay it, with the others' and chance's."""

    kind = "gain"
    got: Things
    paid: Things
    steps: tuple[Move, ...]


def sentences(facts: Sequence[Fact]) -> list[str]:
    """That a turn gains nothing is said only where there is nothing else to say."""
    news = [fact for fact in facts if not isinstance(fact, Gain) or fact.got or fact.paid]
    return [str(fact) for fact in news or facts]


def described(facts: Sequence[Fact]) -> str:
    return " ".join(sentences(facts))


@dataclass(frozen=True)
class Hope(TableFact):
    """The luck that a turn waits for. The engine picks what is wanted; `chance` is exact."""

    chance: Fraction


@dataclass(frozen=True, kw_only=True)
class Cause(TableFact):
    """One thing that sets a move apart from the worse move `against`.

    `worth` is what the move loses in a short search when that one thing is as after the worse
    move. It is None for what the referee alone shows, such as the end of the game.
    """

    against: Move = ""
    worth: float | None = None
    whole: bool = False  # it is worth as much as the two moves differ, or more
    unit: str = "chance"  # or "turns"


@dataclass(frozen=True)
class Ahead(Cause):
    """The turn's own gain: it ends with `more` of these, and `fewer` of those that do harm."""

    kind = "ahead"
    more: Things
    fewer: Things
    before_luck: bool  # one of the two turns has a draw or a roll to come
    kept: bool = False  # it gains none of these, but the worse move pays them
    instead: Things = ()  # what the worse move has in their place


@dataclass(frozen=True)
class Gamble(Cause):
    """The move's hope, beside that of the worse move if it hopes for the same."""

    kind = "gamble"
    chance: Fraction
    other: Fraction | None


@dataclass(frozen=True)
class Wins(Cause):
    """The turn ends the game with a win, and that of the worse move does not."""

    kind = "wins"


@dataclass(frozen=True)
class NoCause(Cause):
    kind = "no_cause"
    looked: bool  # False if the time was too short


@dataclass(frozen=True)
class Chance(TableFact):
    """A player's winning chance after a move, with its 95% interval."""

    kind = "chance"
    worded = ("reason",)
    move: str
    value: float
    lower: float
    upper: float
    exact: bool
    loss: float  # against the best move
    tied: bool
    turn: tuple[Move, ...]
    facts: tuple[Fact, ...]  # about that turn alone

    @property
    def reason(self) -> str:
        return described(self.facts)


@dataclass(frozen=True)
class Turns(Chance):
    """The same for a solo game, where the value is the turns that it takes on average."""

    kind = "turns"
    fraction: Fraction | None = None  # the value, where it is exact


@dataclass(frozen=True)
class Standing(TableFact):
    """Where the turn leaves the player. Each game's subclass has the figures."""

    kind = "standing"
    worded = ("parts",)

    @property
    def parts(self) -> tuple[str, ...]:
        return (str(self),)
