"""Retrograde analysis: the kernel that adds one turn to a pattern database.

An entry is the least gold in hand that wins. A row has a word for each number of blacks held, with
a byte for each number of hearts that are missing. So a move is a map from row to row, and a shift.
"""

from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from kibitz.solver.jit.decorators import Array, jitable, kernel
from kibitz.solver.jit.intrinsics import count_bits
from kibitz.solver.touria.race.state import CASTLE, OBSERVATORY, PLACES, TOURNAMENT

BETWEEN_TURNS = len(PLACES)  # a layer has a table for each place, and from here for each stand
TABLES = BETWEEN_TURNS + CASTLE + 1
STAGES = 3  # of adding a turn
BLACKS, HEARTS_MISSING = 6, 8  # more of either count as the most, which is optimistic

# Sums must stay within a byte. Each cut is optimistic.
MOST_GOLD = 24  # that is needed, or that one action gives
MOST_TOLL = 12
WINNABLE = 64  # anything higher stems from LOST, less what two actions give
LOST = WINNABLE + 2 * MOST_GOLD + 2


class Transitions(NamedTuple):
    """Within the rows for one set of black mines. A map has -1 for a row that cannot pay."""

    effects: Array  # each is a place, and the hearts, blacks and gold
    rows: Array  # a map for each effect
    repeat: Array  # the map for paying a purple
    passing: Array  # a map for each number of mines
    walks: Array  # each is a stand, a place, the toll, mines, and the black mines among them
    first_walk: Array  # of each set of black mines


def _lower_row(_: Any, best: Any, at: Any, later: Any, row: Any, gains: Any) -> Any:
    """Lower a row of `best` to what one of `later` needs, after so many hearts, blacks and gold.

    It is written in vector instructions, which numba does not find by itself.
    """

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        def splat(value: Any, kind: Any) -> Any:
            first = builder.insert_element(kind(None), value, word(0))
            return builder.shuffle_vector(first, first, ir.VectorType(lane, kind.count)(None))

        def pick(order: str, one: Any, other: Any) -> Any:
            return builder.select(builder.icmp_signed(order, one, other), one, other)

        def start(array: int) -> Any:
            data = context.make_array(best)(context, builder, args[array]).data
            return builder.gep(data, [builder.mul(args[array + 1], word(BLACKS))])

        byte, lane, word = ir.IntType(8), ir.IntType(32), ir.IntType(64)
        words, entries = ir.VectorType(word, BLACKS), ir.VectorType(byte, BLACKS * HEARTS_MISSING)
        hearts, blacks, gold = cgutils.unpack_tuple(builder, args[4])
        found = words(None)
        for held in range(BLACKS):
            after = pick("<", pick(">", builder.add(word(held), blacks), word(0)), word(BLACKS - 1))
            loaded = builder.load(builder.gep(start(2), [after]))
            found = builder.insert_element(found, loaded, word(held))
        bits = splat(builder.shl(hearts, word(3)), words)
        firsts = ir.VectorType(lane, entries.count)([n & -8 for n in range(entries.count)])
        none_missing = builder.shuffle_vector(*[builder.bitcast(found, entries)] * 2, firsts)
        low = builder.not_(builder.shl(words([-1] * BLACKS), bits))
        filled = builder.and_(builder.bitcast(none_missing, words), low)
        needed = builder.bitcast(builder.or_(builder.shl(found, bits), filled), entries)
        needed = builder.sub(needed, splat(builder.trunc(gold, byte), entries))
        target = builder.bitcast(start(0), entries.as_pointer())
        least = pick("<", builder.load(target, align=8), pick(">", needed, entries(None)))
        builder.store(least, target, align=8)

    return types.none(best, types.int64, best, types.int64, types.UniTuple(types.int64, 3)), emit


lower_row = intrinsic(_lower_row)


@jitable
def _lower(best: Array, later: Array, rows: Array, hearts: int, blacks: int, gold: int) -> None:
    """By a move that gains so many hearts, blacks and gold, and leads to these rows of `later`."""
    for at in range(len(rows)):
        if rows[at] >= 0 and (hearts or blacks):
            lower_row(best, at, later, rows[at], (min(hearts, HEARTS_MISSING - 1), blacks, gold))
        elif rows[at] >= 0:  # the same, compiled with no shifts
            lower_row(best, at, later, rows[at], (0, 0, gold))


@jitable
def _copy(best: Array, later: Array) -> None:
    for at in range(len(best)):
        best[at] = later[at]


@jitable
def _act(moves: Transitions, place: int, later: Array, best: Array) -> None:
    effects = moves.effects
    for at in range(len(effects)):
        if effects[at, 0] == place:
            _lower(best, later, moves.rows[at], effects[at, 1], -effects[at, 2], effects[at, 3])


@jitable
def _visit(moves: Transitions, place: int, idle: Array, best: Array, again: Array) -> None:
    """The best of leaving a place's action, doing it once, and repeating it for a purple."""
    _copy(best, idle)
    _act(moves, place, idle, best)  # as the second action
    _copy(again, idle)
    _lower(again, best, moves.repeat, 0, 0, 0)
    _act(moves, place, again, best)


@jitable
def _set_out(moves: Transitions, black: int, stand: int, stuck: Array, layer: Array) -> None:
    best = layer[black, BETWEEN_TURNS + stand]
    _copy(best, stuck)
    for at in range(moves.first_walk[black], moves.first_walk[black + 1]):
        walk = moves.walks[at]
        if walk[0] == stand:
            there, rows = layer[black ^ walk[4], walk[1]], moves.passing[walk[3]]
            _lower(best, there, rows, 0, count_bits(walk[4]), -walk[2])
    gold = best.view(np.int8)
    for at in range(len(gold)):
        most = np.int8(LOST if gold[at] > WINNABLE else MOST_GOLD)
        gold[at] = most if gold[at] > MOST_GOLD else gold[at]


@kernel
def add_turn(
    moves: Transitions, later: Array, layer: Array, scratch: Array, stage: int, part: int
) -> None:
    """One step of dynamic programming: fill `layer` from `later`, the values one turn later.

    Both are by set of black mines, and then by table. Each stage needs the last, and falls into
    as many parts for threads as `scratch` has tables.
    """
    for black in range(len(layer)):
        for place in range(part, BETWEEN_TURNS, len(scratch)):
            idle = later[black, BETWEEN_TURNS + (OBSERVATORY if place == TOURNAMENT else place)]
            if stage == 0 and place != CASTLE:
                _visit(moves, place, idle, layer[black, place], scratch[part])
            elif stage == 1 and place == OBSERVATORY:
                for end in range(BETWEEN_TURNS):
                    if end != CASTLE and end != OBSERVATORY:
                        _lower(layer[black, place], layer[black, end], moves.passing[0], 0, 0, -1)
            elif stage == 2 and place != TOURNAMENT:
                _set_out(moves, black, place, idle, layer)
