"""What the facts about a combo are made of. `wording.py` puts it into words."""

from dataclasses import dataclass, field

from kibitz.games.rajas.rules.edition import Die
from kibitz.games.rajas.rules.events import Source
from kibitz.games.rajas.rules.grid import Cell
from kibitz.games.rajas.rules.province import Prize
from kibitz.games.rajas.rules.tasks import Task
from kibitz.solver.rajas.explain.rendering import Detail, Must, Use


@dataclass(frozen=True)
class Stage(Detail):
    """One turn of a plan."""

    die: Die | None  # None for a turn that was already begun
    points: int
    chief: Source | None  # of the most fame and money


# What a move does.


@dataclass(frozen=True)
class Earns(Detail):
    source: Source
    prize: Prize


@dataclass(frozen=True)
class Allows(Detail):
    task: Task


@dataclass(frozen=True)
class BonusesUnused(Detail):
    pass


# What a move prepares.


@dataclass(frozen=True)
class ForSale(Use):
    goods: Prize


@dataclass(frozen=True)
class BonusWaits(Use):
    kind: str  # of its task


@dataclass(frozen=True)
class AddsFame(Use):
    building: str
    cell: Cell


@dataclass(frozen=True)
class LeadsOn(Use):
    cell: Cell


# Where another first move falls behind.


@dataclass(frozen=True)
class Misses(Detail):
    prizes: tuple[Earns, ...]


@dataclass(frozen=True)
class FallsBehind(Detail):
    turn: int
    points: int
    best: int


@dataclass(frozen=True)
class Picks(Must):
    verb = "picks"
    die: Die = field(kw_only=True)


# The combo, eased.


@dataclass(frozen=True)
class OneMore(Detail):
    good: str


@dataclass(frozen=True)
class DiceSwapped(Detail):
    pass
