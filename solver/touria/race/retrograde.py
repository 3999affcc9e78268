"""The kernel that adds one turn to the table of bounds.

A row of the table holds all 256 states of the towers. No action touches those, so every loop
here runs along a row, many bytes at a time.
"""

from typing import NamedTuple

import numpy as np

from kibitz.solver.core.jit import Array, jitable, kernel
from kibitz.solver.touria.race.state import CASTLE, OBSERVATORY

TURNS = 12  # the table knows nothing about longer races
BETWEEN_TURNS = CASTLE  # in place of a place
TOWER_STATES = 256
LOST = -80
_PLENTY = 40  # more gold is cut to this, so that sums stay within a byte


class Moves(NamedTuple):
    places: Array  # of each effect
    gold: Array
    rows: Array  # for each effect, the row that each row leads to; -1 where it cannot pay
    purple_paid: Array
    sword_paid: Array
    faces: Array


# For each tower and face: 127 in the columns where it is shown, and -128 in the others.
_SHOWN = np.array(
    [
        [np.where(np.arange(TOWER_STATES) >> 2 * tower & 3 == face, 127, -128) for face in range(4)]
        for tower in range(4)
    ],
    np.int8,
)


@jitable
def _improve(best: Array, later: Array, gold: int) -> None:
    for towers in range(len(best)):
        best[towers] = max(best[towers], np.int8(later[towers] + gold))


@jitable
def _turn(best: Array, turned: Array, tower: int, face: int) -> None:
    """Improve the columns where a tower shows a face by those where it shows the next."""
    shift = (1 if face < 3 else -3) << 2 * tower
    start, end = max(0, -shift), TOWER_STATES - max(0, shift)
    target, source, shown = best[start:end], turned[start + shift :], _SHOWN[tower, face, start:]
    for towers in range(end - start):
        target[towers] = max(target[towers], min(source[towers], shown[towers]))


@jitable
def _start(best: Array, later: Array) -> None:
    for towers in range(len(best)):
        best[towers] = later[towers]


@jitable
def _visit(moves: Moves, place: int, later: Array, best: Array, again: Array) -> None:
    """The best of leaving a place's action, doing it, and doing it twice."""
    for repeat in range(1, -1, -1):
        target, source = (again, later) if repeat else (best, again)
        for row in range(len(later)):
            _start(target[row], later[row])
            paid = moves.purple_paid[row] if repeat else row
            for effect in range(len(moves.places)):
                if moves.places[effect] == place and paid >= 0 and moves.rows[effect, paid] >= 0:
                    _improve(target[row], source[moves.rows[effect, paid]], moves.gold[effect])


@kernel
def add_turn(moves: Moves, later: Array, layer: Array, spare: Array) -> None:
    """Fill `layer` from what is `later` possible. `spare` is room to work in."""
    for place in range(len(layer)):
        _visit(moves, place, later, layer[place], spare)
    for row in range(len(later)):
        for place in range(len(layer)):
            _improve(layer[OBSERVATORY, row], layer[place, row], -1)
        for towers in range(TOWER_STATES):
            spare[row, towers] = LOST
        for tower in range(4):
            for face in range(4):
                _turn(spare[row], layer[moves.faces[tower, face], row], tower, face)
    for row in range(len(later)):
        best = layer[BETWEEN_TURNS, row]
        _start(best, spare[row])
        if moves.sword_paid[row] >= 0:
            for tower in range(4):
                for face in range(4):
                    _turn(best, spare[moves.sword_paid[row]], tower, face)
        for towers in range(TOWER_STATES):
            best[towers] = LOST if best[towers] < -TURNS else min(best[towers], _PLENTY)
