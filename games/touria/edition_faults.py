"""The contradictions that a Touria edition's file can hold."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from kibitz.games.core.errors import Fault
from kibitz.games.core.graphs import steps_from
from kibitz.games.core.language import tr, trn
from kibitz.games.core.words import Vocabulary, fold, listing
from kibitz.games.io.schema import gathered
from kibitz.games.touria import names
from kibitz.games.touria.edition_tables import MAX_ANY, MAX_ITEM_AMOUNT, MAX_ITEMS, EditionTable
from kibitz.games.touria.labels import (
    say_place,
)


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
