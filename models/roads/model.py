"""The road problem, open to constraints of the user's own."""

from ortools.sat.python.cp_model import FEASIBLE, OPTIMAL, CpSolver, IntVar

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.words import quoted
from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.games.rajas.rules.grid import read_cell
from kibitz.games.rajas.rules.roads import Placement, off_sheet
from kibitz.models.roads.formulation import Formulation
from kibitz.models.roads.layout import Checkpoint


class RoadModel(Formulation):
    """Every line that answers the problem, wasteful ones included.

    `cp` is the `CpModel`; it has no objective. `fame`, `money`, `score` and `pieces` are linear
    expressions, and exact in every solution.
    """

    def __init__(self, problem: RoadProblem, *, checkpoint: Checkpoint = lambda: None) -> None:
        if not isinstance(problem, RoadProblem):
            raise KibitzError(f"this model is of a rajas-roads position, not {quoted(problem)}")
        super().__init__(problem, checkpoint=checkpoint)
        self._sales.require_best_sale()

    def builds(self, cell: str) -> IntVar:
        """A literal: the line starts a road in the cell. It is false where one is drawn already."""
        try:
            place = read_cell(cell)
        except ValueError as error:
            raise KibitzError(str(error)) from None
        if place not in self.problem.province:
            raise KibitzError(off_sheet(self.problem.province, place))
        return self.layout.built.get(place, self.cp.new_constant(0))

    def line(self, solver: CpSolver) -> list[Placement]:
        """The moves of the solution that the solver found for `cp`, passes included."""
        if not isinstance(solver, CpSolver):
            raise KibitzError(f"a line is read from a CpSolver, not {quoted(solver)}")
        try:
            response = solver.response_proto
        except RuntimeError:
            raise KibitzError("the solver has not run yet: call solver.solve(model.cp)") from None
        solved = response.status in (OPTIMAL, FEASIBLE)
        if not solved or len(response.solution) != len(self.cp.proto.variables):
            raise KibitzError("the solver holds no solution of this model")
        line, waiting, position = [], self.drawn(solver), self.problem
        while pieces := position.next_pieces:
            ready = waiting and waiting[0].piece in pieces
            line.append(waiting.pop(0) if ready else Placement(pieces[0]))
            position = position.play(line[-1])
        return line
