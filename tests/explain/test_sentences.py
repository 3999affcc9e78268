"""What a person reads, against the referee. `benchmarks/sentences.py` checks a whole year."""

import random
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

import kibitz
from kibitz.games.core.position import Position
from kibitz.games.rajas.rules.names import PIECES
from kibitz.games.rajas.rules.tasks import Task
from kibitz.solver.explain.stories import Turn
from kibitz.solver.rajas.explain import table_story
from kibitz.solver.rajas.explain.stories import COMBO
from support.cases import cases
from support.events import random_line, whole_game, wild_game
from support.provinces import random_problem
from support.seeds import seeds
from support.sentences import rajas, touria
from support.sentences.checks import check_advice, check_problem, check_puzzle, check_steps

POSITIONS = Path(__file__).parent.parent / "positions"
ROADS = [Task(piece) for piece in PIECES]
SEARCH = {"top": 3, "nodes": 500, "seed": 1, "workers": 1}


def wrong_figures(text):
    """The text with each of its numbers in turn raised by one. A cell's row is a number too."""
    for found in re.finditer(r"\d+", text):
        yield f"{text[: found.start()]}{int(found[0]) + 1}{text[found.end() :]}"


def advice(name, **options):
    return kibitz.best(kibitz.load(POSITIONS / f"{name}.toml"), **SEARCH | options)


@pytest.mark.parametrize("game", ["touria", "rajas"])
def test_the_steps_of_a_game_say_what_its_events_do(game):
    assert check_steps(*whole_game(game, 1))["step"] > 20


def test_so_do_those_of_wild_sheets_and_provinces():
    for seed in seeds(20):
        start = random_problem(rng := random.Random(seed), targets=seed % 2)
        rajas.check_steps(start, random_line(start, rng, 5))
        assert rajas.check_steps(*wild_game("rajas", seed, 40))


@pytest.mark.parametrize("kind", ["race", "roads", "combo", "duel"])
def test_a_puzzles_explanation_is_true_and_names_its_trap(kind):
    checked = sum((check_puzzle(kibitz.daily(f"2027-01-0{n}", kind)) for n in (4, 5)), Counter())
    assert checked["proved"] == checked["threat" if kind == "duel" else "trap"] == 2


def test_a_problem_with_targets_has_a_trap_too():
    checked = check_problem(
        kibitz.explain(kibitz.load(cases("rajas-roads-targets")[5]["position"]), workers=1)
    )
    assert checked["trap's cause"] == 1


@pytest.mark.parametrize("kind", ["race", "roads", "combo"])
def test_the_check_notices_any_wrong_figure_in_a_step(kind, monkeypatch):
    puzzle = kibitz.daily("2027-01-08", kind)
    start, line = puzzle.position, puzzle.solution.line
    steps, tried = start.narrate(line), 0
    for at, step in enumerate(steps):
        for text in wrong_figures(step.text):
            told = [*steps[:at], step._replace(text=text), *steps[at + 1 :]]
            monkeypatch.setattr(Position, "narrate", lambda *_, told=told: told)
            with pytest.raises(AssertionError):
                (touria if kind == "race" else rajas).check_steps(start, line)
            tried += 1
    assert tried > 8


@pytest.mark.parametrize(("kind", "date"), [("roads", "2027-01-04"), ("combo", "2027-02-13")])
def test_the_check_notices_any_wrong_figure_in_a_fact(kind, date):
    told, tried = kibitz.daily(date, kind).explain(), set()
    for fact in told.facts:
        for name in vars(fact).keys() & {"stages", "does", "prepares", "appeal", "cause"}:
            words = getattr(fact, name)
            for text in wrong_figures("|".join(words) if name == "stages" else words):
                wrong = replace(fact, **{name: text.split("|") if name == "stages" else text})
                with pytest.raises((AssertionError, IndexError)):
                    check_problem(replace(told, facts=[wrong]))
                tried.add(name)
    assert len(tried) == 5


def test_a_bonus_waits_only_while_it_is_in_hand():
    assert "Keep" not in str(kibitz.daily("2027-01-08", "combo").explain())
    sheet = {"money": 14, "goods": {"tea": 1}, "roads": {"c1": "EW"}}
    table = {"game": "rajas-combo", "turns": [["curve"]], "bonuses": ["sell 1", "half"]}
    start = kibitz.load(table | {"sheet": sheet})
    line = [one.move for one in start.played(["sell tea", "half c1 S", "upgrade fort"])]
    first, *_ = COMBO.purposes(start, line)
    rajas.purpose(start, line, first)
    assert first.prepares == "keep an upgrade until move 3"


def test_karma_hopes_for_no_face_that_is_on_offer():
    found = advice("karma-contradicts", candidates=["karma purple spice+spice"])
    assert check_advice(found)["karma_hope"] == 1
    assert "tea+spice" not in found.moves[0].reason and "No face" not in str(found)


def test_karma_that_fetches_the_elephants_colour_hopes_for_nothing():
    data = kibitz.new("rajas", 2, 1).to_dict() | {"turn": 2, "elephant": "green curve"}
    data["dice"] = ["tea+tea", "tea+tea", "fish", "fish", "mogul", "mogul"]
    turn = Turn(kibitz.load(data).played(["karma blue fish"]))
    drawing = SimpleNamespace(evaluate=lambda games: [game.work.now in ROADS for game in games])
    (hope,) = table_story.describe(turn, drawing)
    assert str(hope) == "This needs no luck: karma fetches the green die, whatever it shows."


def test_a_lead_that_is_lost_is_explained_by_the_rivals_reserves():
    found = advice("ahead-but-lost")
    assert check_advice(found)["reserves"] == 1
    said = "Bo has more in reserve than you: goods that sell for 18 money (against 3)"
    assert said in " ".join(str(found).split())
