"""Kibitz's own road model, row for row as a MIP: the tightest formulation that the project has."""

from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.models.linear import LinearProgram
from kibitz.models.roads.formulation import Formulation
from peers.models.mip import Mip, Row


def linear_model(problem: RoadProblem) -> Mip:
    plan = Formulation(problem)
    plan.forbid_dead_ends()
    plan.cp.maximize(plan.score)
    program, goal = LinearProgram(plan.cp), plan.cp.proto.objective  # the least of its negative
    return Mip(
        program.ranges,
        [Row(*row) for row in program.rows],
        {at: -weight for at, weight in zip(goal.vars, goal.coeffs, strict=True)},
        -round(goal.offset),
    )
