"""How kernels for any game call one game's rules: through a table of function pointers.

So the searches are compiled once for all games, and a game's rules once for all searches. Here a
state is a row of 64-bit words.
"""

from functools import cache

import numpy as np
from numba import from_dtype, types

from kibitz.solver.jit.decorators import Array, Struct, callback, jitable_inline
from kibitz.solver.jit.intrinsics import call_float, call_int
from kibitz.solver.search.compiled import INPUT, SCRATCH_WORDS, Game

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
    "features": (types.void, _INT, from_dtype(INPUT)),
}
VTABLE = np.dtype(
    [
        ("rules", "i8"),
        ("players", "i8"),
        *((name, "i8") for name in (*_SIGNATURES, "finish_turn")),
    ]
)


def new_vtable(game: Game, rules: Struct) -> Struct:
    """It holds the address of `rules`, which the caller must keep alive. It may have to compile."""
    addresses = _addresses(game, rules.dtype)
    table: Struct = np.array([(rules.base.ctypes.data, rules["players"], *addresses)], VTABLE)[0]
    return table


@cache
def _addresses(game: Game, rules: np.dtype[np.void]) -> list[int]:
    first = from_dtype(rules), from_dtype(game.state)
    assert game.scratch.itemsize <= 8 * SCRATCH_WORDS
    signatures = _SIGNATURES | {"finish_turn": (_INT, from_dtype(game.scratch))}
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
def features(game: Struct, state: Array, seat: int, active: Struct) -> None:
    call_int(game.features, (game.rules, state, seat, active))


@jitable_inline
def finish_turn(game: Struct, state: Array, scratch: Array) -> bool:
    return call_int(game.finish_turn, (game.rules, state, scratch)) != 0
