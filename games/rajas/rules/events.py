"""The Dice Charmers' own events.

The reason of a gain is the kind of its `Source`, or for a good `die`, `merchant`, `portuguese` or
`goods` (that bonus). Karma is paid for a `reroll`, and goods for a `sale`. Luck is a `roll`, or
after karma a `reroll`.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from kibitz.games.core.events import Event, Gained
from kibitz.games.core.language import marktrc, trc
from kibitz.games.core.position import Played
from kibitz.games.rajas.rules.edition import Die
from kibitz.games.rajas.rules.grid import Cell, write_arms
from kibitz.games.rajas.rules.names import say_name
from kibitz.games.rajas.rules.province import Edge, Market, Prize
from kibitz.games.rajas.rules.roads import Roads
from kibitz.games.rajas.rules.tasks import Task

E = TypeVar("E", bound=Event)

_LABELS = {
    "fame": marktrc("source", "fame space {at}"),
    "money": marktrc("source", "money space {at}"),
    "karma": marktrc("source", "karma box {at}"),
    "sale": marktrc("source", "the sale"),
    "tent": marktrc("source", "tent {at}"),
    "levels": marktrc("source", "all buildings at level {at}"),
    "river": marktrc("source", "river space {at}"),
    "palace": marktrc("source", "palace row {at} of {names}"),
    "raja": marktrc("source", "the raja"),
    "building": marktrc("source", "the {names} at {at}"),
    "edge": marktrc("source", "the edge at {at}"),
    "bonus": marktrc("source", "the bonus"),
}


class Source(NamedTuple):
    """Where on a sheet a prize comes from."""

    kind: str
    at: int | Cell | None = None
    names: tuple[str, ...] = ()  # of the persons, the building, or the edge's side

    def __str__(self) -> str:
        return " ".join(str(part) for part in (self.kind, self.at, *self.names) if part is not None)

    def say(self) -> str:
        """As a short label."""
        names = "+".join(map(say_name, self.names))
        return trc("source", _LABELS[self.kind], at=self.at, names=names)


def edge_source(edge: Edge) -> Source:
    return Source("edge", edge.cell, (write_arms(edge.side),))


@dataclass(frozen=True, slots=True)
class Picked(Event):
    kind = "pick"
    die: Die


@dataclass(frozen=True, slots=True)
class Put(Event):
    kind = "put"
    die: Die
    on: str  # "elephant" or "table"


@dataclass(frozen=True, slots=True)
class Rerolled(Event):
    kind = "reroll"
    die: Die  # from the table
    elephant: Die


@dataclass(frozen=True, slots=True)
class Wasted(Event):
    """The river has no such symbol ahead, or the person no box left."""

    kind = "waste"
    die: Die


@dataclass(frozen=True, slots=True)
class Drew(Event):
    kind = "road"
    piece: str
    arms: Roads
    starts: bool  # its cell had no road


@dataclass(frozen=True, slots=True)
class Reached(Event):
    kind = "market"
    cell: Cell
    market: Market


@dataclass(frozen=True, slots=True)
class TargetReached(Event):
    kind = "target"
    cell: Cell


@dataclass(frozen=True, slots=True)
class Sold(Event):
    """In a road problem, `goods` is empty where markets that were reached before share them."""

    kind = "sale"
    goods: tuple[str, ...]
    money: int


@dataclass(frozen=True, slots=True)
class Sailed(Event):
    kind = "sail"
    to: int
    by: str  # "die", "sail" or "back"
    spaces: int  # unmarked ones, the last included


@dataclass(frozen=True, slots=True)
class Visited(Event):
    kind = "visit"
    person: str
    times: int  # this one included


@dataclass(frozen=True, slots=True)
class Upgraded(Event):
    kind = "upgrade"
    building: str
    level: int


@dataclass(frozen=True, slots=True)
class Awarded(Event):
    """A prize as it is printed. What it brings follows."""

    kind = "prize"
    source: Source
    prize: Prize


@dataclass(frozen=True, slots=True)
class Scored(Gained):
    """Fame or money, with what its spaces are worth."""

    points: int = 0


@dataclass(frozen=True, slots=True)
class Lost(Event):
    """What a full track or row has no room for. It was never gained."""

    kind = "lose"
    what: str
    amount: int


@dataclass(frozen=True, slots=True)
class Earned(Event):
    kind = "earn"
    bonus: Task
    source: Source


@dataclass(frozen=True, slots=True)
class Used(Event):
    """What is done with the bonus follows."""

    kind = "use"
    bonus: Task


@dataclass(frozen=True, slots=True)
class LetGo(Event):
    kind = "let_go"
    bonus: Task
    forced: bool  # there was no way to use it


@dataclass(frozen=True, slots=True)
class Passed(Event):
    """A piece, a market or a person's offer, which is no bonus and cannot wait."""

    kind = "pass"
    task: Task
    forced: bool


@dataclass(frozen=True, slots=True)
class Crossed(Event):
    """This player's tracks overlap, so the round is the last."""

    kind = "cross"


@dataclass(frozen=True, slots=True)
class Ended(Event):
    kind = "end"
    points: tuple[int, ...]  # of each seat


def only(kind: type[E], events: Iterable[Event]) -> list[E]:
    return [event for event in events if isinstance(event, kind)]


def points(events: Iterable[Event]) -> int:
    return sum(event.points for event in only(Scored, events))


class Bonus(NamedTuple):
    """One bonus, from where it was earned to where it ends. Moves count from 0."""

    task: Task
    source: Source | None  # None, as is `earned`, if it was in hand before the line
    earned: int | None
    ended: int
    used: bool


def bonuses(line: Sequence[Played]) -> Iterator[Bonus]:
    """One for each `Used` and `LetGo`, in order. Of equal bonuses, the oldest goes first."""
    held: defaultdict[Task, deque[tuple[Source | None, int | None]]] = defaultdict(deque)
    for task in line[0].before.work.bonuses if line and hasattr(line[0].before, "work") else ():
        held[task].append((None, None))
    for one in line:
        for event in one.events:
            if isinstance(event, Earned):
                held[event.bonus].append((event.source, one.number))
            elif isinstance(event, Used | LetGo):
                source, earned = held[event.bonus].popleft()
                yield Bonus(event.bonus, source, earned, one.number, isinstance(event, Used))
