"""SCIP on the road MIP. Its branch and cut uses one thread."""

from math import isfinite

from pyscipopt import ExprCons, Model, quicksum

from peers.answer import Answer, Clock
from peers.models.mip import ENOUGH_GAP, Mip


def solve(mip: Mip, clock: Clock) -> Answer:
    model = Model()
    model.hideOutput()
    variables = [
        model.addVar(vtype="B" if limits == (0, 1) else "I", lb=limits[0], ub=limits[1])
        for limits in mip.ranges
    ]
    for terms, *limits in mip.rows:
        total = quicksum(weight * variables[at] for at, weight in terms.items())
        model.addCons(ExprCons(total, *(limit if isfinite(limit) else None for limit in limits)))
    model.setObjective(quicksum(n * variables[at] for at, n in mip.objective.items()), "maximize")
    clock.model_is_built()
    model.setParams({"limits/time": clock.left, "limits/absgap": ENOUGH_GAP})
    model.optimize()
    return mip.answer(clock, model.getObjVal() if model.getNSols() else None, model.getDualbound())
