"""HiGHS on the road MIP."""

import highspy

from peers.answer import Answer, Clock
from peers.models.mip import ENOUGH_GAP, Mip


def solve(mip: Mip, clock: Clock) -> Answer:
    highs, count = highspy.Highs(), len(mip.ranges)
    highs.silent()
    highs.addVars(count, *zip(*mip.ranges, strict=True))
    highs.changeColsIntegrality(count, list(range(count)), [highspy.HighsVarType.kInteger] * count)
    highs.changeColsCost(len(mip.objective), list(mip.objective), list(mip.objective.values()))
    highs.changeObjectiveSense(highspy.ObjSense.kMaximize)
    for terms, low, high in mip.rows:
        highs.addRow(low, high, len(terms), list(terms), list(terms.values()))
    clock.model_is_built()
    options = {
        "threads": clock.workers,
        "parallel": "on" if clock.workers > 1 else "off",
        "time_limit": clock.left,
        "mip_rel_gap": 0.0,
        "mip_abs_gap": ENOUGH_GAP,
    }
    for name, value in options.items():
        highs.setOptionValue(name, value)
    highs.run()
    info = highs.getInfo()
    found = info.primal_solution_status == highspy.kSolutionStatusFeasible
    return mip.answer(clock, info.objective_function_value if found else None, info.mip_dual_bound)
