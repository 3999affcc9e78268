"""Kernels build positions on piles: arrays of states, with the height passed along."""

from kibitz.solver.core.jit import Array, Struct, jitable_inline


@jitable_inline
def push(pile: Array, top: int, state: Struct) -> int:
    """Copy a state to `pile[top]`, and return the new height. A full pile grows no higher."""
    pile[top] = state
    return min(top + 1, len(pile) - 1)


@jitable_inline
def is_full(pile: Array, top: int) -> bool:
    """Whether states may have been lost, so that the work must be redone on a larger pile."""
    return top == len(pile) - 1
