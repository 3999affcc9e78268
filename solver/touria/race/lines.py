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
    """The turns from `race` through the states, backtracking over their undecided gems."""
    wanted = [set(decode(state, context.race)) for state in states]

    line = _follow(context, race, states, wanted)
    if line is None:
        raise AssertionError("the referee finds no turns for the search's line")
    return line


def _follow(
    context: SearchContext, race: Race, states: Array, wanted: list[set[Race]]
) -> list[Turn] | None:
    """Not a closure: one that calls itself is a cycle, and would keep the context's tables."""
    if not wanted:
        return []
    idle = _idle_items(race, next(iter(wanted[0]), race))
    lighter, ends = _without(race, idle), {_without(end, idle) for end in wanted[0]}
    for turn, end in lighter.turns_to(_walks(context, lighter, states[0]), ends):
        after = race.play(turn) if idle else end
        if (rest := _follow(context, after, states[1:], wanted[1:])) is not None:
            return [turn, *rest]
        wanted[0].remove(after)
        ends.remove(end)
    return None


def _idle_items(before: Race, after: Race) -> Counter[str]:
    """Those that the turn cannot have used. With them, a rich hand has too many turns to try."""
    taken = Counter(2 * (*before.board.offer, *before.future.items[:1]))
    return (Counter(before.hand.items) & Counter(after.hand.items)) - taken


def _without(race: Race, items: Counter[str]) -> Race:
    left = tuple((Counter(race.hand.items) - items).elements())
    return replace(race, hand=race.hand._replace(items=left)) if items else race


def _walks(context: SearchContext, race: Race, state: Struct) -> Iterator[Walk | Stuck]:
    tower = TOWERS[state["tower"]]
    if state["route"] != STUCK:
        sword = None if state["sword"] == NO_TOWER else TOWERS[state["sword"]]
        route = context.routes.listed[state["route"]]
        yield from walks_along(race.edition, race.board, race.hand, sword, tower, route)
    elif is_stuck(race.edition, race.board):
        yield Stuck(tower)
