"""The exact question: is there a line of at most so many turns?"""

from functools import partial

import numpy as np

from kibitz.solver.core.budget import OutOfTimeError
from kibitz.solver.core.jit import Array
from kibitz.solver.touria.race import kernels
from kibitz.solver.touria.race.context import SearchContext, holds_winner, joined, trace
from kibitz.solver.touria.race.successors import Bench
from kibitz.solver.touria.race.transpositions import MAX_BUCKETS, new_table

_STARTS_PER_WORKER = 16
_PLAIN_TURNS = 2  # a search this short takes less time than its tables would


class IdaStar:
    """Keeps what it has refuted, so later questions about the same race cost less."""

    def __init__(self, context: SearchContext) -> None:
        self._context = context
        self._table = new_table(1 << 6)
        self._stored = 0

    def line_within(self, start: Array, turns: int) -> Array | None:
        """The state after each turn of such a line; None if it is proved that there is none."""
        context, layers = self._context, [start]
        self._prepare(turns)
        while turns > 3 and 0 < len(layers[-1]) < _STARTS_PER_WORKER * context.budget.workers:
            layers.append(context.successors(layers[-1], turns))
            turns -= 1
            if holds_winner(layers[-1]):
                return trace(layers, 0)
        claimed = np.zeros(1, np.int64)
        job = partial(self._search, layers[-1], claimed, turns)
        results = context.run([job] * min(context.budget.workers, len(layers[-1])))
        for _, _, _, nodes in results:
            self._count(nodes)
        for outcome, first, rest, _ in results:
            if outcome == kernels.FOUND:
                return joined([trace(layers, first), rest])
        if any(outcome == kernels.STOPPED for outcome, *_ in results):
            raise OutOfTimeError
        return None

    def glance(self, start: Array, turns: int, seconds: float) -> tuple[int, Array | None]:
        """Ask about one length after another, all in one thread, which settles a short race
        sooner than more could be started. Returns the first that is not refuted, and its line."""

        def ascend() -> tuple[int, Array | None]:
            for length in range(turns, kernels.MAX_TURNS + 1):
                if length > _PLAIN_TURNS:
                    self._prepare(length)
                outcome, _, line, nodes = self._search(start, np.zeros(1, np.int64), length)
                self._count(nodes)
                if outcome != kernels.EXHAUSTED:
                    return length, line if outcome == kernels.FOUND else None
            return kernels.MAX_TURNS + 1, None

        return self._context.run([ascend], seconds)[0]

    def _count(self, nodes: Array) -> None:
        self._context.nodes += int(nodes.sum())
        self._stored += int(nodes[2:].sum())

    def _prepare(self, turns: int) -> None:
        """A large table is slow to touch, so it grows with the work, which each turn multiplies."""
        self._context.prepare_bounds(turns - 1)
        buckets = min(MAX_BUCKETS, 1 << max(4 * self._stored, 5 ** min(turns, 7)).bit_length())
        if buckets > len(self._table.locks):
            self._table = new_table(buckets)

    def _search(self, starts: Array, claimed: Array, turns: int) -> tuple[int, int, Array, Array]:
        context, nodes = self._context, np.zeros(turns + 1, np.int64)
        bench = context.bench()
        while True:
            trail = new_trail(bench, nodes)
            outcome, start, length = kernels.search_from(
                bench, self._table, trail, starts, claimed, turns
            )
            while outcome == kernels.PILE_FULL:
                bench = context.larger(bench)
                trail = new_trail(bench, nodes)
                outcome, _, length = kernels.search_from(
                    bench,
                    self._table,
                    trail,
                    starts[start : start + 1],
                    np.zeros_like(claimed),
                    turns,
                )
            if outcome == kernels.FOUND:
                context.halt()
            if outcome != kernels.EXHAUSTED or start >= len(starts):
                return outcome, start, bench.pile.take(trail.at[1 : length + 1]), nodes


def new_trail(bench: Bench, nodes: Array) -> kernels.Trail:
    at, base, top, waiting = np.zeros((4, len(nodes) + 1), np.int64)
    return kernels.Trail(at, base, top, waiting, np.empty(len(bench.pile), np.int64), nodes)
