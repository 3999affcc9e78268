"""Retrograde analysis: the kernel that adds one turn to a pattern database.

A row of a database holds all 256 states of the towers. No action touches those, so every inner
loop runs along a row, which the compiler vectorises.
"""

from typing import NamedTuple

import numpy as np

from kibitz.solver.jit.decorators import Array, jitable, kernel
from kibitz.solver.touria.race.state import CASTLE, OBSERVATORY, PLACES, TOURNAMENT

PDB_TURNS = 12  # no database gives a bound for longer races
BETWEEN_TURNS = len(PLACES)  # a layer has a table for each place, and from here for each stand
TOWER_STATES = 256
STAGES = 3  # of adding a turn
ROOM = 1  # a spare row on either side of each scratch table, which shifted rows reach into

# Sums must stay within a byte. Each cut is optimistic.
LOST = -80
WINNABLE = -32  # anything lower stems from LOST
MOST_OWED = 12  # of a toll, and of all the gold that a line loses
_PLENTY = 40  # of gold: it stands for any amount, and so never falls


class Transitions(NamedTuple):
    """The moves of the abstract race, as maps from row to row."""

    places: Array  # of each effect
    gold: Array
    rows: Array  # for each effect, the row that each row leads to; -1 where it cannot pay
    purple_paid: Array
    sword_paid: Array
    faces: Array
    walks: Array  # each is a place, the gems gained and the toll
    first_walk: Array  # of each stand
    gems_gained: Array  # by number of gems, the row that each row leads to
    stuck: Array  # by stand and column: whether no tower's place is near


FACES_SHOWN = np.arange(TOWER_STATES) >> 2 * np.c_[:4] & 3  # by tower and column
# A mask for `min`, by tower and face: it keeps the columns that show it, and loses the others.
_SHOWN = np.where(FACES_SHOWN[:, None] == np.c_[:4], 127, LOST).astype(np.int8)


@jitable
def _max_into(best: Array, later: Array, gold: int) -> None:
    for towers in range(TOWER_STATES):
        value = later[towers]
        best[towers] = max(best[towers], np.int8(value + gold) if value < _PLENTY else value)


@jitable
def _rotate_tower(best: Array, turned: Array, row: int, tower: int, face: int) -> None:
    """Raise the columns where a tower shows `face` to those where it shows the next face."""
    start = _at(row) + ((1 if face < 3 else -3) << 2 * tower)
    source, shown = turned[start:], _SHOWN[tower, face]
    for towers in range(TOWER_STATES):
        best[towers] = max(best[towers], min(source[towers], shown[towers]))


@jitable
def _copy(best: Array, later: Array) -> None:
    for towers in range(TOWER_STATES):
        best[towers] = later[towers]


@jitable
def _lose(best: Array) -> None:
    for towers in range(TOWER_STATES):
        best[towers] = LOST


@jitable
def _at(row: int) -> int:
    """Where a row starts in a scratch table, which is flat."""
    return (row + ROOM) * TOWER_STATES


@jitable
def _visit_place(moves: Transitions, place: int, later: Array, best: Array, again: Array) -> None:
    """The best of skipping a place's action, doing it once, and repeating it for a purple."""
    for row in range(len(later)):
        _copy(again[_at(row) :], later[row])
        paid = moves.purple_paid[row]
        for effect in range(len(moves.places) if paid >= 0 else 0):
            if moves.places[effect] == place and moves.rows[effect, paid] >= 0:
                _max_into(again[_at(row) :], later[moves.rows[effect, paid]], moves.gold[effect])
    for row in range(len(later)):
        _copy(best[row], later[row])
        for effect in range(len(moves.places)):
            if moves.places[effect] == place and moves.rows[effect, row] >= 0:
                _max_into(best[row], again[_at(moves.rows[effect, row]) :], moves.gold[effect])


@jitable
def _set_out(
    moves: Transitions, stand: int, later: Array, best: Array, chosen: Array, walked: Array
) -> None:
    """The best walk from a stand, with or without a sword first; or the stuck turn."""
    for row in range(len(best)):
        _lose(walked[_at(row) :])
        for walk in range(moves.first_walk[stand], moves.first_walk[stand + 1]):
            place, gems, toll = moves.walks[walk, 0], moves.walks[walk, 1], moves.walks[walk, 2]
            _max_into(walked[_at(row) :], chosen[place, _at(moves.gems_gained[gems, row]) :], -toll)
        _copy(best[row], walked[_at(row) :])
        for turn in range(16 if moves.sword_paid[row] >= 0 else 0):
            _rotate_tower(best[row], walked, moves.sword_paid[row], turn >> 2, turn & 3)
    for towers in range(TOWER_STATES):
        for tower in range(4 if moves.stuck[stand, towers] else 0):
            after = towers & ~(3 << 2 * tower) | (towers + (1 << 2 * tower)) & 3 << 2 * tower
            for row in range(len(best)):
                best[row, towers] = max(best[row, towers], later[row, after])
    for row in range(len(best)):
        for towers in range(TOWER_STATES):
            value = best[row, towers]
            best[row, towers] = LOST if value < WINNABLE else max(value, np.int8(-MOST_OWED))


@jitable
def _choose_tower(moves: Transitions, row: int, layer: Array, chosen: Array, spare: Array) -> None:
    """Add the observatory's flights. Then find each place's value before its tower has turned."""
    for place in range(BETWEEN_TURNS):
        if place != CASTLE and place != OBSERVATORY:
            _max_into(layer[OBSERVATORY, row], layer[place, row], -1)
    for place in range(CASTLE):
        _copy(spare[_at(0) :], layer[place, row])
        _lose(chosen[place, _at(row) :])
        for turn in range(16):
            if moves.faces[turn >> 2, turn & 3] == place:
                _rotate_tower(chosen[place, _at(row) :], spare, 0, turn >> 2, turn & 3)


@kernel
def add_turn(
    moves: Transitions, later: Array, layer: Array, scratch: Array, stage: int, part: int
) -> None:
    """One step of dynamic programming: fill `layer` from `later`, the values one turn later.

    Each stage needs the last, and falls into parts for threads. `scratch` has a table for each
    place that a tower shows, and then a spare one for each part.
    """
    stands, spare, parts = len(layer) - BETWEEN_TURNS, scratch[CASTLE + part], len(scratch) - CASTLE
    for place in range(part, BETWEEN_TURNS if stage == 0 else 0, parts):
        if place != CASTLE:
            stand = min(OBSERVATORY if place == TOURNAMENT else place, stands - 1)
            _visit_place(moves, place, later[BETWEEN_TURNS + stand], layer[place], spare)
    for row in range(part, layer.shape[1] if stage == 1 else 0, parts):
        _choose_tower(moves, row, layer, scratch, spare)
    for stand in range(part, stands if stage == 2 else 0, parts):
        table = BETWEEN_TURNS + stand
        _set_out(moves, stand, later[table], layer[table], scratch, spare)
