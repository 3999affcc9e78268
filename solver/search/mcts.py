"""Monte Carlo graph search with chance nodes, guided by the network in place of playouts.

A node stores no state: each simulation replays the moves from the root. Expanding a node evaluates
the children that the policy lets through, and keeps the best of them.
"""

import math

import numpy as np

from kibitz.solver.jit.decorators import Array, Struct, int64, jitable, kernel
from kibitz.solver.jit.intrinsics import atomic_add, atomic_load, random_word
from kibitz.solver.search import vtable
from kibitz.solver.search.compiled import (
    CHANCE,
    MAX_OUTCOMES,
    MAX_SEATS,
    MOVE_ACTIVE,
    OVER,
    SAMPLED,
    hash_words,
)
from kibitz.solver.search.evaluation import EVALUATOR, evaluate, prune
from kibitz.solver.search.graph import (
    SEARCHED,
    SIMULATIONS,
    SIZE,
    SPARE_NODES,
    STATIC,
    STOP,
    THREAD_BITS,
    Graph,
    back_up,
    look_up,
    select,
    store,
    visits_below,
)
from kibitz.solver.search.network import HEADS, utility
from kibitz.solver.search.parameters import KEPT_MOVES, LISTED_MOVES, MAX_DEPTH
from kibitz.solver.search.vtable import copy_state

# Some of the moves that the policy let through at the last expansion, and their values.
TRIED_MOVES = 24
TRIED = np.dtype(
    [
        ("count", "i4"),
        ("seat", "i4"),
        ("utilities", "f4", TRIED_MOVES),
        ("features", "u1", (TRIED_MOVES, MOVE_ACTIVE)),
    ]
)
# What one thread works in.
WORKSPACE = np.dtype(
    [
        *EVALUATOR,
        ("tried", TRIED, 1),
        ("weights", "i8", MAX_OUTCOMES),
        ("sample_codes", "i8", MAX_OUTCOMES),
        ("sample_weights", "i8", MAX_OUTCOMES),
        ("path", "i8", MAX_DEPTH + 1),
        ("utilities", "f8", KEPT_MOVES),
        ("values", "f4", (1, HEADS * MAX_SEATS + 1)),
    ]
)

# Samples follow a Kronecker sequence with a random shift, so that even a few spread evenly. Each
# step of a run has its own stride, a quadratic irrational in 32 bits.
_STRIDES = tuple(
    int((root**0.5 + whole) / parts % 1 * 2**32)
    for root, whole, parts in (
        *((5, 1, 2), (2, 0, 1), (3, 0, 1), (13, 1, 2)),
        *((21, 1, 2), (17, 1, 2), (7, 0, 1), (6, 0, 1)),
    )
)
_NUMBER_BITS = 8  # a sample's code is its seed, and then its number


@jitable
def advance(game: Struct, state: Array, mover: int, code: int, work: Struct) -> None:
    """From a node's state to its child's."""
    if mover >= 0:
        vtable.play(game, state, code)
        return
    for step in range(MAX_DEPTH):
        outcome = code
        if mover == SAMPLED:
            count = vtable.list_outcomes(game, state, work.sample_codes, work.sample_weights)
            total = 0
            for at in range(count):
                total += work.sample_weights[at]
            point = random_word(code >> _NUMBER_BITS, step) >> 31
            point += (code & (1 << _NUMBER_BITS) - 1) * _STRIDES[step % len(_STRIDES)]
            point = (point & (1 << 32) - 1) * total >> 32
            for at in range(count):
                outcome = work.sample_codes[at]
                point -= work.sample_weights[at]
                if point < 0:
                    break
        vtable.apply_outcome(game, state, outcome)
        if mover == CHANCE or vtable.mover(game, state) != CHANCE:
            return
        if not vtable.is_sampled(game, state):
            return


@jitable
def _expand(
    game: Struct, network: Struct, graph: Graph, depth: int, states: Array, work: Struct
) -> int:
    """Give children to the last node of the path, at `states[0]`. Returns the first."""
    players, parent = game.players, graph.nodes[work.path[depth]]
    mover, state, values = int64(parent.mover), states[0], work.values[0]
    codes, tried, promising = work.moves[0].codes, work.tried[0], 0
    tried.count, tried.seat = 0, mover

    # 1. List the moves, the outcomes, or the seeds of the samples.
    if mover >= 0:
        count = abs(vtable.list_moves(game, state, True, LISTED_MOVES, codes))
        if parent.visits < graph.settings.unpruning:
            promising = prune(game, network, graph.settings, state, count, work, values)
        count = promising or count
    elif mover == CHANCE:
        count = vtable.list_outcomes(game, state, codes, work.weights)
    else:
        # Common random numbers: moves that are compared meet the same samples.
        seed = graph.settings.seed
        for above in range(depth):
            if graph.nodes[work.path[above]].mover == SAMPLED:
                seed = random_word(seed, graph.nodes[work.path[above + 1]].code & 0xFFFF)
        count = max(graph.settings.fewest_samples, graph.settings.samples // max(depth, 1))
        for at in range(count):
            codes[at], work.weights[at] = seed << _NUMBER_BITS | at, 1
    room, total = min(count, KEPT_MOVES) if mover >= 0 else count, 0
    for at in range(count if mover < 0 else 0):
        total += work.weights[at]

    # 2. Evaluate each child.
    first, kept = atomic_add(graph.counters, SIZE, room), 0
    for at in range(count):
        copy_state(states[1], states[0])
        advance(game, states[1], mover, codes[at], work)
        next_mover, slot = evaluate(game, network, states[1], work, values), kept
        # 3. A move takes the place of the worst so far. One with an equal value is a repeat.
        if mover >= 0:
            value, worst, repeated = utility(values, players, mover), math.inf, False
            if promising and not depth:
                _note_move(work, at, value, graph.settings.seed)
            for other in range(kept):
                repeated |= work.utilities[other] == value
                if kept == room and work.utilities[other] < worst:
                    worst, slot = work.utilities[other], other
            if repeated or (kept == room and not value > worst):
                continue
            work.utilities[slot] = value
        # 4. Write the node.
        kept, child = max(kept, slot + 1), graph.nodes[first + slot]
        child.code, child.mover, child.visits, child.children = codes[at], next_mover, 0, 0
        child.weight = work.weights[at] / total if mover < 0 else 0
        graph.links[first + slot] = 0
        for head in range(HEADS * players):
            graph.values[first + slot, SEARCHED, head] = values[head]
            graph.values[first + slot, STATIC, head] = values[head]
    parent.children, parent.pruned = kept, promising > 0
    return first


@jitable
def _note_move(work: Struct, move: int, value: float, seed: int) -> None:
    """Reservoir sampling."""
    tried = work.tried[0]
    slot = move if move < TRIED_MOVES else random_word(~seed, move) % (move + 1)
    if slot < TRIED_MOVES:
        tried.count, tried.utilities[slot] = max(tried.count, slot + 1), value
        for at in range(MOVE_ACTIVE):
            tried.features[slot, at] = work.moves[0].features[move, at]


@jitable
def _recall(game: Struct, graph: Graph, node: int, state: Array, key: int) -> int:
    """The first child of a leaf whose state has been expanded elsewhere, or else 0."""
    leaf = graph.nodes[node]
    leaf.starts_turn = leaf.mover >= 0 and vtable.starts_turn(game, state)
    first, leaf.pruned = look_up(graph, key, node), False
    if not first and leaf.visits < graph.settings.unpruning:
        first, leaf.pruned = look_up(graph, ~key, node), True
    return first


@jitable
def _unprune(graph: Graph, node: int, link: int) -> int:
    """Make a leaf of it again, unless another thread is in it, and return its link as it then is.

    The table still has all that lies below its children.
    """
    children = link >> THREAD_BITS << THREAD_BITS
    if link != children:
        return link
    if atomic_add(graph.links, node, -children) == link + 1:
        return 0
    atomic_add(graph.links, node, children)
    return link


@jitable
def simulate(
    game: Struct, network: Struct, graph: Graph, starts: Array, states: Array, work: Struct
) -> bool:
    """Descend to a leaf, expand it, and back its value up. False if another thread has the leaf.

    `starts` has the state of the root, and may go on with those of its children.
    """
    node, depth, done = 0, 0, True
    while True:
        work.path[depth] = node
        link, mover = atomic_add(graph.links, node, 1), int64(graph.nodes[node].mover)
        if node < len(starts):
            copy_state(states[0], starts[node])
        else:
            parent = graph.nodes[work.path[depth - 1]]
            advance(game, states[0], int64(parent.mover), graph.nodes[node].code, work)
        if mover == OVER or depth == MAX_DEPTH:
            break
        visited = graph.nodes[node]
        if link >> THREAD_BITS and visited.pruned and visited.visits >= graph.settings.unpruning:
            link = _unprune(graph, node, link)
        first = link >> THREAD_BITS
        if not first:
            done = link == 0
            if not done:
                break
            key = hash_words(states[0])
            first = _recall(game, graph, node, states[0], key)
            if not first:
                first = _expand(game, network, graph, depth, states, work)
                store(graph, ~key if visited.pruned else key, first, visited.children)
                atomic_add(graph.links, node, first << THREAD_BITS)
                break
            atomic_add(graph.links, node, first << THREAD_BITS)
        node, depth = select(graph, node, first), depth + 1
    for back in range(depth, -1, -1):
        node = work.path[back]
        if done:
            first = atomic_load(graph.links, node) >> THREAD_BITS
            if first:
                back_up(graph, node, first, work.values[0])
            graph.nodes[node].visits += 1
        atomic_add(graph.links, node, -1)
    return done


@kernel
def search(
    game: Struct,
    network: Struct,
    graph: Graph,
    starts: Array,
    states: Array,
    work: Struct,
    simulations: int,
) -> None:
    """Until there have been so many simulations in all, the graph is full, or STOP is set."""
    counters, capacity = graph.counters, len(graph.nodes) - SPARE_NODES
    while atomic_load(counters, SIMULATIONS) < simulations and not atomic_load(counters, STOP):
        if atomic_load(counters, SIZE) >= capacity:
            return
        atomic_add(
            counters, SIMULATIONS, int64(simulate(game, network, graph, starts, states, work))
        )


@kernel
def resume(game: Struct, graph: Graph, starts: Array, work: Struct) -> None:
    """Give the root's children all that an earlier search has found below them."""
    for node in range(1, len(starts)):
        first = _recall(game, graph, node, starts[node], hash_words(starts[node]))
        if first:
            graph.links[node] = first << THREAD_BITS
            graph.nodes[node].visits = 1 + visits_below(graph, node, first)
            back_up(graph, node, first, work.values[0])


@kernel
def evaluate_all(
    game: Struct, network: Struct, states: Array, work: Struct, values: Array, movers: Array
) -> None:
    for at in range(len(states)):
        movers[at] = evaluate(game, network, states[at], work, values[at])
