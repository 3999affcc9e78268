"""Taking gems from mines, spending them, and refilling.

The choice between a mine's two colours is made lazily: it matters only once one is spent. Until
then both stay on the mine, marked undecided, and one state stands for both choices.
"""

from kibitz.solver.jit.decorators import Array, Struct, int64, jitable, jitable_inline
from kibitz.solver.jit.intrinsics import count_bits, lowest_bit
from kibitz.solver.touria.race.stack import push
from kibitz.solver.touria.race.state import BLACK, PURPLE

_HALF_BYTES, _BYTES = 0x1111_1111_1111_1111, 0x0101_0101_0101_0101
_GATHER = 0x0102_0408_1020_4080  # a product with it has the low bit of each byte in its top byte


@jitable_inline
def on_mines(state: Struct, colour: int) -> int:
    """Counts the half bytes that hold the colour, a word at a time. The mines begin in word 4."""
    count = 0
    for word in state.words[4] & -1 << 32, state.words[5]:
        differ = word ^ colour * _HALF_BYTES
        differ |= differ >> 2
        count += count_bits(~(differ | differ >> 1) & _HALF_BYTES)
    return count


@jitable_inline
def _mines_with(state: Struct, colour: int) -> tuple[int, int]:
    """Bit sets of the mines that have the colour in their low half, and in their high half."""
    low = high = 0
    for word, first in (state.words[4] >> 32, 0), (state.words[5], 4):
        differ = word ^ colour * _HALF_BYTES
        differ |= differ >> 2
        same, mines = ~(differ | differ >> 1), 255 if first else 15
        low |= ((same & _BYTES) * _GATHER >> 56 & mines) << first
        high |= ((same >> 4 & _BYTES) * _GATHER >> 56 & mines) << first
    return low, high


@jitable_inline
def black_mines(state: Struct) -> int:
    return _mines_with(state, BLACK)[0]


@jitable_inline
def mines_with(state: Struct, colour: int) -> int:
    low, high = _mines_with(state, colour)
    return low | high


@jitable_inline
def stocked_mines(rules: Struct, state: Struct) -> tuple[int, int, int, int]:
    """Bit sets of mines: with a black gem, a coloured one, a purple; and refilled after a pass."""
    black, (empty, single) = black_mines(state), _mines_with(state, 0)
    every = (1 << rules.mine_count) - 1
    low = every if rules.refill_below > 1 else single & every | black | state.undecided
    purple = mines_with(state, PURPLE) & ~int64(state.undecided)
    return black, every & ~(empty | black & single), purple, low


@jitable
def take_gems(rules: Struct, passed: int, stack: Array, first: int, top: int) -> int:
    """Take the gems of the mines `passed` in `stack[first:top]`. A choice pushes another state."""
    while passed:
        mine = lowest_bit(passed)
        passed &= passed - 1
        for at in range(first, top):
            state = stack[at]
            low, high = state.mines[mine] & 15, state.mines[mine] >> 4
            if low == 0:
                continue
            if high == 0 or low == BLACK or state.undecided >> mine & 1:
                state.goods[low] += 1
                state.goods[high] += high != 0
                state.mines[mine] = 0
                state.undecided &= ~(1 << mine)
            elif low != high and rules.lazy:
                state.undecided |= 1 << mine
            else:
                if low != high:
                    other = stack[top]
                    top = push(stack, top, state)
                    other.goods[high] += 1
                    other.mines[mine] = low
                state.goods[low] += 1
                state.mines[mine] = high
    return top


@jitable_inline
def may_hold(state: Struct, colour: int) -> int:
    """The most gems of a colour that the hand can turn out to have."""
    count: int = state.goods[colour]
    undecided = int(state.undecided)
    while undecided:
        gems = state.mines[lowest_bit(undecided)]
        undecided &= undecided - 1
        count += (gems & 15 == colour) | (gems >> 4 == colour)
    return count


@jitable
def spend(colour: int, stack: Array, first: int, top: int) -> int:
    """Pay one gem in the states `stack[first:top]`, dropping those that cannot.

    Paying with a decided gem dominates: an undecided one can still become the same colour.
    """
    at = top - 1
    while at >= first:
        state = stack[at]
        if state.goods[colour]:
            state.goods[colour] -= 1
        else:
            undecided = int(state.undecided)
            while undecided:
                mine = lowest_bit(undecided)
                undecided &= undecided - 1
                low, high = state.mines[mine] & 15, state.mines[mine] >> 4
                if colour == low or colour == high:
                    decided = stack[top]
                    top = push(stack, top, state)
                    decided.undecided &= ~(1 << mine)
                    decided.mines[mine] = low + high - colour
            if top == len(stack) - 1:
                return top
            top -= 1
            stack[at] = stack[top]
        at -= 1
    return top


@jitable_inline
def refill(rules: Struct, state: Struct) -> None:
    state.short_mines = 0
    for mine in range(rules.mine_count):
        gems = int(state.mines[mine])
        if (gems > 0) + (gems > 15) < rules.refill_below:
            while gems < 16 and rules.draws[state.drawn]:
                gem = int(rules.draws[state.drawn])
                state.drawn += 1
                if gem != BLACK or gems != BLACK:
                    gems = min(gem, gems) << 4 | max(gem, gems)
            state.mines[mine] = gems
