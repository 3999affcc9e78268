"""Reasons at the table: each fact against the referee, and what a player is told."""

import json
import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest

import kibitz
from kibitz.games.core.dice import Dice
from kibitz.solver.explain.table_facts import Cause
from support.cases import cases
from support.playing import rare_edition
from support.puzzles import english_in
from support.reasons import verify, verify_outlook

POSITIONS = Path(__file__).parent.parent / "positions"
SEARCH = {"top": 2, "nodes": 1000, "seed": 1, "workers": 1}


@cache
def advised(lang="en"):
    positions = [kibitz.load(case["position"]) for case in cases("reasons")]
    return [kibitz.best(position, lang=lang, **SEARCH) for position in positions]


def test_the_referee_confirms_facts_of_nearly_every_kind():
    checked = sum((verify(found.position, found.moves) for found in advised()), Counter())
    assert len(checked) >= 25
    assert {"lacks", "nearest", "plan"} <= sum(map(verify_outlook, advised()), Counter()).keys()


@pytest.mark.parametrize(("game", "players"), [("touria", 1), ("touria", 3), ("rajas", 3)])
def test_the_facts_hold_on_an_edition_with_the_rare_keys(game, players):
    position, dice = kibitz.new(game, players, 4, edition=rare_edition(game, 4)), Dice(4)
    for _ in range(15):
        moves = kibitz.best(position, **SEARCH).moves
        assert verify(position, moves)["gain"] == len(moves)
        position, _ = position.play(moves[0].move).deal(dice)
        if position.shares:
            break


def test_the_check_notices_a_wrong_figure():
    wrong = {"chance": Fraction(1, 97), "change": 9, "money": 99, "pieces": 7, "level": 9}
    noticed = set()
    for found in advised():
        first, *others = found.moves
        for at, fact in enumerate(first.facts):
            for name in wrong.keys() & vars(fact).keys():
                facts = list(first.facts)
                facts[at] = replace(fact, **{name: wrong[name]})
                with pytest.raises(AssertionError):
                    verify(found.position, [replace(first, facts=tuple(facts)), *others])
                noticed.add(name)
    assert noticed == set(wrong)


def test_german_has_the_same_facts_and_no_english():
    for english, german in zip(advised(), advised("de"), strict=True):
        kinds = [[fact.kind for fact in found.moves[0].facts] for found in (english, german)]
        assert kinds[0] == kinds[1]
        assert not english_in(str(german)) - {"rare", "train"}  # an edition, and a command
        assert json.loads(json.dumps(german.to_dict()))["moves"][0]["turn"] == [
            str(move) for move in english.moves[0].turn
        ]


def test_waiting_is_explained_by_what_it_makes_possible():
    position = kibitz.load(POSITIONS / "waiting-pays.toml")
    search = SEARCH | {"nodes": 6000, "candidates": ["half f2 S", "half f1 E"]}
    reason = kibitz.best(position, **search).moves[0].reason
    assert "The prize east of f3 (6 money) is then 1 piece away, not 2." in reason


def test_each_use_of_karma_names_its_own_hope():
    moves = kibitz.best(kibitz.load(POSITIONS / "karma.toml"), top=12, nodes=1000).moves
    hopes = {str(move.move): move.reason for move in moves if str(move.move).startswith("karma")}
    assert all("Hope for" in hope and "the chance is" in hope for hope in hopes.values())
    assert len(set(hopes.values())) > 1
    assert all(("blue" in hope) <= ("blue" in move) for move, hope in hopes.items())


def test_a_sword_on_an_unused_tower_says_what_the_rival_sees():
    position = kibitz.load(POSITIONS / "blocking-sword.toml")
    named = ["turn ne; nw to trader via m1 (yellow)"]
    (move,) = kibitz.best(position, candidates=named, nodes=200).moves
    assert "the north-east tower shows west the dragon, not the trader." in move.reason


@pytest.mark.parametrize("game", ["touria", "rajas"])
def test_a_turn_is_told_to_its_end_however_short_the_search(game):
    position = kibitz.new(game, 3, 2)
    found = kibitz.best(position, top=5, nodes=1)
    assert verify(position, found.moves)["gain"] == len(found.moves) > 1
    assert all(move.steps for move in found.moves)


def test_a_cause_is_weighed_though_without_it_nothing_could_be_drawn():
    found = kibitz.best(kibitz.load(POSITIONS / "empty-bag.toml"), **SEARCH)
    assert str(found.moves[0].move) == "pay black" and "ahead by a heart" in str(found)
    assert verify(found.position, found.moves)["ahead"]


def words(answer):
    return " ".join(str(answer).split())


def test_a_price_is_told_whole():
    best = kibitz.best(kibitz.load(POSITIONS / "netted-price.toml"), nodes=1000).moves[0]
    assert "and pay 2 yellow gems." in best.reason
    assert best.steps[-1] == "Pay the goldsmith 2 yellow gems for 2 hearts."


def test_advice_opens_with_how_things_stand_and_a_waiting_move_has_a_purpose():
    position = kibitz.load(POSITIONS / "no-purpose.toml")
    found = kibitz.best(position, nodes=500, candidates=["nw to fountain"])
    assert words(found).startswith("You need 4 hearts.")
    assert "you are nearest to the goal. You are the favourite. The plan after" in words(found)
    assert "takes none of the mines' black gems" in found.moves[0].reason


def test_a_cause_needs_a_real_gap_and_owes_nothing_to_a_rivals_elixir():
    position = kibitz.load(POSITIONS / "unstable-cause.toml")
    for found in (*advised(), *(kibitz.best(position, nodes=3000, seed=s) for s in range(3))):
        first, second, *_ = found.moves
        causes = [fact for fact in first.facts if isinstance(fact, Cause)]
        assert not (second.tied and causes)
        assert not re.search(r"explain the gap|ahead by an elixir|too short", words(found))
        assert not re.search(r"loses (about|under) \d+ point", words(found))


def test_moves_that_tie_and_differ_only_in_a_gem_are_no_alternatives():
    told = kibitz.explain(kibitz.load(POSITIONS / "netted-price.toml"), time=0.3)
    chances = [fact for fact in told.facts if fact.kind == "chance"]
    places = [(c.turn[0].sword, c.turn[0].place) for c in chances if c.tied]
    assert len(chances) == 3 and len(places) == len(set(places))
