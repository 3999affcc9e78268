"""One run of the search: the highest score with at most so many pieces, and every target."""

from functools import partial

import numpy as np

from kibitz.games.rajas.road_problem import RoadProblem
from kibitz.games.rajas.roads import Placement
from kibitz.solver.budget import Budget
from kibitz.solver.roads.bounds import Outlook, new_outlook
from kibitz.solver.roads.dive import BEST, STOP, Path, dive, new_path
from kibitz.solver.roads.draft import first_draft
from kibitz.solver.roads.land import Survey
from kibitz.solver.roads.lines import line_of
from kibitz.solver.roads.prices import TOLERANCE, first_prices
from kibitz.solver.roads.table import new_table

K = dict(
    stride=1.0,
    patience=5,
    shrink=0.7,
    mom=0.7,
    over=1.0,
    clip=6.0,
    defer=99,
    rounds=20,
    wage=16,
    root=100,
)
_WAGE = 16
_MOST_THREADS = 16  # each may need 30 MiB
_TABLE_BYTES = {0: 1 << 18, 1: 1 << 23, 4: 1 << 27}  # from each spell on
_SPELL_SECONDS = 0.05
_GLANCE = 1_000_000  # about 10 ms of work


class Hunt:
    def __init__(
        self, problem: RoadProblem, survey: Survey, budget: Budget, spare: int, bounded: bool = True
    ) -> None:
        self._problem, self._survey, self._budget = problem, survey, budget
        self._land = survey.land[0]
        self._start = first_draft(problem, survey, spare)
        self._spare, self._bounded = spare, bounded
        self._shared = np.array([-1 if problem.missing else 0, 0], np.int64)
        self._divers: list[tuple[Path, Outlook]] = []
        self._table = new_table(int(self._land["key_words"]), _TABLE_BYTES[0])
        self._spells = 0
        self._add_diver()

    @property
    def best(self) -> int | None:
        """The highest score found."""
        best = int(self._shared[BEST])
        return None if best < 0 else best * self._survey.unit

    @property
    def settled(self) -> bool:
        finished = any(path.diver["depth"][0] < 0 for path, _ in self._divers)
        return finished or self._ceiling < self._shared[BEST] + 1 - TOLERANCE

    @property
    def hopeless(self) -> bool:
        return self.settled and self.best is None

    @property
    def upper(self) -> int | None:
        return self.best if self.settled else int(self._ceiling + TOLERANCE) * self._survey.unit

    @property
    def _ceiling(self) -> float:
        return min(float(path.diver["ceiling"][0]) for path, _ in self._divers)

    @property
    def nodes(self) -> int:
        return sum(int(path.diver["nodes"][0]) for path, _ in self._divers)

    def line(self) -> list[Placement] | None:
        if self.best is None:
            return None
        path = max((path for path, _ in self._divers), key=lambda path: path.diver["score"][0])
        return line_of(self._problem, self._land, path.line[: path.diver["length"][0]].tolist())

    def go_on(self) -> bool:
        """Search for a spell, each longer than the last. False once settled, or out of time."""
        if not self._spells:
            self.glance()
        elif not self.settled and not self._budget.over:
            self._grow()
            self._shared[STOP] = 0
            jobs = [partial(self._dive_until_stopped, *diver) for diver in self._divers]
            self._budget.run(jobs, self._stop, _SPELL_SECONDS * min(self._spells, 5))
        self._spells += 1
        return not self.settled and not self._budget.over

    def glance(self) -> None:
        """A short search in the calling thread, which is all that most problems need."""
        self._dive(*self._divers[0], 1 if self._budget.over else _GLANCE)

    def _grow(self) -> None:
        """A search that lasts gets every thread, a larger table, and better prices at the root."""
        if self._spells in _TABLE_BYTES:
            self._table = new_table(int(self._land["key_words"]), _TABLE_BYTES[self._spells])
            while len(self._divers) < min(self._budget.workers, _MOST_THREADS):
                self._add_diver()
            for path, _ in self._divers:
                path.diver["priced"], path.diver["root_rounds"] = 0, K["root"] * 2

    def _stop(self) -> None:
        self._shared[STOP] = 1

    def _dive_until_stopped(self, path: Path, outlook: Outlook) -> None:
        self._dive(path, outlook, 1 << 62)
        self._stop()

    def _dive(self, path: Path, outlook: Outlook, work: int) -> None:
        dive(self._land, self._survey.sales, path, outlook, self._table, self._shared, work)

    def _add_diver(self) -> None:
        pieces = len(self._problem.pieces)
        depth = 2 * pieces + min(pieces, self._land["stub_count"]) + 3
        path, outlook = (
            new_path(self._start, depth),
            new_outlook(depth, pieces, self._land["spots"]),
        )
        path.diver["rounds"], path.diver["wage"] = K["rounds"] * self._bounded, _WAGE
        path.diver["notes"]["knobs"][0, :7] = list(K.values())[:7]
        path.diver["root_rounds"] = K["root"] // 4
        if self._divers:
            outlook.tariffs[0] = self._divers[0][1].tariffs[0]
        else:
            outlook.tariffs["prices"][0] = first_prices(self._problem, self._survey, self._spare)
        self._divers.append((path, outlook))
