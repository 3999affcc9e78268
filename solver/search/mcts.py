"""Monte Carlo graph search with chance nodes, guided by the network in place of playouts.

A node stores no state: each simulation replays the moves from the root. Expanding a node evaluates
all its children, and a move filter keeps the best of them.
"""

import math

import numpy as np

from kibitz.solver.jit.decorators import Array, Struct, int64, jitable, kernel
from kibitz.solver.jit.intrinsics import atomic_add, atomic_load, count_bits, random_word
from kibitz.solver.search import vtable
from kibitz.solver.search.compiled import (
    CHANCE,
    INPUT,
    MAX_MOVES,
    MAX_OUTCOMES,
    MAX_SEATS,
    OVER,
    SCRATCH_WORDS,
    hash_words,
)
from kibitz.solver.search.graph import (
    SAMPLED,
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
from kibitz.solver.search.network import (
    ACTIVATIONS,
    ERROR_HEAD,
    HEADS,
    MARGIN_HEAD,
    forward,
    utility,
)
from kibitz.solver.search.parameters import KEPT_MOVES, LISTED_MOVES, MAX_DEPTH
from kibitz.solver.search.vtable import copy_state

# What one thread works in.
WORKSPACE = np.dtype(
    [
        ("layers", ACTIVATIONS, 1),
        ("inputs", INPUT, MAX_SEATS),
        ("codes", "i8", MAX_MOVES),
        ("weights", "i8", MAX_OUTCOMES),
        ("sample_codes", "i8", MAX_OUTCOMES),
        ("sample_weights", "i8", MAX_OUTCOMES),
        ("path", "i8", MAX_DEPTH + 1),
        ("utilities", "f8", KEPT_MOVES),
        ("values", "f4", (1, HEADS * MAX_SEATS + 1)),
        ("scratch", "i8", SCRATCH_WORDS),
    ]
)


@jitable
def evaluate(game: Struct, network: Struct, state: Array, work: Struct, values: Array) -> int:
    """Returns who moves: a seat, CHANCE, SAMPLED or OVER."""
    mover = vtable.mover(game, state)
    if mover >= 0 and vtable.finish_turn(game, state, work.scratch):
        _evaluate(game, network, work.scratch, work, values)
    else:
        _evaluate(game, network, state, work, values)
    return SAMPLED if mover == CHANCE and vtable.is_sampled(game, state) else mover


@jitable
def _evaluate(game: Struct, network: Struct, state: Array, work: Struct, values: Array) -> None:
    players = game.players
    if vtable.mover(game, state) == OVER:
        winners = vtable.winners(game, state)
        for seat in range(players):
            values[seat] = (winners >> seat & 1) / count_bits(winners)
            values[MARGIN_HEAD * players + seat] = vtable.margin(game, state, seat)
            values[ERROR_HEAD * players + seat] = 0
        return
    for seat in range(players):
        work.inputs[seat].count = 0
        vtable.features(game, state, seat, work.inputs[seat])
    forward(network, work.inputs, players, work.layers[0], values)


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
            point = (random_word(code, step) >> 31) * total >> 32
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

    # 1. List the moves, the outcomes, or the seeds of the samples.
    if mover >= 0:
        count = abs(vtable.list_moves(game, state, True, LISTED_MOVES, work.codes))
    elif mover == CHANCE:
        count = vtable.list_outcomes(game, state, work.codes, work.weights)
    else:
        # Common random numbers: moves that are compared meet the same samples.
        seed = graph.settings.seed
        for above in range(depth):
            if graph.nodes[work.path[above]].mover == SAMPLED:
                seed = random_word(seed, graph.nodes[work.path[above + 1]].code & 0xFFFF)
        count = max(graph.settings.fewest_samples, graph.settings.samples // max(depth, 1))
        for at in range(count):
            work.codes[at], work.weights[at] = random_word(~seed, at), 1
    room, total = min(count, KEPT_MOVES) if mover >= 0 else count, 0
    for at in range(count if mover < 0 else 0):
        total += work.weights[at]

    # 2. Evaluate each child.
    first, kept = atomic_add(graph.counters, SIZE, room), 0
    for at in range(count):
        copy_state(states[1], states[0])
        advance(game, states[1], mover, work.codes[at], work)
        next_mover, slot = evaluate(game, network, states[1], work, values), kept
        # 3. A move takes the place of the worst so far. One with an equal value is a repeat.
        if mover >= 0:
            value, worst, repeated = utility(values, players, mover), math.inf, False
            for other in range(kept):
                repeated |= work.utilities[other] == value
                if kept == room and work.utilities[other] < worst:
                    worst, slot = work.utilities[other], other
            if repeated or (kept == room and not value > worst):
                continue
            work.utilities[slot] = value
        # 4. Write the node.
        kept, child = max(kept, slot + 1), graph.nodes[first + slot]
        child.code, child.mover, child.visits, child.children = work.codes[at], next_mover, 0, 0
        child.weight = work.weights[at] / total if mover < 0 else 0
        graph.links[first + slot] = 0
        for head in range(HEADS * players):
            graph.values[first + slot, SEARCHED, head] = values[head]
            graph.values[first + slot, STATIC, head] = values[head]
    parent.children = kept
    return first


@jitable
def _recall(game: Struct, graph: Graph, node: int, state: Array, key: int) -> int:
    """The first child of a leaf whose state has been expanded elsewhere, or else 0."""
    leaf = graph.nodes[node]
    leaf.starts_turn = leaf.mover >= 0 and vtable.starts_turn(game, state)
    return look_up(graph, key, node)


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
        first = link >> THREAD_BITS
        if not first:
            done = link == 0
            if not done:
                break
            key = hash_words(states[0])
            first = _recall(game, graph, node, states[0], key)
            if not first:
                first = _expand(game, network, graph, depth, states, work)
                store(graph, key, first, graph.nodes[node].children)
                atomic_add(graph.links, node, first << THREAD_BITS)
                break
            atomic_add(graph.links, node, first << THREAD_BITS)
        node, depth = select(graph, node, first), depth + 1
    for back in range(depth, -1, -1):
        node = work.path[back]
        if done:
            if graph.links[node] >> THREAD_BITS:
                back_up(graph, node, graph.links[node] >> THREAD_BITS, work.values[0])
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
