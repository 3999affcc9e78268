"""Exact winning chances near the end of a game: expectimax over every move and every outcome.

Chances are fractions of whole numbers, and the memo holds whole states, so an answer is a proof.
Each seat plays for its own win, and takes equally good moves equally often.
"""

import math
from typing import NamedTuple

import numpy as np

from kibitz.solver.jit.decorators import Array, Struct, int64, jitable, kernel
from kibitz.solver.jit.intrinsics import atomic_load, count_bits
from kibitz.solver.search import vtable
from kibitz.solver.search.compiled import CHANCE, MAX_MOVES, OVER, hash_words
from kibitz.solver.search.vtable import copy_state

MAX_DEPTH = 48  # steps; far from the end, the first line passes this at once
MAX_SAMPLED = 4  # steps on one line of the kind that the graph search samples
SIZE, STOP, STEPS = range(3)  # the counters
_MAX_DENOMINATOR = 1 << 31  # two such fractions can be compared in 64 bits

_FRAME = np.dtype(
    [(name, "i8") for name in ("entry", "mover", "first", "next", "last", "sampled", "unknown")]
)


class Memo(NamedTuple):
    states: Array
    numerators: Array  # [entry, seat]
    denominators: Array  # 0 where the chances are not known
    stamps: Array  # the last parent that counted this entry
    slots: Array  # an open-addressed hash table of entries, each 1 higher
    frames: Array
    codes: Array  # a stack; once a move is tried, its code gives way to its entry
    weights: Array
    counters: Array


def new_memo(words: int, players: int, capacity: int) -> Memo:
    states, stack = np.empty((capacity + 1, words), np.int64), (MAX_DEPTH + 1) * MAX_MOVES
    return Memo(
        states,
        np.empty((len(states), players), np.int64),
        np.empty(len(states), np.int64),
        np.empty(len(states), np.int64),
        np.zeros(2 << capacity.bit_length(), np.int32),
        np.empty(MAX_DEPTH + 1, _FRAME),
        np.empty(stack, np.int64),
        np.empty(stack, np.int64),
        np.zeros(3, np.int64),
    )


@kernel
def successors(
    game: Struct, states: Array, lean: bool, most: int, codes: Array, after: Array
) -> int:
    """`list_moves` of the first state. The moves are played as far as `after` has room."""
    count = vtable.list_moves(game, states[0], lean, most, codes)
    for at in range(min(abs(count), len(after))):
        copy_state(after[at], states[0])
        vtable.play(game, after[at], codes[at])
    return count


@kernel
def solve(game: Struct, memo: Memo, start: Array, attacker: int, steps: int) -> int:
    """The entry of a state, or -1 if its chances stay unknown.

    A line that leads too far ends the search, unless it comes of a choice of the `attacker` seat:
    that one goes on to look for a sure win.
    """
    counters, depth = memo.counters, -1
    copy_state(memo.states[counters[SIZE]], start[0])
    while True:
        # The state at the end of the memo has just been reached.
        entry = _look_up(memo)
        if entry == counters[SIZE]:
            if entry == len(memo.states) - 1:
                return -1
            _add(memo)
            state = memo.states[entry]
            mover = vtable.mover(game, state)
            sampled = memo.frames[depth].sampled if depth >= 0 else 0
            sampled += mover == CHANCE and vtable.is_sampled(game, state)
            if mover == OVER:
                winners = vtable.winners(game, state)
                for seat in range(game.players):
                    memo.numerators[entry, seat] = winners >> seat & 1
                memo.denominators[entry] = count_bits(winners)
            elif depth < MAX_DEPTH and sampled <= MAX_SAMPLED:
                first = memo.frames[depth].last if depth >= 0 else 0
                codes = memo.codes[first : first + MAX_MOVES]
                if mover == CHANCE:
                    count = vtable.list_outcomes(game, state, codes, memo.weights[first:])
                else:
                    count = vtable.list_moves(game, state, False, MAX_MOVES, codes)
                if count > 0:
                    depth += 1
                    frame = memo.frames[depth]
                    frame.entry, frame.mover, frame.sampled = entry, mover, sampled
                    frame.first = frame.next = first
                    frame.last, frame.unknown, entry = first + count, 0, -1

        while entry >= 0:
            if depth < 0:
                return entry if memo.denominators[entry] else -1
            entry = _back_up(memo, memo.frames[depth], entry, attacker)
            depth -= entry >= 0

        counters[STEPS] += 1
        if counters[STEPS] > steps or atomic_load(counters, STOP):
            return -1
        frame = memo.frames[depth]
        copy_state(memo.states[counters[SIZE]], memo.states[frame.entry])
        if frame.mover == CHANCE:
            vtable.apply_outcome(game, memo.states[counters[SIZE]], memo.codes[frame.next])
        else:
            vtable.play(game, memo.states[counters[SIZE]], memo.codes[frame.next])


@jitable
def _slot(memo: Memo) -> int:
    """Of the state at the end of the memo: the slot that holds its equal, or a free one."""
    words = memo.states[memo.counters[SIZE]]
    slot = hash_words(words) & len(memo.slots) - 1
    while memo.slots[slot]:
        other, difference = memo.states[memo.slots[slot] - 1], 0
        for at in range(len(words)):
            difference |= words[at] ^ other[at]
        if not difference:
            break
        slot = slot + 1 & len(memo.slots) - 1
    return slot


@jitable
def _look_up(memo: Memo) -> int:
    found = memo.slots[_slot(memo)]
    return int64(found - 1 if found else memo.counters[SIZE])


@jitable
def _add(memo: Memo) -> None:
    """An entry starts out unknown, which is also the answer for a line that comes back to it."""
    entry = memo.counters[SIZE]
    memo.slots[_slot(memo)] = entry + 1
    memo.denominators[entry], memo.stamps[entry] = 0, -1
    memo.counters[SIZE] += 1


@jitable
def _back_up(memo: Memo, frame: Struct, child: int, attacker: int) -> int:
    """Note a child's result. Returns the frame's own entry once that is settled, and else -1."""
    entry, seat, denominator = int64(frame.entry), frame.mover, memo.denominators[child]
    memo.codes[frame.next] = child
    frame.next += 1
    if not denominator:
        frame.unknown = 1
        if seat == CHANCE or seat != attacker:
            return entry
    elif seat >= 0 and memo.numerators[child, seat] == denominator:
        # Nothing is better, and the others get nothing either way.
        frame.first, frame.last, frame.unknown = frame.next - 1, frame.next, 0
    if frame.next < frame.last:
        return -1
    if not frame.unknown:
        if seat >= 0:
            _weigh_best_moves(memo, frame)
        _mix(memo, frame)
    return entry


@jitable
def _weigh_best_moves(memo: Memo, frame: Struct) -> None:
    """A weight of 1 for each different position that is best for the mover."""
    numerators, denominators = memo.numerators[:, frame.mover], memo.denominators
    best = memo.codes[frame.first]
    for child in memo.codes[frame.first : frame.last]:
        if numerators[child] * denominators[best] > numerators[best] * denominators[child]:
            best = child
    for at in range(frame.first, frame.last):
        child = memo.codes[at]
        ties = numerators[child] * denominators[best] == numerators[best] * denominators[child]
        memo.weights[at] = ties and memo.stamps[child] != frame.entry
        memo.stamps[child] = frame.entry


@jitable
def _mix(memo: Memo, frame: Struct) -> None:
    """The weighted mean of the children. It stays unknown where the numbers would overflow."""
    common, total, found = 1, 0, memo.numerators[frame.entry]
    for at in range(frame.first, frame.last):
        if memo.weights[at]:
            denominator = memo.denominators[memo.codes[at]]
            factor, total = denominator // math.gcd(common, denominator), total + memo.weights[at]
            if float(common) * factor * total > 2.0**62:
                return
            common *= factor
    divisor = common * total
    for seat in range(len(found)):
        found[seat] = 0
        for at in range(frame.first, frame.last):
            child = memo.codes[at]
            if memo.weights[at]:
                share = memo.numerators[child, seat] * (common // memo.denominators[child])
                found[seat] += memo.weights[at] * share
        divisor = math.gcd(divisor, found[seat])
    if common * total // divisor <= _MAX_DENOMINATOR:
        for seat in range(len(found)):
            found[seat] //= divisor
        memo.denominators[frame.entry] = common * total // divisor
