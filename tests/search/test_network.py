"""The network's vector code against plain numpy, and that it learns."""

import numpy as np
import pytest

import kibitz
from kibitz.solver.search.network import HIDDEN, random_network
from kibitz.solver.search.self_play import Plan, new_examples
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
    logits, margins, _ = (np.maximum(hidden, 0) @ network["heads"].T + network["head_bias"][:3]).T
    return np.exp(logits) / np.exp(logits).sum(), margins


@pytest.mark.parametrize(("game", "players"), [("touria", 2), ("touria", 3), ("rajas", 5)])
def test_the_forward_pass(game, players):
    engine, position, examples, _ = played(game, players, 8000)
    (values,), _ = engine.evaluate(engine.compiled.encode(position))
    expected = by_numpy(engine.network, examples.inputs[:players])
    assert values[: 2 * players] == pytest.approx(np.concatenate(expected), abs=1e-4)


@pytest.mark.parametrize(("game", "players"), [("touria", 2), ("rajas", 3)])
def test_a_random_network_learns_the_targets(game, players):
    engine, _, examples, rows = played(game, players)
    assert np.allclose(np.add.reduceat(examples.targets["chance"][: rows[-1]], rows[:-1]), 1)
    learner = Learner(random_network(engine.compiled.layout.size, 0))
    errors = [learner.learn(examples, rows, 3e-3) for _ in range(100)]
    assert errors[-1] < errors[0] / 4
