"""What the facts about a race are made of. `wording.py` puts it into words."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from kibitz.solver.explain.facts import Detail, Must, Use

Things = tuple[tuple[str, int], ...]  # goods and items, each with its amount


class Where(NamedTuple):
    """The part of a turn in which things change hands."""

    kind: Literal["place", "item", "fee"]
    name: str


TOWER_FEE, WALK_FEE, FLIGHT_FEE, REPEAT_FEE = (
    Where("fee", name) for name in ("tower", "walk", "flight", "repeat")
)

# The stages of a plan.


@dataclass(frozen=True)
class Gain(Detail):
    where: Where
    got: Things
    shed: int  # black gems


@dataclass(frozen=True)
class JustWalk(Detail):
    pass


# What a turn does.


@dataclass(frozen=True)
class SwordTurns(Detail):
    """A sword turns the tower that is walked by: `alone`, or with an item."""

    to: str
    alone: bool


@dataclass(frozen=True)
class ItemTurns(Detail):
    towers: tuple[str, ...]


@dataclass(frozen=True)
class ItemFlies(Detail):
    to: str


@dataclass(frozen=True)
class LongWalk(Detail):
    gold: int


@dataclass(frozen=True)
class Deal(Detail):
    where: Where
    price: Things
    got: Things
    repeat: Things = ()  # what is paid to do it twice


@dataclass(frozen=True)
class Idle(Detail):
    pass


# What a turn prepares.


@dataclass(frozen=True)
class Supply(Use):
    things: Things
    where: Where


@dataclass(frozen=True)
class TowerTurned(Use):
    """The tower then shows the place if `ready`, and otherwise has to be turned on."""

    tower: str
    to: str
    ready: bool


# Where the plan goes wrong after another first turn.


@dataclass(frozen=True)
class Refused(Detail):
    turn: int
    rule: str  # the referee's error


@dataclass(frozen=True)
class FallsShort(Detail):
    short: Things
    blacks: int


# What every best line does.


class Visits(Must):
    verb = "visits"


class Passes(Must):
    verb = "passes"


class Spends(Must):
    verb = "spends"


# The race, eased.


@dataclass(frozen=True)
class OneMore(Detail):
    good: str


@dataclass(frozen=True)
class FreeStep(Detail):
    pass


@dataclass(frozen=True)
class NoBlack(Detail):
    gems: int
