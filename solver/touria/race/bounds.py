"""Admissible bounds from the pattern database."""

from typing import NamedTuple

import numpy as np

from kibitz.games.io.checking import MAX_LIST
from kibitz.games.touria.edition.tables import MAX_MINES
from kibitz.solver.jit.decorators import Array, Struct, int64, jitable_inline
from kibitz.solver.jit.intrinsics import count_bits, lowest_bit
from kibitz.solver.touria.race.gems import black_mines, may_hold, on_mines
from kibitz.solver.touria.race.retrograde import (
    BETWEEN_TURNS,
    BLACKS,
    HEARTS_MISSING,
    LOST,
    TABLES,
    WINNABLE,
)
from kibitz.solver.touria.race.state import BLACK, GOLD, HEARTS, PURPLE, RED, SWORDS

NO_BOUND = 1 << 20  # the slack where the database does not reach
PURPLE_LEVELS, SWORD_LEVELS, GEM_LEVELS = 4, 5, 10  # the top one of each means any number
INDEX = np.dtype(
    [
        ("turns", "i8"),  # that are filled
        ("layer", "i8"),  # the rows of one,
        ("rows", "i8"),  # and of a table
        ("shape", "i8", 5),
        ("debt", "i8"),
        ("on_credit", "i8"),  # a kind of item
        ("draw_levels", "i4", MAX_LIST + 1),  # these two are by the draws that are used up
        ("purples_drawn", "i4", MAX_LIST + 1),
        ("picked_up", "i4", MAX_LIST + 1),  # by draw level
        ("mine_rows", "i4", 1 << MAX_MINES),  # by the set of mines with a black
    ]
)


class Resources(NamedTuple):
    """An optimistic summary of a position: every item gives its gain and costs nothing."""

    hearts: int
    gold: int
    swords: int
    blacks: int
    purples: int
    gems: int  # all coloured ones
    level: int  # of the draws
    black_mines: int  # a bit set
    free_gold: int  # the tolls that items can save
    rerolls: int
    unpaid: int  # the items on credit
    purple_supply: int  # with those on the mines, less all that have been drawn
    rolled: int


@jitable_inline
def resources_of(rules: Struct, index: Struct, state: Struct, kinds: int) -> Resources:
    """`kinds` is the bit set of item kinds held. An undecided gem has its colours on its mine."""
    goods, gems, purples, free_gold, rerolls = state.goods, count_bits(state.undecided), 0, 0, 0
    hearts, gold = int64(goods[HEARTS]), int64(goods[GOLD])
    swords, blacks = int64(goods[SWORDS]), int64(goods[BLACK])
    for colour in range(RED, BLACK):
        gems += goods[colour]
    while kinds:
        kind = lowest_bit(kinds)
        kinds &= kinds - 1
        held, gain = state.items[kind], rules.most_gained[kind]
        hearts += held * gain[HEARTS]
        gold += held * gain[GOLD]
        swords += held * gain[SWORDS]
        purples += held * gain[PURPLE]
        blacks -= held * rules.pay[kind, BLACK]
        gems += held * rules.most_gems[kind]
        free_gold += held * rules.free_gold[kind]
        rerolls += held * rules.rerolls[kind]
    lying = on_mines(state, PURPLE)
    return Resources(
        hearts,
        gold,
        swords,
        blacks,
        purples + (may_hold(state, PURPLE) if lying else int64(goods[PURPLE])),
        gems,
        index.draw_levels[state.drawn] + int64(state.short_mines),
        black_mines(rules, state) if index.layer > TABLES * index.rows else 0,
        free_gold,
        rerolls,
        int64(state.items[index.on_credit]) if index.debt else 0,
        purples + goods[PURPLE] + lying - index.purples_drawn[state.drawn],
        min(int64(state.rolled), index.shape[0] - 1),
    )


@jitable_inline
def after_walk(
    held: Resources, toll: int, swords: int, black_mines: int, purples: int, gems: int, refills: int
) -> Resources:
    return Resources(
        held.hearts,
        held.gold - toll,
        held.swords - swords,
        held.blacks + count_bits(black_mines),
        held.purples + purples,
        held.gems + gems,
        held.level + refills,
        held.black_mines & ~black_mines,
        held.free_gold,
        held.rerolls,
        held.unpaid,
        held.purple_supply,
        held.rolled,
    )


@jitable_inline
def gold_slack(
    rules: Struct, index: Struct, pdb: Array, turns_left: int, table: int, held: Resources
) -> int:
    """Probe the database: the most gold that a win can spare; negative if none wins."""
    if turns_left > index.turns:
        return NO_BOUND
    level, purples = min(held.level, index.shape[1] - 1), held.purples
    if turns_left > 1 or table >= BETWEEN_TURNS:  # more mines can be passed
        purples = max(purples, held.purple_supply + index.picked_up[level])
    row = (held.rolled * index.shape[1] + level) * PURPLE_LEVELS + min(purples, PURPLE_LEVELS - 1)
    first = turns_left * index.layer + index.mine_rows[held.black_mines] + table * index.rows
    first += row * index.shape[3] * GEM_LEVELS + min(held.gems, GEM_LEVELS - 1)
    blacks, needed = max(0, min(held.blacks - rules.blacks, BLACKS - 1)), LOST
    swords, missing = held.swords + held.rerolls + index.debt, rules.hearts - held.hearts
    for paid in range(held.unpaid + 1):
        left = min(swords - paid * rules.pay[index.on_credit, SWORDS], index.shape[3] - 1)
        more = missing + (held.unpaid - paid) * rules.gain[index.on_credit, HEARTS]
        at = ((first + left * GEM_LEVELS) * BLACKS + blacks) * HEARTS_MISSING
        needed = min(needed, int64(pdb[np.uint64(at + max(0, min(more, HEARTS_MISSING - 1)))]))
    return -WINNABLE if needed > WINNABLE else held.gold + held.free_gold - needed
