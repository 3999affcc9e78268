"""The input of the network: a short list of active features for each seat."""

import numpy as np

from kibitz.solver.core.jit import Struct, jitable_inline

MAX_FEATURES = 2048  # of one game
MAX_ACTIVE = 176  # for one seat

FITTED = 0  # every game's first block: the weights are another edition's, or this one's

INPUT = np.dtype([("count", "i8"), ("features", "u2", MAX_ACTIVE), ("scales", "f4", MAX_ACTIVE)])


class Layout:
    """A game's features, in named blocks. Stored weights are found by these names."""

    def __init__(self) -> None:
        self.blocks: dict[str, range] = {}
        self.specific: list[int] = []  # the features that are on only with fitted weights
        self.size = 0
        self.block("fitted to this edition", 2)

    def block(self, name: str, size: int = 1, specific: bool = False) -> int:
        """Add a block, and give the number of its first feature."""
        self.blocks[name] = range(self.size, self.size + size)
        self.specific += self.blocks[name] if specific else ()
        self.size += size
        assert self.size <= MAX_FEATURES
        return self.size - size


@jitable_inline
def put(active: Struct, feature: int, scale: float) -> None:
    active.features[active.count], active.scales[active.count] = feature, scale
    active.count += scale != 0


@jitable_inline
def clamp(number: int, least: int, most: int) -> int:
    """As a level from 0, for one-hot features."""
    return min(max(number, least), most) - least
