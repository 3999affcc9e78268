"""Random numbers in kernels: SplitMix64, in several streams.

Giving each kind of event a stream of its own keeps two playouts on the same luck even after one
has drawn more than the other.
"""

import numpy as np

from kibitz.solver.core.jit import Array, jitable_inline

STREAMS = 8


def new_rng() -> Array:
    return np.zeros(STREAMS, np.uint64)


@jitable_inline
def _mixed(word: np.uint64) -> np.uint64:
    word = (word ^ word >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ word >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return word ^ word >> np.uint64(31)


@jitable_inline
def start(luck: Array, seed: int, playout: int) -> None:
    base = _mixed(_mixed(np.uint64(seed)) + np.uint64(playout))
    for stream in range(STREAMS):
        luck[stream] = _mixed(base + np.uint64(stream))


@jitable_inline
def below(luck: Array, stream: int, count: int) -> int:
    luck[stream] += np.uint64(0x9E3779B97F4A7C15)
    return int(
        np.int64((_mixed(luck[stream]) >> np.uint64(32)) * np.uint64(count) >> np.uint64(32))
    )
