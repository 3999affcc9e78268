"""The pattern database: the abstraction of a race, solved backwards from the goal."""

import threading
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from math import prod
from weakref import WeakValueDictionary

import numpy as np

from kibitz.games.touria.race.position import Race
from kibitz.solver.jit.decorators import Array, Struct
from kibitz.solver.touria.race import abstraction as a
from kibitz.solver.touria.race.abstraction import Abstraction, Detail
from kibitz.solver.touria.race.memory import aligned
from kibitz.solver.touria.race.retrograde import (
    BETWEEN_TURNS,
    BLACKS,
    GEM_LEVELS,
    HEARTS_MISSING,
    INDEX,
    LOST,
    MOST_GOLD,
    PURPLE_LEVELS,
    STAGES,
    SWORD_LEVELS,
    TABLES,
    Effect,
    Transitions,
    add_turn,
)
from kibitz.solver.touria.race.rules import Target
from kibitz.solver.touria.race.state import GOODS, code

COARSEST = Detail(purples=2)
PDB_TURNS = 12  # it gives no bound for longer races
_MOST_BYTES = 290 << 20
# A short race needs few layers, and from 4 MiB numpy takes huge pages, which are slow to come by.
_FIRST_BYTES, _FEW_TURNS = 4_000_000, 3
_THREAD_BYTES, _MOST_THREADS = 2 << 20, 5  # a layer gets a thread for so many bytes
_ROW = BLACKS * HEARTS_MISSING  # bytes, as many as a cache line has
_SPARE_BLACKS = 3  # that can be got rid of before they are taken from a known mine


class PatternDatabase:
    """Filled on demand, one layer for each number of turns.

    A place's table is for the moment when the pawn has reached it, and counts that turn.
    """

    def __init__(self, abstraction: Abstraction) -> None:
        self.index, self._turns, self._lock = _index_of(abstraction), 0, threading.Lock()
        index = self.index.view(INDEX)[0]
        effects = [(at, *one) for at, some in enumerate(abstraction.effects) for one in some]
        self._moves = Transitions(
            np.array(effects, np.int64).reshape(-1, 1 + len(Effect._fields)),
            *a.walks_of(abstraction.edition),
        )
        layer = 1 << len(abstraction.mines), TABLES, int(index["rows"]) * _ROW
        self._most, few = min(PDB_TURNS, _MOST_BYTES // prod(layer)), _FIRST_BYTES // prod(layer)
        self._gold = aligned(few if _FEW_TURNS < few <= self._most else self._most + 1, *layer)
        won = self._gold[0, 0, BETWEEN_TURNS:]
        won = won.reshape(-1, index["swords"], GEM_LEVELS, BLACKS, HEARTS_MISSING)
        won[:] = LOST
        won[:, index["debt"] :, :, : index["no_blacks"] + 1, 0] = min(abstraction.gold, MOST_GOLD)

    def up_to(self, turns: int, threads: int = 1) -> Array:
        """The layers for races of up to `turns` turns, as far as it has room."""
        with self._lock:
            while self._turns < min(turns, self._most):
                if self._turns == len(self._gold) - 1:
                    filled, self._gold = self._gold, aligned(self._most + 1, *self._gold.shape[1:])
                    self._gold[: len(filled)] = filled
                self._add_turn(min(threads, _MOST_THREADS, 1 + self._gold[0].size // _THREAD_BYTES))
        return self._gold[: turns + 1]

    def _add_turn(self, threads: int) -> None:
        later, layer = self._gold[self._turns : self._turns + 2].view(np.int64)
        scratch = aligned(threads, self._gold.shape[-1]).view(np.int64)
        arguments = self._moves, later if self._turns else later[:1], layer, scratch
        for stage in range(STAGES):
            fill = partial(add_turn, self.index.view(INDEX)[0], *arguments, stage)
            if threads == 1:
                fill(0)
                continue
            with ThreadPoolExecutor(threads) as pool:
                list(pool.map(fill, range(threads)))
        self._turns += 1


def _index_of(abstraction: Abstraction) -> Array:
    """As bytes, which numpy copies far faster than fields."""
    packed = np.zeros(INDEX.itemsize, np.uint8)
    index, picked_up = packed.view(INDEX)[0], abstraction.picked_up
    # The first supply is of any number, and stands for all that are not listed.
    supply = [(len(picked_up) - 1, PURPLE_LEVELS - 1)]
    for level, most in enumerate(abstraction.purples):
        index["supply_of"][level, : most + 1] = range(len(supply), len(supply) + most + 1)
        supply += ((level, purples) for purples in range(most + 1))
    index["supply"][: len(supply)], index["picked_up"][: len(picked_up)] = supply, picked_up
    axes = (
        len(abstraction.pairs),
        abstraction.pair_levels,
        len(supply),
        abstraction.debt + SWORD_LEVELS,
    )
    index["rolls"], index["pairs"], index["supplies"], index["swords"] = axes
    index["pairs_rolled"][: axes[0]], index["last_roll"] = abstraction.pairs, abstraction.last_roll
    index["rows"], index["top"] = prod(axes) * GEM_LEVELS, len(picked_up) - 1
    index["layer"] = TABLES * index["rows"] << len(abstraction.mines)
    index["debt"], index["on_credit"] = abstraction.debt, abstraction.on_credit
    index["no_blacks"] = _SPARE_BLACKS * bool(abstraction.mines)
    for bit, mine in enumerate(abstraction.mines):
        index["known"].reshape(-1, 2, 1 << mine)[:, 1] |= 1 << bit
    return packed


def layer_bytes(race: Race, target: Target, detail: Detail) -> int:
    return int(_index_of(a.abstract(race, target, detail)[0]).view(INDEX)[0]["layer"]) * _ROW


_coarsest = lru_cache(maxsize=3)(PatternDatabase)
_in_use = WeakValueDictionary[Abstraction, PatternDatabase]()


def database_of(race: Race, target: Target, detail: Detail) -> tuple[PatternDatabase, Struct]:
    """With the index that kernels need to look a state up."""
    abstraction, draw_levels = a.abstract(race, target, detail)
    if detail == COARSEST:
        database = _coarsest(abstraction)
    else:
        database = _in_use[abstraction] = _in_use.get(abstraction) or PatternDatabase(abstraction)
    index = database.index.copy().view(INDEX)[0]
    index["draw_levels"][: len(draw_levels)] = draw_levels
    index["purples_drawn"][: len(draw_levels)] = a.purples_drawn(race.future.draws)
    drawn = np.equal.outer([code(gem) for gem in race.future.draws], range(GOODS))
    index["to_draw"][: len(drawn)] = drawn[::-1].cumsum(axis=0)[::-1]
    return database, index
