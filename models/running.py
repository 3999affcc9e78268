"""One run of CP-SAT, set up so that its status can be trusted and it can be stopped."""

from typing import Any, Literal

from ortools.sat.python import cp_model

from kibitz.games.core.errors import KibitzError

Status = Literal["optimal", "feasible", "infeasible", "unknown"]

# Presolve and symmetry breaking would drop solutions.
_PROPAGATING: dict[str, object] = {
    "cp_model_presolve": False,
    "symmetry_level": 0,
    "cp_model_probing_level": 0,
    "linearization_level": 0,
    "use_sat_inprocessing": False,
    "stop_after_root_propagation": True,
    "fill_tightened_domains_in_response": True,
}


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


class Domains:
    """The least and the most that each variable can be."""

    def __init__(self, owner: object, variables: Any) -> None:
        self._owner, self._variables = owner, variables  # they are freed with their owner

    def least(self, variable: cp_model.IntVar) -> int:
        return int(min(self._variables[variable.index].domain))

    def most(self, variable: cp_model.IntVar) -> int:
        return int(max(self._variables[variable.index].domain))


def propagate(model: cp_model.CpModel) -> Domains | None:
    """What follows with no search, and holds in every solution. None for a contradiction."""
    plain = model.clone()
    plain.clear_objective()  # type: ignore[no-untyped-call]
    plain.clear_hints()  # type: ignore[no-untyped-call]
    run = Run(plain, 1, **_PROPAGATING)
    if run.solve() == "infeasible":
        return None
    response = run.solver.response_proto
    return Domains((response, plain), response.tightened_variables or plain.proto.variables)
