"""One run of the search: the highest score with at most so many pieces, and every target."""

from functools import partial

import numpy as np

from kibitz.games.rajas.road_problem import RoadProblem
from kibitz.games.rajas.roads import Placement
from kibitz.solver.core.budget import Budget
from kibitz.solver.rajas.roads.beam import beam
from kibitz.solver.rajas.roads.branch_and_bound import BEST, STOP, Path, dive, new_path
from kibitz.solver.rajas.roads.encoding import Survey
from kibitz.solver.rajas.roads.lagrangian import Outlook, new_outlook
from kibitz.solver.rajas.roads.lines import line_of
from kibitz.solver.rajas.roads.multipliers import TOLERANCE, first_prices
from kibitz.solver.rajas.roads.state import first_draft
from kibitz.solver.rajas.roads.transpositions import Table, new_table

_MOST_THREADS = 8  # each may need 60 MiB
_QUICK_WORK = 500_000  # about 10 ms of work
_CREDIT_PER_MOVE = 16  # work on prices, earned by trying one move
_ROUNDS, _FIRST_ROUNDS, _ROOT_ROUNDS = 20, 25, 200  # of haggling

# A search goes in spells, and gets more as it lasts. These go by the number of the spell.
_SPELL_SECONDS, _LONGEST_SPELL = 0.05, 0.25
_TABLE_BYTES = {0: 1 << 18, 1: 1 << 23, 4: 1 << 28}
_BEAM_WIDTHS = {1: 200, 2: 1000, 5: 5000, 16: 40_000}
_RESTARTS = (1, 3, 4, 15)  # from the root, with better prices there


class Hunt:
    def __init__(
        self, problem: RoadProblem, survey: Survey, budget: Budget, spare: int, bounded: bool = True
    ) -> None:
        self._problem, self._survey, self._budget = problem, survey, budget
        self._land, self._bounded = survey.land[0], bounded
        self._start = first_draft(problem, survey, spare)
        self._shared = np.array([-1 if problem.missing else 0, 0], np.int64)
        self._spell = 0
        self._table = self._new_table()
        self._beam_line: list[int] = []
        self._divers: list[tuple[Path, Outlook]] = []
        self._add_diver().tariffs["prices"][0] = first_prices(problem, survey, spare)

    @property
    def best(self) -> int | None:
        """The highest score found."""
        best = int(self._shared[BEST])
        return None if best < 0 else best * self._survey.unit

    @property
    def settled(self) -> bool:
        finished = any(path.diver["depth"][0] < 0 for path, _ in self._divers)
        return finished or self._ceiling < int(self._shared[BEST]) + 1 - TOLERANCE

    @property
    def hopeless(self) -> bool:
        return self.settled and self.best is None

    @property
    def upper(self) -> int | None:
        return self.best if self.settled else int(self._ceiling + TOLERANCE) * self._survey.unit

    @property
    def nodes(self) -> int:
        return sum(int(path.diver["nodes"][0]) for path, _ in self._divers)

    @property
    def _ceiling(self) -> float:
        return min(float(path.diver["ceiling"][0]) for path, _ in self._divers)

    def line(self) -> list[Placement] | None:
        if self.best is None:
            return None
        moves = self._beam_line
        for path, _ in self._divers:
            if path.diver["score"][0] == self._shared[BEST]:
                moves = path.line[: path.diver["length"][0]].tolist()
        return line_of(self._problem, self._land, moves)

    def go_on(self) -> bool:
        """Search for one more spell. False once all is settled, or the budget is spent."""
        if not self._spell:
            self.glance()
        elif self._is_open():
            self._try_beam()
            self._dive_together()
        self._spell += 1
        return self._is_open()

    def glance(self) -> None:
        """A short search in the calling thread, which is all that most problems need."""
        self._dive(*self._divers[0], 1 if self._budget.over else _QUICK_WORK)

    def beam(self, width: int) -> None:
        line = beam(self._survey, self._start, self._divers[0][1], self._shared, width)
        self._beam_line = line or self._beam_line

    def _is_open(self) -> bool:
        return not self.settled and not self._budget.over

    def _try_beam(self) -> None:
        if self._bounded and self._spell in _BEAM_WIDTHS:
            self._shared[STOP] = 0
            self._budget.run([partial(self.beam, _BEAM_WIDTHS[self._spell])], self._stop)

    def _dive_together(self) -> None:
        if not self._is_open():
            return
        if self._spell in _TABLE_BYTES:
            self._table = self._new_table()
        while len(self._divers) < min(self._budget.workers, _MOST_THREADS):
            self._add_diver().tariffs[0] = self._divers[0][1].tariffs[0]
        if self._spell in _RESTARTS:
            for path, _ in self._divers:
                path.diver["priced"], path.diver["root_rounds"] = 0, _ROOT_ROUNDS
        self._shared[STOP] = 0
        jobs = [partial(self._dive_until_stopped, *diver) for diver in self._divers]
        self._budget.run(jobs, self._stop, min(_SPELL_SECONDS * self._spell, _LONGEST_SPELL))

    def _stop(self) -> None:
        self._shared[STOP] = 1

    def _dive_until_stopped(self, path: Path, outlook: Outlook) -> None:
        self._dive(path, outlook, 1 << 62)
        self._stop()

    def _dive(self, path: Path, outlook: Outlook, work: int) -> None:
        dive(self._land, self._survey.sales, path, outlook, self._table, self._shared, work)

    def _new_table(self) -> Table:
        return new_table(int(self._land["key_words"]), _TABLE_BYTES[self._spell])

    def _add_diver(self) -> Outlook:
        pieces = len(self._problem.pieces)
        depth = 2 * pieces + min(pieces, self._land["stub_count"]) + 3
        path = new_path(self._start, depth)
        path.diver["rounds"] = _ROUNDS if self._bounded else 0
        path.diver["root_rounds"], path.diver["wage"] = _FIRST_ROUNDS, _CREDIT_PER_MOVE
        self._divers.append((path, new_outlook(depth, pieces, self._land["spots"])))
        return self._divers[-1][1]
