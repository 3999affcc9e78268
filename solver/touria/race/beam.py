"""Beam search: finds a good line quickly by keeping only the best positions after each turn."""

from kibitz.solver.jit.decorators import Array
from kibitz.solver.touria.race.context import SearchContext, follow_parents, holds_winner
from kibitz.solver.touria.race.pattern_database import PDB_TURNS
from kibitz.solver.touria.race.transpositions import MAX_BUCKETS, new_tt

MAX_WIDTH = 1 << 16


def beam_search(context: SearchContext, start: Array, width: int, turns: int) -> Array | None:
    """A line of at most `turns` turns. None does not prove that there is none."""
    # Duplicates are detected across all layers, so that a narrow beam cannot cycle.
    layers, seen = [start], new_tt(min(MAX_BUCKETS // 4, 1 << (8 * width + 255).bit_length()))
    for turns_left in range(turns, 0, -1):
        layers.append(context.successors(layers[-1], turns_left, width, seen, turns > PDB_TURNS))
        if holds_winner(layers[-1]):
            return follow_parents(layers, 0)
        if not len(layers[-1]):
            break
    return None
