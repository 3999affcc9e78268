"""All best turns from a position of the race, found by the compiled search."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from kibitz.games.touria.race.position import Race
from kibitz.solver.core.budget import Budget
from kibitz.solver.explain.stories import Edge
from kibitz.solver.jit.decorators import Array
from kibitz.solver.touria.race.context import SearchContext
from kibitz.solver.touria.race.ida_star import IdaStar
from kibitz.solver.touria.race.state import NO_TOWER, POSITION, STATE, SWORDS

Node = tuple[bytes, int]  # a packed position, and the turns that are left

_BATCH = 20_000  # successors between two checkpoints
_WORK = {"position": 0.15, "successor": 0.004, "survivor": 0.04, "node": 0.002}


class How(NamedTuple):
    """The start of a turn, and where it ends."""

    sword: int
    tower: int
    route: int
    pawn: int
    swords_spent: int


def pack(states: Array) -> list[bytes]:
    whole = states.tobytes()
    return [whole[at : at + POSITION.itemsize] for at in range(0, len(whole), STATE.itemsize)]


def unpack(packed: list[bytes]) -> Array:
    return np.frombuffer(bytearray().join(p.ljust(STATE.itemsize, b"\0") for p in packed), STATE)


class BestTurns:
    """One context lists every successor, dominated ones too; one that prunes judges them."""

    def __init__(self, race: Race, turns: int, budget: Budget) -> None:
        self._lister, self._judge = (
            SearchContext(race, budget, dominance=False),
            SearchContext(race, budget),
        )
        self._lister.prepare_bounds(turns - 1)
        self._judge.prepare_bounds(turns - 1)
        self.routes = self._lister.routes.listed
        self._lengths = np.array([len(route.path) for route in self.routes] + [0])  # 0 if stuck
        self._sieve = IdaStar(self._judge)
        self._wins: dict[Node, bool] = {}

    def from_node(
        self, node: Node, checkpoint: Callable[[], None] = lambda: None
    ) -> tuple[list[Edge], float]:
        """The edges, and the work that they took. `checkpoint` may raise to give up."""
        packed, left = node
        parent, searched = unpack([packed]), self._judge.nodes
        states = self._lister.successors(parent, left)
        edges: list[Edge] = []
        survivors = 0
        for first in range(0, len(states), _BATCH):
            if first:
                checkpoint()
            more, new = self._edges(parent, states[first : first + _BATCH], left)
            edges += more
            survivors += new
        work = _WORK["position"] + _WORK["successor"] * len(states) + _WORK["survivor"] * survivors
        return edges, work + _WORK["node"] * (self._judge.nodes - searched)

    def _edges(self, parent: Array, states: Array, left: int) -> tuple[list[Edge], int]:
        """To those of the states that win in time, and how many of them were not known to."""
        afters = [(after, left - 1) for after in pack(states)]
        survivors = self._judge_new(afters, left - 1) if left > 1 else 0
        kept = [at for at, after in enumerate(afters) if left == 1 or self._wins[after]]
        best = states.take(kept)
        spent = parent["goods"][0, SWORDS] - best["goods"][:, SWORDS]
        columns = (best["sword"], best["tower"], best["route"], best["pawn"], spent)
        hows = map(How._make, zip(*(column.tolist() for column in columns), strict=True))
        edges = list(map(Edge, (afters[at] for at in kept), self._efforts(parent, best), hows))
        return edges, survivors

    def _judge_new(self, afters: list[Node], turns: int) -> int:
        new = [after for after in dict.fromkeys(afters) if after not in self._wins]
        if not new:
            return 0
        found = self._sieve.survivors(unpack([packed for packed, _ in new]), turns)
        self._wins |= dict.fromkeys(new, False) | {new[at]: True for at in found}
        return len(found)

    def _efforts(self, parent: Array, states: Array) -> list[int]:
        """Steps walked, swords on towers, and whatever else changes hands or is used up."""
        efforts = self._lengths[states["route"]] + 3 * (states["sword"] != NO_TOWER)
        for name, weight in (("goods", 1), ("items", 2), ("rolled", 1), ("offered", 1)):
            changed = np.abs(states[name].astype(np.int64) - parent[name])
            efforts += weight * (changed.sum(axis=1) if changed.ndim > 1 else changed)
        return list(efforts.tolist())
