"""What the plan of a solo game is made of. `solo_wording.py` puts it into words."""

from dataclasses import dataclass
from typing import NamedTuple

from kibitz.solver.explain.facts import Detail


class Luck(NamedTuple):
    """One draw or roll."""

    step: str  # "refill", "order", "draw", "roll" or "restock"
    at: str | int | None = None  # the mine, or the gold of the order


@dataclass(frozen=True)
class Hope(Detail):
    """That the luck brings one of the results; or, unless `wanted`, none of them."""

    luck: Luck
    results: tuple[str, ...]
    wanted: bool


@dataclass(frozen=True)
class NextWalk(Detail):
    to: str | None  # None where only a tower is turned


@dataclass(frozen=True)
class Flight(Detail):
    to: str


@dataclass(frozen=True)
class Action(Detail):
    place: str
    prize: str | None
    order: int | None
    item: str | None


@dataclass(frozen=True)
class Again(Detail):
    action: Action
    item: str | None  # None where a purple gem pays


@dataclass(frozen=True)
class HandIn(Detail):
    items: tuple[str, ...]


@dataclass(frozen=True)
class PlainStep(Detail):
    name: str  # "keep", "pay", "reroll" or "goal"
