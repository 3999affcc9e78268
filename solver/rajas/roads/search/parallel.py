"""One run of the road search: its threads, time slices, beams and restarts."""

import math
from functools import cached_property, partial

import numpy as np

from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules.roads import Placement
from kibitz.solver.core.budget import Budget
from kibitz.solver.jit.decorators import Array
from kibitz.solver.rajas.roads.bounds.lagrangian import Relaxation, new_relaxation
from kibitz.solver.rajas.roads.bounds.multipliers import TOLERANCE, initial_multipliers
from kibitz.solver.rajas.roads.encoding import Encoding
from kibitz.solver.rajas.roads.search.beam import NO_NEARNESS, beam_search, nearness_of
from kibitz.solver.rajas.roads.search.branch_and_bound import (
    INCUMBENT,
    STOP,
    SearchStack,
    branch_and_bound,
    new_stack,
)
from kibitz.solver.rajas.roads.search.lines import line_of
from kibitz.solver.rajas.roads.search.transpositions import TranspositionTable, new_tt
from kibitz.solver.rajas.roads.state import initial_state

_MAX_THREADS = 8  # each may need 60 MiB
_QUICK_WORK = 500_000  # about 10 ms of work
_CREDIT_PER_MOVE = 6  # work on multipliers, earned by trying one move
_ITERATIONS, _FIRST_ITERATIONS, _ROOT_ITERATIONS = 50, 25, 1000  # of subgradient descent

# A search runs in time slices, and gets more resources as it lasts. The keys are slice numbers.
_SLICE_SECONDS, _MAX_SLICE_SECONDS = 0.05, 0.25
_TT_BYTES = {0: 1 << 18, 1: 1 << 22, 3: 1 << 25, 15: 1 << 28}
_BEAM_WIDTHS = {1: 200, 2: 1000, 10: 5000, 30: 40_000}
_RESTARTS = (1, 3, 4, 15)  # from the root, with better multipliers there


class ParallelSearch:
    """Branch and bound and beam search, over lines that draw at most `allowance` pieces."""

    def __init__(
        self,
        problem: RoadProblem,
        encoding: Encoding,
        budget: Budget,
        allowance: int,
        bounded: bool = True,
    ) -> None:
        self._problem, self._encoding, self._budget = problem, encoding, budget
        self._instance, self._bounded = encoding.instance[0], bounded
        self._start = initial_state(problem, encoding, allowance)
        self._shared = np.array([-1 if problem.missing else 0, 0], np.int64)
        self._slice = 0
        self._offered_score, self._offered_bound = -1, math.inf
        self.threads = min(budget.workers, _MAX_THREADS)
        self._tt = self._new_tt()
        self._beam_line: list[int] = []
        self._workers: list[tuple[SearchStack, Relaxation]] = []
        self._add_worker().duals["multipliers"][0] = initial_multipliers(
            problem, encoding, allowance
        )

    @property
    def best(self) -> int | None:
        """The highest score found."""
        best = int(self._shared[INCUMBENT])
        return None if best < 0 else best * self._encoding.unit

    @property
    def proved(self) -> bool:
        finished = any(stack.worker["depth"][0] < 0 for stack, _ in self._workers)
        return finished or self._root_bound < int(self._shared[INCUMBENT]) + 1 - TOLERANCE

    @property
    def infeasible(self) -> bool:
        return self.proved and self.best is None

    @property
    def upper(self) -> int | None:
        return self.best if self.proved else int(self._root_bound + TOLERANCE) * self._encoding.unit

    @property
    def nodes(self) -> int:
        return sum(int(stack.worker["nodes"][0]) for stack, _ in self._workers)

    @property
    def _root_bound(self) -> float:
        own = (float(stack.worker["root_bound"][0]) for stack, _ in self._workers)
        return min(self._offered_bound, *own)

    def offer_score(self, score: int) -> None:
        """From another engine, in any thread. It keeps the line."""
        self._offered_score = max(self._offered_score, score // self._encoding.unit)
        self._stop()

    def offer_bound(self, bound: int) -> None:
        self._offered_bound = min(self._offered_bound, bound // self._encoding.unit)
        if self._offered_bound <= max(self._offered_score, self._shared[INCUMBENT]):
            self._stop()

    def take_offer(self) -> None:
        """Only while no kernel runs, since those write the incumbent too."""
        self._shared[INCUMBENT] = max(self._shared[INCUMBENT], self._offered_score)

    def line(self) -> list[Placement] | None:
        if self.best is None:
            return None
        moves = self._beam_line
        for stack, _ in self._workers:
            if stack.worker["score"][0] == self._shared[INCUMBENT]:
                moves = stack.line[: stack.worker["length"][0]].tolist()
        return line_of(self._problem, self._instance, moves)

    def advance(self) -> bool:
        """Search for one more time slice. False once the result is proved or the budget spent."""
        if not self._slice:
            self.quick_search()
        elif self._is_open():
            self._try_beam()
            self._search_in_parallel()
        self._slice += 1
        return self._is_open()

    def quick_search(self) -> None:
        """A short search in the calling thread, which is all that most problems need."""
        self._search(*self._workers[0], 1 if self._budget.over else _QUICK_WORK)

    def beam_search(self, width: int, by_nearness: bool) -> None:
        relaxation, nearness = self._workers[0][1], self._nearness if by_nearness else NO_NEARNESS
        line = beam_search(self._encoding, self._start, relaxation, self._shared, width, nearness)
        self._beam_line = line or self._beam_line

    @cached_property
    def _nearness(self) -> Array:
        return nearness_of(self._problem, self._instance)

    def _is_open(self) -> bool:
        self.take_offer()
        return not self.proved and not self._budget.over

    def _try_beam(self) -> None:
        if self._bounded and (width := _BEAM_WIDTHS.get(self._slice)):
            for by_nearness in False, True:
                self._shared[STOP] = 0
                job = partial(self.beam_search, width // (1 + by_nearness), by_nearness)
                if self._is_open():
                    self._budget.run([job], self._stop)

    def _search_in_parallel(self) -> None:
        if not self._is_open():
            return
        if self._slice in _TT_BYTES:
            self._tt = self._new_tt()
        while len(self._workers) < self.threads:
            self._add_worker().duals[0] = self._workers[0][1].duals[0]
        if self._slice in _RESTARTS:
            for stack, _ in self._workers:
                stack.worker["tightened"], stack.worker["root_iterations"] = 0, _ROOT_ITERATIONS
        self._shared[STOP] = 0
        jobs = [
            partial(self._search_until_stopped, *worker) for worker in self._workers[: self.threads]
        ]
        self._budget.run(jobs, self._stop, min(_SLICE_SECONDS * self._slice, _MAX_SLICE_SECONDS))

    def _stop(self) -> None:
        self._shared[STOP] = 1

    def _search_until_stopped(self, stack: SearchStack, relaxation: Relaxation) -> None:
        self._search(stack, relaxation, 1 << 62)
        self._stop()

    def _search(self, stack: SearchStack, relaxation: Relaxation, work: int) -> None:
        branch_and_bound(
            self._instance, self._encoding.sales, stack, relaxation, self._tt, self._shared, work
        )

    def _new_tt(self) -> TranspositionTable:
        return new_tt(int(self._instance["key_words"]), _TT_BYTES[self._slice])

    def _add_worker(self) -> Relaxation:
        pieces = len(self._problem.pieces)
        depth = 2 * pieces + min(pieces, self._instance["stub_count"]) + 3
        stack = new_stack(self._start, depth)
        stack.worker["iterations"] = _ITERATIONS if self._bounded else 0
        stack.worker["root_iterations"] = _FIRST_ITERATIONS
        stack.worker["credit_per_move"] = _CREDIT_PER_MOVE
        self._workers.append((stack, new_relaxation(depth, pieces, self._instance["vertices"])))
        return self._workers[-1][1]
