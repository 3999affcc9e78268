"""IDA*: is there a line of at most so many turns?

Each question is one depth-limited search, pruned by the pattern database and the transposition
table. Callers raise the limit one turn at a time.
"""

from itertools import chain
from typing import NamedTuple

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
from kibitz.solver.touria.race.transpositions import MAX_BUCKETS, new_tt, rehash

_STARTS_PER_WORKER = 16
_FEW_STATES = 2000  # so many short searches need no thread to be stopped from
_QUICK_TURNS = 2
_ENDLESS = 1 << 60


class _Result(NamedTuple):
    outcome: int
    start: int
    line: Array
    nodes: int


class IdaStar:
    """Keeps its transposition table, so a search that was broken off goes on where it ended."""

    def __init__(self, context: SearchContext) -> None:
        self._context = context
        self._tt = new_tt(1 << 6)

    def line_within(self, start: Array, turns: int, nodes: int = _ENDLESS) -> Array | None:
        """The state after each turn of such a line; None if it is proved that there is none.

        After about so many nodes it raises `OutOfTimeError`. The first turns are expanded breadth
        first, until every thread has subtrees to take.
        """
        context, layers = self._context, [start]
        self._prepare(turns, nodes if nodes < _ENDLESS else 5 ** min(turns, 7))
        while turns > 3 and 0 < len(layers[-1]) < _STARTS_PER_WORKER * context.budget.workers:
            layers.append(context.successors(layers[-1], turns))
            turns -= 1
            if holds_winner(layers[-1]):
                return follow_parents(layers, 0)
        next_start, threads = np.zeros(1, np.int64), min(context.budget.workers, len(layers[-1]))

        def search() -> _Result:
            workspace = context.new_workspace()
            found = self._search(workspace, layers[-1], next_start, turns, nodes // threads)
            if found.outcome != kernels.EXHAUSTED:
                context.halt()
            return found

        results = context.run([search] * threads)
        context.nodes += sum(found.nodes for found in results)
        for outcome, first, rest, _ in results:
            if outcome == kernels.FOUND:
                return concatenate([follow_parents(layers, first), rest])
        if any(found.outcome == kernels.STOPPED for found in results):
            raise OutOfTimeError
        return None

    def deepen_serially(
        self, start: Array, turns: int, most: int, nodes: int
    ) -> tuple[int, Array | None]:
        """Iterative deepening from `turns` to `most`, on one thread, for about so many nodes.

        This solves a short race sooner than more threads could start. Returns the first length
        that is not refuted, and its line if one was found.
        """
        context, until = self._context, self._context.nodes + nodes

        def deepen() -> tuple[int, Array | None]:
            for length in range(turns, most + 1):
                self._prepare(length, nodes)
                workspace, left = context.new_workspace(), until - context.nodes
                found = self._search(workspace, start, np.zeros(1, np.int64), length, left)
                context.nodes += found.nodes
                if found.outcome != kernels.EXHAUSTED:
                    return length, found.line if found.outcome == kernels.FOUND else None
            return most + 1, None

        return context.run([deepen])[0]

    def survivors(self, states: Array, turns: int) -> list[int]:
        """Which of the states can win in so many turns."""
        context, next_start = self._context, np.zeros(1, np.int64)
        self._prepare(turns, 5 ** min(turns, 7))

        def sieve() -> list[_Result]:
            workspace, results = context.new_workspace(), list[_Result]()
            while not results or results[-1].outcome == kernels.FOUND:
                results.append(self._search(workspace, states, next_start, turns, _ENDLESS))
            return results

        if turns <= _QUICK_TURNS and len(states) <= _FEW_STATES and not context.budget.over:
            context.stop[0] = 0
            results = sieve()
        else:
            results = [*chain(*context.run([sieve] * min(context.budget.workers, len(states))))]
        context.nodes += sum(found.nodes for found in results)
        if any(found.outcome == kernels.STOPPED for found in results):
            raise OutOfTimeError
        return sorted(found.start for found in results if found.outcome == kernels.FOUND)

    def _prepare(self, turns: int, nodes: int) -> None:
        """Fill the bounds, and make room in the transposition table for so many more nodes."""
        self._context.prepare_bounds(turns - 1)
        buckets = min(MAX_BUCKETS, 1 << ((self._context.nodes + nodes) // 8).bit_length())
        if buckets > len(self._tt.locks):
            smaller, self._tt = self._tt, new_tt(buckets)
            rehash(smaller, self._tt)

    def _search(
        self, workspace: Workspace, starts: Array, next_start: Array, turns: int, most: int
    ) -> _Result:
        """One thread's work. After a stack overflow it redoes that start on a larger stack."""
        nodes = np.array([0, most])
        while True:
            path = new_path(workspace, turns, nodes)
            outcome, start, length = kernels.depth_limited_search(
                workspace, self._tt, path, starts, next_start, turns
            )
            while outcome == kernels.STACK_FULL:
                workspace = self._context.grow_workspace(workspace)
                path, again = new_path(workspace, turns, nodes), starts[start : start + 1]
                outcome, _, length = kernels.depth_limited_search(
                    workspace, self._tt, path, again, np.zeros_like(next_start), turns
                )
            if outcome != kernels.EXHAUSTED or start >= len(starts):
                line = workspace.stack.take(path.at[1 : length + 1])
                return _Result(outcome, start, line, int(nodes[0]))


def new_path(workspace: Workspace, turns: int, nodes: Array) -> kernels.Path:
    at, base, top, untried = np.zeros((4, turns + 2), np.int64)
    return kernels.Path(at, base, top, untried, np.empty(len(workspace.stack), np.int64), nodes)
