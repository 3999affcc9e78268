"""Our own random numbers: the same for a seed on any machine and with any library version."""

import hashlib
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import lcm
from typing import TypeVar

from kibitz.games.core.arguments import as_whole
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import tr
from kibitz.games.core.words import quoted

T = TypeVar("T")
_MASK = (1 << 64) - 1


def check_seed(seed: object) -> int:
    if (number := as_whole(seed)) is None or abs(number) >= 1 << 63:
        raise KibitzError(
            tr("a seed is a whole number of up to 63 bits, not {typed}", typed=quoted(seed))
        )
    return number


class Dice:
    """SplitMix64, started from a hash of the seed's parts."""

    def __init__(self, *seed: int | str) -> None:
        digest = hashlib.sha256("\0".join(map(str, seed)).encode("utf-8", "replace")).digest()
        self._state = int.from_bytes(digest[:8], "big")

    def word(self) -> int:
        self._state = mixed = (self._state + 0x9E3779B97F4A7C15) & _MASK
        mixed = ((mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9) & _MASK
        mixed = ((mixed ^ mixed >> 27) * 0x94D049BB133111EB) & _MASK
        return mixed ^ mixed >> 31

    def below(self, count: int) -> int:
        return self.word() * count >> 64

    def choice(self, things: Sequence[T]) -> T:
        return things[self.below(len(things))]

    def shuffled(self, things: Iterable[T]) -> list[T]:
        """A Fisher-Yates shuffle."""
        mixed = list(things)
        for last in range(len(mixed) - 1, 0, -1):
            other = self.below(last + 1)
            mixed[last], mixed[other] = mixed[other], mixed[last]
        return mixed

    def weighted(self, chances: Sequence[Fraction]) -> int:
        """An index, by chances that sum to 1."""
        common = lcm(*(chance.denominator for chance in chances))
        point = self.below(common)
        for at, chance in enumerate(chances):
            point -= chance.numerator * (common // chance.denominator)
            if point < 0:
                return at
        raise AssertionError("the chances sum to less than 1")
