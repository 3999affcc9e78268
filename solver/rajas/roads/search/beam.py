"""Beam search. It proves nothing, but finds good lines early.

A beam is ranked by the Lagrangian bound, or by how near the roads are to the prizes that are left.
With few or equal prizes the bound is the same for nearly all states, and only the second can guide.
"""

from typing import NamedTuple

import numpy as np

from kibitz.games.rajas.roads.position import RoadProblem
from kibitz.solver.jit.decorators import Array, Struct, jitable, kernel
from kibitz.solver.jit.intrinsics import atomic_load, lowest_bit
from kibitz.solver.rajas.roads.bounds.lagrangian import Relaxation, upper_bound
from kibitz.solver.rajas.roads.bounds.multipliers import TOLERANCE
from kibitz.solver.rajas.roads.bounds.steiner import can_finish, shortest_paths
from kibitz.solver.rajas.roads.encoding import Encoding
from kibitz.solver.rajas.roads.moves import MAX_MOVES, list_moves, play
from kibitz.solver.rajas.roads.search.branch_and_bound import INCUMBENT, STOP
from kibitz.solver.rajas.roads.search.transpositions import (
    DONE,
    NEW,
    TranspositionTable,
    new_tt,
    probe_and_mark,
)
from kibitz.solver.rajas.roads.state import SCRATCH, STATE, TAKEN, copy, score

_CANDIDATE = np.dtype([("rank", "f4"), ("parent", "i4"), ("move", "i2")], align=True)
_CANDIDATES_PER_STATE = 16
NO_NEARNESS = np.empty((0, 0), np.float32)
_DECAY = 0.6  # of a prize's share, for each cell between it and the roads
_PIECE_SHARE = 0.2  # of the mean prize, for each piece that is left
_START = -1  # the move that leads to the initial state


class _Layer(NamedTuple):
    parents: Array
    chosen: Array  # the candidates that make this layer's states, best first
    states: Array  # with one more, to try moves on
    moves: Array
    candidates: Array
    scratch: Array
    nearness: Array  # by cell and prize: the share of its points that a road there counts for
    prizes: Array  # their vertices
    pull: Array  # scratch space, by prize


def _prizes(instance: Struct) -> Array:
    return np.flatnonzero(instance["points"] + instance["target"])


def nearness_of(problem: RoadProblem, instance: Struct) -> Array:
    prizes = _prizes(instance)
    worth = instance["points"][prizes] + instance["target"][prizes] * instance["points"].max(
        initial=1
    )
    cells = shortest_paths(problem, instance)[:, prizes] / 2
    return np.ascontiguousarray(worth * _DECAY**cells, np.float32)


def beam_search(
    encoding: Encoding,
    start: Array,
    relaxation: Relaxation,
    shared: Array,
    width: int,
    nearness: Array,
) -> list[int]:
    """The moves of a line that beats shared[INCUMBENT], which it raises; empty if it finds none."""
    instance = encoding.instance[0]
    tt = new_tt(int(instance["key_words"]), 1024 * width)
    moves = np.empty(MAX_MOVES, np.int16)
    candidates = np.empty(_CANDIDATES_PER_STATE * width, _CANDIDATE)
    parents, chosen = start, np.array([(0, 0, _START)], _CANDIDATE)
    prizes = _prizes(instance)
    pull = np.empty(len(prizes), np.float32)
    history: list[Array] = []
    line: list[int] = []
    while len(chosen):
        states, scratch = np.empty(len(chosen) + 1, STATE), np.empty(SCRATCH, np.int16)
        layer = _Layer(parents, chosen, states, moves, candidates, scratch, nearness, prizes, pull)
        count, best = expand_layer(instance, encoding.sales, layer, relaxation, tt, shared)
        history.append(chosen)
        if best >= 0:
            line = _line_to(history, best)
        ranks = -candidates["rank"][:count]
        kept = np.argpartition(ranks, width)[:width] if count > width else np.arange(count)
        parents, chosen = layer.states, candidates[kept[np.argsort(ranks[kept])]]
    return line


def _line_to(history: list[Array], at: int) -> list[int]:
    moves = []
    for chosen in history[:0:-1]:
        moves.append(int(chosen["move"][at]))
        at = chosen["parent"][at]
    return moves[::-1]


@jitable
def _closeness(instance: Struct, sales: Array, state: Struct, layer: _Layer) -> float:
    """The points so far, and a share of each other prize that falls with its distance."""
    pull = layer.pull
    for prize in range(len(pull)):
        pull[prize] = 0
    for word in range(3):
        taken = state.bitboards[4 * word + TAKEN]
        while taken:
            cell = 64 * word + lowest_bit(taken)
            taken &= taken - 1
            near = layer.nearness[min(cell, instance.cells - 1)]
            for prize in range(len(pull) if cell < instance.cells else 0):
                pull[prize] = near[prize] if near[prize] > pull[prize] else pull[prize]
    total, capacity = 0.0, state.capacity
    for prize in range(len(pull)):
        total += pull[prize]
    total += sales[capacity[0], capacity[1], capacity[2], capacity[3]]
    return float(
        total + _PIECE_SHARE * total / max(1, len(pull)) * (state.allowance - state.waiting)
    )


@kernel
def expand_layer(
    instance: Struct,
    sales: Array,
    layer: _Layer,
    relaxation: Relaxation,
    tt: TranspositionTable,
    shared: Array,
) -> tuple[int, int]:
    """Returns how many candidates it lists, and which state raised the incumbent, or else -1."""
    count, best, after = 0, -1, layer.states[len(layer.chosen)]
    for at in range(len(layer.chosen)):
        if atomic_load(shared, STOP):
            return 0, best
        candidate, state = layer.chosen[at], layer.states[at]
        if candidate.move == _START:
            copy(layer.parents[0], state)
        else:
            play(instance, layer.parents[candidate.parent], candidate.move, state)
        if probe_and_mark(tt, state, DONE) != NEW:
            continue
        points = score(instance, sales, state, shared[INCUMBENT] + 1, layer.scratch)
        if not state.missing and points > shared[INCUMBENT]:
            shared[INCUMBENT], best = points, at
        for index in range(
            min(list_moves(instance, state, layer.moves), len(layer.candidates) - count)
        ):
            play(instance, state, layer.moves[index], after)
            if can_finish(instance, after, layer.scratch):
                upper = upper_bound(
                    instance,
                    after,
                    relaxation.duals[0],
                    relaxation.cell_values[0],
                    relaxation.half_values[0],
                )
                if upper >= shared[INCUMBENT] + 1 - TOLERANCE:
                    candidate = layer.candidates[count]
                    candidate.rank = (
                        _closeness(instance, sales, after, layer) if len(layer.nearness) else upper
                    )
                    candidate.parent = at
                    candidate.move = layer.moves[index]
                    count += 1
    return count, best
