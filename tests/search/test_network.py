"""The network's vector code against plain numpy, and that it learns."""

import numpy as np
import pytest

import kibitz
from kibitz.solver.search.engine import joined, workspace
from kibitz.solver.search.graph import SIZE, new_graph
from kibitz.solver.search.network import HIDDEN, MARGIN_WEIGHT, NETWORK, aligned, random_network
from kibitz.solver.search.parameters import KEPT_MOVES
from kibitz.solver.search.self_play import Plan, new_examples
from kibitz.solver.training import learning
from kibitz.solver.training.learning import Learner
from support.engines import engine_for
from support.playing import play_game, rare_edition


def played(game, players, rows=3000):
    position, examples = kibitz.new(game, players, 1), new_examples(rows)
    engine = engine_for(position)
    _, filled = engine.play_games(
        engine.compiled.encode(position), 99, Plan(5, 1, 45, True, trace=0.8), examples
    )
    return engine, position, examples, np.flatnonzero(examples.steps["players"][:filled])


def levels(network, inputs):
    sums = [
        a["scales"][: a["count"]] @ network["embedding"][a["features"][: a["count"]]]
        for a in inputs
    ]
    return np.maximum(sums, 0)


def by_numpy(network, inputs):
    own, towards = np.split(levels(network, inputs) @ network["mixing"], [HIDDEN], axis=1)
    hidden = own + (towards.sum(axis=0) - towards) / (len(inputs) - 1) + network["hidden_bias"]
    *heads, sharpness = (np.maximum(hidden, 0) @ network["heads"].T).T
    logits, margins, errors = np.array(heads) + network["head_bias"][:3, None]
    return softmax(logits * np.exp(sharpness.mean())), margins, 0.03 * np.exp(errors)


def softmax(logits):
    return np.exp(logits - logits.max()) / np.exp(logits - logits.max()).sum()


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
    rng, work = np.random.default_rng(0), aligned(learning._WORKSPACE)[0]
    for name in ("heads", "policy"):
        networks[name] = rng.normal(0, 0.1, NETWORK[name].shape)
    row = max(rows[20:40], key=lambda row: examples.moves["count"][row])
    count, seat, utilities, features = examples.moves[row].tolist()
    assert (count > 1) == (game == "touria")
    learning._add_gradient(networks[0], gradient, examples, np.array([row]), work)
    network = {name: networks[0][name].astype(float) for name in NETWORK.names}
    inputs, targets = (part[row : row + players] for part in examples[:2])
    # These count as given: no gradient flows through them.
    chances, margins, errors = by_numpy(network, inputs)
    misses = abs(chances + MARGIN_WEIGHT * margins - targets["utility"]) + 1e-4
    weight, mover = 0.06 / (0.03 + errors.mean()), levels(network, inputs)[max(seat, 0)]
    aims = softmax(utilities[:count] / (learning._POLICY_SOFTNESS * errors[seat])) if count else []

    def loss():
        chances, margins, errors = by_numpy(network, inputs)
        laplace = learning._ERROR_LOSS * (np.log(errors) + misses / errors)
        squares = (margins - targets["margin"]) ** 2 / 2
        total = (weight * (squares - targets["chance"] * np.log(chances)) + laplace).sum()
        logits = (mover @ network["policy"] + network["policy_bias"])[features[:count]].sum(axis=1)
        return total - (aims @ np.log(softmax(logits)) if count else 0)

    for name, weights in network.items():
        step = 1e-7 * rng.normal(size=weights.shape)
        network[name] = weights + step
        above = loss()
        network[name] = weights - step
        slope = (above - loss()) / 2
        network[name] = weights
        assert (gradient[name] * step).sum() == pytest.approx(slope, rel=2e-3, abs=1e-13), name


@pytest.mark.parametrize("game", ["touria", "rajas"])
@pytest.mark.parametrize("rare", [False, True])
def test_the_cache_changes_no_value(game, rare):
    """Each state has a fresh cache, or one that all the earlier states have filled."""
    options = {"edition": rare_edition(game, 3)} if rare else {}
    start = kibitz.new(game, 3, 3, **options)
    engine, positions = (
        engine_for(start),
        kibitz.Record(start, play_game(game, 3, 3, 10**6, **options)).positions,
    )
    roots = [engine.compiled.encode(one) for one in positions[:120] if one.mover is not None]
    states = joined([engine.successors(root, lean=True).states[:6] for root in roots])
    alone = [engine.evaluate(states[at : at + 1])[0][0] for at in range(len(states))]
    assert np.array_equal(engine.evaluate(states)[0], alone)


def test_the_policy_leaves_out_most_walks_and_seldom_the_best():
    engine, start, _, _ = played("touria", 2)
    positions, listed, kept, found = (
        kibitz.Record(start, play_game("touria", 2, 1, 10**6)).positions,
        0,
        0,
        [],
    )
    for position in (one for one in positions if one.step.name == "walk"):
        state, graph = engine.compiled.encode(position), new_graph(engine.compiled, 0, 100)
        graph.counters[SIZE], graph.links[0], graph.nodes["mover"][0] = 1, 0, position.mover
        graph.nodes["visits"][0] = 0
        engine.search(graph, state, workspace(), 1)
        codes, states, _ = engine.successors(state, lean=True)
        best = codes[engine.utilities(engine.evaluate(states)[0], position.mover).argmax()]
        children = graph.nodes["code"][1 : 1 + graph.nodes["children"][0]]
        found.append(best in children)
        listed, kept = listed + min(len(codes), KEPT_MOVES), kept + len(children)
    assert np.mean(found) > 0.85 and kept < 0.8 * listed
