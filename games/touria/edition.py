"""The components of one box of Touria."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from typing import NamedTuple

from kibitz.games.core.words import Vocabulary
from kibitz.games.touria.hand import Gems, Goods
from kibitz.games.touria.names import OTHER_NAMES, STANDS
from kibitz.games.touria.routes import RoadMap, road_map


class Item(NamedTuple):
    name: str
    copies: int
    steps: int = 0
    door: bool = False
    pay: Goods = ()
    gain: Goods = ()

    @property
    def trades(self) -> bool:
        """Whether it can be handed in at the end of a turn."""
        return bool(self.pay or self.gain)


class Stack(NamedTuple):
    """The trader's orders that pay the same gold."""

    gold: int
    tiles: tuple[Gems, ...]


class Door(NamedTuple):
    royal: bool
    demand: Goods


class Start(NamedTuple):
    """What a player starts with."""

    hearts: int = 0
    gold: int = 0
    swords: int = 0
    elixirs: int = 0


@dataclass(frozen=True)
class Edition:
    name: str
    free_steps: int
    refill_below: int
    die: tuple[str, ...]
    mines: tuple[str, ...]
    roads: tuple[tuple[str, str], ...]
    doors: tuple[Door, ...]
    start: Start
    seat_bonus: tuple[Start, ...]  # on top of `start`, in turn order
    bag: Goods
    towers: tuple[tuple[str, ...], ...]  # the faces of each, in the order of TOWERS
    stacks: tuple[Stack, ...]
    items: tuple[Item, ...]
    layout: tuple[tuple[str, float, float], ...]

    def __hash__(self) -> int:
        # Every position's hash includes this one, so it covers only a few fields, for speed.
        return hash((self.name, self.free_steps, self.refill_below, self.towers[0]))

    def __repr__(self) -> str:
        return f"<Touria edition {self.name!r}>"

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Edition, tuple(getattr(self, field.name) for field in fields(self))

    @cached_property
    def map(self) -> RoadMap:
        return road_map(self.roads, self.mines)

    @cached_property
    def item(self) -> Mapping[str, Item]:
        return {item.name: item for item in self.items}

    @cached_property
    def words(self) -> dict[str, Vocabulary]:
        """The words that files and notation may use with this edition."""
        return {
            "mine": Vocabulary("a mine of this edition", self.mines),
            "place": Vocabulary("a place on the map", STANDS + self.mines, OTHER_NAMES),
            "item": Vocabulary("an item of this edition", self.item, OTHER_NAMES),
            "stack": Vocabulary("an order's value", (str(stack.gold) for stack in self.stacks)),
        }
