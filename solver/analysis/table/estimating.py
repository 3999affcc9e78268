"""Estimates for the choices of a decision, by graph search, with how far they can be trusted."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from kibitz.solver.core.budget import Budget
from kibitz.solver.jit.decorators import Array
from kibitz.solver.search.compiled import MAX_OUTCOMES
from kibitz.solver.search.engine import Engine, joined, workspace
from kibitz.solver.search.graph import (
    SEARCHED,
    SIMULATIONS,
    SIZE,
    STATIC,
    STOP,
    THREAD_BITS,
    Graph,
    new_graph,
    node_bytes,
)
from kibitz.solver.search.network import ERROR_HEAD, MARGIN_HEAD
from kibitz.solver.search.parameters import CAUTION, KEPT_SHARE, MAX_DEPTH, ROOT_MOVES

_GRAPH_BYTES = 600 << 20
_ROOT_NODES = 256  # are left free for the root and its children, so that a later root fits too
_REPORT_SECONDS = 0.1

# A 95% interval's half-width: so many times the error that the network predicts at the ends of the
# lines, and a share of what the search has changed. benchmarks/advice.py checks these.
_ERRORS, _ERRORS_UNSEARCHED, _CHANGE = 0.9, 1.2, 0.15
_OPEN_ERROR = 0.015  # with a smaller one at the ends of the lines, the end is in sight


class Estimate(NamedTuple):
    at: int  # the choice
    chances: list[float]  # of each seat
    margin: float  # the mover's
    doubt: float  # half the width of the 95% interval of what the mover plays for
    openness: float  # from 0, where the game is decided or its end in sight, to 1


# The last search against the clock, by what it was for. Whoever goes on with it takes it out.
_kept: dict[tuple[int, ...], tuple[Engine, Graph]] = {}


class Estimator:
    """With a number of `nodes` it starts afresh and uses one thread, so that the answer repeats."""

    def __init__(
        self, engine: Engine, root: Array, states: Array, seat: int, seed: int, nodes: int | None
    ) -> None:
        self._engine, self._root, self._states, self._seat = engine, root, states, seat
        self._nodes, self._seed = nodes, seed % (1 << 63)
        self._capacity = _GRAPH_BYTES // node_bytes(engine.players)
        if nodes is not None:
            self._capacity = min(self._capacity, len(states) + _ROOT_NODES + nodes * MAX_OUTCOMES)
        # By seat, since one player of a match must not gain from the other's thinking.
        self._key = id(engine.networks), id(engine.rules), seat, self._seed
        self._searched: list[int] = []

    @property
    def simulations(self) -> int:
        return int(self.graph.counters[SIMULATIONS])

    @property
    def full(self) -> bool:
        return bool(self.graph.counters[SIZE] >= self._capacity)

    def set_up_root(self, sensible: int, top: int, kept: Sequence[int]) -> None:
        """Give the root the choices that look best, and the `kept` ones.

        Those from `sensible` on only waste something, so they are taken only to fill the `top`.
        """
        listed = len(self._states) if top > sensible else sensible
        values, _ = self._engine.evaluate(self._states[:listed])
        promise = self._utilities(values) - (np.arange(listed) >= sensible)
        likely = np.argsort(-promise, kind="stable")[: max(min(ROOT_MOVES, sensible), top)]
        self._searched = list(dict.fromkeys([*likely.tolist(), *kept]))
        self._starts = joined([self._root, self._states.take(self._searched)])
        if not self._resume(kept):
            self.graph = new_graph(self._engine.compiled, self._seed, self._capacity)
            self.graph.counters[SIZE] = max(len(self._starts), _ROOT_NODES)
            self._write_root(kept)

    def _resume(self, kept: Sequence[int]) -> bool:
        """Go on with the last search, if it has been here."""
        if self._nodes is not None:
            return False
        earlier = _kept.pop(self._key, None)
        _kept.clear()
        if earlier is None or len(self._starts) > _ROOT_NODES:
            return False
        self.graph = earlier[1]
        self.graph.counters[SIMULATIONS] = 0
        self._write_root(kept)
        self._engine.resume(self.graph, self._starts)
        return bool(self._visits.any())

    def keep(self) -> None:
        """Leave the graph to the next search. This one must not be read any more."""
        has_room = 2 * self.graph.counters[SIZE] < self._capacity
        if self._nodes is None and has_room and len(self._starts) <= _ROOT_NODES:
            _kept.clear()
            _kept[self._key] = self._engine, self.graph

    def _write_root(self, kept: Sequence[int]) -> None:
        nodes, links, values = (part[: len(self._starts)] for part in self.graph[:3])
        static, nodes["mover"] = self._engine.evaluate(self._starts)
        values[:, STATIC] = values[:, SEARCHED] = static
        links[:] = nodes["visits"] = nodes["children"] = nodes["weight"] = nodes["pruned"] = 0
        nodes["weight"][1:][np.isin(self._searched, kept)] = KEPT_SHARE / max(len(kept), 1)
        nodes["children"][0], nodes["starts_turn"][0] = len(self._searched), False
        links[0] = 1 << THREAD_BITS

    @property
    def _visits(self) -> Array:
        return self.graph.nodes["visits"][1 : len(self._starts)]

    def search(self, budget: Budget, report: Callable[[], None]) -> None:
        most, counters = self._nodes or 1 << 62, self.graph.counters
        jobs = [
            partial(self._engine.search, self.graph, self._starts, workspace(), most)
            for _ in range(1 if self._nodes else budget.workers)
        ]

        def stop() -> None:
            counters[STOP] = 1

        while self.simulations < most and not self.full and not budget.over:
            counters[STOP] = 0
            seconds = min(budget.left, _REPORT_SECONDS if budget.watched else math.inf)
            budget.run(jobs, stop, seconds)
            report()

    def estimates(self) -> list[Estimate]:
        """Best first."""
        seat, players, children = self._seat, self._engine.players, slice(1, len(self._starts))
        searched, static = (
            self.graph.values[children, kind].astype(float) for kind in (SEARCHED, STATIC)
        )
        unsure = 1 / np.sqrt(self._visits + 1)
        error, first_error = (
            values[:, ERROR_HEAD * players + seat] for values in (searched, static)
        )
        doubts = _ERRORS * error + _ERRORS_UNSEARCHED * first_error * unsure
        doubts += _CHANGE * np.abs(self._utilities(searched) - self._utilities(static))
        scores = self._utilities(searched) - CAUTION * first_error * unsure
        if self._visits.any():
            scores -= (unsure == 1) * first_error
        margins = searched[:, MARGIN_HEAD * players + seat].tolist()
        openness = (
            4 * searched[:, seat] * (1 - searched[:, seat]) * np.minimum(error / _OPEN_ERROR, 1)
        )
        chances, others = searched[:, :players].tolist(), np.c_[doubts, openness].tolist()
        return [
            Estimate(self._searched[n], chances[n], margins[n], *others[n])
            for n in np.argsort(-scores, kind="stable").tolist()
        ]

    def line(self, at: int, visits: int = 0) -> list[int]:
        """The codes of the decisions that are expected after a choice, up to the next chance.

        It ends before a decision that had fewer `visits`.
        """
        nodes, node, codes = self.graph.nodes, 1 + self._searched.index(at), list[int]()
        while nodes["mover"][node] >= 0 and (first := int(self.graph.links[node]) >> THREAD_BITS):
            if nodes["visits"][node] < visits:
                break
            children = slice(first, first + int(nodes["children"][node]))
            values = self.graph.values[children, SEARCHED]
            order = self._utilities(values, int(nodes["mover"][node])), nodes["visits"][children]
            node = first + int(np.lexsort(order)[-1])
            codes.append(int(nodes["code"][node]))
            if len(codes) == MAX_DEPTH:  # a graph can have circles
                break
        return codes

    def _utilities(self, values: Array, seat: int | None = None) -> Array:
        return self._engine.utilities(values, self._seat if seat is None else seat)
