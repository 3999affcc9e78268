"""Events, summed, are the change of position. `benchmarks/events.py` plays many more games."""

import random

import pytest

from support.events import check_line, random_line, whole_game, wild_game
from support.provinces import random_problem
from support.seeds import seeds
from support.wild_rajas import wild_combo
from support.wild_touria import wild_race

PROBLEMS = {"race": wild_race, "combo": lambda rng: wild_combo(rng, 3, 2), "roads": random_problem}


@pytest.mark.parametrize("game", ["touria", "rajas"])
def test_in_whole_games(game):
    assert all(check_line(*whole_game(game, seed)) for seed in seeds(6))


@pytest.mark.parametrize("game", ["touria", "rajas"])
def test_on_wild_editions(game):
    assert all(check_line(*wild_game(game, seed, 60)) for seed in seeds(30))


@pytest.mark.parametrize("kind", PROBLEMS)
def test_in_problems(kind):
    events = 0
    for rng in map(random.Random, seeds(25)):
        start = PROBLEMS[kind](rng)
        line = random_line(start, rng, 8)
        events += check_line(start, line)
        for before, move in zip(start.replay(line), line, strict=False):
            check_line(before, [move])
    assert events > 100
