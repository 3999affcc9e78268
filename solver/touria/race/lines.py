"""Turning the search's states back into the referee's turns."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules.names import TOWERS
from kibitz.games.touria.rules.notation import Turn
from kibitz.games.touria.rules.walking import Stuck, Walk, is_stuck, walks_along
from kibitz.solver.jit.decorators import Array, Struct
from kibitz.solver.touria.race.context import SearchContext
from kibitz.solver.touria.race.state import NO_TOWER, STUCK, decode


def turns_of(context: SearchContext, race: Race, states: Array) -> list[Turn]:
    """The turns from `race` through the states."""
    line = []
    for state, after in zip(states, _positions(context, states), strict=True):
        idle = _idle_items(race, after)
        lighter, end = _without(race, idle), _without(after, idle)
        found = next(lighter.turns_to(_walks(context, lighter, state), [end]), None)
        if found is None:
            raise AssertionError("the referee finds no turns for the search's line")
        line.append(found[0])
        race = after
    return line


def _positions(context: SearchContext, states: Array) -> list[Race]:
    """From the end backwards: an undecided gem is whichever one its mine lacks a turn later.

    If that turn passes the mine again, it takes the other too, and either will do.
    """
    found: list[Race] = []
    later = [0] * len(context.race.edition.mines)
    for state in states.take(range(len(states)))[::-1]:
        undecided, mines = int(state["undecided"]), state["mines"].tolist()
        for mine, left in enumerate(later):
            if undecided >> mine & 1:
                one, other = divmod(mines[mine], 16)
                mines[mine] = one if left == one else other
                state["goods"][other if left == one else one] += 1
        state["undecided"], state["mines"], later = 0, mines, mines[: len(later)]
        found += decode(state, context.race)
    return found[::-1]


def _idle_items(before: Race, after: Race) -> Counter[str] | None:
    """Those that the turn cannot have used. With them, a rich hand has too many turns to try."""
    if not (before.hand.items and after.hand.items):
        return None
    taken = Counter(2 * (*before.board.offer, *before.future.items[:1]))
    return (Counter(before.hand.items) & Counter(after.hand.items)) - taken


def _without(race: Race, items: Counter[str] | None) -> Race:
    if not items:
        return race
    left = tuple((Counter(race.hand.items) - items).elements())
    return replace(race, hand=race.hand._replace(items=left))


def _walks(context: SearchContext, race: Race, state: Struct) -> Iterator[Walk | Stuck]:
    tower = TOWERS[state["tower"]]
    if state["route"] != STUCK:
        sword = None if state["sword"] == NO_TOWER else TOWERS[state["sword"]]
        route = context.routes.listed[state["route"]]
        yield from walks_along(race.edition, race.board, race.hand, sword, tower, route)
    elif is_stuck(race.edition, race.board):
        yield Stuck(tower)
