"""The compiled rules against the referee, step for step."""

import random
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

from kibitz.games.core.dice import Dice
from kibitz.games.touria.names import COLOURS, GOODS
from kibitz.games.touria.table import setup, simple
from kibitz.solver.core.compiled import CHANCE, OVER
from kibitz.solver.core.jit import kernel
from kibitz.solver.touria.play import steps
from kibitz.solver.touria.play.compiled import Compiled
from kibitz.solver.touria.play.rules import pack_rules
from kibitz.solver.touria.play.state import ITEMS, KINDS, STATE, STEPS, encode
from kibitz.solver.touria.race.state import GOLD
from support.races import random_edition
from support.seeds import seeds


@kernel
def _chances(rules, states, after, weights):
    for outcome in range(steps.outcomes(rules, states[0])):
        weights[outcome] = steps.weight(rules, states[0], outcome)
        if weights[outcome]:
            after[outcome] = states[0]
            steps.happen(rules, after[outcome], outcome)


def altered_edition(rng):
    """Often with a bag, stacks and items so scarce that they run out."""
    edition = random_edition(rng)
    edition["bag"] = {colour: rng.choice([0, 1, 2, 4, 9]) for colour in COLOURS}
    edition["die"] = rng.choices(COLOURS, k=rng.randint(1, 7))
    edition["start"] = {good: rng.randint(0, 5) for good in ("hearts", "gold", "swords", "elixirs")}
    demands = [dict.fromkeys(rng.sample(GOODS, rng.randint(1, 2)), 1) for _ in range(6)]
    edition["doors"] = [{"royal": True}, *rng.choices(demands, k=rng.randint(0, 19))]
    edition["orders"] = {n: tiles[: rng.randint(0, 3)] for n, tiles in edition["orders"].items()}
    for item in edition["items"].values():
        item |= {"copies": rng.randint(1, 2), "door": rng.random() < 0.4}
    return edition


def positions(seed, most=220):
    """Along a game of half sensible, half random moves."""
    rng, dice = random.Random(seed), Dice("kernel", seed)
    edition = altered_edition(rng) if seed % 4 else None
    game = setup.new(2 + seed % 3, dice, edition, rng.choice([5, 7]))
    for _ in range(most):
        yield game
        if game.shares:
            return
        sensible = game.mover is not None and rng.random() < 0.6
        game = game.play(simple.choose(game, dice) if sensible else rng.choice(game.moves()))


def all_successors(game):
    compiled = Compiled(game)
    compiled.rules = pack_rules(game.edition, game.goal, game.seats, lean=False)
    return compiled.successors(encode(game))


def as_set(states):
    return {state.tobytes() for state in states}


@pytest.mark.parametrize("seed", seeds(24))
def test_every_step_is_the_referees(seed):
    for number, game in enumerate(positions(seed)):
        compiled, state = Compiled(game), encode(game)
        if game.shares:
            assert compiled.mover(state) == OVER
            assert compiled.judge(state)[0].tolist() == list(game.shares)
        elif game.at_chance:
            assert compiled.mover(state) == CHANCE
            after, weights, found = np.zeros(99, STATE), np.zeros(99, np.int64), Counter()
            _chances(compiled.rules, state, after, weights)
            for at in np.flatnonzero(weights):
                found[after[at].tobytes()] += Fraction(int(weights[at]), int(weights.sum()))
            for outcome in game.moves():
                found[encode(game.play(outcome)).tobytes()] -= outcome.probability
            assert not any(found.values())
        else:
            assert compiled.mover(state) == game.mover
            found, moves = as_set(all_successors(game)), game.moves()
            assert compiled.greedy(state).tobytes() in found
            if len(moves) <= 40 or (len(moves) <= 600 and number % 8 == 0):
                assert found == as_set(encode(game.play(move)) for move in moves)
            else:
                assert found >= as_set(encode(game.play(m)) for m in moves[:: len(moves) // 8])


def test_those_games_reach_every_step():
    assert {game.step.name for seed in range(24) for game in positions(seed)} == set(STEPS)


@pytest.mark.parametrize("seed", seeds(8))
def test_a_walk_is_left_out_only_for_the_same_with_more_gold_or_items(seed):
    for game in positions(seed, most=80):
        if game.step.name == "walk":
            rules = pack_rules(game.edition, game.goal, game.seats, lean=False)
            kept = unsettled_walks(Compiled(game).rules, game)
            for rest, holdings in unsettled_walks(rules, game).items():
                assert all(any((k >= held).all() for k in kept[rest]) for held in holdings)
            assert as_set(Compiled(game).successors(encode(game))) <= as_set(all_successors(game))


@kernel
def _walks(rules, states, codes, after):
    count = steps.list_moves(rules, states[0], codes)
    for at in range(min(count, len(after))):
        after[at] = states[0]
        steps.set_out(rules, after[at], codes[at])
    return count


def unsettled_walks(rules, game):
    """For each result of a walk but for the walker's gold and items, what those can be."""
    state, codes = encode(game), np.zeros(1 << 18, np.int64)
    after = np.zeros(_walks(rules, state, codes, state[:0]), STATE)
    _walks(rules, state, codes, after)
    hands, found = after["hands"][:, game.turn], {}
    holdings = np.column_stack([hands[:, GOLD], hands[:, ITEMS:]])
    hands[:, GOLD] = hands[:, KINDS:] = after["used"] = 0
    for rest, held in zip(after, holdings, strict=True):
        found.setdefault(rest.tobytes(), []).append(held)
    return found


def test_chance_is_dealt_by_its_weights():
    game = next(game for game in positions(0) if game.step.name == "refill")
    compiled, state, mine = Compiled(game), encode(game), game.step.mine
    blacks = [8 in compiled.deal(state, seed)["mines"][0, mine] for seed in range(4000)]
    bag, black = sum(game.supply.bag), game.supply.bag[-1]
    expected = 1 - (1 - black / bag) * (1 - black / (bag - 1))
    assert np.mean(blacks) == pytest.approx(expected, abs=0.025)
