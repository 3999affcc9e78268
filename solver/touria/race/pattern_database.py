"""The pattern database: the abstraction of a race, solved backwards from the goal."""

import threading
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from math import prod

import numpy as np

from kibitz.games.touria.race.position import Race
from kibitz.solver.jit.decorators import Array, Struct
from kibitz.solver.touria.race import abstraction as a
from kibitz.solver.touria.race.abstraction import Abstraction, Detail, Effect
from kibitz.solver.touria.race.bounds import GEM_LEVELS, INDEX, PURPLE_LEVELS, SWORD_LEVELS
from kibitz.solver.touria.race.retrograde import (
    BETWEEN_TURNS,
    BLACKS,
    HEARTS_MISSING,
    LOST,
    MOST_GOLD,
    STAGES,
    TABLES,
    Transitions,
    add_turn,
)
from kibitz.solver.touria.race.rules import Target
from kibitz.solver.touria.race.state import THIEF

COARSEST = Detail(rolls=0, refills=0, mines=0)
PDB_TURNS = 12  # it gives no bound for longer races
_MOST_BYTES = 450 << 20
_THREAD_BYTES, _MOST_THREADS = 2 << 20, 5  # a layer gets a thread for so many bytes
_UNPAID = -(1 << 24)


class PatternDatabase:
    """Filled on demand, one layer for each number of turns.

    A place's table is for the moment when the pawn has reached it, and counts that turn. The axes
    of a table's rows are the rolls, the draw level, purples, swords above the debt, and gems.
    """

    def __init__(self, abstraction: Abstraction) -> None:
        swords = abstraction.debt + SWORD_LEVELS
        future = len(abstraction.dice), len(abstraction.picked_up)
        self.shape = *future, PURPLE_LEVELS, swords, GEM_LEVELS
        self._turns, self._moves = 0, _transitions(abstraction, self.shape)
        self._lock = threading.Lock()
        layer = 1 << abstraction.mines, TABLES, prod(self.shape), BLACKS, HEARTS_MISSING
        self._gold = np.empty((min(PDB_TURNS + 1, _MOST_BYTES // prod(layer)), *layer), np.int8)
        won = np.full((*self.shape, BLACKS, HEARTS_MISSING), LOST, np.int8)
        won[..., abstraction.debt :, :, 0, 0] = min(abstraction.gold, MOST_GOLD)
        self._gold[0, :, BETWEEN_TURNS:] = won.reshape(layer[2:])

    def up_to(self, turns: int, threads: int = 1) -> Array:
        """The layers for races of up to `turns` turns, as far as it has room."""
        with self._lock:
            while self._turns < min(turns, len(self._gold) - 1):
                self._add_turn(min(threads, _MOST_THREADS, 1 + self._gold[0].size // _THREAD_BYTES))
        return self._gold[: turns + 1]

    def _add_turn(self, threads: int) -> None:
        layers = self._gold[self._turns : self._turns + 2]
        later, layer = layers.reshape(*layers.shape[:3], -1).view(np.int64)
        scratch = np.empty_like(layer[0, :threads])
        with ThreadPoolExecutor(threads) as pool:
            for stage in range(STAGES):
                fill = partial(add_turn, self._moves, later, layer, scratch, stage)
                others = pool.map(fill, range(1, threads))
                fill(0)
                list(others)
        self._turns += 1


def _transitions(abstraction: Abstraction, shape: tuple[int, ...]) -> Transitions:
    def rows(effect: Effect, levels: tuple[int, ...] = ()) -> Array:
        shows = tuple(not effect.die or effect.die in die for die in abstraction.dice)
        picked_up = abstraction.picked_up if levels else ()
        return _rows(shape, effect._replace(hearts=0, gold=0, die=""), shows, levels, picked_up)

    walks, top = a.walks_of(abstraction.edition, abstraction.mines), shape[1] - 1
    listed = [(at, effect) for at, some in enumerate(abstraction.effects) for effect in some]
    effects = [(at, e.hearts, e.blacks, min(e.gold, MOST_GOLD)) for at, e in listed]
    acting = [rows(effect, abstraction.thief * (at == THIEF)) for at, effect in listed]
    passing = [
        rows(Effect(gems=n), tuple(min(level + n, top) for level in range(top + 1)))
        for n in range(len(abstraction.edition.mines) + 1)
    ]
    return Transitions(
        effects=np.array(effects, np.int64).reshape(-1, 4),
        rows=np.array(acting, np.int32, ndmin=2),
        repeat=rows(Effect(purples=-1, gems=-1)),
        passing=np.array(passing),
        walks=np.concatenate(walks),
        first_walk=np.cumsum([0, *map(len, walks)]),
    )


@lru_cache(maxsize=512)
def _rows(
    shape: tuple[int, ...],
    effect: Effect,
    shows: tuple[bool, ...],
    levels: tuple[int, ...],
    picked_up: tuple[int, ...],
) -> Array:
    """A map of rows. `shows` says where the die allows the effect; `levels` moves the draws on."""
    roll, level, *stocks = np.indices(shape, np.int32, sparse=True)
    roll, purples = np.minimum(roll + effect.rolls, shape[0] - 1), effect.purples
    if levels:
        before, level = level, np.take(levels, level)
        purples = np.take(picked_up, level) - np.take(picked_up, before)
    axes = [np.where(np.take(shows, roll), roll, -1), level]
    for held, change in zip(stocks, (purples, effect.swords, effect.gems), strict=True):
        most = held.size - 1  # it means any number
        axes.append(np.where(held == most, most, np.minimum(held + change, most)))
    parts = (np.where(at < 0, _UNPAID, at * prod(shape[n + 1 :])) for n, at in enumerate(axes))
    return np.maximum(sum(parts), -1).astype(np.int32).ravel()


_coarsest, _finer = lru_cache(maxsize=16)(PatternDatabase), lru_cache(maxsize=1)(PatternDatabase)


def database_of(race: Race, target: Target, detail: Detail) -> tuple[PatternDatabase, Struct]:
    """With the index that kernels need to look a state up."""
    abstraction, draw_levels = a.abstract(race, target, detail)
    database = (_finer if any(detail) else _coarsest)(abstraction)
    index, rows = np.zeros(1, INDEX)[0], prod(database.shape)
    index["layer"], index["rows"] = TABLES * rows << abstraction.mines, rows
    index["shape"], index["debt"] = database.shape, abstraction.debt
    index["on_credit"] = abstraction.debt and list(race.edition.item).index(abstraction.on_credit)
    for name, values in (
        ("mine_rows", a.known_mines(race.edition, abstraction.mines) * TABLES * rows),
        ("draw_levels", draw_levels),
        ("purples_drawn", a.purples_drawn(race.future.draws)),
        ("picked_up", abstraction.picked_up),
    ):
        index[name][: len(values)] = values
    return database, index
