"""How kernels for any game call one game's rules: through a table of function pointers.

So the searches are compiled once for all games, and a game's rules once for all searches. Here a
state is a row of 64-bit words.
"""

from functools import cache

import numpy as np
from numba import from_dtype, types

from kibitz.solver.jit.decorators import Array, Struct, callback, jitable_inline
from kibitz.solver.jit.intrinsics import call_float, call_int
from kibitz.solver.search.compiled import (
    INPUT,
    MAX_SEATS,
    MOVES,
    SCRATCH_WORDS,
    SUMMARY_WORDS,
    Game,
)

_INT, _CODES = types.int64, types.CPointer(types.int64)
# Each function's result, and its arguments after the rules and the state.
_SIGNATURES = {
    "mover": (_INT,),
    "starts_turn": (_INT,),
    "list_moves": (_INT, _INT, _INT, _CODES),
    "play": (types.void, _INT),
    "list_outcomes": (_INT, _CODES, _CODES),
    "apply_outcome": (types.void, _INT),
    "is_sampled": (_INT,),
    "winners": (_INT,),
    "margin": (types.float64, _INT),
    "holdings_key": (_INT, _INT),
    "move_features": (_INT, _INT, from_dtype(MOVES)),
}
_OWN_TYPES = "holdings_features", "table_features", "finish_turn"  # these take a game's structs
VTABLE = np.dtype(
    [
        ("rules", "i8"),
        ("players", "i8"),
        ("summary_words", "i8"),
        *((name, "i8") for name in (*_SIGNATURES, *_OWN_TYPES)),
    ]
)


def new_vtable(game: Game, rules: Struct) -> Struct:
    """It holds the address of `rules`, which the caller must keep alive. It may have to compile."""
    numbers = rules.base.ctypes.data, rules["players"], game.summary.itemsize // 8
    table: Struct = np.array([(*numbers, *_addresses(game, rules.dtype))], VTABLE)[0]
    return table


@cache
def _addresses(game: Game, rules: np.dtype[np.void]) -> list[int]:
    first = from_dtype(rules), from_dtype(game.state)
    assert game.scratch.itemsize <= 8 * SCRATCH_WORDS
    assert game.summary.itemsize in range(0, 8 * SUMMARY_WORDS + 1, 8)
    summaries, active = np.dtype([("seats", game.summary, MAX_SEATS)]), from_dtype(INPUT)
    signatures = _SIGNATURES | {
        "holdings_features": (types.void, _INT, from_dtype(game.summary), active),
        "table_features": (types.void, _INT, from_dtype(summaries), active),
        "finish_turn": (_INT, from_dtype(game.scratch)),
    }
    return [
        callback(getattr(game, name), result(*first, *rest))
        for name, (result, *rest) in signatures.items()
    ]


@jitable_inline
def copy_state(target: Array, source: Array) -> None:
    for word in range(len(source)):
        target[word] = source[word]


@jitable_inline
def mover(game: Struct, state: Array) -> int:
    return call_int(game.mover, (game.rules, state))


@jitable_inline
def starts_turn(game: Struct, state: Array) -> bool:
    return call_int(game.starts_turn, (game.rules, state)) != 0


@jitable_inline
def list_moves(game: Struct, state: Array, lean: bool, most: int, codes: Array) -> int:
    return call_int(game.list_moves, (game.rules, state, int(lean), most, codes))


@jitable_inline
def play(game: Struct, state: Array, code: int) -> None:
    call_int(game.play, (game.rules, state, code))


@jitable_inline
def list_outcomes(game: Struct, state: Array, codes: Array, weights: Array) -> int:
    return call_int(game.list_outcomes, (game.rules, state, codes, weights))


@jitable_inline
def apply_outcome(game: Struct, state: Array, code: int) -> None:
    call_int(game.apply_outcome, (game.rules, state, code))


@jitable_inline
def is_sampled(game: Struct, state: Array) -> bool:
    return call_int(game.is_sampled, (game.rules, state)) != 0


@jitable_inline
def winners(game: Struct, state: Array) -> int:
    return call_int(game.winners, (game.rules, state))


@jitable_inline
def margin(game: Struct, state: Array, seat: int) -> float:
    return call_float(game.margin, (game.rules, state, seat))


@jitable_inline
def holdings_key(game: Struct, state: Array, seat: int) -> int:
    return call_int(game.holdings_key, (game.rules, state, seat))


@jitable_inline
def holdings_features(
    game: Struct, state: Array, seat: int, summary: Array, active: Struct
) -> None:
    call_int(game.holdings_features, (game.rules, state, seat, summary, active))


@jitable_inline
def table_features(game: Struct, state: Array, seat: int, summaries: Array, active: Struct) -> None:
    call_int(game.table_features, (game.rules, state, seat, summaries, active))


@jitable_inline
def move_features(game: Struct, state: Array, count: int, moves: Struct) -> bool:
    return call_int(game.move_features, (game.rules, state, count, moves)) != 0


@jitable_inline
def finish_turn(game: Struct, state: Array, scratch: Array) -> bool:
    return call_int(game.finish_turn, (game.rules, state, scratch)) != 0
