"""The public face of the race model, and the engine that is built on it."""

import threading

import pytest
from ortools.sat.python import cp_model

import kibitz
from kibitz.models.race import RaceModel
from kibitz.solver.core.budget import Budget
from kibitz.solver.core.wishes import Wishes
from kibitz.solver.touria.race import cpsat
from support.cases import cases, name_of
from support.races import race, race_at

SHORT = [case for case in cases("touria-race") if case["turns"] <= 3]


@pytest.fixture
def joust():
    """One heart short, which only a flight gets in one turn."""
    hand = {"hearts": 2, "gold": 4, "swords": 1}
    towers = {"nw": "swordmaster", "ne": "observatory", "se": "dragon", "sw": "fountain"}
    return race(pawn="observatory", towers=towers, goal=3, hand=hand, offer=["locket"])


def solved(position, constrain=None):
    finding = cpsat.Engine(position, Budget()).best(Wishes.of(constrain))
    assert finding.proved
    assert position.value(finding.line) == finding.bound
    return finding.line


@pytest.mark.parametrize("case", SHORT[::2], ids=name_of)
def test_known_answers(case):
    assert len(solved(kibitz.load(case["position"]))) == case["turns"]


def test_never_the_observatory(joust):
    def never(model):
        for turn in range(1, model.turns + 1):
            model.cp.add_bool_and(~model.visits(turn, "observatory"))

    assert [turn.walk.to for turn in solved(joust)] == ["observatory"]
    assert "observatory" not in [turn.walk.to for turn in solved(joust, never)]


def test_a_constraint_can_cost_turns(joust):
    line = solved(joust, lambda model: model.holds(model.turns, "swords") >= 2)
    assert len(line) == 2
    assert joust.replay(line)[-1].hand.swords >= 2


def test_a_flight_is_a_visit_and_a_tower_is_used(joust):
    [turn] = solved(joust, lambda model: model.cp.add(model.visits(1, "tournament") == 1))
    assert turn.flight == "tournament"
    assert solved(joust, lambda model: model.cp.add(model.uses(1, "sw") == 1))[0].walk.tower == "sw"


def test_the_goal_is_not_held_before_the_last_turn(joust):
    model = RaceModel(joust, 2)
    model.cp.add(model.holds(1, "hearts") >= 3)
    model.cp.add(model.holds(1, "gold") >= 3)
    assert cp_model.CpSolver().solve(model.cp) == cp_model.INFEASIBLE


def test_a_model_takes_an_objective(joust):
    model, solver = RaceModel(joust, 1), cp_model.CpSolver()
    model.cp.maximize(model.holds(1, "gold") - model.holds(0, "gold"))
    assert solver.solve(model.cp) == cp_model.OPTIMAL
    ends = [end for end in map(joust.play, joust.moves()) if end.won]
    assert solver.objective_value == max(end.hand.gold for end in ends) - 4
    assert joust.value(model.line(solver)) == 1


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda model: model.visits(0, "thief"), "from 1 to 2"),
        (lambda model: model.visits(1, "theif"), "did you mean 'thief'"),
        (lambda model: model.uses(True, "nw"), "whole number"),
        (lambda model: model.uses(1, None), "not a tower"),
        (lambda model: model.holds(3, "gold"), "from 0 to 2"),
        (lambda model: model.holds(1, "luck"), "can hold"),
        (lambda model: model.line(None), "CpSolver"),
        (lambda model: model.line(cp_model.CpSolver()), "has not run"),
        (lambda model: RaceModel(race(), 201), "from 1 to 200"),
        (lambda model: RaceModel("race.toml", 1), "touria-race"),
    ],
)
def test_bad_arguments(joust, ask, message):
    with pytest.raises(kibitz.KibitzError, match=message):
        ask(RaceModel(joust, 2))


def test_an_infeasible_model_has_no_line():
    model, solver = RaceModel(race(), 1), cp_model.CpSolver()
    solver.solve(model.cp)
    with pytest.raises(kibitz.KibitzError, match="no solution"):
        model.line(solver)


def test_the_last_horizon_proves_only_a_bound(monkeypatch):
    monkeypatch.setattr(cpsat, "MAX_TURNS", 2)
    finding = cpsat.Engine(race_at("thief"), Budget()).best(Wishes())
    assert (finding.line, finding.bound, finding.proved) == (None, 3, False)
    assert "2 turns or fewer" in finding.reason


def test_cancelling_keeps_the_bound():
    cancel = threading.Event()
    budget = Budget(cancel=cancel, progress=lambda now: now.lower == 3 and cancel.set())
    finding = cpsat.Engine(race(), budget).best(Wishes())
    assert (finding.line, finding.bound, finding.proved) == (None, 3, False)


def test_a_longer_line_is_kept_when_the_proof_is_cut_short(joust, monkeypatch):
    monkeypatch.setattr(cpsat, "_PROOF_SHARE", 0)
    cancel = threading.Event()
    budget = Budget(600, cancel=cancel, progress=lambda now: now.upper and cancel.set())
    finding = cpsat.Engine(joust, budget).best(Wishes())
    assert (joust.value(finding.line), finding.bound, finding.proved) == (3, 1, False)
