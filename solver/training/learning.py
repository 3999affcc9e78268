"""Fitting the network to examples: backpropagation, and AdamW."""

import math

import numpy as np

from kibitz.solver.jit.decorators import Array, Struct, jitable, kernel
from kibitz.solver.search.compiled import MAX_SEATS, MOVE_ACTIVE, MOVE_FEATURES
from kibitz.solver.search.mcts import TRIED_MOVES
from kibitz.solver.search.network import (
    ACCUMULATOR,
    ACTIVATIONS,
    CHANCE_HEAD,
    ERROR_HEAD,
    HEADS,
    HIDDEN,
    MARGIN_HEAD,
    NETWORK,
    SHARPNESS_HEAD,
    USUAL_ERROR,
    accumulate,
    aligned,
    forward,
    random_network,
    score_moves,
    utility,
)
from kibitz.solver.search.self_play import Examples, new_examples
from kibitz.solver.search.simd import add_to_row, dot_row

BATCH = 1024  # positions
_POLICY_SOFTNESS = 0.25  # errors: a move that far behind is to get a logit that is lower by 1
_ERROR_LOSS = 0.004  # the weight of the error head's loss, which must not disturb the others
_MOMENTUM, _SMOOTHING, _DECAY = 0.9, 0.995, 0.03
_MEAN_SHARE, _MEAN_STEPS = 0.02, 1000  # the mean is over this share of the steps so far, at most

_WORKSPACE = np.dtype(
    [
        ("layers", ACTIVATIONS, 1),
        ("mixed", "f4", (MAX_SEATS, 2 * HIDDEN)),  # these three hold gradients
        ("accumulator", "f4", ACCUMULATOR),
        ("policy", "f4", MOVE_FEATURES),
        ("scores", "f4", TRIED_MOVES),
        ("values", "f4", (1, HEADS * MAX_SEATS + 1)),
    ]
)


class Learner:
    """Trains its own copy of a network."""

    def __init__(self, networks: Array) -> None:
        self._all = aligned(NETWORK, 4)  # the network, its gradient, and Adam's two moments
        self._all[0] = networks[0]
        self._work = aligned(_WORKSPACE)[0]
        self._steps = 0
        # A unit with no weights in or out, as those that format 1 lacks, would never learn.
        network, random = self._all[0], random_network(0, 0)[0]
        idle = ~network["heads"].any(axis=0)
        network["mixing"][:, np.tile(idle, 2)] = random["mixing"][:, np.tile(idle, 2)]
        self._mean = self._all[:1].copy().view(np.float32)

    @staticmethod
    def get_ready() -> None:
        """Compile or load the kernels."""
        network, flat = aligned(NETWORK)[0], np.zeros(0, np.float32)
        _add_gradient(
            network, network, new_examples(0), np.zeros(0, np.int64), aligned(_WORKSPACE)[0]
        )
        _adam_step(flat, flat, flat, flat, 0.0)

    @property
    def networks(self) -> Array:
        """The mean of the latest networks, which has less noise than any (Polyak averaging)."""
        copy = aligned(NETWORK)
        copy.view(np.float32)[:] = self._mean
        return copy

    def learn(self, examples: Examples, rows: Array, rate: float) -> float:
        """One pass over the positions that start at these rows. Gives the mean error."""
        flat, error = self._all.view(np.float32).reshape(4, -1), 0.0
        for first in range(0, len(rows), BATCH):
            batch = rows[first : first + BATCH]
            error += _add_gradient(self._all[0], self._all[1], examples, batch, self._work)
            self._steps += 1
            warm_up = min(self._steps / 300, 1)  # the moments need that long to settle
            _adam_step(flat[0], flat[1], flat[2], flat[3], rate * warm_up)
        steps = len(rows) / BATCH
        share = steps / (steps + min(_MEAN_SHARE * self._steps, _MEAN_STEPS) + 1e-9)
        self._mean += share * (flat[0] - self._mean)
        return error / max(len(rows), 1)


@kernel
def _add_gradient(
    network: Struct, gradient: Struct, examples: Examples, rows: Array, work: Struct
) -> float:
    error = 0.0
    for row in rows:
        players = examples.steps[row].players + 0
        inputs = examples.inputs[row : row + players]
        layers = work.layers[0]
        for seat in range(players):
            accumulate(network, inputs[seat], layers.zeros, layers.accumulators[seat])
        forward(network, players, layers, work.values[0])
        if examples.moves[row].count > 1:
            _back_from_policy(network, gradient, examples.moves[row], players, work)
        error += _back_from_heads(network, gradient, examples.targets[row:], players, work)
        _back_to_features(network, gradient, inputs, players, work)
    return error


@jitable
def _back_from_heads(
    network: Struct, gradient: Struct, targets: Array, players: int, work: Struct
) -> float:
    """The losses: cross-entropy, squared error, and the likelihood of a Laplace distribution.

    The first two count less where a large error is expected, since those targets are mostly noise.
    """
    values, layers, missed, expected, sharper = work.values[0], work.layers[0], 0.0, 0.0, 0.0
    for seat in range(players):
        expected += values[ERROR_HEAD * players + seat] / players
        sharper += (values[seat] - targets[seat].chance) * layers.logits[seat] / players
    weight = 2 * USUAL_ERROR / (USUAL_ERROR + expected)
    for seat in range(players):
        target, hidden = targets[seat], layers.hidden[seat]
        miss = abs(utility(values, players, seat) - target.utility)
        missed += miss / players
        for unit in range(2 * HIDDEN):
            work.mixed[seat, unit] = 0
        for head in range(HEADS + 1):
            if head == CHANCE_HEAD:
                slope = weight * (values[seat] - target.chance) * layers.sharpness[0]
            elif head == MARGIN_HEAD:
                slope = weight * (values[head * players + seat] - target.margin)
            elif head == ERROR_HEAD:
                slope = _ERROR_LOSS * max(1 - (miss + 1e-4) / values[head * players + seat], -20)
            else:
                slope = weight * sharper
            gradient.head_bias[head] += slope * (head != SHARPNESS_HEAD)
            add_to_row(gradient.heads, head, hidden, slope)
            for unit in range(HIDDEN):
                passed = np.float32(slope) if hidden[unit] > 0 else np.float32(0)
                work.mixed[seat, unit] += passed * network.heads[head, unit]
    each = np.float32(1 / max(players - 1, 1))
    for seat in range(players):
        for unit in range(HIDDEN):
            gradient.hidden_bias[unit] += work.mixed[seat, unit]
        for rival in range(players):
            if rival != seat:
                for unit in range(HIDDEN):
                    work.mixed[rival, HIDDEN + unit] += each * work.mixed[seat, unit]
    return missed


@jitable
def _back_from_policy(
    network: Struct, gradient: Struct, tried: Struct, players: int, work: Struct
) -> None:
    """Cross-entropy against a softmax of the moves' values. It leaves the accumulator alone."""
    layers, seat, count = work.layers[0], tried.seat + 0, tried.count + 0
    highest = score_moves(network, layers, seat, tried.features, count, work.scores)
    scale = 1 / (_POLICY_SOFTNESS * work.values[0, ERROR_HEAD * players + seat] + 1e-6)
    best, said, found = -math.inf, 0.0, 0.0
    for move in range(count):
        best = max(best, tried.utilities[move])
    for move in range(count):
        said += math.exp(work.scores[move] - highest)
        found += math.exp((tried.utilities[move] - best) * scale)
    for feature in range(MOVE_FEATURES):
        work.policy[feature] = 0
    for move in range(count):
        slope = math.exp(work.scores[move] - highest) / said
        slope -= math.exp((tried.utilities[move] - best) * scale) / found
        for at in range(MOVE_ACTIVE):
            work.policy[tried.features[move, at]] += slope
    for feature in range(MOVE_FEATURES):
        gradient.policy_bias[feature] += work.policy[feature]
    for at in range(layers.count[seat]):
        add_to_row(gradient.policy, layers.units[seat, at], work.policy, layers.levels[seat, at])


@jitable
def _back_to_features(
    network: Struct, gradient: Struct, inputs: Array, players: int, work: Struct
) -> None:
    layers = work.layers[0]
    for seat in range(players):
        mixed, active = work.mixed[seat], inputs[seat]
        for unit in range(ACCUMULATOR):
            work.accumulator[unit] = 0
        for at in range(layers.count[seat]):
            unit = layers.units[seat, at]
            work.accumulator[unit] = dot_row(network.mixing, unit, mixed)
            add_to_row(gradient.mixing, unit, mixed, layers.levels[seat, at])
        for at in range(active.count):
            add_to_row(gradient.embedding, active.features[at], work.accumulator, active.scales[at])


@kernel
def _adam_step(weights: Array, gradient: Array, mean: Array, square: Array, rate: float) -> None:
    """It also clears the gradient. The tiny terms keep idle weights from slow denormal numbers."""
    f32 = np.float32
    step, kept = f32(rate), f32(1 - rate * _DECAY)
    for at in range(len(weights)):
        slope, gradient[at] = gradient[at], 0
        mean[at] = f32(_MOMENTUM) * mean[at] + f32(1 - _MOMENTUM) * slope + f32(1e-20)
        square[at] = f32(_SMOOTHING) * square[at] + f32(1 - _SMOOTHING) * slope * slope + f32(1e-20)
        weights[at] = kept * weights[at] - step * mean[at] / (math.sqrt(square[at]) + f32(1e-3))
