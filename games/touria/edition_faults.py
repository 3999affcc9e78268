"""The contradictions that a Touria edition's file can hold."""

from collections import Counter
from collections.abc import Iterator

import networkx as nx

from kibitz.games.core.errors import Fault
from kibitz.games.core.words import Vocabulary, counted, fold, listing
from kibitz.games.io.schema import gathered
from kibitz.games.touria import names
from kibitz.games.touria.edition_tables import MAX_ANY, MAX_ITEM_AMOUNT, MAX_ITEMS, EditionTable


def faults(table: EditionTable) -> Iterator[Fault]:
    searches = _map_faults, _layout_faults, _tower_faults, _tile_faults, _item_faults, _door_faults
    return gathered(*(search(table) for search in searches))


def _map_faults(table: EditionTable) -> Iterator[Fault]:
    places = Vocabulary("", (*names.STANDS, names.TOURNAMENT), names.OTHER_NAMES)
    taken = set()
    for key, points in ("mines", table.mines), ("crossroads", table.crossroads):
        for number, point in enumerate(points, 1):
            if places.find(point) or fold(point) in taken:
                yield Fault(f"{key}[{number}]", f"another place is already called {point!r}")
            taken.add(fold(point))
    graph: nx.Graph[str] = nx.empty_graph([*names.STANDS, *table.mines, *table.crossroads])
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


def _layout_faults(table: EditionTable) -> Iterator[Fault]:
    for place, spot in table.layout.items():
        if len(spot) != 2:
            yield Fault(f"layout.{place}", "a spot is two numbers, x and y")


def _tower_faults(table: EditionTable) -> Iterator[Fault]:
    for tower in names.TOWERS:
        faces = table.towers.get(tower, [])
        if len(faces) != names.FACES or len(set(faces)) != names.FACES:
            yield Fault(f"towers.{tower}", "a tower has four different faces")
    shown = Counter(face for faces in table.towers.values() for face in faces)
    for place in names.ACTION_PLACES:
        if shown[place] != 2:
            found = counted(shown[place], "face")
            yield Fault("towers", f"the {place} is on {found}; each action is on two")
    for tower, face in table.start_towers.items():
        if face not in table.towers.get(tower, [face]):
            yield Fault(f"start_towers.{tower}", f"this tower has no {face}")


def _tile_faults(table: EditionTable) -> Iterator[Fault]:
    if "die" not in table.unread and not table.die:
        yield Fault("die", "the die needs at least one face")
    for gold, tiles in table.orders.items():
        for number, tile in enumerate(tiles, 1):
            if not 1 <= len(tile) <= MAX_ITEM_AMOUNT:
                yield Fault(f"orders.{gold}[{number}]", f"an order is 1 to {MAX_ITEM_AMOUNT} gems")
            if tile.count(names.ANY) > MAX_ANY:
                yield Fault(f"orders.{gold}[{number}]", f"up to {MAX_ANY} of its gems may be any")


def _item_faults(table: EditionTable) -> Iterator[Fault]:
    if (copies := sum(item.copies for item in table.items.values())) > MAX_ITEMS:
        yield Fault("items", f"{copies} items; the limit is {MAX_ITEMS}")
    for name, item in table.items.items():
        if item.manual and item.model_dump(exclude_defaults=True).keys() - {"copies", "manual"}:
            yield Fault(f"items.{name}", "a manual item has no other effect")


def _door_faults(table: EditionTable) -> Iterator[Fault]:
    if sum(door.royal for door in table.doors) != 1:
        yield Fault("doors", "exactly one door hides the royal couple")
    for number, door in enumerate(table.doors, 1):
        if door.royal and (door.goods or door.elixirs or door.item):
            yield Fault(f"doors[{number}]", "the door that hides the royal couple makes no demand")
