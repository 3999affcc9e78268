"""The `search` engine: beam search lowers the upper bound while IDA* raises the lower one."""

from collections.abc import Callable, Sequence
from contextlib import suppress

import numpy as np

from kibitz.games.core.language import tr
from kibitz.games.touria.race.position import Race
from kibitz.games.touria.rules.notation import Turn
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.core.solution import Finding
from kibitz.solver.jit.background import COMPILER
from kibitz.solver.jit.cache import is_cached, is_loaded
from kibitz.solver.jit.decorators import Array
from kibitz.solver.touria.race import kernels
from kibitz.solver.touria.race.beam import MAX_WIDTH, beam_search
from kibitz.solver.touria.race.context import SHORT_NODES, SearchContext, TooManySuccessorsError
from kibitz.solver.touria.race.ida_star import IdaStar, new_path
from kibitz.solver.touria.race.lines import turns_of
from kibitz.solver.touria.race.pattern_database import COARSEST, database_of
from kibitz.solver.touria.race.retrograde import add_turn
from kibitz.solver.touria.race.rules import Target
from kibitz.solver.touria.race.transpositions import new_tt, rehash

_GROWTH = 3  # of the nodes from one round to the next
_NODES_PER_WIDTH = 400  # of a round, for each position in the width of its beam
_PLAIN_NODES_PER_WIDTH = 2000
_SPARE_TURNS = 5  # that a first line may have beyond the lower bound, unless it is a plain beam's


def is_compiled() -> bool:
    return is_cached(add_turn, kernels.depth_limited_search, kernels.expand_layer)


def warm_up_database(race: Race, budget: Budget) -> None:
    if not is_loaded(add_turn):
        budget.prepare(lambda: database_of(race, Target(1, 1), COARSEST)[0].up_to(1))


def warm_up(context: SearchContext) -> None:
    """Compile the kernels, or load them, off the clock."""

    def call_with_no_work() -> None:
        COMPILER.wait_for(context.race.game)
        workspace, tt, none = context.new_workspace(), new_tt(0), context.start[:0]
        next_start = np.zeros(1, np.int64)
        kernels.depth_limited_search(
            workspace, tt, new_path(workspace, 0, np.zeros(2, np.int64)), none, next_start, 0
        )
        kernels.expand_layer(workspace, tt, none, 0, 0, none, 0, 0)
        rehash(tt, tt)

    if not is_loaded(kernels.depth_limited_search, kernels.expand_layer, rehash):
        context.budget.prepare(call_with_no_work)
    warm_up_database(context.race, context.budget)


def beam_line(race: Race, budget: Budget, turns: int, widths: Sequence[int]) -> list[Turn] | None:
    """A line of at most so many turns, if a beam of one of these widths finds it."""
    context = SearchContext(race, budget)
    warm_up(context)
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
        self._nodes = SHORT_NODES  # of a round
        self._tried: dict[int, int] = {}  # the widest beam, by its turns

    @property
    def upper(self) -> int | None:
        return None if self.best is None else len(self.best)

    def run(self, before_report: Callable[[], None] = lambda: None) -> None:
        """Rounds of ever wider beams and ever more IDA*, until the bounds meet."""
        context, budget = self._context, self._context.budget
        self.lower, line = self._ida.deepen_serially(
            self._start, self.lower, self.most, SHORT_NODES
        )
        self._take(line)
        self._nodes *= _GROWTH
        while self._is_open:
            before_report()
            budget.report("searching", self.lower, self.upper)
            context.extend_bounds(self.lower - 1)  # a beam may save filling larger ones
            turns = self.upper - 1 if self.upper else min(self.most, self.lower + _SPARE_TURNS)
            self._run_beam(turns, self._nodes // _NODES_PER_WIDTH)
            if self.best is None and self.most > turns:
                self._run_beam(self.most, self._nodes // _PLAIN_NODES_PER_WIDTH, plain=True)
            if self._is_open:
                self._try_bound()

    @property
    def _is_open(self) -> bool:
        return self.lower != self.upper and self.lower <= self.most

    def _take(self, line: Array | None) -> None:
        self.best = self.best if line is None else line

    def _run_beam(self, turns: int, width: int, plain: bool = False) -> None:
        if (width := min(width, MAX_WIDTH)) > self._tried.get(turns, 0):
            self._tried[turns] = width
            self._take(beam_search(self._context, self._start, width, turns, plain))

    def _try_bound(self) -> None:
        try:
            line = self._ida.line_within(self._start, self.lower, self._nodes)
        except OutOfTimeError:
            if self._context.budget.over:
                raise
            self._nodes *= _GROWTH
            return
        self.lower += line is None
        self._take(line)
