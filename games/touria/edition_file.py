"""Reading, checking and writing a Touria edition."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache, partial
from importlib import resources
from pathlib import Path
from typing import Annotated, Any

import networkx as nx
from pydantic import BeforeValidator, Field

from kibitz.games.core.errors import BadFileError, Fault
from kibitz.games.core.words import Vocabulary, counted, fold, listing
from kibitz.games.io.editions import check_is_edition, find_edition
from kibitz.games.io.files import parse_table
from kibitz.games.io.schema import (
    FORMAT,
    MAX_COUNT,
    Count,
    Flag,
    Format,
    Listed,
    Name,
    Table,
    Title,
    at_most,
    check,
    gathered,
    keyed_by,
    one_of,
    peek,
    read_list,
    read_name,
    read_whole,
    whole,
)
from kibitz.games.touria import names
from kibitz.games.touria.edition import Door, Edition, Item, Stack, Start
from kibitz.games.touria.gems_file import Colour, Colours
from kibitz.games.touria.hand import Goods, sort_gems
from kibitz.games.touria.routes import TooManyWalksError

MAX_MINES = 12
MAX_ROADS = 40
MAX_STACKS = 6
MAX_ITEM_KINDS = 16
MAX_ITEMS = 60
MAX_ITEM_AMOUNT = 20
MAX_DOORS = 20

Tower = Annotated[str, one_of(names.TOWER_WORDS)]
Face = Annotated[str, one_of(names.ACTION_PLACE_WORDS)]
_Amount = Annotated[int, whole(0, MAX_ITEM_AMOUNT)]
_Goods = Annotated[
    dict[Annotated[str, one_of(names.GOOD_WORDS)], _Amount], keyed_by(names.GOOD_WORDS)
]
_read_gold = partial(read_whole, least=1, most=MAX_ITEM_AMOUNT)
_StackGold = Annotated[int, BeforeValidator(lambda typed: _read_gold(typed))]
_Coordinate = Annotated[float, Field(ge=0, le=100)]


class _ItemTable(Table):
    copies: Annotated[int, whole(1, MAX_ITEMS)] = 1
    steps: _Amount = 0
    door: Flag = False
    pay: _Goods = Field(default_factory=dict)
    gain: _Goods = Field(default_factory=dict)


class _DoorTable(Table):
    royal: Flag = False
    hearts: _Amount = 0
    gold: _Amount = 0
    swords: _Amount = 0
    red: _Amount = 0
    green: _Amount = 0
    blue: _Amount = 0
    yellow: _Amount = 0
    purple: _Amount = 0
    black: _Amount = 0

    other_names = names.OTHER_NAMES


class _StartTable(Table):
    hearts: _Amount = 0
    gold: _Amount = 0
    swords: _Amount = 0
    elixirs: _Amount = 0

    other_names = names.OTHER_NAMES


class _EditionTable(Table):
    format: Format = FORMAT
    game: Any = None
    name: Title = "unnamed"
    free_steps: Annotated[int, whole(0, MAX_ROADS)]
    refill_below: Annotated[int, whole(0, 2)]
    die: Colours
    mines: Annotated[Listed[Name], at_most(MAX_MINES)]
    roads: Annotated[Listed[Listed[Annotated[str, one_of("place")]]], at_most(MAX_ROADS)]
    doors: Annotated[Listed[_DoorTable], at_most(MAX_DOORS)]
    start: _StartTable
    seat_bonus: Annotated[Listed[_StartTable], at_most(4)] = Field(default_factory=list)
    bag: Annotated[dict[Colour, Count], keyed_by(names.COLOUR_WORDS)]
    towers: Annotated[dict[Tower, Listed[Face]], keyed_by(names.TOWER_WORDS)]
    orders: Annotated[
        dict[_StackGold, Annotated[Listed[Colours], at_most(MAX_COUNT)]],
        keyed_by(_read_gold),
        at_most(MAX_STACKS),
    ]
    items: Annotated[dict[Name, _ItemTable], keyed_by(), at_most(MAX_ITEM_KINDS)]
    layout: Annotated[
        dict[Annotated[str, one_of("spot")], Listed[_Coordinate]], keyed_by("spot")
    ] = Field(default_factory=dict)

    other_names = names.OTHER_NAMES


@cache
def house() -> Edition:
    return read_edition(parse_table(house_text()))


def house_text() -> str:
    return resources.files(__package__).joinpath("house.toml").read_text(encoding="utf-8")


def edition_of(typed: object, folder: Path) -> Edition:
    """The edition that a position's `edition` key means."""
    return find_edition(typed, folder, {"house": house}, read_edition)


def read_edition(typed: Mapping[str, Any]) -> Edition:
    check_is_edition(typed, "touria")
    places = names.STANDS + _typed_mines(typed)
    table = check(
        _EditionTable,
        typed,
        _faults,
        place=Vocabulary("a place with roads, or a listed mine", places, names.OTHER_NAMES),
        spot=Vocabulary("a place", (*places, names.TOURNAMENT), names.OTHER_NAMES),
    )
    edition = _edition(table)
    try:
        _ = edition.map
    except TooManyWalksError as error:
        raise BadFileError([Fault("roads", str(error))]) from None
    return edition


def _typed_mines(typed: Mapping[str, Any]) -> tuple[str, ...]:
    """Those that can be read. The check of `mines` reports the others."""
    mines = []
    with suppress(ValueError):
        for mine in read_list(peek(typed, "mines", "minen")):
            with suppress(ValueError):
                mines.append(read_name(mine))
    return tuple(mines)


def _faults(table: _EditionTable) -> Iterator[Fault]:
    searches = _map_faults, _layout_faults, _tower_faults, _tile_faults, _item_faults, _door_faults
    return gathered(*(search(table) for search in searches))


def _map_faults(table: _EditionTable) -> Iterator[Fault]:
    places = Vocabulary("", (*names.STANDS, names.TOURNAMENT), names.OTHER_NAMES)
    for n, mine in enumerate(table.mines):
        if places.find(mine) or fold(mine) in map(fold, table.mines[:n]):
            yield Fault(f"mines[{n + 1}]", f"another place is already called {mine!r}")
    graph: nx.Graph[str] = nx.empty_graph([*names.STANDS, *table.mines])
    for number, road in enumerate(table.roads, 1):
        if len(road) != 2 or road[0] == road[1]:
            yield Fault(f"roads[{number}]", "a road joins two different places")
        elif graph.has_edge(*road):
            yield Fault(f"roads[{number}]", f"the road from {road[0]} to {road[1]} is listed twice")
        else:
            graph.add_edge(*road)
    joined = nx.node_connected_component(graph, names.CASTLE)
    if cut_off := [place for place in graph if place not in joined]:
        yield Fault("roads", f"no walk leads from the castle to {listing(cut_off, 'or')}")


def _layout_faults(table: _EditionTable) -> Iterator[Fault]:
    for place, spot in table.layout.items():
        if len(spot) != 2:
            yield Fault(f"layout.{place}", "a spot is two numbers, x and y")


def _tower_faults(table: _EditionTable) -> Iterator[Fault]:
    for tower in names.TOWERS:
        faces = table.towers.get(tower, [])
        if len(faces) != names.FACES or len(set(faces)) != names.FACES:
            yield Fault(f"towers.{tower}", "a tower has four different faces")
    shown = Counter(face for faces in table.towers.values() for face in faces)
    for place in names.ACTION_PLACES:
        if shown[place] != 2:
            found = counted(shown[place], "face")
            yield Fault("towers", f"the {place} is on {found}; each action is on two")


def _tile_faults(table: _EditionTable) -> Iterator[Fault]:
    if "die" not in table.unread and not table.die:
        yield Fault("die", "the die needs at least one face")
    for gold, tiles in table.orders.items():
        for number, tile in enumerate(tiles, 1):
            if not 1 <= len(tile) <= MAX_ITEM_AMOUNT:
                yield Fault(f"orders.{gold}[{number}]", f"an order is 1 to {MAX_ITEM_AMOUNT} gems")


def _item_faults(table: _EditionTable) -> Iterator[Fault]:
    if (copies := sum(item.copies for item in table.items.values())) > MAX_ITEMS:
        yield Fault("items", f"{copies} items; the limit is {MAX_ITEMS}")


def _door_faults(table: _EditionTable) -> Iterator[Fault]:
    if sum(door.royal for door in table.doors) != 1:
        yield Fault("doors", "exactly one door hides the royal couple")
    for number, door in enumerate(table.doors, 1):
        if door.royal == bool(_demand(door)):
            yield Fault(f"doors[{number}]", "a door hides the royal couple or else makes a demand")


def _demand(door: _DoorTable) -> Goods:
    return _goods({name: getattr(door, name) for name in names.GOODS})


def _goods(amounts: Mapping[str, int]) -> Goods:
    return tuple((name, amounts[name]) for name in names.GOODS if amounts.get(name))


def _edition(table: _EditionTable) -> Edition:
    return Edition(
        name=table.name,
        free_steps=table.free_steps,
        refill_below=table.refill_below,
        die=tuple(table.die),
        mines=tuple(table.mines),
        roads=tuple((start, end) for start, end in table.roads),
        doors=tuple(Door(door.royal, _demand(door)) for door in table.doors),
        start=Start(**table.start.model_dump()),
        seat_bonus=tuple(Start(**bonus.model_dump()) for bonus in table.seat_bonus),
        bag=_goods(table.bag),
        towers=tuple(tuple(table.towers[tower]) for tower in names.TOWERS),
        stacks=tuple(
            Stack(gold, tuple(sort_gems(tile) for tile in tiles))
            for gold, tiles in sorted(table.orders.items())
        ),
        items=tuple(
            Item(name, item.copies, item.steps, item.door, _goods(item.pay), _goods(item.gain))
            for name, item in sorted(table.items.items())
        ),
        layout=tuple((place, x, y) for place, (x, y) in sorted(table.layout.items())),
    )


def _present(values: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value}


def write_edition(edition: Edition) -> str | dict[str, Any]:
    """The `edition` key of a stored position. Only the house edition, which is fixed, is named."""
    if edition == house():
        return "house"
    table = {
        "format": FORMAT,
        "game": "touria",
        "name": edition.name,
        "free_steps": edition.free_steps,
        "refill_below": edition.refill_below,
        "die": list(edition.die),
        "mines": list(edition.mines),
        "roads": [list(road) for road in edition.roads],
        "doors": [{"royal": True} if door.royal else dict(door.demand) for door in edition.doors],
        "start": _present(edition.start._asdict()),
        "bag": dict(edition.bag),
        "towers": {t: list(faces) for t, faces in zip(names.TOWERS, edition.towers, strict=True)},
        "orders": {str(gold): [list(tile) for tile in tiles] for gold, tiles in edition.stacks},
        "items": {
            name: _present(
                {"copies": n, "steps": steps, "door": door, "pay": dict(pay), "gain": dict(gain)}
            )
            for name, n, steps, door, pay, gain in edition.items
        },
    }
    optional = {
        "seat_bonus": [_present(bonus._asdict()) for bonus in edition.seat_bonus],
        "layout": {place: [x, y] for place, x, y in edition.layout},
    }
    return table | _present(optional)
