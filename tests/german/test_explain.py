"""Solutions and explanations of the single-player problems, and the solo plan, in German."""

import json
import pickle
import re
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction
from functools import cache

import pytest

import kibitz
from kibitz.games.core.position import say_move
from kibitz.games.touria.rules.actions import Action
from kibitz.games.touria.table.moves import Act
from kibitz.solver.explain.facts import Branch
from kibitz.solver.touria.explain import solo_plan
from support.cases import cases
from support.explanations import facts, some_move

ENGLISH = re.compile(
    r"\b(the|and|or|for|with|of|to|at|on|is|no|not|more|every|best|line|moves?|turns?|points?"
    r"|hearts?|swords?|red|blue|green|black|fame|money|curve|straight|trader|pick|proved)\b",
    re.IGNORECASE,
)
WORDED = (
    "text",
    "stages",
    "does",
    "what",
    "use",
    "site",
    "cause",
    "change",
    "reason",
    "note",
    "sites",
)
PROBLEMS = {
    "race": lambda: kibitz.load(cases("touria-race")[0]["position"]),
    "roads": lambda: kibitz.load(cases("rajas-roads")[30]["position"]),
    "targets": lambda: kibitz.load(cases("rajas-roads-targets")[0]["position"]),
    "impossible": lambda: kibitz.load(cases("rajas-roads-targets")[14]["position"]),
    "combo": lambda: replace(combo := kibitz.example("rajas-combo"), turns=combo.turns[:2]),
}


def english_in(text):
    return ENGLISH.findall(re.sub(r"\bNO\b|kibitz best", "", text))  # Nordost, and a command


def split(data, words):
    """The data without its words, which are added to the list."""
    if isinstance(data, list):
        return [split(part, words) for part in data]
    if not isinstance(data, dict):
        return data
    if data.get("kind") == "why_not":  # which best line follows the move may vary
        data = data | {"line": data["line"][:1]}
    words += [json.dumps(data[key], ensure_ascii=False) for key in WORDED if key in data]
    return {key: split(data[key], words) for key in data if key not in (*WORDED, "seconds")}


@cache
def explained(name, lang="de"):
    problem = PROBLEMS[name]()
    return kibitz.explain(problem, some_move(problem), workers=1, lang=lang)


@pytest.fixture(params=PROBLEMS)
def told(request):
    return explained(request.param)


def in_english(told):
    return explained(next(name for name in PROBLEMS if explained(name) is told), "en")


def test_no_english_is_left(told):
    words = [str(told), *map(str, told.facts)]
    split(told.to_dict(), words)
    assert english_in(" ".join(words)) == []
    assert english_in(str(in_english(told)))


def test_only_the_words_of_the_json_differ(told):
    german, english = [], []
    assert split(told.to_dict(), german) == split(in_english(told).to_dict(), english)
    assert german != english


def test_the_page_and_the_graph(told):
    page = told.html()
    assert '<html lang="de">' in page
    assert "Nach dem letzten Zug" in page and "Weiter" in page
    if told.graph is not None:
        assert english_in(re.sub(r"<[^>]*>", " ", told.svg())) == []
        assert told.graphml() == in_english(told).graphml()
    else:
        with pytest.raises(kibitz.KibitzError, match="keinen Graphen"):
            told.svg()


def test_a_fresh_process_words_pickled_facts():
    every = [fact for name in PROBLEMS for fact in explained(name).facts]
    script = (
        "import json, pickle, sys; print(json.dumps([*map(str, pickle.load(sys.stdin.buffer))]))"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], input=pickle.dumps(every))
    assert json.loads(printed) == list(map(str, every))
    roads = explained("roads")
    assert str(pickle.loads(pickle.dumps(roads))) == str(roads)


def test_places_are_declined_and_a_german_move_can_be_asked_about():
    race = PROBLEMS["race"]()
    with kibitz.language("de"):
        typed = say_move(race.parse("nw to dragon"))
    told = kibitz.explain(race, typed, lang="de")
    assert f"Warum nicht so?\n  Zug 1: {typed}" in str(told)
    assert facts(told, "why_not")[0].move == "nw to dragon"
    first = facts(told, "purpose")[0]
    assert "einen gelben Edelstein für den Händler in Zug 3" in str(first)
    assert ("den Südwestturm", 2, "die Waldfee") in first.links


@pytest.mark.parametrize("name", PROBLEMS)
def test_a_solution_keeps_its_language(name):
    solution = pickle.loads(pickle.dumps(kibitz.solve(PROBLEMS[name](), workers=1, lang="de")))
    assert english_in(f"{solution} {solution.reason}") == []
    assert solution.to_dict()["line"] == [str(move) for move in solution.line]


def test_networks_and_the_trade_off():
    problem = kibitz.example("rajas-roads")
    networks = kibitz.networks(problem, 2, workers=1, lang="de")
    front = kibitz.trade_off(problem, workers=1, lang="de")
    assert "Die besten 2 Straßennetze" in str(networks)
    assert english_in(f"{networks} {networks[0]} {front}") == []


def test_the_solo_plan():
    with kibitz.language("de"):
        hope = solo_plan._say_hope(solo_plan.Luck("order", 4), ["green"], True)
        play = (solo_plan._step(Act(Action("fairy", item="key"), "again")),)
        assert str(Branch(hope, True, Fraction(1, 3), 4.25, play, False)) == (
            "Hoffe, dass der nächste Auftrag für 4 Gold einen grünen Edelstein verlangt (1 von 3):"
            " insgesamt etwa 4,2 Züge. Danach meistens: zahle einen violetten Edelstein und nimm"
            " den Schlüssel."
        )
    told = kibitz.explain(kibitz.new("touria", players=1, seed=1), time=0.3, lang="de")
    branches = " ".join(map(str, facts(told, "branch")))
    assert branches and english_in(branches) == []
