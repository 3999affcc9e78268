"""What a hand is worth, alone or before a board, and each seat's chance when a turn begins.

A worth is a hand-made sum plus a small fitted network, on the scale of log odds. The network adds
up one row for each trait of the hand, and one for each sight of the board: see `layer.py`.
"""

import math
from functools import cache
from importlib import resources

import numpy as np

from kibitz.solver.core.jit import Array, Struct, inline, jitable, jitable_inline
from kibitz.solver.touria.play.layer import WIDTH, add, gather, output
from kibitz.solver.touria.play.sights import MOST_SIGHTS, NO_BOARD, ROWS, Board, board_of, look
from kibitz.solver.touria.play.state import HAND, INSIDE, wide
from kibitz.solver.touria.play.traits import LEVELS, TURN, traits
from kibitz.solver.touria.race.state import BLACK, GOLD, GOODS, HEARTS

WHIM = 0.1  # in turns
DOUBT = 0.001  # for each thing that a leader lacks; one who felt sure would never hurry

DEALT, ARRIVED, LEAVING, WALKED, CHOSEN = range(5)  # the rows of `mind.trials`
_TRIED, _SEEN = 4, 5  # the rows of `mind.sums` after those of the seats

MIND = np.dtype(
    [
        ("embed", "i2", (len(LEVELS), max(LEVELS), WIDTH)),
        ("rows", "i2", (ROWS, WIDTH)),
        ("sums", "i2", (_SEEN + 1, WIDTH)),
        ("plain", "f8", _TRIED + 1),  # the hand-made worths beside those sums
        ("whim", "f8"),  # the most that is added at random to a walk's worth
        ("plans", "?"),  # whether it minds the towers
        ("trials", "i4", (CHOSEN + 1, HAND)),  # room for hands that are tried out
        ("gems", "f8", GOODS),
        ("sights", "i8", MOST_SIGHTS),
        ("chances", "f8", 4),
    ],
    align=True,
)


def new_minds(embed: Array, rows: Array, whim: float) -> Array:
    """One mind, with a row of `embed` for each level of each trait. A thread needs its own copy."""
    minds = np.zeros(1, MIND)
    minds["embed"][0][np.arange(max(LEVELS)) < np.array(LEVELS)[:, None]] = embed
    minds["rows"], minds["whim"], minds["plans"] = rows, whim * TURN, np.any(rows)
    return minds


@cache
def fitted() -> Array:
    with resources.files(__package__).joinpath("weights.npz").open("rb") as file:
        weights = np.load(file)
        return new_minds(weights["embed"], weights["rows"], WHIM)


@cache
def hand_made() -> Array:
    return new_minds(0, 0, whim=0.2)


@jitable
def appraise(rules: Struct, mind: Struct, state: Struct, hand: Array, seat: int) -> float:
    """The worth of a hand alone. It is remembered as that seat's, for `standing`."""
    mind.plain[seat], levels = traits(rules, state, hand)
    gather(mind.embed, levels, mind.sums[seat])
    return float(mind.plain[seat] + output(mind.sums[seat], mind.rows[NO_BOARD]))


@jitable_inline
def worth(rules: Struct, mind: Struct, state: Struct, hand: Array) -> float:
    return appraise(rules, mind, state, hand, wide(_TRIED))


@jitable
def standing(rules: Struct, mind: Struct, board: Board, seat: int) -> float:
    """The worth before a board of the hand that was last appraised for a seat."""
    seen = mind.sums[_SEEN]
    for unit in range(WIDTH):
        seen[unit] = 0
    for at in range(look(rules, board, seat, mind.sights)):
        add(seen, mind.rows[mind.sights[at]])
    return float(mind.plain[seat] + output(mind.sums[seat], seen))


@jitable_inline
def _way_to_go(rules: Struct, hand: Array) -> int:
    lacking = max(rules.goal - wide(hand[HEARTS]), 0) + max(rules.goal - wide(hand[GOLD]), 0)
    return 0 if hand[INSIDE] else int(1 + min(lacking + wide(hand[BLACK]), 40))


@inline
def weigh(rules: Struct, mind: Struct, state: Struct) -> None:
    """Fill `mind.chances` with each seat's winning chance."""
    best, total, board = -math.inf, 0.0, board_of(rules, state, wide(state.turn))
    for seat in range(rules.players):
        appraise(rules, mind, state, state.hands[seat], seat)
        mind.chances[seat] = standing(rules, mind, board, seat)
        best = max(best, mind.chances[seat])
    for seat in range(rules.players):
        mind.chances[seat] = math.exp(mind.chances[seat] - best)
        total += mind.chances[seat]
    doubt = 0.0
    for seat in range(rules.players):
        mind.chances[seat] /= total
        doubt += DOUBT * mind.chances[seat] * _way_to_go(rules, state.hands[seat])
    for seat in range(rules.players):
        mind.chances[seat] += doubt * (1 / rules.players - mind.chances[seat])
