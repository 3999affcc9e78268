"""Admissible bounds from the pattern databases."""

from typing import NamedTuple

import numpy as np

from kibitz.solver.jit.decorators import Array, Struct, int64, jitable_inline
from kibitz.solver.jit.intrinsics import count_bits, lowest_bit
from kibitz.solver.touria.race.gems import black_mines, may_hold, on_mines
from kibitz.solver.touria.race.retrograde import (
    BETWEEN_TURNS,
    BLACKS,
    GEM_LEVELS,
    HEARTS_MISSING,
    LOST,
    PURPLE_LEVELS,
    TABLES,
    WINNABLE,
)
from kibitz.solver.touria.race.state import BLACK, GOLD, HEARTS, PURPLE, RED, SWORDS

NO_BOUND = 1 << 20  # the slack where no database reaches


class Bounds(NamedTuple):
    """Two pattern databases, flat, each with its index. A win must be possible in both."""

    first_index: Struct
    first: Array
    second_index: Struct
    second: Array


class Resources(NamedTuple):
    """An optimistic summary of a position: every item gives its gain and costs nothing."""

    hearts: int
    gold: int
    swords: int
    blacks: int
    purples: int
    gems: int  # all coloured ones
    drawn: int
    refills: int  # that are due
    black_mines: int  # a bit set
    free_gold: int  # the tolls that items can save
    rerolls: int
    unpaid: int  # the items on credit
    purple_supply: int  # with those on the mines, less all that have been drawn
    rolled: int
    die_supply: int  # the gems of its colour in hand, on the mines and in the draws


@jitable_inline
def resources_of(rules: Struct, bounds: Bounds, state: Struct, kinds: int) -> Resources:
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
    lying, die, index = on_mines(state, PURPLE), int64(state.die), bounds.first_index
    return Resources(
        hearts,
        gold,
        swords,
        blacks,
        purples + (may_hold(state, PURPLE) if lying else int64(goods[PURPLE])),
        gems,
        int64(state.drawn),
        int64(state.short_mines),
        black_mines(state),
        free_gold,
        rerolls,
        int64(state.items[index.on_credit]) if index.debt else 0,
        purples + goods[PURPLE] + lying - index.purples_drawn[state.drawn],
        int64(state.rolled),
        state.goods[die] + on_mines(state, die) + index.to_draw[state.drawn, die],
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
        held.drawn,
        held.refills + refills,
        held.black_mines & ~black_mines,
        held.free_gold,
        held.rerolls,
        held.unpaid,
        held.purple_supply,
        held.rolled,
        held.die_supply,
    )


@jitable_inline
def gold_slack(rules: Struct, bounds: Bounds, turns_left: int, table: int, held: Resources) -> int:
    """The most gold that a win can spare; negative if none wins."""
    slack = _probe(rules, bounds.first_index, bounds.first, turns_left, table, held)
    if slack < 0:
        return slack
    return min(slack, _probe(rules, bounds.second_index, bounds.second, turns_left, table, held))


@jitable_inline
def _probe(
    rules: Struct, index: Struct, pdb: Array, turns_left: int, table: int, held: Resources
) -> int:
    if turns_left > index.turns:
        return NO_BOUND
    level = min(index.draw_levels[np.uint64(held.drawn)] + held.refills, index.top)
    purples = held.purples
    if turns_left > 1 or table >= BETWEEN_TURNS:  # more mines can be passed
        # One that has been picked up already would come a second time with the next level.
        early = held.purple_supply + index.picked_up[np.uint64(level)] < purples
        level = min(level + early, index.top)
        purples = max(purples, held.purple_supply + index.picked_up[np.uint64(level)])
    row = min(held.rolled, index.rolls - 1) * index.pairs
    row = (row + min(held.die_supply >> 1, index.pairs - 1)) * index.supplies
    row += index.supply_of[np.uint64(level), np.uint64(min(purples, PURPLE_LEVELS - 1))]
    table += index.known[np.uint64(held.black_mines)] * TABLES
    first = turns_left * index.layer + table * index.rows
    first += row * index.swords * GEM_LEVELS + min(held.gems, GEM_LEVELS - 1)
    blacks, needed = max(0, min(held.blacks - rules.blacks + index.no_blacks, BLACKS - 1)), LOST
    swords, missing = held.swords + held.rerolls + index.debt, rules.hearts - held.hearts
    for unpaid in range(held.unpaid, -1, -1):
        left = min(swords, index.swords - 1)
        more = missing + unpaid * rules.gain[np.uint64(index.on_credit), HEARTS]
        at = ((first + left * GEM_LEVELS) * BLACKS + blacks) * HEARTS_MISSING
        needed = min(needed, int64(pdb[np.uint64(at + max(0, min(more, HEARTS_MISSING - 1)))]))
        swords -= rules.pay[np.uint64(index.on_credit), SWORDS]
    return -WINNABLE if needed > WINNABLE else held.gold + held.free_gold - needed
