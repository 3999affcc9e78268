"""IDA*: is there a line of at most so many turns?

Each question is one depth-limited search, pruned by the pattern database and the transposition
table. Callers raise the limit one turn at a time.
"""

import math
from functools import partial
from itertools import chain

import numpy as np

from kibitz.solver.core.budget import OutOfTimeError
from kibitz.solver.jit.decorators import Array
from kibitz.solver.touria.race import kernels
from kibitz.solver.touria.race.context import (
    SearchContext,
    concatenate,
    follow_parents,
    holds_winner,
)
from kibitz.solver.touria.race.successors import Workspace
from kibitz.solver.touria.race.transpositions import MAX_BUCKETS, new_tt

_STARTS_PER_WORKER = 16
_FEW_STATES = 2000  # so many short searches need no thread to be stopped from
_NO_PDB_TURNS = 2  # a search this short takes less time than its tables would


class IdaStar:
    """Keeps its transposition table, so later questions about the same race cost less."""

    def __init__(self, context: SearchContext) -> None:
        self._context = context
        self._tt = new_tt(1 << 6)
        self._stored = 0
        self.last_nodes = 0  # of the last search; of one that was broken off, a share

    def line_within(self, start: Array, turns: int, seconds: float = math.inf) -> Array | None:
        """The state after each turn of such a line; None if it is proved that there is none.

        The first turns are expanded breadth first, until every thread has subtrees to take.
        """
        context, layers, before = self._context, [start], self._context.nodes
        self._prepare(turns)
        while turns > 3 and 0 < len(layers[-1]) < _STARTS_PER_WORKER * context.budget.workers:
            layers.append(context.successors(layers[-1], turns))
            turns -= 1
            if holds_winner(layers[-1]):
                return follow_parents(layers, 0)
        next_start = np.zeros(1, np.int64)
        job = partial(self._search, layers[-1], next_start, turns)
        results = context.run([job] * min(context.budget.workers, len(layers[-1])), seconds)
        for _, _, _, nodes in results:
            self._count(nodes)
        for outcome, first, rest, _ in results:
            if outcome == kernels.FOUND:
                return concatenate([follow_parents(layers, first), rest])
        if any(outcome == kernels.STOPPED for outcome, *_ in results):
            self.last_nodes = max(self.last_nodes, (context.nodes - before) // 8)
            raise OutOfTimeError
        self.last_nodes = context.nodes - before
        return None

    def deepen_serially(
        self, start: Array, turns: int, most: int, seconds: float
    ) -> tuple[int, Array | None]:
        """Iterative deepening from `turns` to `most`, on one thread, for at most `seconds`.

        This solves a short race sooner than more threads could start. Returns the first length
        that is not refuted, and its line if one was found.
        """

        def deepen() -> tuple[int, Array | None]:
            for length in range(turns, most + 1):
                if length > _NO_PDB_TURNS:
                    self._prepare(length)
                outcome, _, line, nodes = self._search(start, np.zeros(1, np.int64), length)
                self._count(nodes)
                if outcome != kernels.EXHAUSTED:
                    return length, line if outcome == kernels.FOUND else None
                self.last_nodes = int(nodes.sum())
            return most + 1, None

        return self._context.run([deepen], seconds)[0]

    def survivors(self, states: Array, turns: int) -> list[int]:
        """Which of the states can win in so many turns."""
        context, next_start = self._context, np.zeros(1, np.int64)
        self._prepare(turns)

        def sieve() -> list[int]:
            found = []
            while True:
                outcome, start, _, nodes = self._search(states, next_start, turns, halts=False)
                self._count(nodes)
                if outcome == kernels.STOPPED:
                    raise OutOfTimeError
                if outcome == kernels.EXHAUSTED:
                    return found
                found.append(start)

        if turns <= _NO_PDB_TURNS and len(states) <= _FEW_STATES and not context.budget.over:
            context.stop[0] = 0
            return sieve()
        shares = context.run([sieve] * min(context.budget.workers, len(states)))
        return sorted(chain(*shares))

    def _count(self, nodes: Array) -> None:
        self._context.nodes += int(nodes.sum())
        self._stored += int(nodes[2:].sum())

    def _prepare(self, turns: int) -> None:
        """Fill the bounds, and size the transposition table.

        A large one is slow to touch, so it grows with the work, which each turn multiplies.
        Growing empties it, so it never just doubles.
        """
        self._context.prepare_bounds(turns - 1)
        buckets = min(MAX_BUCKETS, 1 << max(12 * self._stored, 5 ** min(turns, 7)).bit_length())
        if buckets > 2 * len(self._tt.locks):
            del self._tt  # first, so that both are never held
            self._tt = new_tt(buckets)

    def _search(
        self, starts: Array, next_start: Array, turns: int, halts: bool = True
    ) -> tuple[int, int, Array, Array]:
        """One thread's work. After a stack overflow it redoes that start on a larger stack."""
        context, nodes = self._context, np.zeros(turns + 1, np.int64)
        workspace = context.new_workspace()
        while True:
            path = new_path(workspace, nodes)
            outcome, start, length = kernels.depth_limited_search(
                workspace, self._tt, path, starts, next_start, turns
            )
            while outcome == kernels.STACK_FULL:
                workspace = context.grow_workspace(workspace)
                path = new_path(workspace, nodes)
                outcome, _, length = kernels.depth_limited_search(
                    workspace,
                    self._tt,
                    path,
                    starts[start : start + 1],
                    np.zeros_like(next_start),
                    turns,
                )
            if outcome == kernels.FOUND and halts:
                context.halt()
            if outcome != kernels.EXHAUSTED or start >= len(starts):
                return outcome, start, workspace.stack.take(path.at[1 : length + 1]), nodes


def new_path(workspace: Workspace, nodes: Array) -> kernels.Path:
    at, base, top, untried = np.zeros((4, len(nodes) + 1), np.int64)
    return kernels.Path(at, base, top, untried, np.empty(len(workspace.stack), np.int64), nodes)
