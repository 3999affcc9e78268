"""The network's vector code against plain numpy, and that it learns."""

import numpy as np
import pytest

import kibitz
from kibitz.solver.search.network import HIDDEN, MARGIN_WEIGHT, NETWORK, aligned, random_network
from kibitz.solver.search.self_play import Plan, new_examples
from kibitz.solver.training import learning
from kibitz.solver.training.learning import Learner
from support.engines import engine_for


def played(game, players, rows=3000):
    position, examples = kibitz.new(game, players, 1), new_examples(rows)
    engine = engine_for(position)
    _, filled = engine.play_games(
        engine.compiled.encode(position), 99, Plan(5, 1, 45, True), examples
    )
    return engine, position, examples, np.flatnonzero(examples.steps["players"][:filled])


def by_numpy(network, inputs):
    sums = [
        a["scales"][: a["count"]] @ network["embedding"][a["features"][: a["count"]]]
        for a in inputs
    ]
    own, towards = np.split(np.maximum(sums, 0) @ network["mixing"], [HIDDEN], axis=1)
    hidden = own + (towards.sum(axis=0) - towards) / (len(inputs) - 1) + network["hidden_bias"]
    logits, margins, errors = (
        np.maximum(hidden, 0) @ network["heads"].T + network["head_bias"][:3]
    ).T
    return np.exp(logits) / np.exp(logits).sum(), margins, 0.03 * np.exp(errors)


@pytest.mark.parametrize(("game", "players"), [("touria", 2), ("touria", 3), ("rajas", 5)])
def test_the_forward_pass(game, players):
    engine, position, examples, _ = played(game, players, 8000)
    (values,), _ = engine.evaluate(engine.compiled.encode(position))
    expected = by_numpy(engine.network, examples.inputs[:players])
    assert values == pytest.approx(np.concatenate(expected), abs=1e-4)


@pytest.mark.parametrize(("game", "players"), [("touria", 2), ("rajas", 3)])
def test_a_random_network_learns_the_targets(game, players):
    engine, _, examples, rows = played(game, players)
    assert np.allclose(np.add.reduceat(examples.targets["chance"][: rows[-1]], rows[:-1]), 1)
    learner = Learner(random_network(engine.compiled.layout.size, 0))
    errors = [learner.learn(examples, rows, 3e-3) for _ in range(100)]
    assert errors[-1] < errors[0] / 4


@pytest.mark.parametrize(("game", "players"), [("touria", 2), ("rajas", 3)])
def test_the_gradient_against_finite_differences(game, players):
    engine, _, examples, rows = played(game, players)
    networks, gradient = random_network(engine.compiled.layout.size, 1), aligned(NETWORK)[0]
    row, work = rows[20], aligned(learning._WORKSPACE)[0]
    learning._add_gradient(networks[0], gradient, examples, rows[20:21], work)
    network = {name: networks[0][name].astype(float) for name in NETWORK.names}
    inputs, targets = (part[row : row + players] for part in examples[:2])
    chances, margins, _ = by_numpy(network, inputs)
    misses = abs(chances - targets["chance"] + MARGIN_WEIGHT * (margins - targets["margin"])) + 1e-4

    def loss():
        chances, margins, errors = by_numpy(network, inputs)
        laplace = learning._ERROR_LOSS * (np.log(errors) + misses / errors)
        squares = (margins - targets["margin"]) ** 2 / 2
        return (squares + laplace - targets["chance"] * np.log(chances)).sum()

    rng = np.random.default_rng(0)
    for name, weights in network.items():
        step = 1e-7 * rng.normal(size=weights.shape)
        network[name] = weights + step
        above = loss()
        network[name] = weights - step
        slope = (above - loss()) / 2
        network[name] = weights
        assert (gradient[name] * step).sum() == pytest.approx(slope, rel=2e-3, abs=0), name
