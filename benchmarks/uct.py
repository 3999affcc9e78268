"""The baseline: plain UCT with random rollouts, compiled over a game's own kernel steps."""

import math
from collections.abc import Callable
from time import perf_counter
from typing import Any

import numba
import numpy as np

from kibitz.solver.core import rng as dice
from kibitz.solver.core.compiled import CHANCE, OVER

ROLLOUT_STEPS = 3000  # random play of Touria seldom ends; a rollout cut here is shared equally
_NODES, _EDGES, _DEPTH = 1 << 14, 1 << 19, 256
_EDGE = np.dtype([("code", "i8"), ("visits", "i8"), ("wins", "f8")])
_NODE = np.dtype([("key", "i8"), ("first", "i8"), ("count", "i8"), ("visits", "i8")])


def player(steps: Any, game: Any) -> Callable[[Any, float, int], Any]:
    """A function from a state, seconds and a seed to the state after its move."""
    mover, list_moves, play, roll = steps.mover, steps.list_moves, steps.play, steps.roll
    share, players = steps.share, game.players

    @numba.njit
    def simulate(rules, root, work, raw, nodes, edges, used, codes, luck, count):
        trail, seats = np.empty(_DEPTH, np.int64), np.empty(_DEPTH, np.int64)
        for _ in range(count):
            work[0] = root[0]
            state, depth, in_tree = work[0], 0, True
            for _ in range(ROLLOUT_STEPS):
                seat = mover(rules, state)
                if seat == OVER:
                    break
                if seat == CHANCE:
                    roll(rules, state, luck)
                elif in_tree and depth < _DEPTH:
                    node = _find(nodes, raw)
                    if not node.count:
                        in_tree = used[1] == 0
                        listed = list_moves(rules, state, codes)
                        if used[0] + listed > len(edges) or 2 * used[1] > len(nodes):
                            node.key, in_tree = 0, False
                            continue
                        _open(node, edges, used, codes, listed, luck)
                    trail[depth], seats[depth] = _select(node, edges), seat
                    play(rules, state, edges[trail[depth]].code)
                    depth += 1
                else:
                    play(rules, state, codes[dice.below(luck, 7, list_moves(rules, state, codes))])
            over = mover(rules, state) == OVER
            for at in range(depth):
                edges[trail[at]].visits += 1
                edges[trail[at]].wins += share(rules, state, seats[at]) if over else 1 / players

    @numba.njit
    def begin(luck, seed):
        dice.start(luck, seed, 0)

    @numba.njit
    def finish(rules, work, code):
        play(rules, work[0], code)

    edges, codes = np.empty(_EDGES, _EDGE), np.empty(steps.MAX_MOVES, np.int64)

    def choose(state: Any, seconds: float, seed: int) -> Any:
        until, work, luck = perf_counter() + seconds, state.copy(), dice.new_rng()
        nodes, used = np.zeros(_NODES, _NODE), np.zeros(2, np.int64)
        begin(luck, seed)
        while not used[1] or perf_counter() < until:
            simulate(
                game.rules, state, work, work.view(np.uint8), nodes, edges, used, codes, luck, 4
            )
        first = edges[: nodes["count"][(nodes["first"] == 0) & (nodes["count"] > 0)][0]]
        work = state.copy()
        finish(game.rules, work, first["code"][np.lexsort((first["wins"], first["visits"]))[-1]])
        return work

    return choose


def random_play(steps: Any, game: Any) -> Callable[[Any, int, int], float | None]:
    """A function from a position, a cap and a seed to the first seat's share; None at the cap."""
    mover, list_moves, play, roll = steps.mover, steps.list_moves, steps.play, steps.roll
    share, codes = steps.share, np.empty(steps.MAX_MOVES, np.int64)

    @numba.njit
    def roll_out(rules, work, codes, luck, most, seed):
        dice.start(luck, seed, 0)
        state = work[0]
        for _ in range(most):
            if mover(rules, state) == OVER:
                return share(rules, state, 0)
            if mover(rules, state) == CHANCE:
                roll(rules, state, luck)
            else:
                play(rules, state, codes[dice.below(luck, 7, list_moves(rules, state, codes))])
        return None

    return lambda position, most, seed: roll_out(
        game.rules, game.encode(position), codes, dice.new_rng(), most, seed
    )


@numba.njit
def _find(nodes, raw):
    key = 1
    for byte in raw:
        key = key * 0x100000001B3 + byte
    at = (key ^ key >> 31) % len(nodes)
    while nodes[at].count and nodes[at].key != key:
        at = (at + 1) % len(nodes)
    nodes[at].key = key
    return nodes[at]


@numba.njit
def _open(node, edges, used, codes, listed, luck):
    """Its moves are shuffled, so that the untried ones are met in no set order."""
    node.first, node.count, node.visits = used[0], listed, 0
    for n in range(listed):
        other = n + dice.below(luck, 7, listed - n)
        codes[n], codes[other] = codes[other], codes[n]
        edge = edges[used[0] + n]
        edge.code, edge.visits, edge.wins = codes[n], 0, 0.0
    used[0] += listed
    used[1] += 1


@numba.njit
def _select(node, edges):
    node.visits += 1
    best, highest, log = node.first, -1.0, math.log(node.visits)
    for at in range(node.first, node.first + node.count):
        edge = edges[at]
        if not edge.visits:
            return at
        score = edge.wins / edge.visits + math.sqrt(log / edge.visits)
        if score > highest:
            best, highest = at, score
    return best
