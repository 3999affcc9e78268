"""The threads of one race search, with the memory that they work in."""

import math
from collections.abc import Callable
from functools import cached_property, partial
from typing import TypeVar

import numpy as np

from kibitz.games.touria.race import Race
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.core.jit import Array
from kibitz.solver.touria.race import kernels, pattern_database
from kibitz.solver.touria.race.retrograde import TURNS
from kibitz.solver.touria.race.rules import pack_rules, route_table
from kibitz.solver.touria.race.state import STATE, encode
from kibitz.solver.touria.race.successors import WON, Bench
from kibitz.solver.touria.race.transpositions import Table, new_table

T = TypeVar("T")

_FIRST_STACK = 1 << 13
_STACK_BYTES = 1 << 28  # for all threads together
_NO_OUTLOOK = np.empty((0, 0, 0, 0), np.int8)
_NO_TABLE = new_table(0)


class TooManySuccessorsError(Exception):
    """The successors of the positions on one line do not fit in memory."""


class SearchContext:
    """`dominance` and `bounded` switch off the two kinds of pruning, to test and measure them."""

    def __init__(
        self, race: Race, budget: Budget, dominance: bool = True, bounded: bool = True
    ) -> None:
        self.race = race
        self.budget = budget
        self.start = encode(race, race)
        self.routes = route_table(race.edition, dominance)
        self.stop = np.zeros(1, np.int64)
        self.nodes = 0
        self._rules = pack_rules(race, dominance)
        self._bounded = bounded
        self._bounds = _NO_OUTLOOK
        self._pile_size = _FIRST_STACK

    def prepare_bounds(self, turns: int) -> None:
        """Have bounds ready for lines up to this long."""
        for layer in range(max(1, len(self._bounds)), min(turns, TURNS) + 1):
            if self._bounded and not self.budget.over:
                self._rules["levels"] = self._outlook.levels
                self._bounds = self._outlook.up_to(layer)

    @cached_property
    def _outlook(self) -> pattern_database.Outlook:
        return pattern_database.outlook_of(self.race)

    def bench(self) -> Bench:
        scratch, pile = np.empty(self._pile_size // 4, STATE), np.empty(self._pile_size, STATE)
        return Bench(self._rules, self.routes.packed, self._bounds, self.stop, scratch, pile)

    def larger(self, bench: Bench) -> Bench:
        size = 4 * len(bench.pile)
        if size * STATE.itemsize > _STACK_BYTES // min(self.budget.workers, 2):
            raise TooManySuccessorsError
        self._pile_size = max(self._pile_size, size)
        return self.bench()

    def run(self, jobs: list[Callable[[], T]], seconds: float = math.inf) -> list[T]:
        if self.budget.over:
            raise OutOfTimeError
        self.stop[0] = 0
        return self.budget.run(jobs, self.halt, seconds)

    def halt(self) -> None:
        self.stop[0] = 1

    def successors(
        self, states: Array, left: int, most: int | None = None, seen: Table = _NO_TABLE
    ) -> Array:
        """Those that may win in `left - 1` more turns, best first, each knowing its parent."""
        shares = min(self.budget.workers, 1 + len(states) // 16)
        found = self.run(
            [
                partial(self._widen, states[n::shares].copy(), left, most, seen)
                for n in range(shares)
            ]
        )
        for n, share in enumerate(found):
            share["parent"] = share["parent"] * shares + n
        self.nodes += len(states)
        return _best(joined(found), most)

    def _widen(self, parents: Array, left: int, most: int | None, seen: Table) -> Array:
        bench, pool = self.bench(), np.empty(2 * (most or 0) + _FIRST_STACK, STATE)
        start, size, floor = 0, 0, -WON
        while True:
            outcome, start, size = kernels.widen(
                bench, seen, parents, start, left, pool, size, floor
            )
            if outcome == kernels.STOPPED:
                raise OutOfTimeError
            if outcome == kernels.PILE_FULL:
                bench = self.larger(bench)
            elif outcome != kernels.POOL_FULL:
                return pool[:size]
            elif most and size > most:
                pool[:most], size = _best(pool[:size], most), most
                floor = int(pool[most - 1]["score"])
            elif 2 * pool.nbytes > _STACK_BYTES:
                raise TooManySuccessorsError
            else:
                pool = joined([pool, np.empty_like(pool)])


def joined(parts: list[Array]) -> Array:
    """As raw bytes, because numpy would pull the overlapping fields apart."""
    return np.concatenate([part.view(np.uint8) for part in parts]).view(STATE)


def _best(states: Array, most: int | None) -> Array:
    return states.take(np.argsort(-states["score"], kind="stable")[:most])


def holds_winner(layer: Array) -> bool:
    return bool(len(layer) and layer[0]["score"] == WON)


def trace(layers: list[Array], last: int) -> Array:
    """The line that ends at `layers[-1][last]`: one state after each turn."""
    line = [layers[0][:0]]
    for layer in reversed(layers[1:]):
        line.insert(0, layer[last : last + 1])
        last = layer[last]["parent"]
    return joined(line)
