"""`odds.finish` against trying everything with the referee."""

import json
import random
import threading
from fractions import Fraction

import pytest

import kibitz
from support.seeds import seeds
from support.solo import finish_is_right, small_solo, solo


@pytest.mark.parametrize("seed", seeds(3))
def test_it_equals_trying_everything(seed):
    """From the start of a turn, and from the steps of a random way through it."""
    rng, found = random.Random(seed), []
    for _ in range(6):
        position = small_solo(rng)
        for _ in range(4):
            if not position.shares:
                found += [finish_is_right(position, turns, 3000) for turns in (1, 2)]
                position = position.play(rng.choice(position.moves()))
    assert len(found) - found.count(None) > 10


def test_the_dragon_with_swords():
    """One face in six will do, and each sword is another roll."""
    hand = {"hearts": 6, "gold": 7, "gems": ["red"]}
    away = {"mines": {f"m{n}": ["black"] for n in range(1, 7)}}
    start = solo("dragon", hand, **away)
    assert kibitz.odds.finish(start, 1).value == Fraction(1, 6)
    rolling = solo("dragon", hand | {"swords": 30}, step={"name": "roll"})
    assert kibitz.odds.finish(rolling, 1).value == 1 - Fraction(5, 6) ** 31  # beyond 64 bits


def test_what_it_prints():
    odds = kibitz.odds.finish(solo("fountain", {"hearts": 7, "gold": 7, "gems": ["black"] * 2}), 1)
    assert (odds.value, odds.move) == (0, None)
    odds = kibitz.odds.finish(solo("fountain", {"hearts": 7, "gold": 7, "gems": ["black"]}), 3)
    assert "within 3 turns: 1 (100.0%)" in str(odds) and "to fountain" in str(odds)
    assert json.loads(json.dumps(odds.to_dict()))["move"] == str(odds.move)


def test_no_turns_and_a_game_that_is_won():
    assert kibitz.odds.finish(solo(), 0).value == 0
    assert kibitz.odds.finish(solo(hand={"hearts": 7, "gold": 7}), 0).value == 1


def test_a_search_that_is_cut_short_gives_bounds():
    start, cancel = kibitz.new("touria", 2, 0), threading.Event()
    odds = kibitz.odds.finish(start, 9, time=0.05, player="west")
    assert (odds.value, odds.lower, odds.upper) == (None, 0, 1)
    assert "did not finish" in str(odds) and "West plays alone" in str(odds)
    cancel.set()
    assert kibitz.odds.finish(start, 9, cancel=cancel).value is None


@pytest.mark.parametrize(
    ("position", "turns", "cause"),
    [
        (solo(), -1, "turns must be a whole number"),
        (solo(), "2", "turns must be a whole number"),
        (kibitz.new("rajas", seed=0), 2, "the game 'touria'"),
    ],
)
def test_a_bad_question_is_named(position, turns, cause):
    with pytest.raises(kibitz.KibitzError, match=cause):
        kibitz.odds.finish(position, turns)
