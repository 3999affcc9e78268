"""Exact answers about the solo game. Python takes over where the kernel's fractions overflow."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import NamedTuple

import numpy as np

from kibitz.games.touria.table.position import Touria
from kibitz.solver.core.budget import Budget
from kibitz.solver.jit.decorators import Array
from kibitz.solver.search.compiled import MAX_OUTCOMES
from kibitz.solver.search.engine import Engine, workspace
from kibitz.solver.search.network import MARGIN_HEAD
from kibitz.solver.touria.play.state import DEMAND, ENDED
from kibitz.solver.touria.solo import horizon
from kibitz.solver.touria.solo.horizon import BETWEEN_TURNS, MARGIN, TIE, Search

GRID = 10**6  # a bound that the kernel has only as a float is rounded outwards to this
_TRIED_FOR_SURE = 8  # moves; showing that one is not sure takes far less than finding its chance
_MAX_DEPTH = 200


class Aim(NamedTuple):
    """The goal earns `bonus`, and `slope` for each of the `turns` that is left, its own too."""

    turns: int
    bonus: int = 1
    slope: int = 0

    @property
    def top(self) -> int:
        return self.bonus + self.slope * self.turns

    def after(self, state: Array, later: Array) -> "Aim":
        before, after = int(state["step"][0]), int(later["step"][0])
        ends_turn = after in BETWEEN_TURNS and before not in BETWEEN_TURNS[1:]
        return self._replace(turns=self.turns - ends_turn)


class Bounds(NamedTuple):
    lower: Fraction
    upper: Fraction

    @property
    def exact(self) -> bool:
        return self.lower == self.upper


class Prover:
    """For one thread. Once it is stopped, it answers with the bounds that it has."""

    def __init__(self, engine: Engine, position: Touria, memo_bytes: int) -> None:
        self.engine = engine
        self._search: Search = horizon.new_search(position.edition, memo_bytes)
        self._work = workspace()
        self._large: dict[tuple[bytes, Aim], Bounds] = {}  # the fractions that overflowed
        self.allow(1 << 62)

    def get_ready(self, state: Array) -> None:
        """Compile or load the kernels."""
        self.value(state, Aim(0))
        empty = np.empty(MAX_OUTCOMES, np.int64)
        horizon.outcomes(self.engine.vtable, self._copies(state), empty, empty.copy())

    def allow(self, steps: int) -> None:
        self._search.counters[[horizon.STOP, horizon.MOST_STEPS]] = 0, self.steps + steps

    def stop(self) -> None:
        self._search.counters[horizon.STOP] = 1

    @property
    def steps(self) -> int:
        return int(self._search.counters[horizon.STEPS])

    @property
    def stopped(self) -> bool:
        counters = self._search.counters
        return bool(counters[horizon.STOP] or self.steps > counters[horizon.MOST_STEPS])

    def value(self, state: Array, aim: Aim, alpha: float = -1, depth: int = 0) -> Bounds:
        """A value of `alpha` or less may only be bounded."""
        search, engine = self._search, self.engine
        if self._large and (known := self._large.get((state.tobytes(), aim))):
            return known
        search.states[0], frame = state[0], search.frames[0]
        frame["turns"], frame["alpha"] = aim.turns, alpha
        search.counters[horizon.BONUS :] = aim.bonus, aim.slope
        horizon.solve(engine.vtable, engine.network, engine.rules, search, self._work)
        lower, upper, numerator, denominator = frame.item()[:4]
        if denominator:
            return Bounds(*[Fraction(numerator, denominator)] * 2)
        low = Fraction(max(math.floor((lower - TIE) * GRID), 0), GRID)
        high = min(Fraction(math.ceil((upper + TIE) * GRID), GRID), Fraction(aim.top))
        if upper <= alpha + TIE:
            return Bounds(low, min(high, Fraction(alpha + 2 * TIE)))
        if self.stopped or depth == _MAX_DEPTH:
            return Bounds(low, high)
        if state["step"][0] <= DEMAND:
            choice = Choice(self.engine, state, aim)
            choice.work(self, choice.order(), alpha, depth + 1)
            found = choice.bounds
        else:
            found = self._mean(state, aim, depth + 1)
        if found.exact:
            self._large[state.tobytes(), aim] = found
        return Bounds(max(low, found.lower), min(high, found.upper))

    def _mean(self, state: Array, aim: Aim, depth: int) -> Bounds:
        after, (codes, weights) = self._copies(state), np.empty((2, MAX_OUTCOMES), np.int64)
        count = horizon.outcomes(self.engine.vtable, after, codes, weights)
        lower = upper = Fraction(0)
        for at, weight in enumerate(weights[:count].tolist()):
            later = after[at].view(state.dtype)
            bounds = self.value(later, aim.after(state, later), -1, depth)
            lower, upper = lower + weight * bounds.lower, upper + weight * bounds.upper
        total = int(weights[:count].sum())
        return Bounds(lower / total, upper / total)

    def _copies(self, state: Array) -> Array:
        return np.tile(state.view(np.int64), (MAX_OUTCOMES, 1))


class Choice:
    """The best move at one decision. Several provers may work on it at once."""

    def __init__(self, engine: Engine, state: Array, aim: Aim) -> None:
        self._state, self._aim = state, aim
        lean = bool(state["stack"].sum() >= 2 * aim.turns)  # as in the kernel
        self._codes, self._after, self._complete = engine.successors(state, lean)
        margins = engine.evaluate(self._after)[0][:, MARGIN_HEAD]
        promise = np.where(self._after["step"] == ENDED, math.inf, margins)
        ranked = np.argsort(-promise, kind="stable").tolist()
        different: dict[bytes, int] = {}
        for at in ranked:
            different.setdefault(self._after[at].tobytes(), at)
        self._order = list(different.values())
        self._found = dict.fromkeys(self._order, Bounds(Fraction(0), Fraction(aim.top)))
        self._lower = Fraction(0)

    def order(self, most: int | None = None) -> Iterator[int]:
        return iter(self._order[:most])

    def work(self, prover: Prover, moves: Iterator[int], alpha: float, depth: int = 0) -> None:
        for at in moves:
            if self._lower == self._aim.top or prover.stopped:
                return
            if self._found[at].upper > self._lower:
                later, known = self._after[at : at + 1], self._found[at]
                aim, least = self._aim.after(self._state, later), float(self._lower) - MARGIN
                new = prover.value(later, aim, max(alpha, least), depth)
                self._found[at] = Bounds(max(known.lower, new.lower), min(known.upper, new.upper))
                self._lower = max(self._lower, new.lower)

    def settle(self, provers: list[Prover], budget: Budget) -> None:
        """With a thread for each prover."""

        def stop() -> None:
            for prover in provers:
                prover.stop()

        for moves, alpha in (
            (self.order(_TRIED_FOR_SURE), self._aim.top - MARGIN),
            (self.order(), -1),
        ):
            budget.run([partial(self.work, prover, moves, alpha) for prover in provers], stop)

    @property
    def bounds(self) -> Bounds:
        lower, upper = map(max, zip(*self._found.values(), strict=True))
        return Bounds(lower, upper if self._complete else Fraction(self._aim.top))

    @property
    def best(self) -> tuple[int, Array]:
        """The code of a move that is worth the lower bound, and the state after it."""
        at = max(self._order, key=lambda at: self._found[at].lower)
        return int(self._codes[at]), self._after[at : at + 1]
