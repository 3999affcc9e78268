"""The transposition table: positions that are proved not to win in so many turns.

An entry is the whole position, never a hash of it, so a hit is a proof. By dominance, it also
refutes the same position with fewer hearts, gold or swords.
"""

from typing import NamedTuple

import numpy as np

from kibitz.solver.jit.decorators import Array, Struct, jitable, jitable_inline, kernel
from kibitz.solver.jit.intrinsics import atomic_swap
from kibitz.solver.touria.race.state import POSITION, RED

WAYS = 4
MAX_BUCKETS = 1 << 19  # 128 MiB
_MIX = -0x61C8864680B583EB


class TranspositionTable(NamedTuple):
    entries: Array
    locks: Array  # a thread that finds a bucket busy goes on without it


def new_tt(buckets: int) -> TranspositionTable:
    return TranspositionTable(np.zeros((buckets, WAYS), POSITION), np.zeros(buckets, np.uint8))


@jitable_inline
def _buckets(tt: TranspositionTable, state: Struct) -> tuple[int, int]:
    """The first bucket, whose hash ignores hearts, gold and swords, and the overflow bucket."""
    mixed = state.words[1]
    for word in range(2, 8):
        mixed = (mixed ^ mixed >> 29) * _MIX + state.words[word]
    mixed = (mixed ^ mixed >> 29) * _MIX
    exact = (mixed ^ state.words[0] >> 16) * _MIX
    exact = (exact ^ exact >> 29) * _MIX
    return mixed >> 32 & len(tt.locks) - 1, exact >> 32 & len(tt.locks) - 1


@jitable_inline
def _dominates(richer: Struct, poorer: Struct) -> bool:
    differ = 0
    for word in range(1, 8):
        differ |= richer.words[word] ^ poorer.words[word]
    for good in range(RED):
        differ |= richer.goods[good] < poorer.goods[good]
    return not differ


@jitable
def is_refuted(tt: TranspositionTable, state: Struct, turns_left: int) -> bool:
    for bucket in _buckets(tt, state):
        if atomic_swap(tt.locks, bucket, 1):
            continue
        found, full = False, tt.entries[bucket, WAYS - 1].turns_left > 0
        for way in range(WAYS):
            entry = tt.entries[bucket, way]
            found = found or (entry.turns_left >= turns_left and _dominates(entry, state))
        atomic_swap(tt.locks, bucket, 0)
        if found or not full:
            return found
    return False


@jitable
def store_refuted(tt: TranspositionTable, state: Struct, turns_left: int) -> None:
    """Replace an empty or dominated entry; failing that, the shallowest of the overflow bucket."""
    overflow = False
    for bucket in _buckets(tt, state):
        if not atomic_swap(tt.locks, bucket, 1):
            victim, free = tt.entries[bucket, 0], False
            for way in range(WAYS):
                entry = tt.entries[bucket, way]
                free = not entry.turns_left or (
                    entry.turns_left <= turns_left and _dominates(state, entry)
                )
                if free or entry.turns_left < victim.turns_left:
                    victim = entry
                if free:
                    break
            if free or overflow:
                for word in range(8):
                    victim.words[word] = state.words[word]
                victim.turns_left = turns_left
            atomic_swap(tt.locks, bucket, 0)
            if free:
                return
        overflow = True


@kernel
def rehash(old: TranspositionTable, new: TranspositionTable) -> None:
    for bucket in range(len(old.locks)):
        for way in range(WAYS):
            entry = old.entries[bucket, way]
            if entry.turns_left:
                store_refuted(new, entry, entry.turns_left)
