"""What a user sees: the words, the odd positions, the files and the command."""

import json
import pickle
import re
import threading
from html import unescape
from xml.etree import ElementTree

import networkx as nx
import pytest

import kibitz
from support.cases import cases
from support.command import run
from support.explanations import facts


def race():
    return kibitz.load(cases("touria-race")[0]["position"])


def words(told):
    return " ".join(str(told).split())


def test_a_gem_and_a_tower_are_followed_to_their_use():
    first = str(facts(kibitz.explain(race()), "purpose")[0])
    assert "a yellow gem for the trader on turn 3" in first
    assert "south-west tower to the fairy for turn 2" in first


def test_why_not_gives_the_cost_and_the_first_fault():
    told = kibitz.explain(race(), "nw to dragon")
    (why_not,) = facts(told, "why_not")
    assert f"{why_not.value} turns instead of 3." in words(told)
    assert "fails on turn 2: the south-west tower shows the fountain, not the fairy" in words(told)


def test_a_best_move_is_just_as_good():
    told = kibitz.explain(race(), kibitz.solve(race()).line[0])
    assert "just as good" in words(told)
    assert not facts(told, "setback")


def test_an_illegal_move_is_refused():
    with pytest.raises(kibitz.KibitzError, match=r"why not 'curve z9 NE'.*off the sheet"):
        kibitz.explain(kibitz.example("rajas-roads"), "curve z9 NE")
    with pytest.raises(kibitz.KibitzError, match="explain takes a position"):
        kibitz.explain("race.toml")


@pytest.mark.parametrize("position", [race(), *map(kibitz.example, ["rajas-roads", "rajas-combo"])])
def test_it_is_short_and_the_json_has_every_fact(position):
    told = kibitz.explain(position)
    rows = str(told).splitlines()
    assert len(rows) <= 75
    data = json.loads(json.dumps(told.to_dict()))
    assert [fact["text"] for fact in data["facts"]] == [str(fact) for fact in told.facts]
    assert pickle.loads(pickle.dumps(told)).facts == told.facts
    first = kibitz.best(position, top=1, candidates=told.line[:1]).moves[0]
    assert first.reason.endswith(".")
    assert first.to_dict()["reason"] == first.reason


def test_a_won_race_and_an_impossible_target():
    won = race().replay(kibitz.solve(race()).line)[-1]
    told = kibitz.explain(won)
    assert (told.line, told.graph) == ([], None)
    assert "No move is left" in words(told)
    assert "<svg" in told.html()
    impossible = kibitz.explain(kibitz.load(cases("rajas-roads-targets")[14]["position"]))
    assert "Impossible, proved" in words(impossible)
    assert facts(impossible, "what_if")


def test_a_stopped_call_claims_nothing():
    stop = threading.Event()
    stop.set()
    told = kibitz.explain(kibitz.load(cases("touria-race-openings")[0]["position"]), cancel=stop)
    assert told.status == "bounded"
    assert not re.search(r"\b(every|only|must)\b", words(told), re.I)


@pytest.mark.parametrize("game", ["touria", "rajas"])
def test_the_table_is_worded_as_an_estimate(game):
    position = kibitz.new(game, players=2, seed=1)
    asked = position.moves()[-1]
    told = kibitz.explain(position, asked, time=0.3)
    assert told.status == "estimated"
    assert "Wins about" in words(told)
    assert str(asked) in [chance.move for chance in facts(told, "chance")]
    assert not re.search(r"\b(every best|proved)\b", words(told), re.I)
    page = told.html()
    assert page.count("<figure") == page.count("<li>") + 1 > 1
    while not position.at_chance:
        position = position.play(position.moves()[0])
    with pytest.raises(kibitz.KibitzError, match="chance"):
        kibitz.explain(position)


def test_a_derived_problem_keeps_its_assumptions():
    derived = kibitz.derive(kibitz.new("rajas", players=2, seed=1), pieces=["curve"])
    notes = [str(note) for note in facts(kibitz.explain(derived), "note")]
    assert notes == [f"Assumed: {text}" for text in derived.assumptions] != []


def test_a_users_text_stays_text():
    data = kibitz.new("rajas", players=2, seed=1).to_dict()
    data = json.loads(json.dumps(data).replace("player 1", "<i>&me"))
    told = kibitz.explain(kibitz.load(data), time=0.1)
    page = told.html()
    assert "<i>" not in page
    assert "&lt;i&gt;&amp;me" in page
    assert unescape(re.search(r'srcdoc="([^"]*)"', told._repr_html_())[1]) == page


def test_the_command_writes_its_files(tmp_path):
    files = ("--html", "a.html", "--graphml", "a.graphml", "--svg", "a.svg")
    result = run("explain", "--example", "rajas-roads", "--json", *files, cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    data, graph = json.loads(result.stdout), nx.read_graphml(tmp_path / "a.graphml")
    assert graph.nodes["0"]["lines"] == data["count"] == 4
    assert kibitz.load(json.loads(graph.nodes["0"]["position"])) == kibitz.example("rajas-roads")
    assert ElementTree.parse(tmp_path / "a.svg").getroot().tag.endswith("svg")
    page = (tmp_path / "a.html").read_text("utf-8")
    assert page.count("<figure") == len(data["line"]) + 1
    assert not re.search(r"\b(src|href)=", page)
