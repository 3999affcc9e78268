"""Expectimax over networks, with an explicit stack (Michie 1966).

A node is a network before a roll. Each move is searched once, for all faces that can make it. Most
moves are pairs of added arms, and one bound serves them all: the value of the network with every
free arm added. Threads share the transposition table, and search the same tree in different orders.
"""

from typing import NamedTuple

import numpy as np

from kibitz.solver.jit.decorators import Array, Struct, jitable, jitable_inline, kernel
from kibitz.solver.jit.intrinsics import atomic_load, atomic_swap
from kibitz.solver.rajas.roads.luck.last_pieces import last_pieces
from kibitz.solver.rajas.roads.luck.moves import (
    ALL_FACES,
    ARMS,
    CEILING,
    list_moves,
    parts_of,
    play,
)
from kibitz.solver.rajas.roads.luck.network import MIX, NETWORK, SCRATCH_SPACE

UNKNOWN = -1
LARGEST = 1 << 62
_CLOSED = 2  # the stages that `last_pieces` values
_LOCKED = -1
_TAG, _VALUE, KEY = range(3)  # the words of an entry of the table

FRAME = np.dtype(
    [
        ("network", NETWORK),
        ("next", "i8"),
        ("count", "i8"),
        ("gain", "i8"),  # of the move being searched
        ("ceiling", "i8"),
        ("best", "i8", 4),  # for each face
        ("choice", "i8", 4),
    ]
)
WORKER = np.dtype(
    [
        ("space", SCRATCH_SPACE),
        ("start", "i8"),
        ("nodes", "i8"),
        ("narrowed", "i8"),  # whether the width has ruled out a move
    ],
    align=True,
)


class Stack(NamedTuple):
    """One thread's search. Frames and moves are by stage."""

    worker: Array
    frames: Array
    moves: Array
    guesses: Array


@kernel
def expectimax(
    instance: Struct,
    rules: Struct,
    sales: Array,
    stack: Stack,
    table: Array,
    root: int,
    stop: Array,
) -> int:
    """The value of the network in frame `root`, which then has each face's best move.

    It is UNKNOWN if `stop[0]` is set meanwhile.
    """
    worker, frames, stage = stack.worker[0], stack.frames, root
    _expand(instance, rules, sales, stack, stage)
    while not atomic_load(stop, 0):
        frame, below = frames[stage], frames[stage + 1].network
        if frame.next == frame.count:
            value = 0
            for face in range(4):
                value += rules.faces[stage, face] * frame.best[face]
            _store(rules, table, frame.network, stage, value)
            if stage == root:
                return value
            stage -= 1
        else:
            move = stack.moves[stage, frame.next]
            frame.gain = play(instance, rules, sales, worker.space, frame.network, move, below)
            if _is_hopeless(rules, frame, stage, move):
                frame.next += 1
                continue
            worker.nodes += 1
            if rules.horizon - (stage + 1) <= _CLOSED:
                value = last_pieces(instance, rules, sales, worker.space, below, stage + 1)
            else:
                value = _probe(rules, table, below, stage + 1)
            if value == UNKNOWN:
                stage += 1
                _expand(instance, rules, sales, stack, stage)
                continue
        _back_up(rules, frames[stage], stage, stack.moves[stage, frames[stage].next], value)
    return UNKNOWN


@jitable_inline
def _is_hopeless(rules: Struct, frame: Struct, stage: int, move: int) -> bool:
    faces, action, _, _ = parts_of(move)
    if action != ARMS:
        return False
    most = frame.gain * rules.scale[stage + 1] + frame.ceiling
    for face in range(4):
        if faces >> face & 1 and most > frame.best[face]:
            return False
    return True


@jitable_inline
def _back_up(rules: Struct, frame: Struct, stage: int, move: int, value: int) -> None:
    """Of equal moves the first stays, so no piece is drawn for nothing."""
    faces, action, _, _ = parts_of(move)
    frame.next += 1
    if action == CEILING:
        frame.ceiling = value
        return
    value += frame.gain * rules.scale[stage + 1]
    for face in range(4):
        if faces >> face & 1 and value > frame.best[face]:
            frame.best[face], frame.choice[face] = value, move


@jitable
def _expand(instance: Struct, rules: Struct, sales: Array, stack: Stack, stage: int) -> None:
    worker, frame, moves = stack.worker[0], stack.frames[stage], stack.moves[stage]
    start = 0 if rules.width else worker.start * (stage + 1)  # a width needs one fixed order
    frame.count = list_moves(
        instance, rules, sales, worker.space, frame.network, stage, start, moves
    )
    frame.next, frame.ceiling = 0, LARGEST
    for face in range(4):
        frame.best[face] = UNKNOWN
    if rules.width and rules.horizon - (stage + 1) > _CLOSED:
        _narrow(instance, rules, sales, stack, stage)


@jitable
def _narrow(instance: Struct, rules: Struct, sales: Array, stack: Stack, stage: int) -> None:
    """Keeps each face's most promising moves, by what they and the next two pieces can gain.

    The value is then that of a strategy which may not be the best, and so a lower bound.
    """
    worker, frame, moves = stack.worker[0], stack.frames[stage], stack.moves[stage]
    below, guesses = stack.frames[stage + 1].network, stack.guesses
    for at in range(frame.count):
        gain = play(instance, rules, sales, worker.space, frame.network, moves[at], below)
        later = last_pieces(instance, rules, sales, worker.space, below, stage + 1)
        guesses[at] = gain * rules.scale[stage + 1] + later
    worker.nodes += frame.count
    # A selection sort, which ends once every face has its moves. `wanted` counts them.
    wanted, kept = frame.choice, 0
    for face in range(4):
        wanted[face] = rules.width
    while True:
        faces, best = 0, UNKNOWN
        for face in range(4):
            faces |= (wanted[face] > 0) << face
        for at in range(kept, frame.count):
            if moves[at] & faces and (best == UNKNOWN or guesses[at] > guesses[best]):
                best = at
        if best == UNKNOWN:
            break
        move = moves[best]
        moves[best], guesses[best], moves[kept] = moves[kept], guesses[kept], move
        kept += 1
        for face in range(4):
            wanted[face] -= (move & ALL_FACES) >> face & 1
    worker.narrowed |= kept < frame.count
    frame.count = kept


@jitable_inline
def _bucket(rules: Struct, table: Array, network: Struct, stage: int) -> int:
    """The first of its two entries."""
    mixed = stage
    for word in range(rules.words):
        mixed = (mixed ^ mixed >> 29 ^ network.bits[word]) * MIX
    return (mixed ^ mixed >> 29) * MIX >> 32 & len(table) - 2


@jitable
def _probe(rules: Struct, table: Array, network: Struct, stage: int) -> int:
    """An entry is the whole network, never a hash of it, so a hit is a proof."""
    first, value = _bucket(rules, table, network, stage), UNKNOWN
    for at in range(first, first + 2):
        entry = table[at]
        tag = atomic_swap(entry, _TAG, _LOCKED) if value == UNKNOWN else _LOCKED
        if tag != _LOCKED:
            differ = tag ^ rules.tag - stage
            for word in range(rules.words):
                differ |= entry[KEY + word] ^ network.bits[word]
            value = UNKNOWN if differ else entry[_VALUE]
            atomic_swap(entry, _TAG, tag)
    return value


@jitable
def _store(rules: Struct, table: Array, network: Struct, stage: int, value: int) -> None:
    """The first entry keeps the larger tree, and the second takes what comes."""
    first = _bucket(rules, table, network, stage)
    entry = table[first + (table[first, _TAG] > rules.tag - stage)]
    if atomic_swap(entry, _TAG, _LOCKED) != _LOCKED:
        entry[_VALUE] = value
        for word in range(rules.words):
            entry[KEY + word] = network.bits[word]
        atomic_swap(entry, _TAG, rules.tag - stage)
