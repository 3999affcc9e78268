"""The search context: the rules, bounds, threads and memory that one race search shares."""

from collections.abc import Callable
from functools import cache, partial
from typing import TypeVar

import numpy as np

from kibitz.games.touria.race.position import Race
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.jit.decorators import Array, Struct, new_struct
from kibitz.solver.touria.race import kernels
from kibitz.solver.touria.race.abstraction import Detail
from kibitz.solver.touria.race.bounds import Bounds
from kibitz.solver.touria.race.evaluation import ACTIVATIONS, network_of
from kibitz.solver.touria.race.pattern_database import (
    COARSEST,
    PDB_TURNS,
    PatternDatabase,
    database_of,
    layer_bytes,
)
from kibitz.solver.touria.race.retrograde import INDEX
from kibitz.solver.touria.race.rules import Target, pack_rules, route_table
from kibitz.solver.touria.race.state import STATE, encode
from kibitz.solver.touria.race.successors import WON, Workspace
from kibitz.solver.touria.race.transpositions import TranspositionTable, new_tt

T = TypeVar("T")

_FIRST_STACK = 1 << 13
_STACK_BYTES = 1 << 28  # for all threads together
SHORT_NODES = 1500  # a search of no more needs no finer database, no beam and no threads
# The one or two databases that a search takes as it goes on.
DETAILS = [
    [COARSEST],
    [Detail(rolls=6, purples=3, pairs=2)],
    [Detail(rolls=6, purples=3, pairs=2), Detail(rolls=6, mines=3)],
    [Detail(rolls=6, purples=5, pairs=2, refills=12), Detail(rolls=6, mines=3)],
    [Detail(rolls=6, purples=5, pairs=2, refills=12), Detail(rolls=6, mines=5)],
    [Detail(rolls=8, purples=5, pairs=2, refills=16), Detail(rolls=7, mines=6)],
]
_BYTES_PER_NODE = 100  # of a layer, that are filled in the time of one
_FIRST_BYTES_PER_NODE = 2000  # the first step saves far more than the others
_NO_BOUNDS = Bounds(*(new_struct(INDEX), np.empty(0, np.int8)) * 2)
_NO_TT = new_tt(0)


class TooManySuccessorsError(Exception):
    """The successors of the positions on one line do not fit in memory."""


class SearchContext:
    """`dominance` and `bounded` can turn off the two kinds of pruning, for tests and timing."""

    def __init__(
        self,
        race: Race,
        budget: Budget,
        dominance: bool = True,
        bounded: bool = True,
        target: Target | None = None,
    ) -> None:
        self.race = race
        self.target = target or Target(race.goal, race.goal)
        self.budget = budget
        self.start = encode(race, race)
        self.routes = route_table(race.edition, dominance)
        self.stop = np.zeros(1, np.int64)
        self.nodes = 0
        self._rules = pack_rules(race, dominance, self.target)
        self._bounded = bounded
        self._detail, self._bounds = 0, _NO_BOUNDS
        self._databases: list[tuple[PatternDatabase, Struct]] = []
        self._layer_bytes = cache(partial(layer_bytes, race, self.target))
        self._stack_size = _FIRST_STACK

    def prepare_bounds(self, turns: int, detail: int = 0) -> None:
        """Fill the pattern databases for lines of up to `turns` turns.

        It takes some in more detail once the search so far has cost as much as those will.
        """
        before = self._detail
        while self._detail < len(DETAILS) - 1 and (self._detail < detail or self._repays_more):
            self._detail += 1
        if self._bounded and (self._detail > before or not self._databases):
            self._bounds = _NO_BOUNDS
            self._databases = [
                database_of(self.race, self.target, d) for d in DETAILS[self._detail]
            ]
        self.extend_bounds(turns)

    @property
    def _repays_more(self) -> bool:
        if self.nodes <= SHORT_NODES:
            return False
        new = set(DETAILS[self._detail + 1]).difference(DETAILS[self._detail])
        worth = self.nodes * (_BYTES_PER_NODE if self._detail else _FIRST_BYTES_PER_NODE)
        return worth > sum(map(self._layer_bytes, new))

    def extend_bounds(self, turns: int) -> None:
        """The same, with the databases that it has."""
        for layer in range(self._bounds.first_index["turns"] + 1, min(turns, PDB_TURNS) + 1):
            filled: list[Array] = []
            for database, index in () if self.budget.over else self._databases:
                layers = database.up_to(layer, self.budget.workers)
                index["turns"] = len(layers) - 1
                filled += index, layers.ravel()
            self._bounds = Bounds(*filled, *self._bounds[len(filled) :])

    def new_workspace(self) -> Workspace:
        return Workspace(
            self._rules,
            self.routes.packed,
            self._bounds,
            self.stop,
            network_of(plain=False),
            new_struct(ACTIVATIONS),
            np.empty(self._stack_size // 4, STATE),
            np.empty(self._stack_size, STATE),
        )

    def grow_workspace(self, workspace: Workspace) -> Workspace:
        size = 4 * len(workspace.stack)
        if size * STATE.itemsize > _STACK_BYTES // min(self.budget.workers, 2):
            raise TooManySuccessorsError
        self._stack_size = max(self._stack_size, size)
        return self.new_workspace()

    def run(self, jobs: list[Callable[[], T]]) -> list[T]:
        if self.budget.over:
            raise OutOfTimeError
        self.stop[0] = 0
        return self.budget.run(jobs, self.halt)

    def halt(self) -> None:
        self.stop[0] = 1

    def successors(
        self,
        states: Array,
        turns_left: int,
        width: int | None = None,
        seen: TranspositionTable = _NO_TT,
        plain: bool = False,
    ) -> Array:
        """Expand a layer, in parallel: the successors that may win in `turns_left - 1` more turns.

        They come best first, at most `width` of them, each with the index of its parent.
        """
        shares = min(self.budget.workers, 1 + len(states) // 16)
        found = self.run(
            [
                partial(
                    self._expand_share, states[n::shares].copy(), turns_left, width, seen, plain
                )
                for n in range(shares)
            ]
        )
        for n, share in enumerate(found):
            share["parent"] = share["parent"] * shares + n
        self.nodes += len(states)
        return _best(concatenate(found), width)

    def _expand_share(
        self,
        parents: Array,
        turns_left: int,
        width: int | None,
        seen: TranspositionTable,
        plain: bool,
    ) -> Array:
        """One thread's share of a layer. The kernel returns whenever it needs more memory."""
        workspace, layer = self.new_workspace(), np.empty(2 * (width or 0) + _FIRST_STACK, STATE)
        network = network_of(plain=plain)
        start, size, cutoff = 0, 0, -WON
        while True:
            outcome, start, size = kernels.expand_layer(
                workspace._replace(network=network),
                seen,
                parents,
                start,
                turns_left,
                layer,
                size,
                cutoff,
            )
            if outcome == kernels.STOPPED:
                raise OutOfTimeError
            if outcome == kernels.STACK_FULL:
                workspace = self.grow_workspace(workspace)
            elif outcome != kernels.LAYER_FULL:
                return layer[:size]
            elif width and size > width:
                layer[:width], size = _best(layer[:size], width), width
                cutoff = int(layer[width - 1]["score"])
            elif 2 * layer.nbytes > _STACK_BYTES:
                raise TooManySuccessorsError
            else:
                layer = concatenate([layer, np.empty_like(layer)])


def concatenate(parts: list[Array]) -> Array:
    """Join arrays of states as raw bytes, because numpy would pull overlapping fields apart."""
    return np.concatenate([part.view(np.uint8) for part in parts]).view(STATE)


def _best(states: Array, width: int | None) -> Array:
    return states.take(np.argsort(-states["score"], kind="stable")[:width])


def holds_winner(layer: Array) -> bool:
    return bool(len(layer) and layer[0]["score"] == WON)


def follow_parents(layers: list[Array], last: int) -> Array:
    """The line that ends at `layers[-1][last]`: one state after each turn."""
    line = [layers[0][:0]]
    for layer in reversed(layers[1:]):
        line.insert(0, layer[last : last + 1])
        last = layer[last]["parent"]
    return concatenate(line)
