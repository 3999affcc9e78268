"""Listing a model's lines with CP-SAT, each once.

Many solutions can be one line, and CP-SAT cannot enumerate over some variables only. So whenever
it repeats itself too long, the lines so far are forbidden and it starts again.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from ortools.sat.python.cp_model import CpModel, CpSolverSolutionCallback, IntVar

from kibitz.games.core.position import Move
from kibitz.models.base import Model
from kibitz.models.running import Run
from kibitz.solver.core.budget import Budget, OutOfTimeError

_PATIENCE = 50  # solutions in a row with no new line
_FIRST_BATCH = 16  # lines; each run may find twice as many as the last


class _Collector(CpSolverSolutionCallback):
    def __init__(self, model: Model, positions: list[IntVar], run: Run, most: int) -> None:
        super().__init__()
        self.lines: dict[tuple[int, ...], Sequence[Move]] = {}
        self._model, self._positions, self._run, self._most = model, positions, run, most
        self._repeats = 0

    def on_solution_callback(self) -> None:
        self._repeats += 1
        if (key := tuple(map(self.value, self._positions))) not in self.lines:
            self.lines[key], self._repeats = self._model.read(self.value), 0
        if self._repeats >= _PATIENCE or len(self.lines) >= self._most:
            self._run.stop()
            self.stop_search()


def each_line(
    model: Model, positions: list[IntVar], cp: CpModel, budget: Budget, settings: dict[str, object]
) -> Iterator[Sequence[Move]]:
    """`cp` is the model's, or a copy with more constraints. Raises OutOfTimeError."""
    cp.clear_objective()  # type: ignore[no-untyped-call]
    batch = _FIRST_BATCH
    while not budget.over:
        run = Run(cp, 1, enumerate_all_solutions=True, **settings)
        collector = _Collector(model, positions, run, batch)
        [status] = budget.run([partial(run.solve, collector)], run.stop)
        yield from collector.lines.values()
        if status in ("optimal", "infeasible") or (collector.lines and not positions):
            return
        if collector.lines:
            cp.add_forbidden_assignments(positions, list(collector.lines))
        batch = max(batch, 2 * len(collector.lines))
    raise OutOfTimeError
