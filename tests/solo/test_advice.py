"""`best`, `explain` and `review` on the solo game."""

import json
import random
from fractions import Fraction
from xml.etree import ElementTree

import pytest

import kibitz
from support.command import run
from support.engines import TooFarError
from support.playing import play_game
from support.seeds import seeds
from support.solo import small_solo, solo, trying_everything, turns_after

DRAGON = {"hearts": 6, "gold": 7, "gems": ["red"], "swords": 1}


def test_an_opening_is_estimated_in_turns():
    start = kibitz.new("touria", 1, 2)
    analysis = kibitz.best(start, nodes=1000, workers=1)
    assert analysis.moves == kibitz.best(start, nodes=1000, workers=2).moves
    assert analysis.status == "estimated" and "Turns to the goal" in str(analysis)
    assert [m.value for m in analysis.moves] == sorted(m.value for m in analysis.moves)
    for move in analysis.moves:
        spread, within, games, at_least = move.forecast
        assert 3 <= at_least <= move.lower < move.value < move.upper and 7 < move.value < 11
        assert list(within.values()) == sorted(within.values()) and 0.7 < spread < 2.5 and games
        mean = min(within) + sum(1 - chance for chance in within.values())
        assert mean == pytest.approx(move.value, abs=0.05)
    assert json.loads(json.dumps(analysis.to_dict()))["moves"][0]["forecast"]["games"] == 20


def test_a_sure_last_turn_is_proved():
    analysis = kibitz.best(solo("fountain", {"hearts": 7, "gold": 7, "gems": ["black"]}), 1)
    first = analysis.moves[0]
    assert (analysis.status, first.value, first.forecast.within) == ("proved", 1, {1: 1})
    assert analysis.position.replay(first.line)[-1].shares and "1 turn, for certain" in str(
        analysis
    )


def test_a_gamble_with_a_sure_way_out_is_exact():
    """The roll wins now one time in six. If it fails, the banner's sword comes next turn."""
    position = solo(
        "dragon",
        DRAGON | {"swords": 0, "items": ["banner"]},
        step={"name": "action", "place": "dragon"},
        towers={"nw": "swordmaster", "ne": "dragon", "se": "fairy", "sw": "thief"},
    )
    analysis = kibitz.best(position, nodes=1000)
    assert analysis.status == "proved"
    assert {str(m.move): m.value for m in analysis.moves} == {"roll": Fraction(11, 6), "pass": 2}
    assert analysis.moves[0].forecast.within == {1: pytest.approx(1 / 6), 2: 1}


@pytest.mark.parametrize("seed", seeds(3))
def test_exact_means_and_lower_bounds_hold(seed):
    """Cut off after two turns, the referee's mean is exact wherever the goal is sure by then."""
    rng, checked = random.Random(seed), 0
    for tried in range(100):
        if checked and tried >= 12:
            break
        position, saved = small_solo(rng), trying_everything(3000, worth=lambda turns: turns)
        for move in () if position.shares else kibitz.best(position, 2, nodes=300).moves:
            after, least = position.play(move.move), move.forecast.at_least
            try:
                mean = 3 - saved(after, turns_after(position, after, 2))
            except TooFarError:
                break
            assert least <= mean or mean > 2
            assert not move.exact or move.value == mean or move.value > 2
            checked += move.exact
    assert checked


def test_a_plan_says_what_to_hope_for_and_what_to_do_if_it_fails():
    position = solo("dragon", DRAGON, step={"name": "action", "place": "dragon"})
    told = kibitz.explain(position, time=0.3)
    hope, fallback = (fact for fact in told.facts if fact.kind == "branch")
    assert (hope.hope, hope.chance) == ("the die shows red", Fraction(1, 6)) and hope.turns < 1.2
    assert hope.then == ("pay that gem for a heart", "you have the goal")
    assert fallback.chance == Fraction(5, 6) and fallback.turns > 1 and fallback.then
    assert "Hope that the die shows red (1 in 6)" in str(told) and "If not (5 in 6)" in told.html()
    assert json.dumps(told.to_dict())


def test_a_review_adds_up_in_turns():
    record = kibitz.Record(kibitz.new("touria", 1, 0), play_game("touria", 1, 0, check_one_in=2))
    review, taken = kibitz.review(record, nodes=100), record.positions[:-1]
    (account,) = review.accounts
    assert account.end == sum(position.step.name == "walk" for position in taken)
    assert sum(account[1:-1]) == pytest.approx(account.end) and account.own_moves > 0.5
    assert review.to_dict()["unit"] == "turns" and "fewer is better" in review.text(full=True)
    assert ElementTree.fromstring(review.svg()).tag.endswith("svg")


def test_a_dealt_race_says_that_it_is_hindsight_and_the_command_that_it_names_works(tmp_path):
    race = kibitz.example("touria-race")
    assert "hindsight" not in str(kibitz.solve(race))  # its future is meant to be seen
    dealt = kibitz.derive(kibitz.load(kibitz.new("touria", 2, 0).to_dict() | {"goal": 5}), seed=1)
    for answer in kibitz.solve(dealt, time=1), kibitz.best(dealt, 1, time=1):
        assert "This is hindsight" in str(answer) and "kibitz best FILE --alone" in str(answer)
    for name, position in {"race.toml": race, "game.toml": kibitz.new("touria", 3, 0)}.items():
        kibitz.save(position, tmp_path / name)
        assert "with real luck" in run("best", tmp_path / name, "--alone", "--nodes", "50").stdout
