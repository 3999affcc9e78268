"""The transposition table, with linear probing. It holds whole keys, so a hit is exact."""

from typing import NamedTuple

import numpy as np

from kibitz.solver.jit.decorators import Array, Struct, jitable, jitable_inline
from kibitz.solver.rajas.play.nodes import NODE
from kibitz.solver.rajas.play.state import BONUSES

WORDS = NODE.itemsize // 8
_SLOTS_PER_KEY = 2
_GOLDEN_RATIO = 0x9E3779B97F4A7C15


class TranspositionTable(NamedTuple):
    keys: Array  # in the order of their entry
    values: Array
    slots: Array  # a key's number from 1 in the low half, and part of its hash in the high one
    used: Array  # one number


def new_tt(size: int, rules: Struct) -> TranspositionTable:
    """`size` is a power of two."""
    words = WORDS - (BONUSES - rules["bonus_kinds"]) // 8
    keys, values = np.empty((size, words), np.int64), np.empty(size, np.int64)
    return TranspositionTable(
        keys, values, np.zeros(_SLOTS_PER_KEY * size, np.int64), np.zeros(1, np.int64)
    )


@jitable_inline
def is_full(tt: TranspositionTable) -> bool:
    return bool(tt.used[0] == len(tt.keys))


@jitable
def find_or_insert(tt: TranspositionTable, key: Array) -> int:
    """The index of a known key; or -1, after inserting a new one. A full table is cleared first."""
    keys, slots = tt.keys, tt.slots
    if is_full(tt):
        tt.used[0] = 0
        for slot in range(len(slots)):
            slots[slot] = 0
    mixed = np.uint64(0)
    for word in range(keys.shape[1]):
        mixed = (mixed ^ mixed >> np.uint64(29) ^ np.uint64(key[word])) * np.uint64(_GOLDEN_RATIO)
    tag = int(np.int64(mixed >> np.uint64(33)))
    slot = tag & len(slots) - 1
    while slots[slot]:
        if slots[slot] >> 32 == tag:
            known: int = (slots[slot] & 0xFFFFFFFF) - 1
            differs = 0
            for word in range(keys.shape[1]):
                differs |= keys[known, word] ^ key[word]
            if not differs:
                return known
        slot = slot + 1 & len(slots) - 1
    for word in range(keys.shape[1]):
        keys[tt.used[0], word] = key[word]
    tt.used[0] += 1
    slots[slot] = tag << 32 | tt.used[0]
    return -1
