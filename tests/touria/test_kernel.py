"""The compiled rules against the referee, step for step."""

import random

import numpy as np
import pytest

from kibitz.games.core.dice import Dice
from kibitz.games.touria.rules.names import COLOURS, GOODS
from kibitz.games.touria.table import setup
from kibitz.solver.jit.decorators import kernel
from kibitz.solver.touria.play import walks
from kibitz.solver.touria.play.state import ITEMS, KINDS, STEPS, encode
from kibitz.solver.touria.race.state import GOLD
from support import simple_touria as simple
from support.engines import check_step, engine_for
from support.races import random_edition
from support.seeds import seeds


def altered_edition(rng):
    """Often with a bag, stacks and items so scarce that they run out."""
    edition = random_edition(rng)
    edition["bag"] = {colour: rng.choice([0, 1, 2, 4, 9]) for colour in COLOURS}
    edition["die"] = rng.choices(COLOURS, k=rng.randint(1, 7))
    edition["start"] = {good: rng.randint(0, 5) for good in ("hearts", "gold", "swords", "elixirs")}
    demands = [dict.fromkeys(rng.sample(GOODS, rng.randint(1, 2)), 1) for _ in range(6)]
    rare = edition["doors"][1:] if {} in edition["doors"] else []
    edition["doors"] = [{"royal": True}, *rng.choices(demands + rare, k=rng.randint(0, 19))]
    edition["seat_bonus"] = []
    edition["orders"] = {n: tiles[: rng.randint(0, 3)] for n, tiles in edition["orders"].items()}
    for item in edition["items"].values():
        item |= {"copies": rng.randint(1, 2), "door": rng.random() < 0.4 and "manual" not in item}
    return edition


def positions(seed, most=220):
    """Along a game of half sensible, half random moves."""
    rng, dice = random.Random(seed), Dice("kernel", seed)
    edition = altered_edition(rng) if seed % 4 else None
    game = setup.new(1 if seed % 7 == 6 else 2 + seed % 3, dice, edition, rng.choice([5, 7]))
    for _ in range(most):
        yield game
        if game.shares:
            return
        sensible = game.mover is not None and rng.random() < 0.6
        game = game.play(simple.choose(game, dice) if sensible else rng.choice(game.moves()))


@pytest.mark.parametrize("seed", seeds(12))
def test_every_step_is_the_referees(seed):
    for number, game in enumerate(positions(seed)):
        check_step(game, most=600 if number % 8 == 0 else 40)


def test_those_games_reach_every_step():
    assert {game.step.name for seed in range(24) for game in positions(seed)} == set(STEPS)


@pytest.mark.parametrize("seed", seeds(8))
def test_a_walk_is_left_out_only_for_the_same_with_more_gold_or_items(seed):
    for game in positions(seed, most=80):
        if game.step.name == "walk":
            kept = unsettled_walks(game, lean=True)
            for rest, holdings in unsettled_walks(game, lean=False).items():
                assert all(any((k >= held).all() for k in kept[rest]) for held in holdings)


@kernel
def _set_out(rules, states, codes):
    for at in range(len(states)):
        walks.set_out(rules, states[at], codes[at])


def unsettled_walks(game, lean):
    """For each result of a walk but for the walker's gold and items, what those can be."""
    engine = engine_for(game)
    codes, _, complete = engine.successors(encode(game), lean)
    after = encode(game).repeat(len(codes) * complete)
    _set_out(engine.compiled.rules(False), after, codes)
    hands, found = after["hands"][:, game.turn], {}
    holdings = np.column_stack([hands[:, GOLD], hands[:, ITEMS:]])
    hands[:, GOLD] = hands[:, KINDS:] = after["used"] = 0
    for rest, held in zip(after, holdings, strict=True):
        found.setdefault(rest.tobytes(), []).append(held)
    return found
