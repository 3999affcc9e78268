"""Seeded trials of a shortcut against brute force, which gives up on the larger cases."""

import random
from collections import Counter

from kibitz.puzzles.stopping import StoppedError
from support.seeds import seeds


class TooFarError(Exception):
    pass


class Allowance:
    """So many moves for the referee to play."""

    def __init__(self, moves):
        self._left = moves

    def moves(self, position):
        moves = position.moves()
        self._left -= len(moves)
        if self._left < 0:
            raise TooFarError
        return moves


def trials(count, trial, faults=()):
    """How often each result came. `trial` takes a `Random`, and yields one for each comparison.

    `faults` are further seeds, which have found one.
    """
    results = Counter()
    for seed in sorted({*seeds(count), *faults}):
        try:
            for result in trial(random.Random(seed)):
                results[result] += 1
        except (TooFarError, StoppedError):
            pass
        except Exception as error:
            error.add_note(f"with the seed {seed}")
            raise
    print(f"{results.total():,} comparisons on {len(seeds(count)):,} editions")
    return results
