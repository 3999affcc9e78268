"""The walks of a map, listed once for each edition."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from kibitz.games.core.graphs import steps_from
from kibitz.games.core.language import tr
from kibitz.games.touria.rules.names import ACTION_PLACES, STANDS

MAX_WALKS = 500_000


class Route(NamedTuple):
    path: tuple[str, ...]  # every place after the start, so one for each step
    mines: tuple[str, ...]  # the mines on it, each once, in the order in which they are met

    @classmethod
    def direct(cls, start: str, end: str) -> "Route":
        return cls(() if start == end else (end,), ())


class TooManyWalksError(ValueError):
    pass


class RoadMap:
    """Walks of one length over the same mines have the same effect, so one stands for all."""

    def __init__(self, roads: tuple[tuple[str, str], ...], mines: tuple[str, ...]) -> None:
        self._roads = roads
        self.graph: dict[str, list[str]] = {}  # each place's neighbours
        for one, other in roads:
            self.graph.setdefault(one, []).append(other)
            self.graph.setdefault(other, []).append(one)
        self.distance = {place: steps_from(place, self.graph.__getitem__) for place in self.graph}
        self._mines = mines
        self._walks = 0
        self._routes: dict[tuple[str, str], list[Route]] = {
            (start, end): [] for start in STANDS for end in ACTION_PLACES
        }
        for start in STANDS:
            for end, path in sorted(self._distinct_walks(start), key=lambda walk: len(walk[1])):
                self._routes[start, end].append(Route(path, self.mines_on(path)))

    def routes(self, start: str, end: str) -> list[Route]:
        """Shortest first."""
        return self._routes[start, end]

    def has_road(self, one: str, other: str) -> bool:
        return other in self.graph.get(one, ())

    def shortest_path(self, start: str, end: str) -> tuple[str, ...]:
        return self._routes[start, end][0].path

    def mines_on(self, path: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(place for place in path if place in self._mines))

    def _distinct_walks(self, start: str) -> Iterator[tuple[str, tuple[str, ...]]]:
        """Depth first over the walks that use no road twice; sets are bit masks, for speed."""
        road_bits = {frozenset(road): 1 << n for n, road in enumerate(self._roads)}
        mine_bits = {mine: 1 << n for n, mine in enumerate(self._mines)}
        exits = {
            place: [(to, road_bits[frozenset((place, to))], mine_bits.get(to, 0)) for to in near]
            for place, near in self.graph.items()
        }
        seen, ends, walks = set(), frozenset(ACTION_PLACES), self._walks
        path = [start] * (len(road_bits) + 1)  # the current walk is its first `steps` moves
        waiting = [(start, 0, 0, 0)]
        while waiting:
            here, steps, roads, mines = waiting.pop()
            path[steps] = here
            if (walks := walks + 1) > MAX_WALKS:
                raise TooManyWalksError(
                    tr("the map has over {most:,} walks, which is the limit", most=MAX_WALKS)
                )
            if here in ends and (effect := (here, mines, steps)) not in seen:
                seen.add(effect)
                yield here, tuple(path[1 : steps + 1])
            for to, road, mine in exits[here]:
                if not roads & road:
                    waiting.append((to, steps + 1, roads | road, mines | mine))
        self._walks = walks


road_map = lru_cache(maxsize=64)(RoadMap)
