"""Turning the search's states back into the referee's turns."""

from collections.abc import Iterator

from kibitz.games.touria.names import TOWERS
from kibitz.games.touria.notation import Turn
from kibitz.games.touria.race import Race
from kibitz.games.touria.walking import Stuck, Walk, is_stuck, walks_along
from kibitz.solver.core.jit import Array, Struct
from kibitz.solver.touria.race.context import SearchContext
from kibitz.solver.touria.race.state import NO_TOWER, STUCK, decode


def turns_of(context: SearchContext, race: Race, states: Array) -> list[Turn]:
    """The turns from `race` through the states, backtracking over their undecided gems."""
    wanted = [set(decode(state, context.race)) for state in states]

    def follow(position: Race, depth: int) -> list[Turn] | None:
        if depth == len(states):
            return []
        walks = _walks(context, position, states[depth])
        for turn, after in position.turns_to(walks, wanted[depth]):
            if (rest := follow(after, depth + 1)) is not None:
                return [turn, *rest]
            wanted[depth].remove(after)
        return None

    line = follow(race, 0)
    if line is None:
        raise AssertionError("the referee finds no turns for the search's line")
    return line


def _walks(context: SearchContext, race: Race, state: Struct) -> Iterator[Walk | Stuck]:
    tower = TOWERS[state["tower"]]
    if state["route"] != STUCK:
        sword = None if state["sword"] == NO_TOWER else TOWERS[state["sword"]]
        route = context.routes.listed[state["route"]]
        yield from walks_along(race.edition, race.board, race.hand, sword, tower, route)
    elif is_stuck(race.edition, race.board):
        yield Stuck(tower)
