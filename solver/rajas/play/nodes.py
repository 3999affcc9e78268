"""A combo's search nodes and moves, with arms chosen lazily.

An arm that is added to a road and takes no prize matters only if a later piece meets it. So such
a half is kept as a *spare*, and its place is decided only when a piece needs it. One move then
stands for all the pairs of arms. A spare serves only the cells that had a road when it was gained,
so each cell counts the spares that it may use, and uses the oldest.

The sheet of a node shows every arm that a spare could become, and no arm that leads nowhere.
"""

import numpy as np

from kibitz.games.rajas.combo.position import Combo
from kibitz.solver.jit.decorators import Array, Struct, jitable, jitable_inline
from kibitz.solver.jit.intrinsics import lowest_bit
from kibitz.solver.rajas.play.choices import (
    add_arms,
    add_deeds,
    add_pairs,
    add_starts,
    beside,
    deeds_beyond,
    is_piece,
    may_decline,
    options,
)
from kibitz.solver.rajas.play.marking import has_work, mark
from kibitz.solver.rajas.play.state import (
    CELLS,
    DECLINE,
    DONE,
    DRAW,
    HALVES,
    NO_ARM,
    NO_TASK,
    PICK,
    SHEET,
    move,
    parts,
    write_sheet,
)

_MAX_SPARES = 2 * CELLS  # more than can ever be used

NODE = np.dtype(
    [
        ("arms", "i8", 4),  # those that are really drawn
        ("spare_cells", "i8"),  # the cells that may use a spare
        ("spares", "u1", CELLS),
        ("turn", "i4"),  # how many have begun
        ("relaxed", "i4"),  # 0 for a real position: see `relax`
        ("sheet", SHEET),  # last, so that a key can leave out the kinds of bonus that never come
    ]
)


def encode(combo: Combo) -> Array:
    nodes = np.zeros(1, NODE)
    write_sheet(combo.edition, nodes[0]["sheet"], combo.sheet, combo.work)
    nodes["arms"] = nodes["sheet"]["arms"]
    return nodes


@jitable
def add_moves(rules: Struct, offers: Array, node: Struct, codes: Array, count: int) -> int:
    """Doing nothing comes first, so that the first best line has no needless move."""
    sheet = node.sheet
    if not has_work(sheet):
        for die in offers[node.turn]:
            if die:
                codes[count] = move(NO_TASK, PICK, die, 0)
                count += 1
        return count
    now = sheet.now + 0
    if not now or (may_decline(now) and not (is_piece(now) and now >= HALVES)):
        codes[count] = move(now, DECLINE if now else DONE, NO_ARM, NO_ARM)
        count += 1
    for task in range(now or 1, now + 1 if now else rules.bonus_kinds):
        if not now and not sheet.bonuses[task]:
            continue
        if not is_piece(task):
            deeds = options(rules, sheet, task) & (-1 if now else deeds_beyond(rules, sheet, task))
            count = add_deeds(task, deeds, codes, count)
            continue
        if task >= HALVES:
            codes[count] = move(task, DRAW, NO_ARM, NO_ARM)
            first = count = count + 1
            for side in range(4):
                count = add_arms(sheet, task, side, rules.edges[side], codes, count)
            if task == HALVES:
                count = add_pairs(codes, first, count)
        count = add_starts(rules, sheet, task, task > 0, codes, count)
    return count


@jitable_inline
def starts_cell(sheet: Struct, code: int) -> bool:
    _, deed, first, _ = parts(code)
    return deed == DRAW and first != NO_ARM and not sheet.drawn >> (first >> 2) & 1


@jitable
def play(rules: Struct, node: Struct, code: int) -> None:
    task, deed, first, second = parts(code)
    starts = starts_cell(node.sheet, code)
    node.turn += deed == PICK
    if starts:
        _use_spare(node, first)
    elif deed == DRAW:
        spares = (first == NO_ARM) + (task == HALVES and second == NO_ARM)
        cells = node.sheet.drawn & rules.land if spares else 0
        node.spare_cells |= cells
        while cells:
            cell = lowest_bit(cells)
            cells ^= 1 << cell
            node.spares[cell] = min(node.spares[cell] + spares, _MAX_SPARES)
        _update_arms(rules, node)  # or a bonus that needs them would be dropped
    mark(rules, node.sheet, code)
    if deed == DRAW:
        for arm in (first, second):
            if arm != NO_ARM:
                node.arms[arm & 3] |= 1 << (arm >> 2)
        _update_arms(rules, node)


@jitable
def relax(rules: Struct, node: Struct) -> None:
    """The relaxation: every road leads to every cell beside it. It only gains, and merges nodes."""
    node.spare_cells = cells = node.sheet.drawn & rules.land
    for side in range(4):
        node.arms[side] &= ~cells | rules.edges[side]
    while cells:
        cell = lowest_bit(cells)
        cells ^= 1 << cell
        node.spares[cell] = _MAX_SPARES
    _update_arms(rules, node)


@jitable_inline
def _use_spare(node: Struct, arm: int) -> None:
    """Use up a spare, unless a real arm meets this one."""
    neighbour = beside(1 << (arm >> 2), arm & 3)
    if not neighbour & node.arms[arm & 3 ^ 2]:
        oldest = node.spares[lowest_bit(neighbour)]
        for cell in range(CELLS):
            node.spares[cell] -= node.spares[cell] >= oldest


@jitable
def _update_arms(rules: Struct, node: Struct) -> None:
    """Drop arms and spares that lead nowhere, and show the spares' possible arms on the sheet."""
    empty, cells, beside_empty = rules.land & ~node.sheet.drawn, node.spare_cells, 0
    for side in range(4):
        beside_empty |= beside(empty, side)
    while cells:
        cell = lowest_bit(cells)
        cells ^= 1 << cell
        if not (node.spares[cell] and beside_empty >> cell & 1):
            node.spares[cell] = 0
            node.spare_cells ^= 1 << cell
    for side in range(4):
        leading = beside(empty, side ^ 2)
        node.arms[side] &= leading | rules.edges[side]
        node.sheet.arms[side] = node.arms[side] | node.spare_cells & leading
