"""The look-up tables of the DIDPPy race, worked out from the rules."""

from itertools import combinations_with_replacement

from kibitz.games.touria.race import future
from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules import upkeep
from kibitz.games.touria.rules.hand import Gems, sort_gems
from kibitz.games.touria.rules.names import COLOURS
from kibitz.games.touria.rules.routes import Route
from kibitz.games.touria.rules.walking import coloured

# All that a mine can hold.
CONTENTS = [
    gems
    for count in range(upkeep.FULL_MINE + 1)
    for gems in combinations_with_replacement(COLOURS, count)
    if gems.count("black") < 2
]
NUMBER = {gems: at for at, gems in enumerate(CONTENTS)}


def dug(gems: Gems, choice: int) -> tuple[Gems, Gems]:
    """What a walk takes from a mine, and what it leaves, for the first or the second colour."""
    taken = (*coloured(gems)[choice : choice + 1], *(gem for gem in gems if gem == "black"))
    left = list(gems)
    for gem in taken:
        left.remove(gem)
    return taken, tuple(left)


def refilled(race: Race, gems: Gems, drawn: int) -> tuple[int, int]:
    """The number of a mine's contents after the refill, and how many gems are drawn by then."""
    draws = race.future.draws
    if len(gems) < race.edition.refill_below:
        while len(gems) < upkeep.FULL_MINE and drawn < len(draws):
            if draws[drawn] != "black" or "black" not in gems:
                gems = sort_gems((*gems, draws[drawn]))
            drawn += 1
    return NUMBER[gems], drawn


def thefts(race: Race) -> list[Gems]:
    """What the thief draws, by how many gems have been drawn."""
    draws = race.future.draws
    return [future.thief_draws(draws[drawn:]) for drawn in range(len(draws) + 1)]


def shortest_routes(race: Race, start: str, end: str) -> list[Route]:
    """One for each set of mines, shortest first: more gold is never worse."""
    best: dict[frozenset[str], Route] = {}
    for route in race.edition.map.routes(start, end):
        best.setdefault(frozenset(route.mines), route)
    return list(best.values())
