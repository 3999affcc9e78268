"""One run of CP-SAT, set up so that its status can be trusted and it can be stopped."""

from typing import Literal

from ortools.sat.python import cp_model

from kibitz.games.core.errors import KibitzError

Status = Literal["optimal", "feasible", "infeasible", "unknown"]


class Run:
    """Call `solve` in one thread, and `stop` from another, repeatedly, to end it early."""

    def __init__(self, model: cp_model.CpModel, workers: int, **parameters: object) -> None:
        self.solver = cp_model.CpSolver()
        self._model = model
        self.stopped = False
        settings = {
            "num_workers": workers,
            "catch_sigint_signal": False,  # its handler would replace Python's
            "absolute_gap_limit": 0.0,
            "relative_gap_limit": 0.0,
        }
        for name, value in (settings | parameters).items():
            setattr(self.solver.parameters, name, value)

    def stop(self) -> None:
        self.stopped = True
        self.solver.stop_search()

    def solve(self, watcher: cp_model.CpSolverSolutionCallback | None = None) -> Status:
        """A stopped run may still claim a proof, so its claim is set aside."""
        status = self.solver.solve(self._model, watcher)
        if status == cp_model.MODEL_INVALID:
            raise KibitzError(f"the CP-SAT model is invalid: {self._model.validate()}")
        if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            return "optimal" if status == cp_model.OPTIMAL and not self.stopped else "feasible"
        return "infeasible" if status == cp_model.INFEASIBLE and not self.stopped else "unknown"
