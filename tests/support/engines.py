"""The compiled rules of any game beside the referee, and expectimax on the referee alone."""

from collections import Counter
from fractions import Fraction
from functools import cache

import numpy as np

from kibitz.solver.entries import compiled_game
from kibitz.solver.jit.decorators import kernel
from kibitz.solver.search import vtable
from kibitz.solver.search.compiled import (
    CHANCE,
    INPUT,
    MAX_ACTIVE,
    MAX_OUTCOMES,
    MAX_SEATS,
    OVER,
    SAMPLED,
    SUMMARY_WORDS,
)
from kibitz.solver.search.engine import Engine
from kibitz.solver.search.evaluation import write_inputs
from kibitz.solver.search.weights import find_weights
from support.trials import TooFarError


def engine_for(position):
    compiled = compiled_game(position)
    weights, fitted = find_weights(compiled)
    return Engine(compiled, weights.networks, fitted)


@kernel
def _outcomes(game, after, codes, weights):
    count = vtable.list_outcomes(game, after[0], codes, weights)
    for at in range(count):
        vtable.apply_outcome(game, after[at], codes[at])
    return count


@kernel
def _features(game, state, summaries, inputs):
    write_inputs(game, state, summaries, inputs)


def check_step(position, most):
    """Of more than `most` moves, the referee plays a sample."""
    engine = engine_for(position)
    compiled, state = engine.compiled, engine.compiled.encode(position)
    (values,), (mover,) = engine.evaluate(state)
    chances = values[: engine.players]
    if position.shares:
        assert mover == OVER and np.allclose(chances, list(map(float, position.shares)))
        return
    assert chances.min() >= 0 and abs(chances.sum() - 1) < 1e-5 and np.isfinite(values).all()
    _check_features(compiled, state)
    if position.at_chance:
        assert mover in (CHANCE, SAMPLED)
        _check_outcomes(engine, position, state)
        return
    assert mover == position.mover
    codes, states, complete = engine.successors(state, lean=False)
    for at in range(0, len(codes), 1 if len(codes) <= most else len(codes) // 8):
        after = position.play(compiled.decode(position, int(codes[at])))
        assert compiled.encode(after).tobytes() == states[at].tobytes()
    if len(codes) <= most:
        assert {compiled.decode(position, c) for c in codes.tolist()} == set(position.moves())
    elif complete and len(codes) < 20 * most:
        assert len(codes) == len(position.moves())


def _check_features(compiled, state):
    """Kernels check no bounds, so a feature out of its range would be another's."""
    for fitted in (False, True):
        rules, inputs = compiled.rules(fitted), np.zeros(compiled.players, INPUT)
        summaries = np.empty(MAX_SEATS * SUMMARY_WORDS, np.int64)
        _features(vtable.new_vtable(compiled.game, rules), state.view(np.int64), summaries, inputs)
        for active in inputs:
            features = active["features"][: active["count"]]
            assert 0 < active["count"] < MAX_ACTIVE and features.max() < compiled.layout.size
            assert fitted or not set(features.tolist()) & set(compiled.layout.specific)


def _check_outcomes(engine, position, state):
    after = np.tile(state.view(np.int64), (MAX_OUTCOMES, 1))
    codes, weights = np.zeros((2, MAX_OUTCOMES), np.int64)
    count, found = _outcomes(engine.vtable, after, codes, weights), Counter()
    for at in range(count):
        found[after[at].tobytes()] += Fraction(int(weights[at]), int(weights[:count].sum()))
    waiting = [(position, 1)]
    for here, chance in waiting:
        for outcome in here.moves():
            later = here.play(outcome)
            if later.at_chance and later.game == "rajas" and later.draft.rerolled is not None:
                waiting.append((later, outcome.probability))  # the kernels reroll both at once
            else:
                found[engine.compiled.encode(later).tobytes()] -= chance * outcome.probability
    assert not any(found.values())


def by_the_referee(position, steps=4000):
    """Each seat's exact chance. Equally good positions are chosen equally often."""

    @cache
    def chances(here):
        nonlocal steps
        if here.shares:
            return here.shares
        if (steps := steps - len(here.moves())) < 0:
            raise TooFarError
        if here.at_chance:
            weighted = [(o.probability, chances(here.play(o))) for o in here.moves()]
        else:
            found = [chances(after) for after in dict.fromkeys(map(here.play, here.moves()))]
            most = max(one[here.mover] for one in found)
            best = [one for one in found if one[here.mover] == most]
            weighted = [(Fraction(1, len(best)), one) for one in best]
        return tuple(sum(w * one[seat] for w, one in weighted) for seat in range(len(here.seats)))

    try:
        return chances(position)
    except (TooFarError, RecursionError):
        return None
