"""Stacks of states, on which kernels build successors: an array, with its top passed along."""

from kibitz.solver.jit.decorators import Array, Struct, jitable_inline


@jitable_inline
def push(stack: Array, top: int, state: Struct) -> int:
    """Copy a state to `stack[top]`, and return the new top. On a full stack the top stays put."""
    stack[top] = state
    return min(top + 1, len(stack) - 1)


@jitable_inline
def is_full(stack: Array, top: int) -> bool:
    """Whether states may have been lost, so that the work must be redone on a larger stack."""
    return top == len(stack) - 1
