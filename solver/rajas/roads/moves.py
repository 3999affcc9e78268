"""The moves of the search: each adds at most one arm to a draft.

First come the stubs that will be built on. In fixed order each piece is then played in its turn.
In free order nothing is lost by building the waiting cells before any more halves are drawn, one
cell after another, so only those lines are tried.
"""

from kibitz.solver.core.intrinsics import lowest_bit
from kibitz.solver.core.jit import Array, Struct, jitable, jitable_inline
from kibitz.solver.rajas.roads.encoding import CURVE, HALF, HALVES, MAX_ARMS, STRAIGHT
from kibitz.solver.rajas.roads.state import (
    A_PIECE,
    SECOND_HALF,
    STUBS,
    TAKEN,
    WAITING,
    copy,
    end_of,
    has,
    pieces_left,
    take,
    toggle_end,
)

# BUILD draws a piece in a waiting cell, with an arm out; that back to the entry stands for none.
BUILD, BRANCH, SECOND, STUB, PASS, ENOUGH = range(6)
MAX_MOVES = 2 * MAX_ARMS


@jitable_inline
def move_of(action: int, piece: int, at: int) -> int:
    """`at` is an arm, or the number of a stub."""
    return action | piece << 3 | at << 5


@jitable_inline
def parts_of(move: int) -> tuple[int, int, int]:
    return move & 7, move >> 3 & 3, move >> 5


@jitable_inline
def is_open(land: Struct, draft: Struct, arm: int) -> bool:
    return not has(draft, TAKEN, land.ahead[arm] >> 2)


@jitable
def play(land: Struct, before: Struct, move: int, draft: Struct) -> None:
    copy(before, draft)
    action, piece, at = parts_of(move)
    draft.choosing, draft.first = A_PIECE, 0
    if action == STUB:
        draft.choosing, draft.first = STUBS, at + 1
    elif action == BRANCH and piece == HALVES:
        draft.choosing, draft.first = SECOND_HALF, at + 1
    if action == ENOUGH:
        return
    if action == PASS:
        draft.left[piece] -= 1
        draft.spare = min(draft.spare, pieces_left(draft))
        return
    if action <= BRANCH:
        draft.left[piece] -= 1
        draft.spare -= 1
    if action == BUILD:
        entry = end_of(draft, at >> 2)
        toggle_end(draft, entry)
        draft.waiting -= 1
        if at == entry:
            return
    take(land, draft, land.stubs[at] if action == STUB else land.ahead[at])


@jitable
def list_moves(land: Struct, draft: Struct, moves: Array) -> int:
    """Fills `moves`, and returns how many there are."""
    count = 0
    if draft.choosing == STUBS:
        for stub in range(draft.first, land.stub_count):
            if not has(draft, TAKEN, land.stubs[stub] >> 2):
                count = _add(moves, count, STUB, 0, stub)
        return _add(moves, count, ENOUGH, 0, 0)
    if draft.choosing == SECOND_HALF:
        count = _list_halves(land, draft, SECOND, HALVES, moves, 0)
        if land.free_order and draft.left[HALF]:
            return count  # for one arm the half would have done, and left the better piece
        return _add(moves, count, ENOUGH, 0, 0)
    if not draft.spare:
        return 0
    turn = land.piece[pieces_left(draft)]
    count = _list_builds(land, draft, turn, moves)
    for piece in (HALVES, HALF):
        if (draft.left[piece] > 0 and not draft.waiting) if land.free_order else piece == turn:
            count = _list_halves(land, draft, BRANCH, piece, moves, count)
    # Two halves can build any waiting cell now, so it is better to pass a later piece.
    if not land.free_order and not (turn == HALVES and draft.waiting):
        count = _add(moves, count, PASS, turn, 0)
    return count


@jitable_inline
def _add(moves: Array, count: int, action: int, piece: int, at: int) -> int:
    moves[count] = move_of(action, piece, at)
    return count + 1


@jitable_inline
def _list_builds(land: Struct, draft: Struct, turn: int, moves: Array) -> int:
    count = 0
    for word in range(3):
        cells = draft.boards[4 * word + WAITING]
        while cells:
            entry = end_of(draft, 64 * word + lowest_bit(cells))
            cells &= cells - 1
            for bend in range(4):
                if bend and not is_open(land, draft, entry ^ bend):
                    continue
                for piece in range(HALF):
                    usable = _suits(draft, piece, bend) if land.free_order else piece == turn
                    if usable and _fits(piece, bend):
                        count = _add(moves, count, BUILD, piece, entry ^ bend)
            if land.free_order:
                return count
    return count


@jitable_inline
def shape_of(bend: int) -> int:
    """`bend` is the entry's side xor the exit's."""
    return STRAIGHT if bend == 2 else CURVE


@jitable_inline
def _fits(piece: int, bend: int) -> bool:
    return not bend or piece == HALVES or piece == shape_of(bend)


@jitable_inline
def _suits(draft: Struct, piece: int, bend: int) -> bool:
    """Two halves can do all that a straight or a curve can, so they are spent last."""
    plain = draft.left[shape_of(bend)] if bend else draft.left[STRAIGHT] + draft.left[CURVE]
    return draft.left[piece] > 0 and not (piece == HALVES and plain > 0)


@jitable
def _list_halves(
    land: Struct, draft: Struct, action: int, piece: int, moves: Array, count: int
) -> int:
    for word in range(3):
        built = draft.boards[4 * word + TAKEN] & ~draft.boards[4 * word + WAITING]
        while built:
            cell = 64 * word + lowest_bit(built)
            built &= built - 1
            for arm in range(max(4 * cell, draft.first), 4 * min(cell + 1, land.cells)):
                if is_open(land, draft, arm):
                    count = _add(moves, count, action, piece, arm)
    return count
