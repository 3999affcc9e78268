"""The drafts that have been searched. An entry is the whole draft, so a hit is a proof."""

from typing import NamedTuple

import numpy as np

from kibitz.solver.core.intrinsics import atomic_swap
from kibitz.solver.core.jit import Array, Struct, jitable

NEW, BUSY, DONE = range(3)
WAYS = 4
_MIX = -0x61C8864680B583EB


class Table(NamedTuple):
    keys: Array
    marks: Array
    locks: Array  # a thread that finds a bucket locked goes on without it


def new_table(key_words: int, most_bytes: int) -> Table:
    buckets = 1 << max(1, most_bytes // (8 * WAYS * key_words)).bit_length() - 1
    keys = np.zeros((buckets, WAYS, key_words), np.int64)
    return Table(keys, np.zeros((buckets, WAYS), np.uint8), np.zeros(buckets, np.uint8))


@jitable
def mark(table: Table, draft: Struct, progress: int) -> int:
    """Notes a draft as BUSY or DONE, and returns what it was."""
    words, mixed = table.keys.shape[2], 0
    for word in range(words):
        mixed = (mixed ^ mixed >> 29 ^ draft.words[word]) * _MIX
    mixed = (mixed ^ mixed >> 29) * _MIX
    bucket = mixed >> 32 & len(table.locks) - 1
    if atomic_swap(table.locks, bucket, 1):
        return NEW
    keys, marks = table.keys[bucket], table.marks[bucket]
    before, home, fewest = NEW, 0, 256
    for way in range(WAYS):
        differ = 0
        for word in range(words):
            differ |= keys[way, word] ^ draft.words[word]
        if not differ:
            before, home = marks[way], way
            break
        spare = keys[way, 0] >> 32 & 255  # the draft with the fewest pieces is the least loss
        if spare < fewest:
            home, fewest = way, spare
    for word in range(words):
        keys[home, word] = draft.words[word]
    marks[home] = max(before, progress)
    atomic_swap(table.locks, bucket, 0)
    return before
