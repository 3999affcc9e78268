"""The transposition table. An entry is the whole state, never a hash, so a hit is a proof."""

from typing import NamedTuple

import numpy as np

from kibitz.solver.jit.decorators import Array, Struct, jitable
from kibitz.solver.jit.intrinsics import atomic_swap

NEW, BUSY, DONE = range(3)
WAYS = 4
_MIX = -0x61C8864680B583EB


class TranspositionTable(NamedTuple):
    keys: Array
    statuses: Array
    locks: Array  # a thread that finds a bucket locked goes on without it


def new_tt(key_words: int, most_bytes: int) -> TranspositionTable:
    buckets = 1 << max(1, most_bytes // (8 * WAYS * key_words)).bit_length() - 1
    keys = np.zeros((buckets, WAYS, key_words), np.int64)
    return TranspositionTable(
        keys, np.zeros((buckets, WAYS), np.uint8), np.zeros(buckets, np.uint8)
    )


@jitable
def probe_and_mark(tt: TranspositionTable, state: Struct, status: int) -> int:
    """Marks a state as BUSY or DONE, and returns its earlier status."""
    words, mixed = tt.keys.shape[2], 0
    for word in range(words):
        mixed = (mixed ^ mixed >> 29 ^ state.words[word]) * _MIX
    mixed = (mixed ^ mixed >> 29) * _MIX
    bucket = mixed >> 32 & len(tt.locks) - 1
    if atomic_swap(tt.locks, bucket, 1):
        return NEW
    keys, statuses = tt.keys[bucket], tt.statuses[bucket]
    before, home, fewest = NEW, 0, 256
    for way in range(WAYS):
        differ = 0
        for word in range(words):
            differ |= keys[way, word] ^ state.words[word]
        if not differ:
            before, home = statuses[way], way
            break
        allowance = keys[way, 0] >> 32 & 255  # replace the entry with the smallest subtree
        if allowance < fewest:
            home, fewest = way, allowance
    for word in range(words):
        keys[home, word] = state.words[word]
    statuses[home] = max(before, status)
    atomic_swap(tt.locks, bucket, 0)
    return before
