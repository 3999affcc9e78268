"""The `search` engine: beam search lowers the upper bound while IDA* raises the lower one."""

from collections.abc import Callable, Sequence
from contextlib import suppress

import numpy as np

from kibitz.games.core.language import tr
from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules.notation import Turn
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.core.solution import Finding
from kibitz.solver.jit import background
from kibitz.solver.jit.cache import is_cached, is_loaded
from kibitz.solver.jit.decorators import Array
from kibitz.solver.touria.race import kernels
from kibitz.solver.touria.race.beam import MAX_WIDTH, beam_search
from kibitz.solver.touria.race.context import SearchContext, TooManySuccessorsError
from kibitz.solver.touria.race.ida_star import IdaStar, new_path
from kibitz.solver.touria.race.lines import turns_of
from kibitz.solver.touria.race.pattern_database import small_database
from kibitz.solver.touria.race.retrograde import add_turn
from kibitz.solver.touria.race.transpositions import new_tt

_FIRST_WIDTH = 2
_WIDE = 256  # below this, a beam takes next to no time
_GROWTH = 20  # the usual ratio of the cost of an IDA* iteration to the last
_FIRST_AIMED_WIDTH, _AIMED_COST = 24, 20  # the widest aimed beam gets a twentieth of the nodes
_FILLING_SECONDS = 0.5  # with less time left, the large database is not begun
_SERIAL_SECONDS = 0.006
_QUICK_SECONDS = 0.3  # a race that is proved this soon needs no wider beam
_AMPLE_SECONDS = 5.0  # with this much time left, a first line can wait that long
_NODE_SECONDS, _BEAM_NODE_COST = 1e-6, 10  # a beam's nodes have far more successors
_FIRST_SLICE_SECONDS = 1.0
_SLICE_GROWTH = 6  # an iteration is broken off after this many times the time so far
_BEAM_SHARE = 0.05  # of the time for IDA*, with what its next iteration is expected to take
_FIRST_LINE_SHARE = 2.0  # the same, while no line is known


def is_compiled() -> bool:
    return is_cached(add_turn, kernels.depth_limited_search, kernels.expand_layer)


def warm_up_database(race: Race, budget: Budget) -> None:
    if not is_loaded(add_turn):
        budget.prepare(lambda: small_database(race).up_to(1))


def warm_up(context: SearchContext) -> None:
    """Compile the kernels, or load them, off the clock."""

    def call_with_no_work() -> None:
        background.wait(context.race.game)
        workspace, tt, none = context.new_workspace(), new_tt(0), context.start[:0]
        next_start = np.zeros(1, np.int64)
        kernels.depth_limited_search(
            workspace, tt, new_path(workspace, next_start), none, next_start, 0
        )
        kernels.expand_layer(workspace, tt, none, 0, 0, none, 0, 0)

    if not is_loaded(kernels.depth_limited_search, kernels.expand_layer):
        context.budget.prepare(call_with_no_work)
    warm_up_database(context.race, context.budget)


def beam_line(race: Race, budget: Budget, turns: int, widths: Sequence[int]) -> list[Turn] | None:
    """A line of at most so many turns, if a beam of one of these widths finds it."""
    context = SearchContext(race, budget)
    warm_up(context)
    context.use_large_database(nodes=0)
    context.prepare_bounds(turns - 1)
    with suppress(TooManySuccessorsError):
        for width in widths:
            if (states := beam_search(context, context.start, width, turns)) is not None:
                return turns_of(context, race, states)
    return None


def solve(race: Race, budget: Budget, dominance: bool = True, bounded: bool = True) -> Finding:
    context = SearchContext(race, budget, dominance, bounded)
    search, reason = AnytimeSearch(context, IdaStar(context), context.start), None
    try:
        warm_up(context)
        search.run()
    except OutOfTimeError:
        pass
    except TooManySuccessorsError:
        reason = tr("a position has more moves than the search has memory for")
    if search.lower > kernels.MAX_TURNS:
        reason = tr(
            "no line of up to {most} turns exists, and no longer one is tried",
            most=kernels.MAX_TURNS,
        )
    line = None if search.best is None else turns_of(context, race, search.best)
    return Finding(line, search.lower, search.upper == search.lower, reason, context.nodes)


class AnytimeSearch:
    """Lower and upper bounds on the fewest turns from a position that is not yet won."""

    def __init__(self, context: SearchContext, ida: IdaStar, start: Array, lower: int = 1) -> None:
        self.lower = lower
        self.most = kernels.MAX_TURNS  # no longer line is looked for
        self.best: Array | None = None
        self._context, self._ida, self._start = context, ida, start
        self._width = _FIRST_WIDTH
        self._began = self._beam_seconds = 0.0
        self._aimed = 0, 0  # the bound that beams were last aimed at, and the next width

    @property
    def upper(self) -> int | None:
        return None if self.best is None else len(self.best)

    def run(self, before_report: Callable[[], None] = lambda: None) -> None:
        """Share the time between ever wider beams and IDA* iterations, until the bounds meet."""
        budget = self._context.budget
        self._began, seconds = budget.spent, min(_SERIAL_SECONDS, budget.left / 4)
        self.lower, self.best = self._ida.deepen_serially(
            self._start, self.lower, self.most, seconds
        )
        if self.best is None and budget.left < _AMPLE_SECONDS:
            self._run_beam()
        while self.lower != self.upper and self.lower <= self.most:
            before_report()
            budget.report("searching", self.lower, self.upper)
            proof_seconds = budget.spent - self._began - self._beam_seconds - _QUICK_SECONDS
            proof_seconds += self._expected_nodes * _NODE_SECONDS
            needs_line = not self.upper and self.most == kernels.MAX_TURNS
            share = _FIRST_LINE_SHARE if needs_line else _BEAM_SHARE
            if self._beam_seconds < share * proof_seconds and self._width <= MAX_WIDTH:
                self._run_beam()
            else:
                self._try_bound()

    @property
    def _expected_nodes(self) -> int:
        """Of the next IDA* iteration."""
        return _GROWTH * self._ida.last_nodes

    def _run_beam(self) -> None:
        began = self._context.budget.spent
        turns = self.most if self.upper is None else self.upper - 1
        if (line := beam_search(self._context, self._start, self._width, turns)) is not None:
            self.best = line
        self._width *= 8 if self._width < _WIDE else 4
        self._beam_seconds += self._context.budget.spent - began

    def _try_bound(self) -> None:
        """An iteration that lasts is broken off, for beams and a larger transposition table."""
        budget = self._context.budget
        least = min(_FIRST_SLICE_SECONDS, budget.left / 4)
        try:
            line = self._line_at_bound(max(least, _SLICE_GROWTH * (budget.spent - self._began)))
        except OutOfTimeError:
            if budget.over:
                raise
            return
        if line is None:
            self.lower += 1
        else:
            self.best = line

    def _line_at_bound(self, seconds: float) -> Array | None:
        """One IDA* iteration at the lower bound, after beam searches for a line of that length.

        They get a small share of the iteration's expected cost. At this length the bounds prune
        most, so they guide a beam well.
        """
        context, (bound, width) = self._context, self._aimed
        width = width if bound == self.lower else _FIRST_AIMED_WIDTH
        widest = min(MAX_WIDTH, self._expected_nodes // (_AIMED_COST * self.lower))
        while width <= widest:
            self._prepare_for(width * self.lower * _BEAM_NODE_COST)
            if (line := beam_search(context, self._start, width, self.lower)) is not None:
                return line
            width *= 3
        self._aimed = self.lower, width
        self._prepare_for(self._expected_nodes)
        return self._ida.line_within(self._start, self.lower, seconds)

    def _prepare_for(self, nodes: int) -> None:
        self._context.use_large_database(nodes * (self._context.budget.left > _FILLING_SECONDS))
        self._context.prepare_bounds(self.lower - 1)
