"""The short name of a state, which `pages/keys.js` works out too.

So the page needs no search, and any order of moves that reaches a position finds it.
"""

import json

from kibitz.games.core.position import Problem
from kibitz.games.rajas.combo.position import Combo
from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules.grid import sides_of
from kibitz.games.rajas.rules.province import Province
from kibitz.games.rajas.rules.roads import Roads
from kibitz.puzzles.site.positions import state_of

_PRIME = 2**44 - 17  # small enough for JavaScript's numbers to take one more byte


def hashed(data: object) -> str:
    text = json.dumps(data, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return f"{int.from_bytes(text.encode(), 'big') % _PRIME:x}"


def key_of(position: Problem, note: object) -> str:
    """`note` is what else tells two states apart, such as the turns played."""
    state = state_of(position)
    if isinstance(position, RoadProblem):
        state["roads"] = _live_arms(position.province, position.roads)
    elif isinstance(position, Combo):
        state["roads"] = _live_arms(position.edition.province, position.sheet.roads)
    return hashed([note, state])


def _live_arms(province: Province, roads: Roads) -> list[int]:
    """Each cell's arms that have a prize or an empty cell ahead, or -1 if it has no road.

    Other arms change nothing, and spare halves could add them in thousands of ways.
    """
    drawn, edges = dict(roads), province.edge_at
    empty = province.land - drawn.keys()
    return [
        sum(s for s in sides_of(drawn[cell]) if cell.beside(s) in empty or (cell, s) in edges)
        if cell in drawn
        else -1
        for cell in province
    ]
