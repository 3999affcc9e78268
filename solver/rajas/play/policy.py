"""The player of the playouts. It plays each die out in haste, and keeps the best sheet."""

from typing import NamedTuple

import numpy as np

from kibitz.solver.core.intrinsics import lowest_bit
from kibitz.solver.core.jit import Array, Struct, inline, jitable, jitable_inline
from kibitz.solver.core.rng import new_rng
from kibitz.solver.rajas.play.choices import (
    MAX_MOVES,
    add_arms,
    add_deeds,
    add_pairs,
    add_starts,
    beside,
    ends,
    is_piece,
    may_decline,
    options,
)
from kibitz.solver.rajas.play.features import cell_worth, describe, expected, work_worth
from kibitz.solver.rajas.play.marking import has_work, mark
from kibitz.solver.rajas.play.model import FEATURES
from kibitz.solver.rajas.play.state import (
    COLOURS,
    DECLINE,
    DICE,
    DRAW,
    HALVES,
    NO_ARM,
    NO_TASK,
    PICK,
    SEATS,
    SHEET,
    STATE,
    colour_of,
    move,
)
from kibitz.solver.rajas.play.steps import end_turn, has_karma, is_new, spend_karma, take_die

ANY_COLOUR = (1 << COLOURS) - 1
_REROLL_LOSS = 1.5  # in units: how much worse the better of two dice is than a usual pick
_TIE_BREAK = 0.01  # in width, for each karma collected
_AT_WORK, _TRIED, _BEST_DEED, _BEST_DIE = range(4)


class Bench(NamedTuple):
    """The memory that one thread works in."""

    states: Array
    sheets: Array
    codes: Array
    features: Array  # a row for each seat
    luck: Array


def new_bench() -> Bench:
    codes, features = np.empty(MAX_MOVES, np.int64), np.empty((SEATS, FEATURES))
    return Bench(np.empty(1, STATE), np.empty(_BEST_DIE + 1, SHEET), codes, features, new_rng())


@jitable
def promise(rules: Struct, model: Struct, sheet: Struct, turns: int, features: Array) -> float:
    """The width expected after the rest of this turn and so many more."""
    describe(rules, model, sheet, features)
    worth: float = expected(rules, model, sheet, features, turns) + _TIE_BREAK * sheet.karma
    return worth + work_worth(rules, model, sheet, features) if has_work(sheet) else worth


@inline
def act(rules: Struct, model: Struct, state: Struct, turns: int, colours: int, bench: Bench) -> int:
    """Play the rest of a turn, or spend karma. `turns` is how many the seat has after this one.

    A die of `colours` is taken if there is one. Returns the die taken, or 0.
    """
    sheet, sheets = state.sheets[state.turn], bench.sheets
    offered = state.rerolled if state.rerolling else state.table
    at_work, places, liked = has_work(sheet), 0, 0
    for place in range(DICE):
        places |= is_new(offered, place) << place
        liked |= (colours >> colour_of(offered[place] + 0) & 1) << place
    places = 1 if at_work else places & liked or places
    best, best_die = -np.inf, 0
    while places:
        die = 0 if at_work else offered[lowest_bit(places)] + 0
        places &= places - 1
        sheets[_AT_WORK] = sheet
        worth = _play_out(rules, model, die, turns, bench)
        if worth > best:
            best, best_die = worth, die
            sheets[_BEST_DIE] = sheets[_AT_WORK]
    if best_die and has_karma(state) and not state.rerolling:
        sheets[_TRIED] = sheet
        sheets[_TRIED].spent += 1
        usual = promise(rules, model, sheets[_TRIED], turns + 1, bench.features[0])
        if best < usual - _REROLL_LOSS * model.unit:
            spend_karma(state, best_die, state.elephant + 0)
            return 0
    if best_die:
        take_die(state, best_die)
    state.sheets[state.turn] = sheets[_BEST_DIE]
    end_turn(rules, state)
    return best_die


@jitable_inline
def _play_out(rules: Struct, model: Struct, die: int, turns: int, bench: Bench) -> float:
    """Pick a die, if one is given, and then do the best deed until none is left."""
    sheets, codes = bench.sheets, bench.codes
    codes[0] = move(NO_TASK, PICK, die, 0)
    while True:
        count = 1 if die else _hasty_deeds(rules, model, sheets[_AT_WORK], codes)
        best, die = -np.inf, 0
        for at in range(count):
            tried = sheets[_TRIED]
            sheets[_TRIED] = sheets[_AT_WORK]
            mark(rules, tried, codes[at])
            forced = count == 1 and has_work(tried)
            worth = 0.0 if forced else promise(rules, model, tried, turns, bench.features[0])
            if worth > best:
                best, sheets[_BEST_DEED] = worth, tried
        sheets[_AT_WORK] = sheets[_BEST_DEED]
        if not has_work(sheets[_AT_WORK]):
            return best


@inline
def _hasty_deeds(rules: Struct, model: Struct, sheet: Struct, codes: Array) -> int:
    """Those of one task only, and of the arms to new ends only the best two."""
    task = sheet.now + 0
    while not sheet.now and not (task and sheet.bonuses[task] and options(rules, sheet, task)):
        task += 1
    count = 0
    if may_decline(task):
        codes[0], count = move(task, DECLINE, NO_ARM, NO_ARM), 1
    if not is_piece(task):
        return add_deeds(task, options(rules, sheet, task), codes, count)
    first = count = add_starts(rules, sheet, task, task > 0, codes, count)
    if task < HALVES:
        return count
    for side in range(4):
        count = add_arms(sheet, task, side, rules.edges[side], codes, count)
    unmet = rules.land & ~sheet.drawn & ~ends(rules, sheet)
    for _ in range(2):
        best, best_end = -1.0, 0
        for side in range(4):
            cells = beside(sheet.drawn & rules.land, side) & unmet
            while cells:
                cell = lowest_bit(cells)
                cells ^= 1 << cell
                worth = cell_worth(rules, model, sheet, cell)
                if worth > best:
                    best, best_end = worth, 1 << cell
                    arm = 4 * lowest_bit(beside(best_end, side ^ 2)) + side
                    codes[count] = move(task, DRAW, arm, NO_ARM)
        unmet ^= best_end
        count += best_end != 0
    return add_pairs(codes, first, count) if task == HALVES else count
