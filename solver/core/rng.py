"""Counter-based random numbers for kernels: SplitMix64's mixing function, with no state."""

import numpy as np

from kibitz.solver.core.jit import jitable_inline


@jitable_inline
def random_word(seed: int, counter: int) -> int:
    """63 random bits, which can be the seed of further words."""
    word = np.uint64(seed) + np.uint64(counter + 1) * np.uint64(0x9E3779B97F4A7C15)
    word = (word ^ word >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ word >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return int(np.int64((word ^ word >> np.uint64(31)) >> np.uint64(1)))


@jitable_inline
def uniform(seed: int, counter: int) -> float:
    """From 0 up to 1."""
    return (random_word(seed, counter) >> 10) * 2.0**-53
