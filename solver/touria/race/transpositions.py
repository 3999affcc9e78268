"""The transposition table: positions that are known not to win in so many turns.

An entry is the whole position, never a hash of it, so a hit is a proof. It also refutes the same
position with fewer hearts, gold or swords, since more of those is never worse.
"""

from typing import NamedTuple

import numpy as np

from kibitz.solver.core.intrinsics import atomic_swap
from kibitz.solver.core.jit import Array, Struct, jitable, jitable_inline
from kibitz.solver.touria.race.state import POSITION, RED

WAYS = 4
MAX_BUCKETS = 1 << 20  # 256 MiB
_MIX = -0x61C8864680B583EB


class Table(NamedTuple):
    entries: Array
    locks: Array  # a thread that finds a bucket busy goes on without it


def new_table(buckets: int) -> Table:
    return Table(np.zeros((buckets, WAYS), POSITION), np.zeros(buckets, np.uint8))


@jitable_inline
def _homes(table: Table, state: Struct) -> tuple[int, int]:
    """The bucket that a position shares with richer and poorer ones, and its overflow."""
    mixed = state.words[1]
    for word in range(2, 8):
        mixed = (mixed ^ mixed >> 29) * _MIX + state.words[word]
    mixed = (mixed ^ mixed >> 29) * _MIX
    exact = (mixed ^ state.words[0] >> 16) * _MIX
    exact = (exact ^ exact >> 29) * _MIX
    return mixed >> 32 & len(table.locks) - 1, exact >> 32 & len(table.locks) - 1


@jitable_inline
def _covers(richer: Struct, poorer: Struct) -> bool:
    differ = 0
    for word in range(1, 8):
        differ |= richer.words[word] ^ poorer.words[word]
    for good in range(RED):
        differ |= richer.goods[good] < poorer.goods[good]
    return not differ


@jitable
def is_refuted(table: Table, state: Struct, left: int) -> bool:
    for bucket in _homes(table, state):
        if atomic_swap(table.locks, bucket, 1):
            continue
        found, full = False, table.entries[bucket, WAYS - 1].left > 0
        for way in range(WAYS):
            entry = table.entries[bucket, way]
            found = found or (entry.left >= left and _covers(entry, state))
        atomic_swap(table.locks, bucket, 0)
        if found or not full:
            return found
    return False


@jitable
def refute(table: Table, state: Struct, left: int) -> None:
    """Take an empty or needless entry; failing that, the overflow's entry that saves least."""
    overflow = False
    for bucket in _homes(table, state):
        if not atomic_swap(table.locks, bucket, 1):
            victim, free = table.entries[bucket, 0], False
            for way in range(WAYS):
                entry = table.entries[bucket, way]
                free = not entry.left or (entry.left <= left and _covers(state, entry))
                if free or entry.left < victim.left:
                    victim = entry
                if free:
                    break
            if free or overflow:
                for word in range(8):
                    victim.words[word] = state.words[word]
                victim.left = left
            atomic_swap(table.locks, bucket, 0)
            if free:
                return
        overflow = True
