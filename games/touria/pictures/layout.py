"""Where each place lies on the map: as the edition says, or else spread out by its roads."""

from functools import lru_cache
from itertools import combinations
from math import dist

import networkx as nx

from kibitz.games.drawing.svg import Point
from kibitz.games.touria.edition import Edition
from kibitz.games.touria.names import TOURNAMENT

Spots = dict[str, Point]  # x and y, both 0 to 100
Roads = tuple[tuple[str, str], ...]

_ATTEMPTS = 8
_ROUNDS = 40
_LOW, _HIGH = 7, 93
_FROM_PLACES, _FROM_ROADS = 20, 11  # the room that a place wants


@lru_cache(maxsize=32)
def spots(edition: Edition) -> Spots:
    given = {place: (x, y) for place, x, y in edition.layout}
    free = sorted({*edition.map.graph, TOURNAMENT} - given.keys())
    if not free:
        return given
    tried = (_attempt(edition.roads, given, free, seed) for seed in range(_ATTEMPTS))
    return min(tried, key=lambda found: _clutter(found, edition.roads))


def _attempt(roads: Roads, given: Spots, free: list[str], seed: int) -> Spots:
    found = _sprung(roads, given, seed)
    if TOURNAMENT in free:  # it has no road, so it takes the emptiest spot
        lattice = [(x, y) for x in range(10, 91, 5) for y in range(10, 91, 5)]
        found[TOURNAMENT] = max(
            lattice,
            key=lambda at: min(
                dist(at, p) / room for p, room in _near(found, roads, TOURNAMENT, at)
            ),
        )
    for _ in range(_ROUNDS):
        for place in free:
            found[place] = _nudged(found, roads, place)
    return {place: (round(x, 1), round(y, 1)) for place, (x, y) in sorted(found.items())}


def _sprung(roads: Roads, given: Spots, seed: int) -> Spots:
    graph = nx.Graph(roads)
    if fixed := {place: (x / 100, y / 100) for place, (x, y) in given.items() if place in graph}:
        sprung = nx.spring_layout(graph, 0.15, fixed, list(fixed), iterations=200, seed=seed)
        return {p: (_kept(100 * x), _kept(100 * y)) for p, (x, y) in sprung.items()} | given
    sprung = nx.spring_layout(graph, iterations=200, seed=seed)
    xs, ys = (_stretched([at[axis] for at in sprung.values()]) for axis in (0, 1))
    return dict(zip(sprung, zip(xs, ys, strict=True), strict=True)) | given


def _stretched(values: list[float]) -> list[float]:
    low, span = min(values), max(values) - min(values)
    return [float(_LOW + (_HIGH - _LOW) * (value - low) / span) for value in values]


def _kept(value: float) -> float:
    return float(min(max(value, _LOW), _HIGH))


def _near(found: Spots, roads: Roads, place: str, at: Point) -> list[tuple[Point, float]]:
    """The points that a place should keep away from, each with how far."""
    near: list[tuple[Point, float]] = [(p, _FROM_PLACES) for o, p in found.items() if o != place]
    others = (road for road in roads if place not in road)
    return near + [(nearest(at, found[a], found[b]), _FROM_ROADS) for a, b in others]


def nearest(at: Point, start: Point, end: Point) -> Point:
    """The point of a road that is nearest to another point."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    along = ((at[0] - start[0]) * dx + (at[1] - start[1]) * dy) / (dx * dx + dy * dy or 1)
    along = min(max(along, 0), 1)
    return start[0] + along * dx, start[1] + along * dy


def _nudged(found: Spots, roads: Roads, place: str) -> Point:
    x, y = at = found[place]
    for point, room in _near(found, roads, place, at):
        if (gap := dist(at, point)) < room:
            dx, dy = ((at[0] - point[0]) / gap, (at[1] - point[1]) / gap) if gap else (0.6, 0.8)
            x, y = x + dx * (room - gap) / 2, y + dy * (room - gap) / 2
    return _kept(x), _kept(y)


def _clutter(found: Spots, roads: Roads) -> float:
    def left(a: str, b: str, c: str) -> bool:
        (ax, ay), (bx, by), (cx, cy) = found[a], found[b], found[c]
        return (bx - ax) * (cy - ay) > (by - ay) * (cx - ax)

    crossings = sum(
        left(a, b, c) != left(a, b, d) and left(c, d, a) != left(c, d, b)
        for (a, b), (c, d) in combinations(roads, 2)
        if len({a, b, c, d}) == 4
    )
    crowding = sum(
        max(0, room - dist(at, point)) ** 2
        for place, at in found.items()
        for point, room in _near(found, roads, place, at)
    )
    return 20 * crossings + crowding
