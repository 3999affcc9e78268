"""The graph search: its signature, whole turns, going on with a search, and the last turn."""

from pathlib import Path

import numpy as np
import pytest

import kibitz
from kibitz.solver.analysis.table.decision import Decision
from kibitz.solver.analysis.table.estimating import Estimator
from kibitz.solver.core.budget import Budget
from kibitz.solver.entries import compiled_game
from kibitz.solver.search.engine import Engine
from kibitz.solver.search.graph import SIZE, THREAD_BITS
from kibitz.solver.search.network import NETWORK, aligned
from support.engines import engine_for
from support.playing import play_game

THREE_BONUSES = kibitz.load(
    kibitz.load(Path(__file__).parent.parent / "positions" / "two-halves.toml").to_dict()
    | {"bonuses": ["goods", "half", "upgrade"]}
)


def searched(engine, position, nodes):
    root = engine.compiled.encode(position)
    states = engine.successors(root, lean=True).states
    search = Estimator(engine, root, states, position.mover, 0, nodes)
    search.set_up_root(len(states), 1, ())
    search.search(Budget(), lambda: None)
    return search


@pytest.mark.parametrize(
    ("game", "blocks", "signature"),
    [
        ("touria", ["hearts and gold short", "gems of each colour", "black gems", "swords"], 11223),
        ("rajas", ["fame", "money, in twos", "ship", "goods sold and in stock"], 8924),
    ],
)
def test_the_signature(game, blocks, signature):
    """Any change to the search changes its count of nodes; one that is meant puts the new one here.

    The weights are whole sixteenths, so that their sums are exact on any processor.
    """
    position, networks = kibitz.new(game, 2, 0), aligned(NETWORK)
    compiled, (network,) = compiled_game(position), networks
    for name in ("embedding", "mixing", "heads"):
        numbers = np.arange(network[name].size).reshape(network[name].shape)
        network[name] = (numbers * numbers % 1009 % 5 - 2) / 16
    used = [row for block in blocks for row in compiled.layout.blocks[block]]
    network["embedding"][np.setdiff1d(range(len(network["embedding"])), used)] = 0
    search = searched(Engine(compiled, networks, True), position, 1000)
    assert search.graph.counters[SIZE] == signature


def test_equal_positions_share_their_children():
    graph = searched(engine_for(THREE_BONUSES), THREE_BONUSES, 500).graph
    firsts, waiting = [], [0]
    for node in waiting:
        if first := int(graph.links[node]) >> THREAD_BITS:
            waiting += (
                range(first, first + graph.nodes["children"][node]) if first not in firsts else ()
            )
            firsts.append(first)
    assert len(firsts) > len(set(firsts)) == 501  # and each simulation has found a new position


def test_a_turn_in_another_order_is_one_candidate():
    moves = kibitz.best(THREE_BONUSES, top=4, nodes=1500).moves
    assert len({THREE_BONUSES.replay(move.turn)[-1] for move in moves}) == 4
    assert moves[0].same and set(moves[0].same) <= set(THREE_BONUSES.moves())

    two = kibitz.load(THREE_BONUSES.to_dict() | {"bonuses": ["goods", "upgrade"]})
    named = kibitz.best(two, candidates=kibitz.best(two, 1, nodes=399).moves[0].turn, nodes=399)
    one, other = named.moves
    assert (other.value, other.loss, other.verdict) == (one.value, 0, "equal")
    assert "the same turn in another order" in str(named)


def visits_at_once(position, seed=0):
    """Those that a search against the clock starts with."""
    decision = Decision(position, None, Budget(0, 1))
    decision.judge(1, (), None, seed)
    return decision.estimator.graph.nodes["visits"][1 : 1 + min(len(decision.choices), 2)].sum()


def test_a_search_goes_on_in_the_next_call_of_the_same_seat():
    def think():
        while (analysis := kibitz.best(THREE_BONUSES, 1, 0.05, workers=1)).nodes < 100:
            pass
        return analysis.moves[0]

    think()
    assert visits_at_once(THREE_BONUSES)
    assert visits_at_once(THREE_BONUSES.play(think().move))
    assert not visits_at_once(THREE_BONUSES.replay(think().turn)[-1])  # the rival must think alone
    think()
    assert not visits_at_once(THREE_BONUSES, seed=1)
    before = kibitz.best(THREE_BONUSES, nodes=100).moves
    think()
    assert kibitz.best(THREE_BONUSES, nodes=100).moves == before


@pytest.mark.parametrize("players", [2, 3])
def test_the_last_turn_is_evaluated_exactly(players):
    """Against expectimax, wherever the evaluation claims no error."""
    checked = 0
    for seed in range(4):
        start = kibitz.new("rajas", players, seed)
        for position in kibitz.Record(start, play_game("rajas", players, seed, 1000)).positions[
            -12:
        ]:
            engine = engine_for(position)
            state = engine.compiled.encode(position)
            (values,), (mover,) = engine.evaluate(state)
            memo = engine.new_memo(50_000)
            if (
                mover >= 0
                and not values[-1]
                and (at := engine.solve(memo, state, mover, 50_000)) >= 0
            ):
                exact = memo.numerators[at, mover] / memo.denominators[at]
                assert values[mover] == pytest.approx(exact)
                checked += 1
    assert checked >= 4
