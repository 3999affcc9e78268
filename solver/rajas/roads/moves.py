"""Move generation: each move adds at most one arm to a state.

The first moves choose the stubs to build on. In fixed order each piece is then played in its turn.
In free order it loses nothing to build the waiting cells, one after another, before any more
halves are drawn, so only that order is tried (a partial-order reduction).
"""

from kibitz.solver.jit.decorators import Array, Struct, jitable, jitable_inline
from kibitz.solver.jit.intrinsics import lowest_bit
from kibitz.solver.rajas.roads.encoding import CURVE, HALF, HALVES, MAX_ARMS, STRAIGHT
from kibitz.solver.rajas.roads.state import (
    NEXT_PIECE,
    SECOND_HALF,
    STUBS,
    TAKEN,
    WAITING,
    copy,
    end_of,
    get_bit,
    pieces_left,
    take,
    toggle_end,
)

# BUILD draws a piece in a waiting cell, with an exit arm; the entry arm stands for a dead end.
# BRANCH draws a half, or the first of two halves, and SECOND the other. STUB chooses a stub.
BUILD, BRANCH, SECOND, STUB, PASS, END_PHASE = range(6)
MAX_MOVES = 2 * MAX_ARMS


@jitable_inline
def move_of(action: int, piece: int, at: int) -> int:
    """`at` is an arm, or the number of a stub."""
    return action | piece << 3 | at << 5


@jitable_inline
def parts_of(move: int) -> tuple[int, int, int]:
    return move & 7, move >> 3 & 3, move >> 5


@jitable_inline
def is_open(instance: Struct, state: Struct, arm: int) -> bool:
    return not get_bit(state, TAKEN, instance.leads_to[arm] >> 2)


@jitable
def play(instance: Struct, before: Struct, move: int, state: Struct) -> None:
    copy(before, state)
    action, piece, at = parts_of(move)
    state.phase, state.min_index = NEXT_PIECE, 0
    if action == STUB:
        state.phase, state.min_index = STUBS, at + 1
    elif action == BRANCH and piece == HALVES:
        state.phase, state.min_index = SECOND_HALF, at + 1
    if action == END_PHASE:
        return
    if action == PASS:
        state.left[piece] -= 1
        state.allowance = min(state.allowance, pieces_left(state))
        return
    if action <= BRANCH:
        state.left[piece] -= 1
        state.allowance -= 1
    if action == BUILD:
        entry = end_of(state, at >> 2)
        toggle_end(state, entry)
        state.waiting -= 1
        if at == entry:
            return
    take(instance, state, instance.stubs[at] if action == STUB else instance.leads_to[at])


@jitable
def list_moves(instance: Struct, state: Struct, moves: Array) -> int:
    """Fills `moves`, and returns how many there are."""
    count = 0
    if state.phase == STUBS:
        for stub in range(state.min_index, instance.stub_count):
            if not get_bit(state, TAKEN, instance.stubs[stub] >> 2):
                count = _add(moves, count, STUB, 0, stub)
        return _add(moves, count, END_PHASE, 0, 0)
    if state.phase == SECOND_HALF:
        count = _list_halves(instance, state, SECOND, HALVES, moves, 0)
        if instance.free_order and state.left[HALF]:
            return count  # dominance: for one arm, the single half is spent instead
        return _add(moves, count, END_PHASE, 0, 0)
    if not state.allowance:
        return 0
    next_piece = instance.piece[pieces_left(state)]
    count = _list_builds(instance, state, next_piece, moves)
    for piece in (HALVES, HALF):
        if (
            (state.left[piece] > 0 and not state.waiting)
            if instance.free_order
            else piece == next_piece
        ):
            count = _list_halves(instance, state, BRANCH, piece, moves, count)
    # Two halves can build any waiting cell now, so it is better to pass a later piece.
    if not instance.free_order and not (next_piece == HALVES and state.waiting):
        count = _add(moves, count, PASS, next_piece, 0)
    return count


@jitable_inline
def _add(moves: Array, count: int, action: int, piece: int, at: int) -> int:
    moves[count] = move_of(action, piece, at)
    return count + 1


@jitable_inline
def _list_builds(instance: Struct, state: Struct, next_piece: int, moves: Array) -> int:
    count = 0
    for word in range(3):
        cells = state.bitboards[4 * word + WAITING]
        while cells:
            entry = end_of(state, 64 * word + lowest_bit(cells))
            cells &= cells - 1
            for bend in range(4):
                if bend and not is_open(instance, state, entry ^ bend):
                    continue
                for piece in range(HALF):
                    usable = (
                        _is_undominated(state, piece, bend)
                        if instance.free_order
                        else piece == next_piece
                    )
                    if usable and _fits(piece, bend):
                        count = _add(moves, count, BUILD, piece, entry ^ bend)
            if instance.free_order:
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
def _is_undominated(state: Struct, piece: int, bend: int) -> bool:
    """Dominance: two halves can do all that a straight or a curve can, so they are spent last."""
    plain = state.left[shape_of(bend)] if bend else state.left[STRAIGHT] + state.left[CURVE]
    return state.left[piece] > 0 and not (piece == HALVES and plain > 0)


@jitable
def _list_halves(
    instance: Struct, state: Struct, action: int, piece: int, moves: Array, count: int
) -> int:
    for word in range(3):
        built = state.bitboards[4 * word + TAKEN] & ~state.bitboards[4 * word + WAITING]
        while built:
            cell = 64 * word + lowest_bit(built)
            built &= built - 1
            for arm in range(max(4 * cell, state.min_index), 4 * min(cell + 1, instance.cells)):
                if is_open(instance, state, arm):
                    count = _add(moves, count, action, piece, arm)
    return count
