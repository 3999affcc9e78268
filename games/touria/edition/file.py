"""Reading, checking and writing a Touria edition."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Any

from kibitz.games.core.faults import BadFileError, Fault
from kibitz.games.core.graphs import steps_from
from kibitz.games.core.language import marktr, tr, trn
from kibitz.games.core.words import Vocabulary, fold, listing
from kibitz.games.io.checking import check, gathered
from kibitz.games.io.editions import check_is_edition, extended, find_edition
from kibitz.games.io.files import parse_table
from kibitz.games.io.schema import FORMAT, read_list, read_name
from kibitz.games.touria.edition.keys import value_of
from kibitz.games.touria.edition.tables import (
    MAX_ANY,
    MAX_ITEM_AMOUNT,
    MAX_ITEMS,
    EditionTable,
    ItemTable,
    StartTable,
)
from kibitz.games.touria.rules import names
from kibitz.games.touria.rules.edition import Door, Edition, Item, Stack, Start
from kibitz.games.touria.rules.hand import Goods, sort_gems
from kibitz.games.touria.rules.names import say_place
from kibitz.games.touria.rules.routes import TooManyWalksError


def faults(table: EditionTable) -> Iterator[Fault]:
    searches = _map_faults, _layout_faults, _tower_faults, _tile_faults, _item_faults, _door_faults
    return gathered(*(search(table) for search in searches))


def _map_faults(table: EditionTable) -> Iterator[Fault]:
    places = Vocabulary("", (*names.STANDS, names.TOURNAMENT), names.OTHER_NAMES)
    taken = set()
    for key, points in ("mines", table.mines), ("crossroads", table.crossroads):
        for number, point in enumerate(points, 1):
            if places.find(point) or fold(point) in taken:
                yield Fault(
                    f"{key}[{number}]", tr("another place is already called {name!r}", name=point)
                )
            taken.add(fold(point))
    places_listed = *names.STANDS, *table.mines, *table.crossroads
    graph: dict[str, set[str]] = defaultdict(set, {place: set() for place in places_listed})
    for number, road in enumerate(table.roads, 1):
        if len(road) != 2 or road[0] == road[1]:
            yield Fault(f"roads[{number}]", tr("a road joins two different places"))
        elif road[1] in graph[road[0]]:
            yield Fault(
                f"roads[{number}]",
                tr(
                    "the road from {here} to {there} is listed twice",
                    here=say_place(road[0]),
                    there=say_place(road[1]),
                ),
            )
        else:
            graph[road[0]].add(road[1])
            graph[road[1]].add(road[0])
    joined = steps_from(names.CASTLE, graph.__getitem__)
    if cut_off := [place for place in graph if place not in joined]:
        yield Fault(
            "roads",
            tr(
                "no walk leads from the castle to {places}",
                places=listing(map(say_place, cut_off), "or"),
            ),
        )


def _layout_faults(table: EditionTable) -> Iterator[Fault]:
    for place, spot in table.layout.items():
        if len(spot) != 2:
            yield Fault(f"layout.{place}", tr("a spot is two numbers, x and y"))


def _tower_faults(table: EditionTable) -> Iterator[Fault]:
    for tower in names.TOWERS:
        faces = table.towers.get(tower, [])
        if len(faces) != names.FACES or len(set(faces)) != names.FACES:
            yield Fault(f"towers.{tower}", tr("a tower has four different faces"))
    shown = Counter(face for faces in table.towers.values() for face in faces)
    for place in names.ACTION_PLACES:
        if shown[place] != 2:
            yield Fault(
                "towers",
                trn(
                    "the {place} is on {n} face; each action is on two",
                    "the {place} is on {n} faces; each action is on two",
                    shown[place],
                    place=say_place(place),
                ),
            )
    for tower, face in table.start_towers.items():
        if face not in table.towers.get(tower, [face]):
            yield Fault(
                f"start_towers.{tower}", tr("this tower has no {place}", place=say_place(face))
            )


def _tile_faults(table: EditionTable) -> Iterator[Fault]:
    if "die" not in table.unread and not table.die:
        yield Fault("die", tr("the die needs at least one face"))
    for gold, tiles in table.orders.items():
        for number, tile in enumerate(tiles, 1):
            if not 1 <= len(tile) <= MAX_ITEM_AMOUNT:
                yield Fault(
                    f"orders.{gold}[{number}]",
                    tr("an order is 1 to {most} gems", most=MAX_ITEM_AMOUNT),
                )
            if tile.count(names.ANY) > MAX_ANY:
                yield Fault(
                    f"orders.{gold}[{number}]",
                    tr("up to {most} of its gems may be any", most=MAX_ANY),
                )


def _item_faults(table: EditionTable) -> Iterator[Fault]:
    if (copies := sum(item.copies for item in table.items.values())) > MAX_ITEMS:
        yield Fault("items", tr("{count} items; the limit is {most}", count=copies, most=MAX_ITEMS))
    for name, item in table.items.items():
        if item.manual and item.model_dump(exclude_defaults=True).keys() - {"copies", "manual"}:
            yield Fault(f"items.{name}", tr("a manual item has no other effect"))


def _door_faults(table: EditionTable) -> Iterator[Fault]:
    if sum(door.royal for door in table.doors) != 1:
        yield Fault("doors", tr("exactly one door hides the royal couple"))
    for number, door in enumerate(table.doors, 1):
        if door.royal and (door.goods or door.elixirs or door.item):
            yield Fault(
                f"doors[{number}]", tr("the door that hides the royal couple makes no demand")
            )


@cache
def house() -> Edition:
    return read_edition(parse_table(house_text()))


def house_text() -> str:
    return resources.files(__package__).joinpath("house.toml").read_text(encoding="utf-8")


def edition_of(typed: object, folder: Path) -> Edition:
    """The edition that a position's `edition` key means."""
    if isinstance(typed, str) and fold(typed) == "hausausgabe":
        return house()
    return find_edition(typed, folder, {"house": house}, read_edition)


def read_edition(typed: Mapping[str, Any], folder: Path = Path()) -> Edition:
    check_is_edition(typed, "touria")
    typed = extended(typed, folder, lambda *base: edition_table(edition_of(*base)))
    places = names.STANDS + _typed_names(typed, "mines") + _typed_names(typed, "crossroads")
    table = check(
        EditionTable,
        typed,
        faults,
        item=Vocabulary(marktr("a listed item"), _typed_names(typed, "items"), names.OTHER_NAMES),
        place=Vocabulary(
            marktr("a place with roads, or a listed mine or crossroads"), places, names.OTHER_NAMES
        ),
        spot=Vocabulary(marktr("a place"), (*places, names.TOURNAMENT), names.OTHER_NAMES),
    )
    edition = _edition(table)
    try:
        _ = edition.map
    except TooManyWalksError as error:
        raise BadFileError([Fault("roads", str(error))]) from None
    return edition


def _typed_names(typed: Mapping[str, Any], key: str) -> tuple[str, ...]:
    """Those that can be read. The check of the key itself reports the others."""
    found, listed = [], value_of(typed, key)
    with suppress(ValueError):
        for name in read_list(list(listed) if isinstance(listed, Mapping) else listed):
            with suppress(ValueError):
                found.append(read_name(name))
    return tuple(found)


def _start(table: StartTable) -> Start:
    counted = (gem for gem in names.COLOURS for _ in range(getattr(table, gem)))
    gems = sort_gems((*table.gems, *counted))
    return Start(table.hearts, table.gold, table.swords, table.elixirs, gems)


def _item(name: str, table: ItemTable) -> Item:
    goods = {"pay": table.pay.goods, "gain": table.gain.goods, "elixirs": table.gain.elixirs}
    fields: dict[str, Any] = dict(table) | goods
    return Item(name, **fields)


def _goods(amounts: Mapping[str, int]) -> Goods:
    return tuple((name, amounts[name]) for name in names.GOODS if amounts.get(name))


def _edition(table: EditionTable) -> Edition:
    return Edition(
        name=table.name,
        free_steps=table.free_steps,
        refill_below=table.refill_below,
        die=tuple(table.die),
        mines=tuple(table.mines),
        roads=tuple((start, end) for start, end in table.roads),
        doors=tuple(Door(door.royal, door.goods, door.elixirs, door.item) for door in table.doors),
        start=_start(table.start),
        seat_bonus=tuple(map(_start, table.seat_bonus)),
        bag=_goods(table.bag),
        towers=tuple(tuple(table.towers[tower]) for tower in names.TOWERS),
        stacks=tuple(
            Stack(gold, tuple(sort_gems(tile) for tile in tiles))
            for gold, tiles in sorted(table.orders.items())
        ),
        items=tuple(_item(name, item) for name, item in sorted(table.items.items())),
        layout=tuple((place, x, y) for place, (x, y) in sorted(table.layout.items())),
        clockwise=table.turning == "clockwise",
        start_towers=tuple(sorted(table.start_towers.items())),
        crossroads=tuple(table.crossroads),
        **dict(table.rules),
    )


def _present(values: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value}


def _write_item(item: Item) -> dict[str, Any]:
    table = item._asdict() | {"name": None, "pay": dict(item.pay), "elixirs": None}
    return _present(table | {"gain": dict(item.gain) | _present({"elixirs": item.elixirs})})


def _write_door(door: Door) -> dict[str, Any]:
    return dict(door.demand) | _present(door._asdict() | {"demand": None})


def write_edition(edition: Edition) -> str | dict[str, Any]:
    """The `edition` key of a stored position. Only the house edition, which is fixed, is named."""
    return "house" if edition == house() else edition_table(edition)


def edition_table(edition: Edition) -> dict[str, Any]:
    table = {
        "format": FORMAT,
        "game": "touria",
        "name": edition.name,
        "free_steps": edition.free_steps,
        "refill_below": edition.refill_below,
        "die": list(edition.die),
        "mines": list(edition.mines),
        "roads": [list(road) for road in edition.roads],
        "doors": [_write_door(door) for door in edition.doors],
        "start": dict(edition.start.goods),
        "bag": dict(edition.bag),
        "towers": {t: list(faces) for t, faces in zip(names.TOWERS, edition.towers, strict=True)},
        "orders": {str(gold): [list(tile) for tile in tiles] for gold, tiles in edition.stacks},
        "items": {item.name: _write_item(item) for item in edition.items},
    }
    rulings = "castle_takes_goal", "dragon_takes_black"
    optional = {
        "seat_bonus": [dict(bonus.goods) for bonus in edition.seat_bonus],
        "layout": {place: [x, y] for place, x, y in edition.layout},
        "turning": not edition.clockwise and "anticlockwise",
        "start_towers": dict(edition.start_towers),
        "crossroads": list(edition.crossroads),
        "rules": {ruling: False for ruling in rulings if not getattr(edition, ruling)},
    }
    return table | _present(optional)
