"""The evaluation: a small network that all seats share, so one serves any number of players.

Each seat's sparse features sum to an accumulator, as in NNUE. The second layer reads a seat's own
accumulator and the mean of its rivals'. Three heads follow: the winning chance, by a softmax over
the seats; the final margin; and the size of the network's own error. A fourth sets how sharp that
softmax is, since a lead counts for more as the end nears. The policy reads the mover's accumulator.
"""

import math

import numpy as np

from kibitz.solver.jit.decorators import Array, Struct, jitable, jitable_inline
from kibitz.solver.jit.intrinsics import lowest_bit
from kibitz.solver.search.compiled import MAX_FEATURES, MAX_SEATS, MOVE_ACTIVE, MOVE_FEATURES
from kibitz.solver.search.simd import dot_row, positive_bits, sum_rows

ACCUMULATOR, HIDDEN = 128, 64

# An evaluation is a row with each seat's winning chance, then the margins, then the errors.
CHANCE_HEAD, MARGIN_HEAD, ERROR_HEAD, SHARPNESS_HEAD = range(4)
HEADS = 3  # in an evaluation
MARGIN_WEIGHT = 0.03  # enough to decide between moves whose chances are equal
USUAL_ERROR = 0.03

NETWORK = np.dtype(
    [
        ("embedding", "f4", (MAX_FEATURES, ACCUMULATOR)),
        ("mixing", "f4", (ACCUMULATOR, 2 * HIDDEN)),  # towards the own seat, and towards rivals
        ("heads", "f4", (HEADS + 1, HIDDEN)),
        ("hidden_bias", "f4", HIDDEN),
        ("head_bias", "f4", 16),  # longer than needed, so that the size is in whole cache lines
        ("policy", "f4", (ACCUMULATOR, MOVE_FEATURES)),
        ("policy_bias", "f4", MOVE_FEATURES),
    ]
)
ACTIVATIONS = np.dtype(
    [
        ("zeros", "f4", max(ACCUMULATOR, 2 * HIDDEN)),
        ("accumulators", "f4", (MAX_SEATS, ACCUMULATOR)),
        ("levels", "f4", (MAX_SEATS, ACCUMULATOR)),  # of the units that are above 0
        ("mixed", "f4", (MAX_SEATS, 2 * HIDDEN)),
        ("hidden", "f4", (MAX_SEATS, HIDDEN)),
        ("units", "u2", (MAX_SEATS, ACCUMULATOR)),
        ("policy", "f4", MOVE_FEATURES),  # what each feature adds to a move's logit
        ("count", "i8", 8),
        ("logits", "f4", 8),
        ("sharpness", "f4", 8),
    ]
)


def aligned(dtype: np.dtype[np.void], count: int = 1, zeros: bool = True) -> Array:
    """Structs that start on a cache line. Vector loads across two lines take twice as long."""
    room = (np.zeros if zeros else np.empty)(count * dtype.itemsize + 64, np.uint8)
    return room[-room.ctypes.data % 64 :][: count * dtype.itemsize].view(dtype)


def random_network(features: int, seed: int) -> Array:
    networks, rng = aligned(NETWORK), np.random.default_rng(seed)
    networks["embedding"][0, :features] = rng.normal(0, 0.03, (features, ACCUMULATOR))
    networks["mixing"] = rng.normal(0, ACCUMULATOR**-0.5, NETWORK["mixing"].shape)
    networks["heads"][0, :HEADS] = rng.normal(0, 0.05, (HEADS, HIDDEN))
    networks["hidden_bias"] = 0.1
    return networks


@jitable_inline
def utility(values: Array, players: int, seat: int) -> float:
    """What a seat plays for."""
    return float(values[seat] + MARGIN_WEIGHT * values[MARGIN_HEAD * players + seat])


@jitable_inline
def accumulate(network: Struct, active: Struct, start: Array, total: Array) -> None:
    sum_rows(network.embedding, active.features, active.scales, active.count, start, total)


@jitable
def forward(network: Struct, players: int, layers: Struct, values: Array) -> None:
    """From the seats' accumulators on."""
    for seat in range(players):
        accumulator, units, levels = (
            layers.accumulators[seat],
            layers.units[seat],
            layers.levels[seat],
        )
        count = 0
        for first in range(0, ACCUMULATOR, 64):  # ReLU, keeping only the units that pass it
            passed = positive_bits(accumulator, first)
            while passed:
                at = np.uint64(first + lowest_bit(passed))
                units[np.uint64(count)], levels[np.uint64(count)] = at, accumulator[at]
                count, passed = count + 1, passed & passed - 1
        layers.count[seat] = count
        sum_rows(network.mixing, units, levels, count, layers.zeros, layers.mixed[seat])
    each, highest, sharpness = np.float32(1 / max(players - 1, 1)), -math.inf, np.float32(0)
    for seat in range(players):
        hidden = layers.hidden[seat]
        for unit in range(HIDDEN):
            hidden[unit] = network.hidden_bias[unit] + layers.mixed[seat, unit]
        for rival in range(players):
            if rival != seat:
                for unit in range(HIDDEN):
                    hidden[unit] += each * layers.mixed[rival, HIDDEN + unit]
        for unit in range(HIDDEN):
            hidden[unit] = max(hidden[unit], np.float32(0))
        for head in range(HEADS):
            values[head * players + seat] = dot_row(network.heads, head, hidden)
            values[head * players + seat] += network.head_bias[head]
        sharpness += dot_row(network.heads, SHARPNESS_HEAD, hidden)
        highest = max(highest, values[seat])
    layers.sharpness[0] = math.exp(np.float32(min(float(sharpness) / players, 5.0)))
    total = 0.0
    for seat in range(players):
        layers.logits[seat] = (values[seat] - highest) * layers.sharpness[0]
        values[seat] = math.exp(layers.logits[seat])
        total += values[seat]
        error = ERROR_HEAD * players + seat
        values[error] = USUAL_ERROR * math.exp(min(values[error], np.float32(3)))
    for seat in range(players):
        values[seat] /= total


@jitable
def score_moves(
    network: Struct, layers: Struct, seat: int, moves: Array, count: int, scores: Array
) -> float:
    """The policy's logits, after `forward`. Returns the highest."""
    units, levels, worth = layers.units[seat], layers.levels[seat], layers.policy
    sum_rows(network.policy, units, levels, layers.count[seat], network.policy_bias, worth)
    highest = -math.inf
    for move in range(count):
        score = np.float32(0)
        for at in range(MOVE_ACTIVE):
            score += worth[moves[move, at]]
        scores[move], highest = score, max(highest, float(score))
    return highest
