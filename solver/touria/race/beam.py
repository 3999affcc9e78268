"""Beam search: finds a good line quickly by keeping only the best positions after each turn."""

from kibitz.solver.jit.decorators import Array
from kibitz.solver.touria.race.context import SearchContext, follow_parents, holds_winner
from kibitz.solver.touria.race.evaluation import TURN
from kibitz.solver.touria.race.transpositions import MAX_BUCKETS, new_tt

MAX_WIDTH = 1 << 16
_SHARE, _MARGIN = 0.6, 1.6  # of the turns that the network expects: a beam does better than it


def beam_search(
    context: SearchContext, start: Array, width: int, turns: int, plain: bool = False
) -> Array | None:
    """A line of at most `turns` turns. None does not prove that there is none.

    With turns to spare, the bounds would let thousands of successors through. So a layer is first
    expanded for only as many turns as the network expects of its best position.
    """
    # Duplicates are detected across all layers, so that a narrow beam cannot cycle.
    layers, seen = [start], new_tt(min(MAX_BUCKETS // 4, 1 << (8 * width + 255).bit_length()))
    for turns_left in range(turns, 0, -1):
        expected = turns_left
        if len(layers) > 1 and not plain:
            expected = min(
                max(1, int(_MARGIN - _SHARE * layers[-1][0]["score"] / TURN)), turns_left
            )
            context.extend_bounds(expected - 1)
        for aim in sorted({expected, min(expected + 1, turns_left), turns_left}):
            if len(layer := context.successors(layers[-1], aim, width, seen, plain)):
                break
        else:
            return None
        layers.append(layer)
        if holds_winner(layer):
            return follow_parents(layers, 0)
    return None
