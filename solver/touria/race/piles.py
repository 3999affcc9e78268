"""Kernels build positions on piles: arrays of states, with the height passed along."""

from kibitz.solver.core.jit import Array, Record, small_step


@small_step
def push(pile: Array, top: int, state: Record) -> int:
    """Copy a state to `pile[top]`, and return the new height. A full pile grows no higher."""
    pile[top] = state
    return min(top + 1, len(pile) - 1)


@small_step
def is_full(pile: Array, top: int) -> bool:
    """Whether states may have been lost, so that the work must be redone on a larger pile."""
    return top == len(pile) - 1
