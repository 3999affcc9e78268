"""Estimates for the choices of a decision, by tree search, with how far they can be trusted."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from kibitz.solver.core.budget import Budget
from kibitz.solver.jit.decorators import Array
from kibitz.solver.search.compiled import MAX_OUTCOMES
from kibitz.solver.search.engine import Engine, joined
from kibitz.solver.search.network import ERROR_HEAD, MARGIN_HEAD, MARGIN_WEIGHT
from kibitz.solver.search.tree import (
    SEARCHED,
    SIMULATIONS,
    SIZE,
    STATIC,
    STOP,
    THREAD_BITS,
    new_tree,
    node_bytes,
)

ROOT_MOVES = 40  # that are searched, unless more are asked for
_TREE_BYTES = 600 << 20
_REPORT_SECONDS = 0.1
_KEPT_SHARE = 0.4  # of the visits, at least, goes to the moves that the caller asks about
_CAUTION = 0.6  # errors, over the root of the visits: a move must lead by that to come first

# A 95% interval's half-width: so many times the error that the network predicts at the ends of the
# lines, and a share of what the search has changed. benchmarks/advice.py checks these.
_ERRORS, _ERRORS_UNSEARCHED, _CHANGE = 0.9, 1.2, 0.15


class Estimate(NamedTuple):
    at: int  # the choice
    chances: list[float]  # of each seat
    margin: float  # the mover's
    doubt: float  # half the width of the 95% interval of what the mover plays for


class Estimator:
    def __init__(
        self, engine: Engine, root: Array, states: Array, seat: int, seed: int, nodes: int | None
    ) -> None:
        self._engine, self._root, self._states, self._seat = engine, root, states, seat
        self._nodes = nodes
        self._capacity = _TREE_BYTES // node_bytes(engine.players)
        if nodes is not None:
            self._capacity = min(self._capacity, len(states) + 2 + nodes * MAX_OUTCOMES)
        self.tree = new_tree(engine.compiled, seed % (1 << 63), self._capacity)
        self._searched: list[int] = []

    @property
    def simulations(self) -> int:
        return int(self.tree.counters[SIMULATIONS])

    @property
    def full(self) -> bool:
        return bool(self.tree.counters[SIZE] >= self._capacity)

    def plant(self, sensible: int, top: int, kept: Sequence[int]) -> None:
        """Give the root the choices that look best, and the `kept` ones.

        Those from `sensible` on only waste something, so they are taken only to fill the `top`.
        """
        listed = len(self._states) if top > sensible else sensible
        values, _ = self._engine.evaluate(self._states[:listed])
        promise = self._utilities(values) - (np.arange(listed) >= sensible)
        likely = np.argsort(-promise, kind="stable")[: max(min(ROOT_MOVES, sensible), top)]
        self._searched = list(dict.fromkeys([*likely.tolist(), *kept]))
        self._starts = joined([self._root, self._states.take(self._searched)])

        nodes, links, values = (part[: len(self._starts)] for part in self.tree[:3])
        static, nodes["mover"] = self._engine.evaluate(self._starts)
        values[:, STATIC] = values[:, SEARCHED] = static
        links[:] = nodes["visits"] = nodes["children"] = nodes["weight"] = 0
        nodes["weight"][1:][np.isin(self._searched, kept)] = _KEPT_SHARE / max(len(kept), 1)
        nodes["children"][0], nodes["starts_turn"][0] = len(self._searched), False
        links[0], self.tree.counters[SIZE] = 1 << THREAD_BITS, len(self._starts)

    def search(self, budget: Budget, report: Callable[[], None]) -> None:
        """A number of nodes is searched on one thread, so that the answer repeats."""
        most, counters = self._nodes or 1 << 62, self.tree.counters
        job = partial(self._engine.search, self.tree, self._starts, most)

        def stop() -> None:
            counters[STOP] = 1

        while self.simulations < most and not self.full and not budget.over:
            counters[STOP] = 0
            seconds = min(budget.left, _REPORT_SECONDS if budget.watched else math.inf)
            budget.run([job] * (1 if self._nodes else budget.workers), stop, seconds)
            report()

    def estimates(self) -> list[Estimate]:
        """Best first."""
        seat, players, children = self._seat, self._engine.players, slice(1, len(self._starts))
        searched, static = (
            self.tree.values[children, kind].astype(float) for kind in (SEARCHED, STATIC)
        )
        unsure = 1 / np.sqrt(self.tree.nodes["visits"][children] + 1)
        error, first_error = (
            values[:, ERROR_HEAD * players + seat] for values in (searched, static)
        )
        doubts = _ERRORS * error + _ERRORS_UNSEARCHED * first_error * unsure
        doubts += _CHANGE * np.abs(self._utilities(searched) - self._utilities(static))
        scores = self._utilities(searched) - _CAUTION * first_error * unsure
        if self.simulations:
            scores -= (unsure == 1) * first_error
        margins = searched[:, MARGIN_HEAD * players + seat].tolist()
        return [
            Estimate(
                self._searched[n], searched[n, :players].tolist(), margins[n], float(doubts[n])
            )
            for n in np.argsort(-scores, kind="stable").tolist()
        ]

    def line(self, at: int) -> list[int]:
        """The codes of the decisions that are expected after a choice, up to the next chance."""
        nodes, node, codes = self.tree.nodes, 1 + self._searched.index(at), []
        while nodes["mover"][node] >= 0 and (first := int(self.tree.links[node]) >> THREAD_BITS):
            children = slice(first, first + int(nodes["children"][node]))
            values = self.tree.values[children, SEARCHED]
            order = self._utilities(values, int(nodes["mover"][node])), nodes["visits"][children]
            node = first + int(np.lexsort(order)[-1])
            codes.append(int(nodes["code"][node]))
        return codes

    def _utilities(self, values: Array, seat: int | None = None) -> Array:
        seat = self._seat if seat is None else seat
        return (
            values[:, seat] + MARGIN_WEIGHT * values[:, MARGIN_HEAD * self._engine.players + seat]
        )
