"""The evaluation: a small network that all seats share, so one serves any number of players.

Each seat's sparse features sum to an accumulator, as in NNUE. The second layer reads a seat's own
accumulator and the mean of its rivals'. Three heads follow: the winning chance, by a softmax over
the seats; the final margin; and the size of the network's own error.
"""

import math

import numpy as np

from kibitz.solver.jit.decorators import Array, Struct, jitable, jitable_inline
from kibitz.solver.search.compiled import MAX_FEATURES, MAX_SEATS
from kibitz.solver.search.simd import dot_row, sum_rows

ACCUMULATOR, HIDDEN = 128, 32

# An evaluation is a row with each seat's winning chance, then the margins, then the errors.
CHANCE_HEAD, MARGIN_HEAD, ERROR_HEAD = range(3)
HEADS = 3
MARGIN_WEIGHT = 0.03  # enough to decide between moves whose chances are equal
_USUAL_ERROR = 0.03

NETWORK = np.dtype(
    [
        ("embedding", "f4", (MAX_FEATURES, ACCUMULATOR)),
        ("mixing", "f4", (ACCUMULATOR, 2 * HIDDEN)),  # towards the own seat, and towards rivals
        ("heads", "f4", (HEADS, HIDDEN)),
        ("hidden_bias", "f4", HIDDEN),
        ("head_bias", "f4", 16),  # longer than needed, so that the size is in whole cache lines
    ]
)
ACTIVATIONS = np.dtype(
    [
        ("accumulator", "f4", ACCUMULATOR),
        ("levels", "f4", (MAX_SEATS, ACCUMULATOR)),  # of the units that are above 0
        ("mixed", "f4", (MAX_SEATS, 2 * HIDDEN)),
        ("hidden", "f4", (MAX_SEATS, HIDDEN)),
        ("units", "u2", (MAX_SEATS, ACCUMULATOR)),
        ("count", "i8", 8),
    ]
)


def aligned(dtype: np.dtype[np.void], count: int = 1) -> Array:
    """Zeros that start on a cache line. Vector loads across two lines take twice as long."""
    room = np.zeros(count * dtype.itemsize + 64, np.uint8)
    return room[-room.ctypes.data % 64 :][: count * dtype.itemsize].view(dtype)


def random_network(features: int, seed: int) -> Array:
    networks, rng = aligned(NETWORK), np.random.default_rng(seed)
    networks["embedding"][0, :features] = rng.normal(0, 0.03, (features, ACCUMULATOR))
    networks["mixing"] = rng.normal(0, ACCUMULATOR**-0.5, NETWORK["mixing"].shape)
    networks["heads"] = rng.normal(0, 0.05, NETWORK["heads"].shape)
    networks["hidden_bias"] = 0.1
    return networks


@jitable_inline
def utility(values: Array, players: int, seat: int) -> float:
    """What a seat plays for."""
    return float(values[seat] + MARGIN_WEIGHT * values[MARGIN_HEAD * players + seat])


@jitable
def forward(network: Struct, inputs: Array, players: int, layers: Struct, values: Array) -> None:
    for seat in range(players):
        active = inputs[seat]
        sum_rows(
            network.embedding, active.features, active.scales, active.count, layers.accumulator
        )
        count = 0
        for unit in range(ACCUMULATOR):  # ReLU, keeping only the units that pass it
            level = layers.accumulator[unit]
            layers.units[seat, np.uint64(count)], layers.levels[seat, np.uint64(count)] = (
                unit,
                level,
            )
            count += level > 0
        layers.count[seat] = count
        sum_rows(network.mixing, layers.units[seat], layers.levels[seat], count, layers.mixed[seat])
    each, highest = np.float32(1 / max(players - 1, 1)), -math.inf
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
        highest = max(highest, values[seat])
    total = 0.0
    for seat in range(players):
        values[seat] = math.exp(np.float32(values[seat] - highest))
        total += values[seat]
        error = ERROR_HEAD * players + seat
        values[error] = _USUAL_ERROR * math.exp(min(values[error], np.float32(3)))
    for seat in range(players):
        values[seat] /= total
