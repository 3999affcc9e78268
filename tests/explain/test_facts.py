"""Each fact is true, by checks that use none of the code that made it."""

from dataclasses import replace

import networkx as nx
import pytest
from ortools.sat.python import cp_model

import kibitz
from kibitz.solver.analysis.problem import explaining as problems
from kibitz.solver.explain import graph
from kibitz.solver.explain.facts import Choice, Link, OnlyWay, Purpose, WhatIf
from kibitz.solver.rajas.explain.guides import Builds
from kibitz.solver.touria.explain.guide import Visits
from support.cases import cases, name_of
from support.explanations import facts, some_move, verify

RACES = [case for case in cases("touria-race") if case["turns"] <= 4][::17]
SHORT_RACES = [case for case in cases("touria-race") if case["turns"] == 2][:5]
ROADS = cases("rajas-roads")[3::20] + cases("rajas-roads-targets")[::5]
SHORT_ROADS = [c for c in cases("rajas-roads") if len(c["position"]["pieces"]) <= 3][::9]


def explained(case):
    position = kibitz.load(case["position"])
    return kibitz.explain(position, some_move(position), workers=1)


def one_turn_combo():
    data = kibitz.example("rajas-combo").to_dict()
    return kibitz.load(data | {"turns": data["turns"][:1]})


def all_lines(position):
    """Every line to the end, by the referee alone, with one move for each position reached."""
    afters = {position.play(move): move for move in position.moves()}
    if not afters:
        yield []
    for after, move in afters.items():
        yield from ([move, *rest] for rest in all_lines(after))


@pytest.mark.parametrize("case", RACES, ids=name_of)
def test_the_facts_of_a_race_hold(case):
    told = explained(case)
    checked = verify(told)
    assert len(told.line) == case["turns"] == checked["purpose"] == checked["choice"]
    assert facts(told, "choice")[0].best == case["best_first"]
    assert told.graph is None or len(told.graph[0]) == case["best_first"]


@pytest.mark.parametrize("position", [RACES[0], RACES[1], ROADS[0]], ids=name_of)
def test_the_trap_loses_what_it_is_said_to(position):
    told = kibitz.explain(kibitz.load(position["position"]), workers=1)
    assert verify(replace(told, facts=facts(told, "trap")))["trap"] == 1
    assert "The trap" in str(told)


def test_cpsat_finds_no_best_line_that_skips_a_place():
    tellings = map(explained, SHORT_RACES)
    musts = [(t, must) for t in tellings for must in facts(t, "must") if must.verb == "visits"]
    assert len(musts) >= 3
    for told, must in musts:
        model = kibitz.model(told.position, turns=2)
        turns = [must.turn] if must.turn else [1, 2]
        model.cp.add_bool_and(~model.visits(turn, must.name) for turn in turns)
        assert cp_model.CpSolver().solve(model.cp) == cp_model.INFEASIBLE


def test_the_referee_finds_the_same_last_turns():
    for case in RACES[:3]:
        told = explained(case)
        last = told.position.replay(told.line)[-2]
        wins = {after for move in last.moves() if (after := last.play(move)).won}
        assert facts(told, "choice")[-1].best == len(wins)


@pytest.mark.parametrize("case", ROADS, ids=name_of)
def test_the_facts_of_a_road_problem_hold(case):
    told = explained(case)
    assert verify(told)["what_if"] >= 3
    assert facts(told, "verdict")[0].value == case.get("pieces", case.get("score"))


def test_the_facts_of_a_combo_hold():
    combo = kibitz.example("rajas-combo")
    told = kibitz.explain(combo, combo.moves()[1], workers=1)
    assert {"why_not", "choice", "what_if"} <= verify(told).keys()
    assert verify(kibitz.explain(one_turn_combo()))["must"] == 1


@pytest.mark.parametrize(
    "position",
    [*(kibitz.load(case["position"]) for case in SHORT_ROADS), one_turn_combo()],
    ids=lambda position: position.game,
)
def test_the_graph_holds_the_best_lines_and_no_others(position):
    told = kibitz.explain(position, time=60)
    lines = [(position.value(line), line) for line in all_lines(position)]
    most = max(value for value, _ in lines)
    best = {tuple(position.replay(line)) for value, line in lines if value == most}
    ends = [node for node in told.graph if not told.graph[node]]
    paths = nx.all_simple_paths(told.graph, 0, ends)
    assert {tuple(told.graph.nodes[n]["position"] for n in path) for path in paths} == best
    assert told.count == len(best)


def test_a_dull_cell_is_named_as_the_only_way():
    told = explained(cases("rajas-roads")[30])
    assert [(way.cell, way.goal) for way in facts(told, "only_way")] == [("a3", "a2")]
    assert verify(told)["only_way"] == 1


def test_the_line_has_no_needless_piece():
    position = kibitz.load(
        {
            "game": "rajas-roads",
            "pieces": ["curve", "curve", "halves"],
            "province": ["T R .", ". . ."],
            "roads": {"b1": "ESW"},
            "legend": {"T": {"building": "temple", "fame": 2}},
        }
    )
    assert sum(bool(move.arms) for move in kibitz.explain(position, time=60).line) == 1


def test_without_the_graph_the_same_is_shared(monkeypatch):
    whole = explained(cases("touria-race")[0])
    monkeypatch.setattr(graph, "MAX_MOVES", 0)
    told = explained(cases("touria-race")[0])
    assert (told.graph, told.count, told.status) == (None, None, "proved")
    assert "too big" in str(told)
    assert set(facts(told, "must")) == set(facts(whole, "must")) != set()
    with pytest.raises(kibitz.KibitzError, match="too big"):
        told.graphml()


def test_what_is_not_proved_is_left_out(monkeypatch):
    monkeypatch.setattr(problems, "_GRAPH_WORK", 0)
    monkeypatch.setattr(problems, "_SHARED_WORK", 0)
    told = kibitz.explain(kibitz.example("rajas-roads"))
    assert told.status == "bounded"
    assert not facts(told, "must") + facts(told, "choice")
    assert "Not all is said about what the best lines share" in str(told)


@pytest.mark.parametrize(
    ("case", "lie"),
    [
        (cases("touria-race")[0], Visits("thief")),
        (cases("touria-race")[0], Visits("trader", turn=1)),
        (cases("touria-race")[0], Choice(2, 1)),
        (cases("touria-race")[0], WhatIf("one more gold", 2, "turn", True)),
        (cases("rajas-roads")[30], Builds("b4", without=13)),
        (cases("rajas-roads")[30], OnlyWay(1, "c3", "a2", "the tea market at a2")),
        (cases("rajas-roads")[30], Purpose(1, "reaches the tea market at a2 (99 points)")),
        (cases("touria-race")[0], Purpose(1, "", (Link("the north-west tower", 2, "the fairy"),))),
        (cases("touria-race")[0], Purpose(1, "", (Link("9 yellow gems", 3, "the trader"),))),
    ],
)
def test_the_checks_catch_a_lie(case, lie):
    told = explained(case)
    with pytest.raises(AssertionError, match="not so"):
        verify(replace(told, facts=[told.facts[0], lie]))
