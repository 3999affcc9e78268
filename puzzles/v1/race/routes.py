"""Which walk stands for all those of one length over the same mines.

They have the same effect, so the referee may list any one. The choice shows in a solution and in
the order of moves, so the generator makes it itself.
"""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

from kibitz.games.touria.rules.edition import Edition
from kibitz.games.touria.rules.routes import Route

Effect = tuple[int, frozenset[str]]  # a walk's steps, and the mines that it passes


def routes(edition: Edition, start: str, end: str) -> Mapping[Effect, Route]:
    return _routes_from(edition.roads, edition.mines, start)[end]


@lru_cache(maxsize=64)
def _routes_from(
    roads: tuple[tuple[str, str], ...], mines: tuple[str, ...], start: str
) -> Mapping[str, Mapping[Effect, Route]]:
    """Keeps the first that a depth-first search finds, trying the last listed road first."""
    exits = defaultdict[str, list[tuple[str, int]]](list)
    for number, (one, other) in enumerate(roads):
        exits[one].append((other, 1 << number))
        exits[other].append((one, 1 << number))
    found = defaultdict[str, dict[Effect, Route]](dict)
    stack = [(start, 0, Route((), ()))]
    while stack:
        here, used, route = stack.pop()
        found[here].setdefault((len(route.path), frozenset(route.mines)), route)
        for to, road in exits[here]:
            if not used & road:
                new = (to,) if to in mines and to not in route.mines else ()
                stack.append((to, used | road, Route((*route.path, to), route.mines + new)))
    return found
