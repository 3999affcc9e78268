"""Monte Carlo tree search with chance nodes, guided by the network in place of playouts.

A node stores no state: each simulation replays the moves from the root. Expanding a node evaluates
all its children, and a move filter keeps the best of them.
"""

import math

import numpy as np

from kibitz.solver.jit.decorators import Array, Struct, jitable, kernel, wide
from kibitz.solver.jit.intrinsics import atomic_add, count_bits, fresh, random_word
from kibitz.solver.search import vtable
from kibitz.solver.search.compiled import CHANCE, INPUT, MAX_MOVES, MAX_OUTCOMES, MAX_SEATS, OVER
from kibitz.solver.search.network import (
    ACTIVATIONS,
    ERROR_HEAD,
    HEADS,
    MARGIN_HEAD,
    forward,
    utility,
)
from kibitz.solver.search.tree import (
    SAMPLED,
    SEARCHED,
    SIMULATIONS,
    SIZE,
    SPARE_NODES,
    STATIC,
    STOP,
    THREAD_BITS,
    Tree,
    back_up,
    select,
)
from kibitz.solver.search.vtable import copy_state

KEPT_MOVES = 32
LISTED_MOVES = 2048  # below the root; more would take too long for one simulation
MAX_DEPTH = 200
_FEWEST_SAMPLES = 10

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
    ]
)


@jitable
def evaluate(game: Struct, network: Struct, state: Array, work: Struct, values: Array) -> int:
    """Returns who moves: a seat, CHANCE, SAMPLED or OVER."""
    players, mover = game.players, vtable.mover(game, state)
    if mover == OVER:
        winners = vtable.winners(game, state)
        for seat in range(players):
            values[seat] = (winners >> seat & 1) / count_bits(winners)
            values[MARGIN_HEAD * players + seat] = vtable.margin(game, state, seat)
            values[ERROR_HEAD * players + seat] = 0
        return mover
    for seat in range(players):
        work.inputs[seat].count = 0
        vtable.features(game, state, seat, work.inputs[seat])
    forward(network, work.inputs, players, work.layers[0], values)
    return SAMPLED if mover == CHANCE and vtable.is_sampled(game, state) else mover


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
        vtable.happen(game, state, outcome)
        if mover == CHANCE or vtable.mover(game, state) != CHANCE:
            return
        if not vtable.is_sampled(game, state):
            return


@jitable
def _expand(
    game: Struct, network: Struct, tree: Tree, depth: int, states: Array, work: Struct
) -> int:
    """Give children to the last node of the path, at `states[0]`. Returns the first."""
    players, parent = game.players, tree.nodes[work.path[depth]]
    mover, state, values = wide(parent.mover), states[0], work.values[0]
    if mover >= 0:
        count = abs(vtable.list_moves(game, state, True, LISTED_MOVES, work.codes))
    elif mover == CHANCE:
        count = vtable.list_outcomes(game, state, work.codes, work.weights)
    else:
        # Common random numbers: moves that are compared meet the same samples.
        seed = tree.settings.seed
        for above in range(depth):
            if tree.nodes[work.path[above]].mover == SAMPLED:
                seed = random_word(seed, tree.nodes[work.path[above + 1]].code & 0xFFFF)
        count = max(_FEWEST_SAMPLES, tree.settings.samples // max(depth, 1))
        for at in range(count):
            work.codes[at], work.weights[at] = random_word(~seed, at), 1
    room, total = min(count, KEPT_MOVES) if mover >= 0 else count, 0
    for at in range(count if mover < 0 else 0):
        total += work.weights[at]

    first, kept = atomic_add(tree.counters, SIZE, room), 0
    for at in range(count):
        copy_state(states[1], states[0])
        advance(game, states[1], mover, work.codes[at], work)
        next_mover, slot = evaluate(game, network, states[1], work, values), kept
        if mover >= 0:
            value, worst, repeated = utility(values, players, mover), math.inf, False
            for other in range(kept):
                repeated |= work.utilities[other] == value
                if kept == room and work.utilities[other] < worst:
                    worst, slot = work.utilities[other], other
            if repeated or (kept == room and not value > worst):
                continue
            work.utilities[slot] = value
        kept, child = max(kept, slot + 1), tree.nodes[first + slot]
        child.code, child.mover, child.visits, child.children = work.codes[at], next_mover, 0, 0
        child.weight = work.weights[at] / total if mover < 0 else 0
        tree.links[first + slot] = 0
        for head in range(HEADS * players):
            tree.values[first + slot, SEARCHED, head] = values[head]
            tree.values[first + slot, STATIC, head] = values[head]
    parent.children = kept
    parent.starts_turn = mover >= 0 and vtable.starts_turn(game, state)
    return first


@jitable
def simulate(
    game: Struct, network: Struct, tree: Tree, starts: Array, states: Array, work: Struct
) -> bool:
    """Descend to a leaf, expand it, and back its value up. False if another thread has the leaf.

    `starts` has the state of the root, and may go on with those of its children.
    """
    node, depth, done = 0, 0, True
    while True:
        work.path[depth] = node
        link, mover = atomic_add(tree.links, node, 1), wide(tree.nodes[node].mover)
        if node < len(starts):
            copy_state(states[0], starts[node])
        else:
            parent = tree.nodes[work.path[depth - 1]]
            advance(game, states[0], wide(parent.mover), tree.nodes[node].code, work)
        if mover == OVER or depth == MAX_DEPTH:
            break
        if not link >> THREAD_BITS:
            done = link == 0
            if done:
                first = _expand(game, network, tree, depth, states, work)
                atomic_add(tree.links, node, first << THREAD_BITS)
            break
        node, depth = select(tree, node, link >> THREAD_BITS), depth + 1
    for back in range(depth, -1, -1):
        node = work.path[back]
        if done:
            if tree.links[node] >> THREAD_BITS:
                back_up(tree, node, tree.links[node] >> THREAD_BITS, work.values[0])
            tree.nodes[node].visits += 1
        atomic_add(tree.links, node, -1)
    return done


@kernel
def search(
    game: Struct,
    network: Struct,
    tree: Tree,
    starts: Array,
    states: Array,
    work: Struct,
    simulations: int,
) -> None:
    """Until there have been so many simulations in all, the tree is full, or STOP is set."""
    counters, capacity = tree.counters, len(tree.nodes) - SPARE_NODES
    while fresh(counters, SIMULATIONS) < simulations and not fresh(counters, STOP):
        if fresh(counters, SIZE) >= capacity:
            return
        atomic_add(counters, SIMULATIONS, wide(simulate(game, network, tree, starts, states, work)))


@kernel
def evaluate_all(
    game: Struct, network: Struct, states: Array, work: Struct, values: Array, movers: Array
) -> None:
    for at in range(len(states)):
        movers[at] = evaluate(game, network, states[at], work, values[at])
