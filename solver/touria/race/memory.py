"""Memory for vector instructions, which take twice as long across two cache lines."""

from math import prod

import numpy as np

from kibitz.solver.jit.decorators import Array

_LINE = 64


def aligned(*shape: int) -> Array:
    """Bytes that begin a cache line. They are not cleared."""
    room = np.empty(prod(shape) + _LINE, np.int8)
    return room[-room.ctypes.data % _LINE :][: prod(shape)].reshape(shape)
