"""The choices within a turn, compiled. The table game and the combo share them."""

from kibitz.games.rajas.edition.file import MAX_CHOICES
from kibitz.games.rajas.rules.choices import MERCHANT_SELLS
from kibitz.games.rajas.rules.edition import PALACE_BOXES, TOP_LEVEL
from kibitz.solver.jit.decorators import Array, Struct, jitable, jitable_inline
from kibitz.solver.jit.intrinsics import count_bits, lowest_bit
from kibitz.solver.rajas.play.state import (
    BACK,
    BONUSES,
    CELLS,
    CHOICE,
    CHOOSE,
    CURVE,
    DRAW,
    FIRST,
    GOOD,
    GOODS,
    HALF,
    HALVES,
    MAHARANI,
    MERCHANT,
    MOGUL,
    NO_ARM,
    PALACE,
    PERSONS,
    PORTUGUESE,
    RAISE,
    SAIL,
    SALE,
    SECOND,
    STRAIGHT,
    TAKE,
    UPGRADE,
    VISIT,
    VOYAGE,
    move,
)

_FREE_ARMS = 3 * CELLS
# Pairs of arms; single ones, for two pieces; twelve ways to start each cell; and all other deeds.
MAX_MOVES = _FREE_ARMS * (_FREE_ARMS - 1) // 2 + 2 * _FREE_ARMS + 12 * CELLS + 512

_BUT_LAST_ROW = 0x00FFFFFFFFFFFFFF
_BUT_LAST_COLUMN = 0x7F7F7F7F7F7F7F7F


@jitable_inline
def beside(cells: int, side: int) -> int:
    if side == 0:
        return cells >> 8 & _BUT_LAST_ROW
    if side == 1:
        return (cells & _BUT_LAST_COLUMN) << 1
    return cells << 8 if side == 2 else cells >> 1 & _BUT_LAST_COLUMN


@jitable_inline
def ends(rules: Struct, sheet: Struct) -> int:
    """The cells with no road in which one can be started."""
    met = 0
    for side in range(4):
        met |= beside(sheet.arms[side], side)
    empty: int = rules.land & ~sheet.drawn
    return met & empty


@jitable_inline
def is_piece(task: int) -> bool:
    return STRAIGHT <= task <= HALF


@jitable_inline
def may_decline(task: int) -> bool:
    return STRAIGHT <= task < MOGUL


@jitable_inline
def has_pair(rules: Struct, sheet: Struct) -> bool:
    """Whether two single halves may be drawn together. A real pair of halves is used up first."""
    if sheet.now:
        return bool(rules.pair_halves and sheet.now == HALF and sheet.bonuses[HALF])
    return bool(rules.pair_halves and sheet.bonuses[HALF] > 1 and not sheet.bonuses[HALVES])


@jitable
def options(rules: Struct, sheet: Struct, task: int) -> int:
    """The set of deeds that serve a task. All ways to draw a piece count as one."""
    deeds = 0
    if is_piece(task):
        cells = ends(rules, sheet) if task != HALF or has_pair(rules, sheet) else 0
        if task >= HALVES:
            for side in range(4):
                cells |= sheet.drawn & rules.land & ~sheet.arms[side]
        return 1 << DRAW if cells else 0
    if task == UPGRADE:
        for kind in range(rules.kinds):
            deeds |= (sheet.levels[kind] < TOP_LEVEL) << RAISE + kind
    elif task == PALACE or task == MOGUL:
        for person in range(1 if task == MOGUL else 0, PERSONS):
            deeds |= (sheet.palace[person] < PALACE_BOXES) << VISIT + person
    elif task == MAHARANI or VOYAGE <= task < CHOICE:
        deeds = (rules.river >> sheet.ship + 1 & (1 << BACK - SAIL) - 1) << SAIL & rules.deeds_of[
            task
        ]
    elif CHOICE <= task < BONUSES:
        deeds = (1 << rules.option_count[task]) - 1 << CHOOSE
    elif task == PORTUGUESE:
        behind = count_bits(rules.river & ~sheet.river & (1 << sheet.ship) - 1)
        deeds = (1 << min(behind, 2)) - 1 << BACK
    elif task != GOOD:
        deeds = rules.deeds_of[SALE + MERCHANT_SELLS - 1 if task == MERCHANT else task]
        for row in range(GOODS):
            deeds &= rules.sales_within[row, min(sheet.goods[row] - sheet.sold[row], MAX_CHOICES)]
    if task == GOOD or task == MERCHANT or task == PORTUGUESE:
        for row in range(GOODS):
            deeds |= (sheet.goods[row] < rules.boxes[row]) << TAKE + row
    return deeds


@jitable_inline
def add_deeds(task: int, deeds: int, codes: Array, count: int) -> int:
    """Like every `add_`, this writes moves from `codes[count]` on and returns the new count."""
    while deeds:
        deed = lowest_bit(deeds)
        deeds ^= 1 << deed
        codes[count] = move(task, deed, NO_ARM, NO_ARM)
        count += 1
    return count


@jitable
def add_starts(
    rules: Struct, sheet: Struct, task: int, lean: bool, codes: Array, count: int
) -> int:
    """The ways to start a cell. The first arm of each is the one that meets a road.

    An arm that leads nowhere is no better than one to an empty cell, so `lean` lists it only
    where there is no such arm, and then once. It may list a shape from both of its ends.
    """
    empty = rules.land & ~sheet.drawn
    for met in range(4 if task != HALF or has_pair(rules, sheet) else 0):
        cells = beside(sheet.arms[met ^ 2], met ^ 2) & empty
        while cells:
            cell = lowest_bit(cells)
            cells ^= 1 << cell
            dead_end, goes_on = -1, False
            for side in range(4):
                if side == met or task == (CURVE if side == met ^ 2 else STRAIGHT):
                    continue
                onward = beside(1 << cell, side)
                if not lean:
                    if side < met and onward & sheet.arms[side ^ 2]:
                        continue
                elif onward & empty:
                    goes_on = True
                elif not rules.edges[side] >> cell & 1:
                    dead_end = side
                    continue
                codes[count] = move(task, DRAW, 4 * cell + met, 4 * cell + side)
                count += 1
            if dead_end >= 0 and not goes_on:
                codes[count] = move(task, DRAW, 4 * cell + met, 4 * cell + dead_end)
                count += 1
    return count


@jitable_inline
def add_arms(sheet: Struct, task: int, side: int, cells: int, codes: Array, count: int) -> int:
    """One more arm at a side, for each of these cells that has a road but no arm there."""
    cells &= sheet.drawn & ~sheet.arms[side]
    while cells:
        cell = lowest_bit(cells)
        cells ^= 1 << cell
        codes[count] = move(task, DRAW, 4 * cell + side, NO_ARM)
        count += 1
    return count


@jitable_inline
def add_pairs(codes: Array, first: int, count: int) -> int:
    """Every two of the single arms from `codes[first]` on."""
    singles = count
    for one in range(first, singles):
        for other in range(one + 1, singles):
            codes[count] = codes[one] & (1 << SECOND) - 1 | (codes[other] >> FIRST & 511) << SECOND
            count += 1
    return count


@jitable_inline
def deeds_beyond(rules: Struct, sheet: Struct, task: int) -> int:
    """The deeds left to a bonus: a sale or a voyage uses up the smallest bonus that serves."""
    deeds = -1
    for smaller in range(SALE, min(task, CHOICE)):
        if sheet.bonuses[smaller]:
            deeds &= ~rules.deeds_of[smaller]
    return deeds
