"""A state's value by the network, and the moves that its policy finds worth evaluating."""

import numpy as np

from kibitz.solver.jit.decorators import Array, Struct, jitable
from kibitz.solver.jit.intrinsics import count_bits, uniform
from kibitz.solver.search import vtable
from kibitz.solver.search.compiled import (
    CHANCE,
    INPUT,
    MAX_MOVES,
    MAX_SEATS,
    MOVE_ACTIVE,
    MOVES,
    OVER,
    SAMPLED,
    SCRATCH_WORDS,
    SUMMARY_WORDS,
)
from kibitz.solver.search.network import (
    ACCUMULATOR,
    ACTIVATIONS,
    ERROR_HEAD,
    MARGIN_HEAD,
    accumulate,
    forward,
    score_moves,
)

_SLOTS = 1024
_FEW_MOVES = 8  # are all evaluated, without asking the policy

_CACHED = np.dtype([("accumulator", "f4", ACCUMULATOR), ("summary", "i8", SUMMARY_WORDS)])
# What one thread evaluates in, for one game's rules. The first fields start on cache lines.
EVALUATOR = [
    ("layers", ACTIVATIONS, 1),
    ("cache", _CACHED, _SLOTS),
    ("summaries", "i8", MAX_SEATS * SUMMARY_WORDS),
    ("keys", "i8", _SLOTS),
    ("network", "i8"),  # its number, where several share the cache
    ("active", INPUT, 1),
    ("moves", MOVES, 1),
    ("scores", "f4", MAX_MOVES),
    ("scratch", "i8", SCRATCH_WORDS),
]


@jitable
def evaluate(game: Struct, network: Struct, state: Array, work: Struct, values: Array) -> int:
    """Returns who moves: a seat, CHANCE, SAMPLED or OVER."""
    mover = vtable.mover(game, state)
    if mover >= 0 and vtable.finish_turn(game, state, work.scratch):
        _evaluate(game, network, work.scratch, work, values)
    else:
        _evaluate(game, network, state, work, values)
    return SAMPLED if mover == CHANCE and vtable.is_sampled(game, state) else mover


@jitable
def _evaluate(game: Struct, network: Struct, state: Array, work: Struct, values: Array) -> None:
    players, words, layers, active = (
        game.players,
        game.summary_words,
        work.layers[0],
        work.active[0],
    )
    if vtable.mover(game, state) == OVER:
        winners = vtable.winners(game, state)
        for seat in range(players):
            values[seat] = (winners >> seat & 1) / count_bits(winners)
            values[MARGIN_HEAD * players + seat] = vtable.margin(game, state, seat)
            values[ERROR_HEAD * players + seat] = 0
        return
    for seat in range(players):
        key = (vtable.holdings_key(game, state, seat) + 2 * work.network) | 1
        slot = key >> 40 & _SLOTS - 1
        cached = work.cache[slot]
        if work.keys[slot] != key:
            work.keys[slot], active.count = key, 0
            vtable.holdings_features(game, state, seat, cached.summary, active)
            accumulate(network, active, layers.zeros, cached.accumulator)
        vtable.copy_state(work.summaries[seat * words :], cached.summary[:words])
        vtable.copy_state(layers.accumulators[seat], cached.accumulator)
    for seat in range(players):
        active.count = 0
        vtable.table_features(game, state, seat, work.summaries, active)
        accumulate(network, active, layers.accumulators[seat], layers.accumulators[seat])
    forward(network, players, layers, values)


@jitable
def write_inputs(game: Struct, state: Array, summaries: Array, inputs: Array) -> None:
    """All that the network sees from each seat."""
    for seat in range(game.players):
        inputs[seat].count = 0
        summary = summaries[seat * game.summary_words :]
        vtable.holdings_features(game, state, seat, summary, inputs[seat])
    for seat in range(game.players):
        vtable.table_features(game, state, seat, summaries, inputs[seat])


@jitable
def prune(
    game: Struct,
    network: Struct,
    settings: Struct,
    state: Array,
    count: int,
    work: Struct,
    values: Array,
) -> int:
    """Keep the promising ones of the listed moves, and count them; 0 if no policy judges them.

    A policy that has not been trained finds all moves alike, and so keeps them all.
    """
    moves, seat, kept = work.moves[0], vtable.mover(game, state), 0
    if count <= _FEW_MOVES or not vtable.move_features(game, state, count, moves):
        return 0
    _evaluate(game, network, state, work, values)
    highest = score_moves(network, work.layers[0], seat, moves.features, count, work.scores)
    for at in range(count):
        if work.scores[at] >= highest - settings.pruning or (
            settings.strays and uniform(settings.seed, at) * count < settings.strays
        ):
            moves.codes[kept] = moves.codes[at]
            for feature in range(MOVE_ACTIVE):
                moves.features[kept, feature] = moves.features[at, feature]
            kept += 1
    return kept
