"""Retrograde analysis: the kernel that adds one turn to the pattern database.

A row of the database holds all 256 states of the towers. No action touches those, so every inner
loop runs along a row, which the compiler vectorises.
"""

from typing import NamedTuple

import numpy as np

from kibitz.solver.core.jit import Array, jitable, kernel
from kibitz.solver.touria.race.state import CASTLE, OBSERVATORY

PDB_TURNS = 12  # the pattern database gives no bound for longer races
BETWEEN_TURNS = CASTLE  # no turn acts at the castle, so its index is free to mean this
TOWER_STATES = 256
LOST = -80
_GOLD_CAP = 40  # more gold is cut to this, so that sums stay within a byte


class Transitions(NamedTuple):
    """The moves of the abstract race, as maps from row to row."""

    places: Array  # of each effect
    gold: Array
    rows: Array  # for each effect, the row that each row leads to; -1 where it cannot pay
    purple_paid: Array
    sword_paid: Array
    faces: Array


# A mask for `min`, by tower and face: 127 in the columns that show it, and -128 elsewhere.
_SHOWN = np.array(
    [
        [np.where(np.arange(TOWER_STATES) >> 2 * tower & 3 == face, 127, -128) for face in range(4)]
        for tower in range(4)
    ],
    np.int8,
)


@jitable
def _max_into(best: Array, later: Array, gold: int) -> None:
    for towers in range(len(best)):
        best[towers] = max(best[towers], np.int8(later[towers] + gold))


@jitable
def _rotate_tower(best: Array, turned: Array, tower: int, face: int) -> None:
    """Raise the columns where a tower shows `face` to those where it shows the next face."""
    shift = (1 if face < 3 else -3) << 2 * tower
    start, end = max(0, -shift), TOWER_STATES - max(0, shift)
    target, source, shown = best[start:end], turned[start + shift :], _SHOWN[tower, face, start:]
    for towers in range(end - start):
        target[towers] = max(target[towers], min(source[towers], shown[towers]))


@jitable
def _copy(best: Array, later: Array) -> None:
    for towers in range(len(best)):
        best[towers] = later[towers]


@jitable
def _visit_place(
    transitions: Transitions, place: int, later: Array, best: Array, again: Array
) -> None:
    """The best of skipping a place's action, doing it once, and repeating it for a purple."""
    for repeat in range(1, -1, -1):
        target, source = (again, later) if repeat else (best, again)
        for row in range(len(later)):
            _copy(target[row], later[row])
            paid = transitions.purple_paid[row] if repeat else row
            for effect in range(len(transitions.places)):
                if (
                    transitions.places[effect] == place
                    and paid >= 0
                    and transitions.rows[effect, paid] >= 0
                ):
                    _max_into(
                        target[row],
                        source[transitions.rows[effect, paid]],
                        transitions.gold[effect],
                    )


@kernel
def add_turn(transitions: Transitions, later: Array, layer: Array, scratch: Array) -> None:
    """One step of dynamic programming: fill `layer` from `later`, the values one turn later."""
    for place in range(len(layer)):
        _visit_place(transitions, place, later, layer[place], scratch)
    for row in range(len(later)):
        for place in range(len(layer)):
            _max_into(layer[OBSERVATORY, row], layer[place, row], -1)
        for towers in range(TOWER_STATES):
            scratch[row, towers] = LOST
        for tower in range(4):
            for face in range(4):
                _rotate_tower(scratch[row], layer[transitions.faces[tower, face], row], tower, face)
    for row in range(len(later)):
        best = layer[BETWEEN_TURNS, row]
        _copy(best, scratch[row])
        if transitions.sword_paid[row] >= 0:
            for tower in range(4):
                for face in range(4):
                    _rotate_tower(best, scratch[transitions.sword_paid[row]], tower, face)
        for towers in range(TOWER_STATES):
            best[towers] = LOST if best[towers] < -PDB_TURNS else min(best[towers], _GOLD_CAP)
