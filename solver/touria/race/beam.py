"""A good line, quickly: keep only the most promising positions after each turn."""

from kibitz.solver.core.jit import Array
from kibitz.solver.touria.race.context import SearchContext, holds_winner, trace
from kibitz.solver.touria.race.transpositions import MAX_BUCKETS, new_table

MAX_WIDTH = 1 << 16


def beam(context: SearchContext, start: Array, width: int, turns: int) -> Array | None:
    """A line of at most `turns`. None proves nothing."""
    # One table for all layers, so that a narrow beam cannot go round in circles.
    layers, seen = [start], new_table(min(MAX_BUCKETS // 4, 1 << (8 * width + 255).bit_length()))
    for left in range(turns, 0, -1):
        layers.append(context.successors(layers[-1], left, width, seen))
        if holds_winner(layers[-1]):
            return trace(layers, 0)
        if not len(layers[-1]):
            break
    return None
