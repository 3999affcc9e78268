"""Retrograde analysis: the kernel that adds one turn to a pattern database.

An entry is the least gold in hand that wins. A row has a word for each number of blacks held, with
a byte for each number of hearts that are missing. So a move leads from row to row, with a shift.
The axes of a table's rows are the rolls so far, the pairs that the die's colour can still make, the
supply of purples, swords and gems.
"""

from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from kibitz.games.io.checking import MAX_LIST
from kibitz.games.touria.edition.tables import MAX_MINES
from kibitz.solver.jit.decorators import Array, Struct, jitable, jitable_inline, kernel
from kibitz.solver.jit.intrinsics import count_bits
from kibitz.solver.touria.race.state import CASTLE, GOODS, OBSERVATORY, PLACES, TOURNAMENT

BETWEEN_TURNS = len(PLACES)  # a layer has a table for each place, and from here for each stand
TABLES = BETWEEN_TURNS + CASTLE + 1
STAGES = 3  # of adding a turn
# More of either count as the most. The first word of a row may take any number of blacks.
BLACKS, HEARTS_MISSING = 8, 8
PURPLE_LEVELS, SWORD_LEVELS, GEM_LEVELS = 7, 5, 9  # the top one of each means any number
_DRAW_LEVELS = 32

# Sums must stay within a byte. Each cut is optimistic.
MOST_GOLD = 24  # that is needed, or that one action gives
MOST_TOLL = 12
WINNABLE = 64  # anything higher stems from LOST, less what two actions give
LOST = WINNABLE + 2 * MOST_GOLD + 2

INDEX = np.dtype(
    [
        ("turns", "i8"),  # that are filled
        ("layer", "i8"),  # the rows of one,
        ("rows", "i8"),  # and of a table
        ("rolls", "i8"),  # these four are the lengths of axes
        ("pairs", "i8"),
        ("supplies", "i8"),
        ("swords", "i8"),
        ("debt", "i8"),  # the level of no swords
        ("no_blacks", "i8"),  # and that of no blacks
        ("on_credit", "i8"),  # a kind of item
        ("last_roll", "i8"),  # there is none after so many
        ("pairs_rolled", "i4", _DRAW_LEVELS),  # by the rolls so far
        ("top", "i8"),  # the last draw level
        ("picked_up", "i4", _DRAW_LEVELS),
        ("supply", "i4", (_DRAW_LEVELS * PURPLE_LEVELS, 2)),  # each is a draw level and purples,
        ("supply_of", "i4", (_DRAW_LEVELS, PURPLE_LEVELS)),  # and this is the inverse
        ("draw_levels", "i4", MAX_LIST + 1),  # these two are by the draws that are used up
        ("purples_drawn", "i4", MAX_LIST + 1),
        ("to_draw", "u1", (MAX_LIST + 1, GOODS)),  # and so is this, for each colour
        ("known", "u1", 1 << MAX_MINES),  # maps a bit set of all mines to one of the known ones
    ]
)


class Effect(NamedTuple):
    """What one action or walk changes, at best."""

    hearts: int = 0
    gold: int = 0
    swords: int = 0
    purples: int = 0
    gems: int = 0
    blacks: int = 0  # got rid of
    refills: int = 0
    pairs: int = 0  # of the die's colour
    rolls: int = 0
    shows: int = -1  # a bit set: the numbers of rolls so far after which the die allows it


class Transitions(NamedTuple):
    effects: Array  # each is a place, and the fields of an `Effect`
    walks: (
        Array  # each is a stand, a place, the toll and its mines; in that order, most mines first
    )
    first_walk: Array  # of each stand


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
        held, found = words(list(range(BLACKS))), words(None)
        after = pick(">", builder.add(held, splat(blacks, words)), words(None))
        after = pick("<", after, words([BLACKS - 1] * BLACKS))
        after = builder.and_(after, words([0] + [-1] * (BLACKS - 1)))
        loaded = builder.load(builder.bitcast(start(2), words.as_pointer()), align=8)
        for at in map(word, range(BLACKS)):
            moved = builder.extract_element(loaded, builder.extract_element(after, at))
            found = builder.insert_element(found, moved, at)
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


@jitable_inline
def _changed(held: int, change: int, levels: int) -> int:
    """Negative if it cannot be paid."""
    return held if held == levels - 1 else min(held + change, levels - 1)


@jitable_inline
def _die_after(index: Struct, die: int, effect: Effect) -> int:
    """The rolls so far and the pairs, as one number. Negative if the effect is not possible."""
    rolled = die // index.pairs + effect.rolls
    roll = min(rolled, index.rolls - 1)
    pairs = index.pairs_rolled[roll] if effect.rolls else die % index.pairs
    pairs = _changed(pairs, effect.pairs, index.pairs)
    possible = pairs >= 0 and rolled <= index.last_roll and effect.shows >> roll & 1
    return int(roll * index.pairs + pairs) if possible else -1


@jitable_inline
def _supply_after(index: Struct, supply: int, effect: Effect) -> int:
    level, purples = index.supply[supply, 0], index.supply[supply, 1]
    later = min(level + effect.refills, index.top)
    more = effect.purples + index.picked_up[later] - index.picked_up[level]
    purples = _changed(purples, more, PURPLE_LEVELS)
    return int(index.supply_of[later, purples]) if purples >= 0 else -1


@jitable
def _lower(index: Struct, best: Array, later: Array, effect: Effect) -> None:
    """By a move that has this effect, and leads to `later`."""
    gains = min(effect.hearts, HEARTS_MISSING - 1), -effect.blacks, effect.gold
    supplies, levels = index.supplies, index.swords
    for die in range(index.rolls * index.pairs):
        later_die = _die_after(index, die, effect)
        for supply in range(supplies if later_die >= 0 else 0):
            after = _supply_after(index, supply, effect)
            for swords in range(levels if after >= 0 else 0):
                left = _changed(swords, effect.swords, levels)
                at = ((die * supplies + supply) * levels + swords) * GEM_LEVELS
                row = ((later_die * supplies + after) * levels + left) * GEM_LEVELS
                for gems in range(GEM_LEVELS if left >= 0 else 0):
                    kept = _changed(gems, effect.gems, GEM_LEVELS)
                    if kept >= 0 and (effect.hearts or effect.blacks):
                        lower_row(best, at + gems, later, row + kept, gains)
                    elif kept >= 0:  # the same, compiled with no shifts
                        lower_row(best, at + gems, later, row + kept, (0, 0, effect.gold))


@jitable
def _copy(best: Array, later: Array) -> None:
    for at in range(len(best)):
        best[at] = later[at]


@jitable
def _act(index: Struct, effects: Array, place: int, later: Array, best: Array) -> None:
    for at in range(len(effects)):
        e = effects[at]
        if e[0] == place:
            _lower(
                index,
                best,
                later,
                Effect(e[1], e[2], e[3], e[4], e[5], e[6], e[7], e[8], e[9], e[10]),
            )


@jitable_inline
def _step(gold: int, purples: int, gems: int, blacks: int, refills: int) -> Effect:
    return Effect(0, gold, 0, purples, gems, blacks, refills, 0, 0, -1)


@jitable
def _visit(
    index: Struct, effects: Array, place: int, idle: Array, best: Array, again: Array
) -> None:
    """The best of leaving a place's action, doing it once, and repeating it for a purple."""
    _copy(best, idle)
    _act(index, effects, place, idle, best)  # as the second action
    _copy(again, idle)
    _lower(index, again, best, _step(0, -1, -1, 0, 0))
    _act(index, effects, place, again, best)


@jitable
def _set_out(
    index: Struct, moves: Transitions, black: int, stand: int, layer: Array, kept: Array
) -> None:
    """A walk is left out if one with no higher toll passes as many mines, and no other black."""
    best, count, walks = layer[black, BETWEEN_TURNS + stand], 0, moves.walks
    for at in range(moves.first_walk[stand], moves.first_walk[stand + 1]):
        place, mines, taken = walks[at, 1], count_bits(walks[at, 3]), index.known[walks[at, 3]]
        taken, needless = taken & black, False
        count *= count > 0 and walks[kept[0], 1] == place
        for other in range(count):
            passed = walks[kept[other], 3]
            needless |= count_bits(passed) >= mines and not index.known[passed] & black & ~taken
        if not needless:
            kept[count], count = at, min(count + 1, len(kept) - 1)
            walk = _step(-walks[at, 2], 0, mines, -count_bits(taken), mines)
            _lower(index, best, layer[black ^ taken, place], walk)
    gold = best.view(np.int8)
    for at in range(len(gold)):
        most = np.int8(LOST if gold[at] > WINNABLE else MOST_GOLD)
        gold[at] = most if gold[at] > MOST_GOLD else gold[at]


@kernel
def add_turn(
    index: Struct,
    moves: Transitions,
    later: Array,
    layer: Array,
    scratch: Array,
    stage: int,
    part: int,
) -> None:
    """One step of dynamic programming: fill `layer` from `later`, the values one turn later.

    Both are by set of black mines, and then by table; the goal has one set for all. Each stage
    needs the last, and falls into as many parts for threads as `scratch` has tables.
    """
    for black in range(len(layer)):
        for place in range(part, BETWEEN_TURNS, len(scratch)):
            stand = OBSERVATORY if place == TOURNAMENT else place
            idle, best = later[black % len(later), BETWEEN_TURNS + stand], layer[black, place]
            if stage == 0 and place != CASTLE:
                _visit(index, moves.effects, place, idle, best, scratch[part])
            elif stage == 1 and place == OBSERVATORY:
                for end in range(BETWEEN_TURNS):
                    if end != CASTLE and end != OBSERVATORY:
                        _lower(index, best, layer[black, end], _step(-1, 0, 0, 0, 0))
            elif stage == 2 and place != TOURNAMENT:
                _copy(layer[black, BETWEEN_TURNS + place], idle)  # the stuck turn
                _set_out(index, moves, black, place, layer, scratch[part])
