"""The search graph: which child to visit next, and a node's value from its children's.

Nodes with equal states share one block of children, which a transposition table finds. Each still
counts its own visits. This is known as Monte Carlo graph search.

Threads share one graph with no locks. A value may be read while it is rewritten, which does no
harm: it is made anew from the children at every visit.
"""

import math
from typing import NamedTuple

import numpy as np

from kibitz.solver.core.budget import MAX_WORKERS
from kibitz.solver.jit.decorators import Array, Struct, jitable, jitable_inline
from kibitz.solver.search.compiled import CHANCE, MAX_OUTCOMES, SAMPLED, TURN_COST, CompiledGame
from kibitz.solver.search.network import ERROR_HEAD, HEADS, MARGIN_HEAD, MARGIN_WEIGHT, utility
from kibitz.solver.search.parameters import Parameters

SEARCHED, STATIC = 0, 1  # a node's two evaluations
SIZE, STOP, SIMULATIONS = range(3)  # the counters
THREAD_BITS = 16
SPARE_NODES = MAX_WORKERS * MAX_OUTCOMES  # each thread may be expanding when the graph fills up
_MOST_SLOTS, _PROBES = 1 << 20, 4

NODE = np.dtype(
    [
        ("code", "i8"),  # the move or outcome that leads here, or the seed of a sample
        ("visits", "i4"),
        ("weight", "f4"),  # an outcome's probability; at the root, a move's least share of visits
        ("starts_turn", "i2"),
        ("pruned", "i2"),  # whether the policy has chosen its children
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
        *Parameters.__annotations__.items(),
    ]
)


class Graph(NamedTuple):
    nodes: Array
    links: Array  # each node's first child, or 0; and below THREAD_BITS, the threads now in it
    values: Array  # [node, SEARCHED or STATIC, an evaluation]
    table: Array  # [slot, 2]: a state's hash XOR its block, and the block; so a torn write misses
    counters: Array
    settings: Struct


def new_graph(compiled: CompiledGame, seed: int, capacity: int) -> Graph:
    """Memory is taken only as the graph grows."""
    players = compiled.players
    each_turn = (compiled.game.discount, 0) if players > 1 else (1, TURN_COST)
    settings = np.array([(players, seed, *each_turn, *Parameters())], SETTINGS)[0]
    size = capacity + SPARE_NODES
    values = np.empty((size, 2, HEADS * players), np.float32)
    table = np.zeros((min(1 << (capacity // 32).bit_length(), _MOST_SLOTS), 2), np.int64)
    nodes, links = np.empty(size, NODE), np.empty(size, np.int64)
    return Graph(nodes, links, values, table, np.zeros(3, np.int64), settings)


def node_bytes(players: int) -> int:
    return NODE.itemsize + 8 + 2 * HEADS * players * 4


@jitable
def look_up(graph: Graph, key: int, node: int) -> int:
    """Give a node the children of its equal, and return the first; 0 if there is none."""
    for probe in range(_PROBES):
        slot = key + probe & len(graph.table) - 1
        block = graph.table[slot, 1]
        if block and graph.table[slot, 0] ^ block == key:
            graph.nodes[node].children = block & 255
            return int(block >> 8)
    return 0


@jitable
def store(graph: Graph, key: int, first: int, children: int) -> None:
    """Older entries stay, since they are nearer to the root."""
    for probe in range(_PROBES):
        slot, block = key + probe & len(graph.table) - 1, first << 8 | children
        if not graph.table[slot, 1]:
            graph.table[slot, 0], graph.table[slot, 1] = key ^ block, block
            return


@jitable_inline
def visits_below(graph: Graph, node: int, first: int) -> int:
    """From all nodes that share these children."""
    visits = 0
    for child in range(first, first + graph.nodes[node].children):
        visits += graph.nodes[child].visits
    return visits


@jitable_inline
def _error(graph: Graph, node: int, seat: int) -> float:
    return float(graph.values[node, STATIC, ERROR_HEAD * graph.settings.players + seat] + 1e-5)


@jitable
def select(graph: Graph, node: int, first: int) -> int:
    """PUCT at a decision. At chance, the outcome that is furthest short of its share of visits."""
    nodes, values, players = graph.nodes, graph.values, graph.settings.players
    seat, last = nodes[node].mover + 0, first + nodes[node].children
    best, chosen, visits = -math.inf, first, visits_below(graph, node, first) + 2
    if seat < 0:
        if seat == SAMPLED:  # progressive widening
            last = min(last, first + 1 + int(math.sqrt(visits / graph.settings.widening)))
        for child in range(first, last):
            threads = graph.links[child] & (1 << THREAD_BITS) - 1
            score = nodes[child].weight / (nodes[child].visits + threads + 0.5)
            if score > best:
                best, chosen = score, child
        return chosen

    static = -math.inf
    for child in range(first, last):
        static = max(static, utility(values[child, STATIC], players, seat))
    shift = utility(values[node, SEARCHED], players, seat) - static
    shift += MARGIN_WEIGHT * graph.settings.turn_cost * nodes[node].starts_turn
    shift *= graph.settings.first_play
    for child in range(first, last):
        threads = graph.links[child] & (1 << THREAD_BITS) - 1
        tries = nodes[child].visits + threads + 1
        if node:
            bonus = graph.settings.exploration * math.sqrt(visits) / tries
        elif tries <= nodes[child].weight * visits:
            return child
        else:  # every move at the root keeps a share of the visits, since several are reported
            bonus = graph.settings.root_exploration * math.sqrt(visits / tries)
        bonus -= graph.settings.virtual_loss * threads / tries
        score = utility(values[child, SEARCHED], players, seat)
        score += bonus * (_error(graph, node, seat) + _error(graph, child, seat)) / 2
        if not nodes[child].visits:
            score += shift
        if score > best:
            best, chosen = score, child
    return chosen


@jitable
def back_up(graph: Graph, node: int, first: int, found: Array) -> None:
    """Set a node's searched value. `found` is room for one evaluation."""
    nodes, values, players = graph.nodes, graph.values, graph.settings.players
    seat, last, width = nodes[node].mover + 0, first + nodes[node].children, HEADS * players
    for at in range(width):
        found[at] = 0
    visits = visits_below(graph, node, first)

    if seat >= 0:
        # A soft maximum over the moves tried: by visits, and less the further one is behind.
        best, total = -math.inf, 0.0
        for child in range(first, last):
            if nodes[child].visits or not visits:
                best = max(best, utility(values[child, SEARCHED], players, seat))
        scale = 1 / (graph.settings.softness * _error(graph, node, seat))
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
        # What is found after a few may be their own, so it is shrunk towards their own weight.
        tried = 0
        for child in range(first, last):
            tried += nodes[child].visits > 0
        shared = tried / (tried + graph.settings.shrinkage + 1e-9)
        prior = 0.0 if seat == CHANCE else graph.settings.prior
        prior /= prior + last - first
        for at in range(width):
            found[at] = prior * values[node, STATIC, at]
        for child in range(first, last):
            searched = shared * nodes[child].visits / max(visits, 1)
            searched += (1 - shared) * (1 - prior) * nodes[child].weight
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
            found[margin] = found[margin] * graph.settings.discount - graph.settings.turn_cost
        values[node, SEARCHED, margin] = found[margin]
        values[node, SEARCHED, error] = max(found[error], 0)
