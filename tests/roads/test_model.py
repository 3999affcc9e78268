"""The CP-SAT engine: against trying everything, under constraints, and at its limits."""

import random
import threading

import pytest
from ortools.sat.python import cp_model

import kibitz
from kibitz.games.rajas.rules.roads import merged
from kibitz.solver.core.budget import Budget
from kibitz.solver.core.wishes import Wishes
from kibitz.solver.rajas.roads.cpsat import engine as cpsat
from kibitz.solver.rajas.roads.cpsat.engine import greedy_line
from support.cases import cases
from support.provinces import by_trying_everything, every_network, problem, random_problem
from support.seeds import seeds


def solve(position, constrain=None, **limits):
    return kibitz.solve(position, engine="cpsat", constrain=constrain, **limits)


def cells(roads):
    return {str(cell) for cell, _ in roads}


@pytest.mark.parametrize("targets", [False, True])
@pytest.mark.parametrize("seed", seeds(13))
def test_it_agrees_with_trying_everything(seed, targets):
    start = random_problem(random.Random(seed), 4, targets)
    found = cpsat.Engine(start, Budget()).best(Wishes())
    assert found.proved
    if found.line is None:
        assert by_trying_everything(start) is None
    else:
        end = start.replay(found.line)[-1]
        assert (start.value(found.line), start.score(end.roads)) == by_trying_everything(start)
        assert not end.moves()


@pytest.mark.parametrize("targets", [False, True])
@pytest.mark.parametrize("seed", seeds(5))
def test_the_model_holds_just_the_networks_that_can_be_drawn(seed, targets):
    start = random_problem(random.Random(seed), 3, targets)
    model, solver, held = kibitz.model(start), cp_model.CpSolver(), set()

    class Collector(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self):
            drawn = model.drawn(self)
            roads = merged(*start.roads, *(arms for move in drawn for arms in move.arms))
            claimed = map(self.value, (model.fame, model.money, model.score, model.pieces))
            held.add(
                (roads, tuple(claimed) == (*start.gain(roads), start.score(roads), len(drawn)))
            )

    solver.parameters.enumerate_all_solutions = True
    solver.parameters.num_workers = 1
    assert solver.solve(model.cp, Collector()) in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    drawable = [roads for roads in every_network(start) if set(start.targets) <= set(dict(roads))]
    assert held == {(roads, True) for roads in drawable}


@pytest.mark.parametrize("targets", [False, True])
@pytest.mark.parametrize("seed", seeds(13))
def test_constraints_are_met_at_the_least_cost(seed, targets):
    rng = random.Random(seed)
    start = random_problem(rng, 4, targets)
    networks = every_network(start)
    sample = rng.choice(sorted(networks))
    forced = sorted(cells(sample) - cells(start.roads))[-1:]
    forbidden = str(rng.choice(list(start.province)))
    least_fame, most_money = start.gain(sample)

    def constrain(model):
        model.cp.add_bool_and([~model.builds(forbidden), *map(model.builds, forced)])
        model.cp.add(model.fame >= least_fame)
        model.cp.add(model.money <= most_money)

    def allowed(roads):
        new, (fame, money) = cells(roads) - cells(start.roads), start.gain(roads)
        placed = set(forced) <= new and forbidden not in new
        return placed and fame >= least_fame and money <= most_money

    def merit(roads, pieces):
        return -pieces * targets, start.score(roads)

    answers = [
        merit(roads, pieces)
        for roads, pieces in networks.items()
        if allowed(roads) and set(start.targets) <= set(dict(roads))
    ]
    found = cpsat.Engine(start, Budget()).best(Wishes.of(constrain))
    assert found.proved
    assert (found.line is None) == (not answers)
    if answers:
        end = start.replay(found.line)[-1].roads
        assert allowed(end)
        assert merit(end, start.value(found.line)) == max(answers)


def test_an_idle_piece_stays_only_if_a_constraint_asks_for_it():
    start = problem(province=[". R .", ". . ."], pieces=["curve"] * 4)
    forced = solve(start, lambda model: model.cp.add(model.builds("b2") == 1))
    assert [str(move.arms[0][0]) for move in forced.line if move.arms] == ["b2"]
    spent = solve(start, lambda model: model.cp.add(model.pieces >= 3))
    assert sum(bool(move.arms) for move in spent.line) == 3


@pytest.mark.parametrize(
    "constrain",
    [
        lambda model: model.builds("a2") == 0,
        lambda model: ~model.builds("a2"),
        lambda model: [True, model.cp.add(model.fame >= 0), ~model.builds("a2")],
        lambda model: (model.cp.add(model.builds(cell) == 0) for cell in ["a2"]),
    ],
)
def test_a_condition_that_is_returned_is_kept(constrain):
    assert solve(kibitz.example("rajas-roads"), constrain, workers=1).value == 15


@pytest.mark.parametrize("constrain", [lambda model: model.fame, lambda _: "a2", lambda _: [3]])
def test_what_is_no_condition_is_refused(constrain):
    with pytest.raises(kibitz.KibitzError, match="no condition"):
        solve(problem(), constrain)


def test_constraints_that_no_line_meets_are_named_as_the_cause():
    solution = solve(problem(), lambda model: model.cp.add(model.fame >= 50))
    assert (solution.status, solution.reason) == ("infeasible", "no line meets the constraints")


@pytest.mark.parametrize(
    ("targets", "reason"),
    [
        (["a1", "c3"], "c3 cannot be reached with these pieces"),
        (["b3"], "b3 cannot be reached with these pieces"),
        (["a1", "c1"], "each can be reached, but no line reaches all of a1 and c1 together"),
    ],
)
def test_the_obstacle_is_named(targets, reason):
    found = cpsat.Engine(problem(pieces=["curve"], targets=targets), Budget()).best(Wishes())
    assert (found.line, found.proved, found.reason) == (None, True, reason)


@pytest.mark.parametrize("time", [0, 0.05, 0.5])
def test_at_the_limit_there_is_a_line_and_a_true_bound(time):
    case = cases("rajas-roads-large")[0]
    solution = solve(kibitz.load(case["position"]), time=time)
    assert solution.value <= case["at_most"]
    assert solution.upper >= case["at_least"]


def test_a_quick_line_stands_ready_for_a_large_province():
    case = cases("rajas-roads-large")[0]
    start = kibitz.load(case["position"])
    assert 0 < start.value(greedy_line(start, Budget())) <= case["at_most"]


def test_a_cancelled_call_claims_no_proof():
    cancel = threading.Event()
    cancel.set()
    solution = solve(problem(targets=["a2"]), cancel=cancel)
    assert (solution.status, solution.reason) == ("unknown", "it was stopped")


def test_a_model_can_be_solved_by_its_user():
    start, solver = problem(), cp_model.CpSolver()
    model = kibitz.model(start)
    with pytest.raises(kibitz.KibitzError, match="has not run"):
        model.line(solver)
    model.cp.maximize(model.score)
    solver.parameters.num_workers = 1
    assert solver.solve(model.cp) == cp_model.OPTIMAL
    assert len(model.line(solver)) == len(start.pieces)
    assert start.value(model.line(solver)) == solver.objective_value == solve(start).value


@pytest.mark.parametrize(("cell", "cause"), [("z9", "off the sheet"), (3, "not a cell")])
def test_a_bad_cell_is_refused(cell, cause):
    with pytest.raises(kibitz.KibitzError, match=cause):
        kibitz.model(problem()).builds(cell)
