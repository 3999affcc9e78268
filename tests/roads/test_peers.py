"""The benchmark's referee, its sums and its limits, and the peer models that need only OR-Tools."""

import math
import sys
from contextlib import closing
from pathlib import Path
from xml.etree import ElementTree

import pytest
from ortools.sat.python import cp_model

import kibitz
from support.cases import cases, name_of

sys.path.append(str(Path(__file__).parents[2] / "benchmarks"))

from peers import running
from peers.__main__ import contest
from peers.answer import Answer, Clock, disagreement
from peers.models import roads_steps
from peers.models.linear import linear_model
from peers.plot import plot
from peers.running import Limits, Runner
from peers.solvers import Solver
from peers.tables import Contest, Entry, tables

SOME = cases("rajas-roads")[::20]
UNRULY = Solver("unruly", "Unruly", "support.unruly_solver", {})


@pytest.mark.parametrize("case", SOME, ids=name_of)
def test_the_model_by_steps(case):
    answer = roads_steps.solve(kibitz.load(case["position"]), Clock(60, 1))
    assert answer[:2] == (case["score"], case["score"])


@pytest.mark.parametrize("case", SOME, ids=name_of)
def test_the_rows_of_the_mip_keep_the_optimum(case):
    mip, cp = linear_model(kibitz.load(case["position"])), cp_model.CpModel()
    variables = [cp.new_int_var(low, high, "") for low, high in mip.ranges]
    for terms, *limits in mip.rows:
        low, high = (math.copysign(10**6, n) if math.isinf(n) else n for n in limits)
        total = sum(weight * variables[at] for at, weight in terms.items())
        cp.add_linear_constraint(total, int(low), int(high))
    cp.maximize(sum(weight * variables[at] for at, weight in mip.objective.items()))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    assert solver.solve(cp) == cp_model.OPTIMAL
    assert solver.objective_value + mip.offset == case["score"]


def test_bounds_must_overlap():
    answers = {"a": Answer(5, 7), "b": Answer(None, 6), "c": Answer(6, None)}
    assert disagreement(answers) is None
    assert disagreement(answers | {"d": Answer(7, 7)}) == "d has at least 7, but b at most 6"


def test_a_wrong_answer_ends_the_run():
    with pytest.raises(SystemExit, match="the case file has at least 12, but Unruly at most 0"):
        contest("roads", [UNRULY], {"one": SOME[:1]}, Limits(60, 1, 2048))


def test_a_solver_that_overruns_is_killed(monkeypatch):
    monkeypatch.setattr(running, "_GRACE_SECONDS", 0)
    position = SOME[0]["position"]
    for limits, cause in (Limits(0.1, 1, 2048), "time"), (Limits(60, 1, 1), "memory"):
        with closing(Runner(UNRULY, limits, position)) as runner:
            answer = runner.solve(position | {"pieces": []})
        assert (answer.stopped, answer.gap) == (cause, 1)


def test_the_tables_count_a_miss_as_the_limit():
    ours = {"x": Answer(3, 3, 0.01), "y": Answer(3, 4, 4.0)}
    theirs = {"x": Answer(3, 3, 4.5), "y": Answer(4, 4, 1.0, building=0.75)}
    entries = [
        Entry(Solver("a", "Ours", "", {}, outside=False), ours, 100),
        Entry(Solver("b", "Theirs", "", {}), theirs, 50),
    ]
    result = Contest("race", Limits(4, 2, 2048), {"3": ["x"], "4": ["y"]}, entries)
    text = tables(result)
    assert "| Ours | 1 of 2 | 200 ms | 1.0 | 12.5% | 100 MiB |" in text
    assert "| Theirs | 4 s (0/1) | 1 s (1/1) |" in text
    assert "off the clock, against Theirs | 5.0 times |" in text
    assert "Kibitz does not | y |" in text
    assert "Theirs proved 1 of 2" in "".join(ElementTree.fromstring(plot([result])).itertext())
