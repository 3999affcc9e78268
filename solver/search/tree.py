"""The search tree: which child to visit next, and a node's value from its children's.

Threads share one tree with no locks. A value may be read while it is rewritten, which does no
harm: it is made anew from the children at every visit.
"""

import math
from typing import NamedTuple

import numpy as np

from kibitz.solver.core.budget import MAX_WORKERS
from kibitz.solver.jit.decorators import Array, Struct, jitable, jitable_inline
from kibitz.solver.search.compiled import CHANCE, MAX_OUTCOMES, TURN_COST, CompiledGame
from kibitz.solver.search.network import ERROR_HEAD, HEADS, MARGIN_HEAD, MARGIN_WEIGHT, utility

SAMPLED = -3  # in place of a seat: a run of chance steps, whose children are samples
SEARCHED, STATIC = 0, 1  # a node's two evaluations
SIZE, STOP, SIMULATIONS = range(3)  # the counters
THREAD_BITS = 16
SPARE_NODES = MAX_WORKERS * MAX_OUTCOMES  # each thread may be expanding when the tree fills up

NODE = np.dtype(
    [
        ("code", "i8"),  # the move or outcome that leads here, or the seed of a sample
        ("visits", "i4"),
        ("weight", "f4"),  # an outcome's probability; at the root, a move's least share of visits
        ("starts_turn", "i4"),
        ("children", "i2"),
        ("mover", "i2"),
    ]
)
SETTINGS = np.dtype(
    [
        ("players", "i8"),
        ("seed", "i8"),
        ("discount", "f8"),  # these two change the margin for each turn that passes
        ("turn_cost", "f8"),
        ("samples", "i8"),  # of a sampled node just below the root; deeper ones get fewer
        ("prior", "f8"),  # how many samples the static evaluation of such a node counts for
        ("exploration", "f8"),  # these three are in units of the network's predicted error
        ("root_exploration", "f8"),
        ("softness", "f8"),
    ]
)
_TUNED = 96, 24, 0.35, 0.3, 0.5  # from `samples` on


class Tree(NamedTuple):
    nodes: Array
    links: Array  # each node's first child, or 0; and below THREAD_BITS, the threads now in it
    values: Array  # [node, SEARCHED or STATIC, an evaluation]
    counters: Array
    settings: Struct


def new_tree(compiled: CompiledGame, seed: int, capacity: int) -> Tree:
    """Memory is taken only as the tree grows."""
    players = compiled.players
    each_turn = (compiled.game.discount, 0) if players > 1 else (1, TURN_COST)
    settings = np.array([(players, seed, *each_turn, *_TUNED)], SETTINGS)[0]
    size = capacity + SPARE_NODES
    values = np.empty((size, 2, HEADS * players), np.float32)
    counters = np.zeros(3, np.int64)
    return Tree(np.empty(size, NODE), np.empty(size, np.int64), values, counters, settings)


def node_bytes(players: int) -> int:
    return NODE.itemsize + 8 + 2 * HEADS * players * 4


@jitable_inline
def _error(tree: Tree, node: int, seat: int) -> float:
    return float(tree.values[node, STATIC, ERROR_HEAD * tree.settings.players + seat] + 1e-5)


@jitable
def select(tree: Tree, node: int, first: int) -> int:
    """PUCT at a decision. At chance, the outcome that is furthest short of its share of visits."""
    nodes, values, players = tree.nodes, tree.values, tree.settings.players
    seat, visits, last = nodes[node].mover + 0, nodes[node].visits + 1, first + nodes[node].children
    best, chosen = -math.inf, first
    if seat < 0:
        if seat == SAMPLED:  # progressive widening
            last = min(last, first + 1 + int(math.sqrt(visits / 3)))
        for child in range(first, last):
            threads = tree.links[child] & (1 << THREAD_BITS) - 1
            score = nodes[child].weight / (nodes[child].visits + threads + 0.5)
            if score > best:
                best, chosen = score, child
        return chosen

    # First-play urgency: what the search has found out probably holds for untried moves too.
    static = -math.inf
    for child in range(first, last):
        static = max(static, utility(values[child, STATIC], players, seat))
    shift = utility(values[node, SEARCHED], players, seat) - static
    shift = 0.6 * (shift + MARGIN_WEIGHT * tree.settings.turn_cost * nodes[node].starts_turn)
    for child in range(first, last):
        threads = tree.links[child] & (1 << THREAD_BITS) - 1
        tries = nodes[child].visits + threads + 1
        if node:
            bonus = tree.settings.exploration * math.sqrt(visits) / tries
        elif tries <= nodes[child].weight * visits:
            return child
        else:  # every move at the root keeps a share of the visits, since several are reported
            bonus = tree.settings.root_exploration * math.sqrt(visits / tries)
        bonus -= 4 * threads / tries  # virtual loss
        score = utility(values[child, SEARCHED], players, seat)
        score += bonus * (_error(tree, node, seat) + _error(tree, child, seat)) / 2
        if not nodes[child].visits:
            score += shift
        if score > best:
            best, chosen = score, child
    return chosen


@jitable
def back_up(tree: Tree, node: int, first: int, found: Array) -> None:
    """Set a node's searched value. `found` is room for one evaluation."""
    nodes, values, players = tree.nodes, tree.values, tree.settings.players
    seat, last, width = nodes[node].mover + 0, first + nodes[node].children, HEADS * players
    for at in range(width):
        found[at] = 0
    visits = 0
    for child in range(first, last):
        visits += nodes[child].visits

    if seat >= 0:
        # A soft maximum over the moves tried: by visits, and less the further one is behind.
        best, total = -math.inf, 0.0
        for child in range(first, last):
            if nodes[child].visits or not visits:
                best = max(best, utility(values[child, SEARCHED], players, seat))
        scale = 1 / (tree.settings.softness * _error(tree, node, seat))
        for child in range(first, last):
            gap = (best - utility(values[child, SEARCHED], players, seat)) * scale
            weight = nodes[child].visits / (1 + gap * gap) if visits else 1.0 * (gap <= 0)
            if weight:
                total += weight
                for at in range(width):
                    found[at] += weight * values[child, SEARCHED, at]
        if not total:
            return  # another thread has just changed the children
        for at in range(width):
            found[at] /= total
    else:
        # Control variates: the static values give the mean, and the outcomes that were searched
        # only correct it. So a threat found after one outcome counts for all, and luck cancels.
        prior = 0.0 if seat == CHANCE else tree.settings.prior
        prior /= prior + last - first
        for at in range(width):
            found[at] = prior * values[node, STATIC, at]
        for child in range(first, last):
            searched = nodes[child].visits / max(visits, 1)
            static = (1 - prior) * nodes[child].weight - searched
            for at in range(width):
                found[at] += static * values[child, STATIC, at]
                found[at] += searched * values[child, SEARCHED, at]

    total = 0.0
    for at in range(players):
        found[at] = max(found[at], 0)
        total += found[at]
    for at in range(players):
        margin, error = MARGIN_HEAD * players + at, ERROR_HEAD * players + at
        values[node, SEARCHED, at] = found[at] / total
        if nodes[node].starts_turn:
            found[margin] = found[margin] * tree.settings.discount - tree.settings.turn_cost
        values[node, SEARCHED, margin] = found[margin]
        values[node, SEARCHED, error] = max(found[error], 0)
