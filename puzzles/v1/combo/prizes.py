"""The prizes that a move earns, read from the marks that it adds to the sheet."""

from collections.abc import Hashable, Iterator

from kibitz.games.rajas.rules import roads
from kibitz.games.rajas.rules.edition import Edition
from kibitz.games.rajas.rules.names import PERSONS
from kibitz.games.rajas.rules.province import Building
from kibitz.games.rajas.rules.sheet import Sheet


def prizes_between(edition: Edition, before: Sheet, after: Sheet) -> Iterator[Hashable]:
    """A name for each. All sales share one, as do all visits to the raja, and a cell's edges."""
    for name, track, old, new in (
        ("fame", edition.fame, before.fame, after.fame),
        ("money", edition.money, before.money, after.money),
    ):
        if old != new:
            yield from ((name, at) for at, prize in track.prizes if prize and old < at <= new)
    yield from (("karma", box) for box in range(before.karma, after.karma) if edition.karma[box])
    if before.sold != after.sold:
        rows = zip(edition.prices, before.sold, after.sold, strict=True)
        if any(any(prices[old:new]) for prices, old, new in rows):
            yield "sale"
        for number, ends in enumerate(edition.tent_ends):
            was, now = (all(map(int.__ge__, sheet.sold, ends)) for sheet in (before, after))
            if now and not was and edition.tents[number].prize:
                yield "tent", number
    if before.levels != after.levels:
        levels = range(min(before.levels), min(after.levels))
        yield from (("upgrades", level) for level in levels if edition.upgrade_prizes[level - 1])
    for space in set(after.river) - set(before.river):
        if edition.river[space - 1].prize:
            yield "river", space
    if before.palace != after.palace:
        yield from _palace_prizes(edition, before, after)
    if before.roads != after.roads:
        cells, edges = roads.reached(edition.province, before.roads, after.roads)
        sites = edition.province.sites
        yield from (("building", cell) for cell in cells if isinstance(sites.get(cell), Building))
        yield from (("edge", edge.cell) for edge in edges if edge.prize)


def _palace_prizes(edition: Edition, before: Sheet, after: Sheet) -> Iterator[Hashable]:
    old, new = (dict(zip(PERSONS, sheet.palace, strict=True)) for sheet in (before, after))
    if old["raja"] != new["raja"]:
        yield "raja"
    for group in edition.palace:
        first, last = (min(visits[person] for person in group.persons) for visits in (old, new))
        yield from ((group.persons, row) for row in range(first, last) if group.prizes[row])
