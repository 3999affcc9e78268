"""The components of one box of Touria."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from typing import NamedTuple

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import marktr, tr, trc
from kibitz.games.core.words import Vocabulary, listing
from kibitz.games.touria.rules.hand import Gems, Goods, ways_to_meet
from kibitz.games.touria.rules.names import ANY, COLOURED, OTHER_NAMES, STANDS, say_item_name
from kibitz.games.touria.rules.routes import RoadMap, Route, road_map


class Item(NamedTuple):
    name: str
    copies: int
    steps: int = 0
    door: bool = False
    pay: Goods = ()
    gain: Goods = ()
    elixirs: int = 0  # gained too
    turns: int = 0  # free quarter turns of towers
    rerolls: int = 0
    flight: bool = False
    repeats: int = 0
    manual: bool = False  # the players enter its effect themselves

    @property
    def trades(self) -> bool:
        """Whether it can be handed in at the end of a turn."""
        return bool(self.pay or self.gain or self.elixirs or self.manual)

    @property
    def walks(self) -> bool:
        """Whether it can be handed in before the walk."""
        return bool(self.steps or self.turns or self.flight)

    @property
    def most_gained(self) -> Goods:
        """For bounds: `any` counts for each colour, and a repeat as a purple gem."""
        most = Counter(dict(self.gain))
        most.update(dict.fromkeys(COLOURED, most.pop(ANY, 0)))
        return tuple((most + Counter(purple=self.repeats)).items())

    def variants(self) -> Iterator[tuple[str, "Item"]]:
        """With colours in place of `any`, each under its notation: 'amulet (red for blue)'."""
        for paid, pay in ways_to_meet(self.pay):
            for gained, gain in ways_to_meet(self.gain):
                yield variant_name(self.name, paid, gained), self._replace(pay=pay, gain=gain)


def variant_name(item: str, paid: Gems, gained: Gems) -> str:
    colours = " for ".join("+".join(gems) for gems in (paid, gained) if gems)
    return f"{item} ({colours})" if colours else item


def variant_parts(notation: str) -> tuple[str, list[Gems]]:
    """The item's name, and the colours on each side of its trade."""
    name, _, colours = notation.removesuffix(")").partition(" (")
    return name, [tuple(side.split("+")) for side in colours.split(" for ") if side]


class Stack(NamedTuple):
    """The trader's orders that pay the same gold."""

    gold: int
    tiles: tuple[Gems, ...]


class Door(NamedTuple):
    """With no demand of any kind it is an empty room, which only an item with `door` passes."""

    royal: bool
    demand: Goods
    elixirs: int = 0
    item: str = ""

    @property
    def price(self) -> Goods:
        """All but the item."""
        return (*self.demand, ("elixirs", self.elixirs)) if self.elixirs else self.demand

    @property
    def can_be_paid(self) -> bool:
        return bool(self.demand or self.elixirs or self.item)


class Start(NamedTuple):
    """What a player starts with."""

    hearts: int = 0
    gold: int = 0
    swords: int = 0
    elixirs: int = 0
    gems: Gems = ()

    @property
    def goods(self) -> Goods:
        counts = (*zip(self._fields[:-1], self[:-1], strict=True), *Counter(self.gems).items())
        return tuple((name, count) for name, count in counts if isinstance(count, int) and count)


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
    clockwise: bool = True
    start_towers: tuple[tuple[str, str], ...] = ()  # what south sees of these at set-up
    crossroads: tuple[str, ...] = ()
    castle_takes_goal: bool = True
    dragon_takes_black: bool = True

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
    def variants(self) -> Mapping[str, Mapping[str, Item]]:
        """Of each item, by its name."""
        return {item.name: dict(item.variants()) for item in self.items}

    @cached_property
    def variant(self) -> Mapping[str, Item]:
        """Of any item, by its notation."""
        return {key: item for some in self.variants.values() for key, item in some.items()}

    @cached_property
    def has_flights(self) -> bool:
        return any(item.flight for item in self.items)

    @cached_property
    def keeps_elixirs(self) -> bool:
        """Whether they only ever change hands."""
        made = any(item.elixirs or item.manual for item in self.items)
        return not made and not any(door.elixirs for door in self.doors)

    def refuse_unknown(self, known: str) -> None:
        """An engine names the fields of `Item` that it knows. It proves nothing past another."""
        for item in self.items:
            for effect, value in zip(item._fields[2:], item[2:], strict=True):
                if value and effect not in known.split():
                    raise KibitzError(
                        tr(
                            "the {item} has the effect {effect}, which this search does not know",
                            item=say_item_name(item.name),
                            effect=repr(effect),
                        )
                    )

    @property
    def caveats(self) -> tuple[str, ...]:
        manual = [
            trc("accusative", "the {item}", item=say_item_name(item.name))
            for item in self.items
            if item.manual
        ]
        if not manual:
            return ()
        return (
            tr(
                "Kibitz does not know the effect of {items}, and counts none.",
                items=listing(manual),
            ),
        )

    def routes(self, start: str, end: str) -> list[Route]:
        """The map's; and first the way of an item's flight, unless one of them is as direct."""
        routes, direct = self.map.routes(start, end), Route.direct(start, end)
        return [direct, *routes] if self.has_flights and direct not in routes[:1] else routes

    @cached_property
    def words(self) -> dict[str, Vocabulary]:
        """The words that files and notation may use with this edition."""
        return {
            "mine": Vocabulary(marktr("a mine of this edition"), self.mines),
            "place": Vocabulary(
                marktr("a place on the map"), STANDS + self.mines + self.crossroads, OTHER_NAMES
            ),
            "item": Vocabulary(marktr("an item of this edition"), self.item, OTHER_NAMES),
            "stack": Vocabulary(
                marktr("an order's value"), (str(stack.gold) for stack in self.stacks)
            ),
        }
