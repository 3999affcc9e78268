"""The map: where each place lies, the roads, the mines, the pawn, and one turn's walk."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, pairwise
from math import atan2, degrees, dist

import networkx as nx
from markupsafe import Markup

from kibitz.games.core.language import tr
from kibitz.games.core.nouns import noun
from kibitz.games.drawing.figure import Figure, row
from kibitz.games.drawing.palette import ACCENT, CARD, GLOW, INK, LAND, MUTED, ROAD, RULE
from kibitz.games.drawing.svg import Point, box, disc, group, moved, path, tag, through
from kibitz.games.drawing.text import label
from kibitz.games.touria.pictures import icons
from kibitz.games.touria.rules.board import Board
from kibitz.games.touria.rules.edition import Edition
from kibitz.games.touria.rules.hand import Gems
from kibitz.games.touria.rules.names import TOURNAMENT, say_place
from kibitz.games.touria.rules.narrator import say_mine
from kibitz.games.touria.rules.walking import Walk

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


_BORDER = 34
_RADIUS, _CROSSROADS = 24, 8
_ARC_STEPS = 24
_BENDS = (0.15, -0.15, 0.25, -0.25, 0.35, -0.35, 0.45, -0.45)
_MINE = 31.0, 18.0  # half of its width and height


class MapDrawing:
    """With no board it is the bare map. A small one names only its mines, and takes no taps."""

    def __init__(
        self,
        edition: Edition,
        board: Board | None,
        width: float,
        height: float,
        small: bool = False,
    ) -> None:
        self.edition, self.board, self.small = edition, board, small
        self.width, self.height = width, height
        across, down = (width - 2 * _BORDER) / 100, (height - 2 * _BORDER) / 100
        self.at = {
            place: (_BORDER + x * across, _BORDER + y * down)
            for place, (x, y) in spots(edition).items()
        }

    def figure(self, walk: Walk | None = None, flight: str | None = None) -> Figure:
        roads = "".join(through(self.at[a], self.at[b]) for a, b in self.edition.roads)
        parts = [box(0, 0, self.width, self.height, LAND, rx=10), path(roads, "none", ROAD, 3.5)]
        stops = walk.path(self.board.pawn) if walk and self.board else ()
        if walk and self.board and walk.flies(self.edition):
            parts += [self._flight(self.board.pawn, walk.to)] if stops else []
        elif walk and self.board:
            parts += self._steps((self.board.pawn, *stops))
        if walk and flight:
            parts.append(self._flight(walk.to, flight))
        lit = {*stops, walk.to, flight} if walk else set()
        taken = dict(walk.gems) if walk else {}
        parts += [self._place(place, place in lit, taken.get(place)) for place in self.at]
        if self.board:
            parts.append(self._pawn(self.board.pawn))
            end = flight if flight and flight != TOURNAMENT else walk.to if walk else None
            if end and end != self.board.pawn:
                parts.append(self._pawn(end, arriving=True))
        return Figure(self.width, self.height, Markup().join(parts))

    def _say(self, place: str) -> str:
        return noun(say_mine(place)) if place in self.edition.mines else say_place(place)

    def _steps(self, places: tuple[str, ...]) -> Iterator[Markup]:
        for count, (here, there) in enumerate(pairwise(places), 1):
            (x0, y0), (x1, y1) = start, end = self.at[here], self.at[there]
            arrow = _arrow(((x0 + x1) / 2, (y0 + y1) / 2), x1 - x0, y1 - y0)
            line = path(through(start, end), "none", ACCENT, 6)
            title = tr("{here} to {there}", here=self._say(here), there=self._say(there))
            yield group(tag("title", title), line, arrow, data_step=count)

    def _flight(self, start: str, end: str) -> Markup:
        """The arc that keeps furthest from the other places, and from the border."""
        others = [at for place, at in self.at.items() if place not in (start, end)]

        def room(point: Point) -> float:
            return min(self._inside(point) + _RADIUS, *(dist(point, at) for at in others))

        arcs = (_arc(self.at[start], self.at[end], bend) for bend in _BENDS)
        arc = max(arcs, key=lambda points: min(map(room, points)))
        (x0, y0), (x1, y1) = arc[_ARC_STEPS // 2 : _ARC_STEPS // 2 + 2]
        line = path(through(*arc), "none", ACCENT, 5, stroke_dasharray="1 10")
        return group(line, _arrow((x0, y0), x1 - x0, y1 - y0), data_flight=end)

    def _place(self, place: str, lit: bool, taken: str | None) -> Markup:
        x, y = self.at[place]
        fill, edge, weight = (GLOW, ACCENT, 2.5) if lit else (CARD, MUTED, 1.2)
        if place in self.edition.mines:
            held = self.board.mines[self.edition.mines.index(place)] if self.board else ()
            across, down = _MINE
            parts = [
                box(
                    x - across,
                    y - down,
                    2 * across,
                    2 * down,
                    fill if lit else RULE,
                    edge,
                    rx=8,
                    stroke_width=weight,
                ),
                _mine_gems(held, (taken, "black") if lit else ()).around(x, y),
            ]
        elif place in self.edition.crossroads:
            parts = [disc(x, y, _CROSSROADS, fill, edge, stroke_width=weight)]
        else:
            parts = [
                disc(x, y, _RADIUS, fill, edge, stroke_width=weight),
                icons.place(place, 30).around(x, y),
            ]
        if place in self.edition.mines or not self.small:
            name, middle = self._name(place)
            parts.append(name.around(*middle))
        return group(
            tag("title", self._say(place)), *parts, data_place=None if self.small else place
        )

    def _name(self, place: str) -> tuple[Figure, Point]:
        """With its middle, on the side of the place that has most room."""
        name = label(self._say(place), 17 if self.small else 13, INK, most=110, middle=True)
        x, y = self.at[place]
        radius = _CROSSROADS if place in self.edition.crossroads else _RADIUS
        across, down = _MINE if place in self.edition.mines else (radius, radius)
        across, down = across + name.width / 2 + 5, down + name.height / 2 + 2
        sides = [(x, y + down), (x, y - down), (x + across, y), (x - across, y)]
        sides += [(x + dx * (across - 10), y + dy * down) for dx, dy in ((1, 1), (-1, 1), (1, -1))]
        sides += [(x + dx * (across + 4), y + dy * (down - 10)) for dx in (1, -1) for dy in (-1, 1)]
        return name, max(sides, key=lambda side: self._room(place, side, name.width))

    def _room(self, place: str, middle: Point, width: float) -> float:
        """How far a name is from everything else, capped where more room is of no use."""
        gaps = [13.0]
        for point in ((middle[0] + width * n / 4, middle[1]) for n in range(-2, 3)):
            gaps += [self._inside(point), self._off_road(point)]
            gaps += [dist(point, at) - 44 for other, at in self.at.items() if other != place]
        return min(gaps)

    def _inside(self, point: Point) -> float:
        return min(*point, self.width - point[0], self.height - point[1])

    def _off_road(self, point: Point) -> float:
        ends = ((self.at[a], self.at[b]) for a, b in self.edition.roads)
        return min(dist(point, nearest(point, *road)) for road in ends)

    def _pawn(self, place: str, arriving: bool = False) -> Markup:
        x, y = self.at[place]
        corners = [(x + dx, y + dy) for dy in (-14, 8) for dx in (-26, 26)]
        name, (name_x, name_y) = self._name(place)

        def room(point: Point) -> tuple[bool, float]:
            beside = abs(point[0] - name_x) > name.width / 2 + 12
            return self.small or beside or abs(point[1] - name_y) > 24, min(
                self._off_road(point), 20
            )

        corner = max(corners, key=room)
        return (
            icons.pawn(36, arriving)
            .titled(tr("pawn at the {place}", place=say_place(place)))
            .around(*corner)
        )


def _arc(start: Point, end: Point, bend: float) -> list[Point]:
    dx, dy = end[0] - start[0], end[1] - start[1]
    points = []
    for along in (n / _ARC_STEPS for n in range(_ARC_STEPS + 1)):
        aside = 4 * bend * along * (1 - along)
        points.append((start[0] + along * dx - aside * dy, start[1] + along * dy + aside * dx))
    return points


def _arrow(at: Point, dx: float, dy: float) -> Markup:
    return moved(*at, path("M11 0L-8 11V-11Z", ACCENT, None), turn=degrees(atan2(dy, dx)))


def taken_gem(colour: str) -> Figure:
    gem = icons.gem(colour)
    middle = gem.width / 2
    return gem._replace(body=disc(middle, middle, 14, CARD, ACCENT, stroke_width=2.2) + gem.body)


def _mine_gems(held: Gems, taken: tuple[str | None, ...]) -> Figure:
    return row(
        taken_gem(colour).grouped(data_taken=colour)
        if colour in taken and colour not in held[:n]
        else icons.gem(colour)
        for n, colour in enumerate(held)
    )
