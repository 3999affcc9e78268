"""The `search` engine: beams bring the best line down while proofs push the bound up."""

import threading

import numpy as np

from kibitz.games.touria.race import Race
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.core.finding import Finding
from kibitz.solver.core.jit import Array
from kibitz.solver.touria.race import kernels
from kibitz.solver.touria.race.beam import MAX_WIDTH, beam
from kibitz.solver.touria.race.context import SearchContext, TooManySuccessorsError
from kibitz.solver.touria.race.ida_star import IdaStar, new_trail
from kibitz.solver.touria.race.lines import turns_of
from kibitz.solver.touria.race.pattern_database import outlook_of
from kibitz.solver.touria.race.transpositions import new_table

_FIRST_WIDTH = 4
_WIDE = 256  # below this, a beam takes next to no time
_STEEPEST = 15  # how many times as much a proof may be expected to cost as the last
_GLANCE_SECONDS = 0.012
_QUICK_SECONDS = 0.05  # a race that is proved this soon has no use for a better stopgap
_BEAM_SHARE = 0.4  # of the time spent on proofs; the next proof will cost many times that
_FIRST_LINE_SHARE = 2.0
_COMPILED = threading.Event()


def warm_up(context: SearchContext) -> None:
    """Compile the kernels, or load them, off the clock."""

    def call_with_no_work() -> None:
        outlook_of(context.race).up_to(1)
        bench, table, none = context.bench(), new_table(0), context.start[:0]
        claimed = np.zeros(1, np.int64)
        kernels.search_from(bench, table, new_trail(bench, claimed), none, claimed, 0)
        kernels.widen(bench, table, none, 0, 0, none, 0, 0)

    if not _COMPILED.is_set():
        context.budget.prepare(call_with_no_work)
        _COMPILED.set()


def solve(race: Race, budget: Budget, dominance: bool = True, bounded: bool = True) -> Finding:
    context = SearchContext(race, budget, dominance, bounded)
    gap, reason = Gap(context, IdaStar(context), context.start), None
    try:
        warm_up(context)
        gap.close()
    except OutOfTimeError:
        pass
    except TooManySuccessorsError:
        reason = "a position has more successors than the search has memory for"
    if gap.lower > kernels.MAX_TURNS:
        reason = f"no line of up to {kernels.MAX_TURNS} turns exists, and no longer one is tried"
    line = None if gap.best is None else turns_of(context, race, gap.best)
    return Finding(line, gap.lower, gap.upper == gap.lower, reason, context.nodes)


class Gap:
    """What is known about the fewest turns from one position that does not hold the goal."""

    def __init__(self, context: SearchContext, ida: IdaStar, start: Array, lower: int = 1) -> None:
        self.lower = lower
        self.best: Array | None = None
        self._context, self._ida, self._start = context, ida, start
        self._width = _FIRST_WIDTH
        self._beam_seconds = 0.0
        self._proof_nodes = 0, 0  # of the last two

    @property
    def upper(self) -> int | None:
        return None if self.best is None else len(self.best)

    def close(self) -> None:
        budget = self._context.budget
        began, seconds = budget.spent, min(_GLANCE_SECONDS, budget.left / 4)
        self.lower, self.best = self._ida.glance(self._start, self.lower, seconds)
        if self.best is None:
            self._shorten()
        while self.lower != self.upper and self.lower <= kernels.MAX_TURNS:
            budget.report("searching", self.lower, self.upper)
            proof_seconds = budget.spent - began - self._beam_seconds - _QUICK_SECONDS
            share = _BEAM_SHARE if self.upper else _FIRST_LINE_SHARE
            if self._beam_seconds < share * proof_seconds and self._width <= MAX_WIDTH:
                self._shorten()
            elif (line := self._line_at_bound()) is None:
                self.lower += 1
            else:
                self.best = line

    def _shorten(self) -> None:
        began = self._context.budget.spent
        turns = kernels.MAX_TURNS if self.upper is None else self.upper - 1
        if (line := beam(self._context, self._start, self._width, turns)) is not None:
            self.best = line
        self._width *= 8 if self._width < _WIDE else 4
        self._beam_seconds += self._context.budget.spent - began

    def _line_at_bound(self) -> Array | None:
        """A beam goes before the proof, for a small share of what that is expected to cost. At
        this length the bounds are at their sharpest, and guide it well."""
        context, (earlier, last) = self._context, self._proof_nodes
        expected = last * min(_STEEPEST, last / max(1, earlier))
        width = min(MAX_WIDTH, int(expected / _STEEPEST) // self.lower)
        context.prepare_bounds(self.lower - 1)
        line = beam(context, self._start, width, self.lower) if width >= _FIRST_WIDTH else None
        if line is None:
            nodes = context.nodes
            line = self._ida.line_within(self._start, self.lower)
            self._proof_nodes = last, context.nodes - nodes
        return line
