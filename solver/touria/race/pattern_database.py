"""A pattern database: an abstraction of the race, solved backwards from the goal."""

import threading
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, lru_cache, partial
from itertools import accumulate, chain
from math import prod

import numpy as np

from kibitz.games.touria.race.position import Race
from kibitz.solver.jit.decorators import Array
from kibitz.solver.touria.race.abstractions import (
    Abstraction,
    Effect,
    Levels,
    large_abstraction,
    small_abstraction,
)
from kibitz.solver.touria.race.retrograde import (
    BETWEEN_TURNS,
    FACES_SHOWN,
    LOST,
    PDB_TURNS,
    ROOM,
    STAGES,
    TOWER_STATES,
    Transitions,
    add_turn,
)
from kibitz.solver.touria.race.state import CASTLE

_LARGE_TURNS = 5  # each takes 16 MiB, and later ones would prune next to nothing
_MOST_THREADS = 3
_MOST_GOLD = 60  # of one action, so that sums fit a byte; no line needs more


class PatternDatabase:
    """Filled on demand, one layer for each number of turns.

    `_gold[turns, place, row, towers]` is the most gold that can be gained while the other goals
    are met. The turns include the one in which the pawn has just reached the place.
    """

    def __init__(self, abstraction: Abstraction, most_turns: int) -> None:
        self.levels, self.most_turns = abstraction.levels, most_turns
        self.turns = 0  # that are filled
        self.wanted = 0.0  # the nodes of the searches that did without it
        self._abstraction, self._lock = abstraction, threading.Lock()

    def up_to(self, turns: int, threads: int = 1) -> Array:
        """The layers for races of up to `turns` turns."""
        with self._lock:
            while self.turns < min(turns, self.most_turns):
                self._add_turn(min(threads, _MOST_THREADS))
            return self._gold[: turns + 1]

    def _add_turn(self, threads: int) -> None:
        later, layer = self._gold[self.turns : self.turns + 2]
        scratch = np.empty((CASTLE + threads, (layer.shape[1] + 2 * ROOM) * TOWER_STATES), np.int8)
        with ThreadPoolExecutor(threads) as pool:
            for stage in range(STAGES):
                fill = partial(add_turn, self._transitions, later, layer, scratch, stage)
                others = pool.map(fill, range(1, threads))
                fill(0)
                list(others)
        if self._abstraction.free_towers:
            layer[BETWEEN_TURNS:] = layer[BETWEEN_TURNS:].max(axis=2, keepdims=True)
        self.turns += 1

    @cached_property
    def _gold(self) -> Array:
        tables = BETWEEN_TURNS + len(self._abstraction.board.walks)
        gold = np.empty((self.most_turns + 1, tables, prod(self.levels), TOWER_STATES), np.int8)
        *_, blacks, need = np.indices(self.levels).reshape(len(self.levels), -1)
        gold[0, BETWEEN_TURNS:] = np.where(blacks + need == 0, 0, LOST).astype(np.int8)[:, None]
        return gold

    @cached_property
    def _transitions(self) -> Transitions:
        board, effects, levels, few_purples, _ = self._abstraction
        listed = [(place, effect) for place, some in enumerate(effects) for effect in some]
        faces, walks = np.array(board.faces), np.array([*chain(*board.walks)])
        shown = np.take_along_axis(faces, FACES_SHOWN, axis=1)

        def rows_after(effect: Effect) -> Array:
            return _rows_after(levels, few_purples, effect._replace(gold=0))

        return Transitions(
            places=np.array([place for place, _ in listed]),
            gold=np.array([min(effect.gold, _MOST_GOLD) for _, effect in listed]),
            rows=np.array([rows_after(effect) for _, effect in listed]),
            purple_paid=rows_after(Effect(purples=-1, gems=-1)),
            sword_paid=rows_after(Effect(swords=-1)),
            faces=faces,
            walks=walks,
            first_walk=np.array([0, *accumulate(map(len, board.walks))]),
            gems_gained=np.array(
                [rows_after(Effect(gems=n)) for n in range(walks[:, 1].max() + 1)]
            ),
            stuck=np.ascontiguousarray(~np.array(board.near)[:, shown].any(axis=1)),
        )


@lru_cache(maxsize=1024)
def _rows_after(levels: Levels, few_purples: bool, effect: Effect) -> Array:
    """The row that each row leads to; -1 where it cannot pay."""
    stocks = effect.swords, effect.purples, effect.pairs, effect.gems
    unlimited = True, not few_purples, True, True
    axes = [
        [n if is_unlimited and n == count - 1 else n + change for n in range(count)]
        for count, change, is_unlimited in zip(levels, stocks, unlimited, strict=False)
    ]
    for count, change in (levels.blacks, effect.blacks), (levels.need, -effect.hearts):
        axes.append([max(0, n + change) for n in range(count)])
    rows, unpaid = np.zeros((), np.int64), -prod(levels)
    for axis in axes:
        levels_after = [unpaid if n < 0 else min(n, len(axis) - 1) for n in axis]
        rows = np.add.outer(rows * len(axis), levels_after)
    return np.maximum(rows.ravel(), -1)


_small, _large = lru_cache(maxsize=2)(PatternDatabase), lru_cache(maxsize=2)(PatternDatabase)


def _without(abstraction: Abstraction, avoided: int) -> Abstraction:
    """With no action at a bit set of places."""
    effects = enumerate(abstraction.effects)
    return abstraction._replace(
        effects=tuple((Effect(),) if avoided >> place & 1 else some for place, some in effects)
    )


def small_database(race: Race, avoided: int = 0) -> PatternDatabase:
    return _small(_without(small_abstraction(race), avoided), PDB_TURNS)


def large_database(race: Race, tight: bool, avoided: int = 0) -> PatternDatabase:
    return _large(_without(large_abstraction(race, tight), avoided), _LARGE_TURNS)
