"""Whole games by the search, and the training examples that they give.

A target is a TD(lambda) return. Each step adds only what was learnt after it, over the value that
it led to, so the luck of the dice cancels out of the target as in GNU Backgammon's rollouts.
"""

import math
from typing import NamedTuple

import numpy as np

from kibitz.solver.jit.decorators import Array, Struct, int64, jitable, kernel
from kibitz.solver.jit.intrinsics import atomic_load, random_word, uniform
from kibitz.solver.search import vtable
from kibitz.solver.search.compiled import CHANCE, INPUT, OVER
from kibitz.solver.search.evaluation import evaluate, write_inputs
from kibitz.solver.search.graph import (
    SEARCHED,
    SIZE,
    SPARE_NODES,
    STATIC,
    THREAD_BITS,
    Graph,
    visits_below,
)
from kibitz.solver.search.mcts import TRIED, advance, simulate
from kibitz.solver.search.network import ERROR_HEAD, MARGIN_HEAD, MARGIN_WEIGHT, utility
from kibitz.solver.search.parameters import LISTED_MOVES
from kibitz.solver.search.vtable import copy_state

UNFINISHED = -1  # in place of the turns of a game that was cut off
_EARLY_TURNS = 3
_SLIPS, _CARELESS = 0.01, 0.25  # the share of random moves, for any seat and a careless one

_LONG_TRACE = 0.92  # lambda of the return that the error is measured by, so that it keeps its scale

# For one seat at one step. The first three become the targets, once the game has ended.
TARGET = np.dtype(
    [(name, "f4") for name in ("chance", "margin", "utility", "next_chance", "next_margin")]
)
STEP = np.dtype([("counts", "?"), ("discount", "f4"), ("players", "i4")], align=True)
# For the seat of the first network: its share of the win and its final margin; and the same two
# with the luck taken out, which leaves their mean as it is.
RESULT = np.dtype([("turns", "i8"), *((n, "f8") for n in ("share", "final", "chance", "margin"))])


class Plan(NamedTuple):
    seed: int
    simulations: int  # for a decision; with 1, the move that looks best is played
    turns: int  # for each seat, after which a game is cut off and scored as it stands
    explores: bool = False
    seat: int = -1  # the one whose results count, where not each in turn
    early: int = 1  # simulations at least, in the first turns: those are much alike in all games
    samples: int = 10  # of a roll or refill; the more, the more of its luck is taken out
    trace: float = 0.0  # lambda, for each step of an example's return
    stop: Array = np.zeros(1, np.int64)  # once another thread sets it, the results are void


class Examples(NamedTuple):
    """One row for each seat at each step. With no room, none are kept."""

    inputs: Array
    targets: Array
    steps: Array
    moves: Array  # as `steps`, read only in a position's first row


def new_examples(rows: int) -> Examples:
    return Examples(*(np.empty(rows, kind) for kind in (INPUT, TARGET, STEP, TRIED)))


@kernel
def play_games(
    game: Struct,
    networks: Array,
    graph: Graph,
    openings: Array,
    states: Array,
    work: Struct,
    plan: Plan,
    examples: Examples,
    results: Array,
) -> int:
    """Play until `results` or `examples` is full, and return the number of rows of the latter.

    The first network takes each seat in turn on one deal, and the last takes the others.
    """
    players, rows, values = game.players, 0, work.values[0]
    root, state, rotation = graph.nodes[0], states[2], players if len(networks) > 1 else 1
    for number in range(len(results)):
        deal, own = number // rotation, number % players if plan.seat < 0 else plan.seat
        seed, began, turns, step, draws = random_word(plan.seed, deal), rows, 0, 0, 0
        good_luck, margin_luck, last_mover = 0.0, 0.0, OVER
        copy_state(states[2], openings[deal % len(openings)])
        # Some games are lopsided, as at real tables.
        careless = own if plan.explores and uniform(seed, -2) < 0.15 else -1
        while turns <= plan.turns * players and not atomic_load(plan.stop, 0):
            work.network = 0 if vtable.mover(game, state) == own else len(networks) - 1
            network = networks[work.network]
            mover = evaluate(game, network, state, work, graph.values[0, STATIC])
            if mover == OVER:
                break
            if len(examples.inputs):
                if rows + players > len(examples.inputs):
                    return began
                write_inputs(game, state, work.summaries, examples.inputs[rows:])
            if mover >= 0 and vtable.starts_turn(game, state):
                turns, step, draws = turns + 1, 0, 0
            # Games of one deal meet the same luck, however many decisions their turns take.
            step, draws = step + 1, draws + (mover == CHANCE)
            place = step if mover >= 0 else 1 << 18 | draws if mover == CHANCE else 1 << 19
            luck = random_word(seed, turns << 20 | place)
            simulations = max(plan.simulations, plan.early if turns <= _EARLY_TURNS else 1)
            if mover < 0 or mover != last_mover or simulations == 1 or _is_half_full(graph):
                _clear(graph, luck)
            root.mover = last_mover = mover
            _search(game, network, graph, states, work, simulations if mover >= 0 else 1)
            if len(examples.inputs):
                examples.moves[rows] = work.tried[0]
            child, counts = _choose(graph, luck, plan.explores)
            code = graph.nodes[child].code
            slips = uniform(luck, -3) < (_CARELESS if mover == careless else _SLIPS)
            if plan.explores and mover >= 0 and slips:
                codes = work.moves[0].codes
                count = vtable.list_moves(game, state, True, LISTED_MOVES, codes)
                code, counts = codes[random_word(luck, -4) % abs(count)], False
            advance(game, state, mover, code, work)
            if mover < 0:
                good_luck += _luck(graph, child, own)
                margin_luck += _luck(graph, child, MARGIN_HEAD * players + own)

            for seat in range(players if len(examples.inputs) else 0):
                target, margin = examples.targets[rows], MARGIN_HEAD * players + seat
                target.chance = graph.values[0, SEARCHED, seat]
                target.margin = graph.values[0, SEARCHED, margin]
                target.next_chance = graph.values[child, SEARCHED, seat]
                target.next_margin = graph.values[child, SEARCHED, margin]
                examples.steps[rows].counts = counts
                examples.steps[rows].discount = graph.settings.discount if root.starts_turn else 1
                examples.steps[rows].players = 0 if seat else players
                rows += 1

        over, total = vtable.mover(game, state) == OVER, 0.0
        for seat in range(players):
            values[MARGIN_HEAD * players + seat] = margin_now = vtable.margin(game, state, seat)
            values[seat] = (
                vtable.winners(game, state) >> seat & 1 if over else math.exp(3 * margin_now)
            )
            total += values[seat]
        for seat in range(players):
            values[seat] /= total
        result = results[number]
        result.turns, result.share = turns if over else UNFINISHED, values[own]
        result.chance = values[own] - good_luck
        result.final = values[MARGIN_HEAD * players + own] - graph.settings.turn_cost * turns
        result.margin = result.final - margin_luck
        _write_returns(examples, began, rows, players, plan.trace, values)
    return rows


@jitable
def _is_half_full(graph: Graph) -> bool:
    return bool(2 * graph.counters[SIZE] > len(graph.nodes) - SPARE_NODES)


@jitable
def _clear(graph: Graph, seed: int) -> None:
    graph.settings.seed, graph.counters[SIZE] = seed, 1
    for slot in range(len(graph.table)):
        graph.table[slot, 1] = 0


@jitable
def _search(
    game: Struct, network: Struct, graph: Graph, states: Array, work: Struct, simulations: int
) -> None:
    """Those that the turn's earlier decisions have spent below this state count too."""
    graph.nodes[0].visits = graph.links[0] = done = 0
    while done < simulations and graph.nodes[0].visits < simulations:
        simulate(game, network, graph, states[2:], states, work)
        done = 1 + visits_below(graph, int64(0), graph.links[0] >> THREAD_BITS)


@jitable
def _luck(graph: Graph, chosen: int, at: int) -> float:
    """How far one outcome at the root is above the mean of all. It is 0 on average."""
    first, luck = graph.links[0] >> THREAD_BITS, float(graph.values[chosen, STATIC, at])
    for child in range(first, first + graph.nodes[0].children):
        luck -= graph.nodes[child].weight * graph.values[child, STATIC, at]
    return luck


@jitable
def _choose(graph: Graph, luck: int, explores: bool) -> tuple[int, bool]:
    """A child of the root, and whether what follows it counts towards the root's target."""
    first, players = graph.links[0] >> THREAD_BITS, graph.settings.players
    seat, last = int64(graph.nodes[0].mover), first + graph.nodes[0].children
    chosen = first
    if seat < 0:
        point = uniform(luck, -1)
        for chosen in range(first, last):
            point -= graph.nodes[chosen].weight
            if point < 0:
                break
        return chosen, True
    # Gumbel noise, in units of the network's own error, picks by a softmax.
    error = graph.values[0, STATIC, ERROR_HEAD * players + seat]
    best = highest = taken = -math.inf
    searched = visits_below(graph, int64(0), first)
    for child in range(first, last):
        if graph.nodes[child].visits or not searched:
            value = score = utility(graph.values[child, SEARCHED], players, seat)
            if explores:
                score -= 0.12 * error * math.log(-math.log(uniform(luck, child) + 1e-18))
            if score > best:
                best, taken, chosen = score, value, child
            highest = max(highest, value)
    return chosen, highest - taken <= error


@jitable
def _write_returns(
    examples: Examples, began: int, end: int, players: int, trace: float, later: Array
) -> None:
    """Backwards from the end of a game, whose result `later` holds."""
    for row in range(end - players, began - 1, -players):
        step, total = examples.steps[row], 0.0
        for seat in range(players):
            target, margin = examples.targets[row + seat], MARGIN_HEAD * players + seat
            learnt = utility(later, players, seat)
            if row + players < end:
                learnt = examples.targets[row + players + seat].utility
            learnt -= target.next_chance + MARGIN_WEIGHT * target.next_margin
            target.utility = target.chance + MARGIN_WEIGHT * target.margin
            target.utility += _LONG_TRACE * step.counts * learnt
            share = trace * step.counts
            later[seat] = max(target.chance + share * (later[seat] - target.next_chance), 0)
            target.margin += share * step.discount * (later[margin] - target.next_margin)
            later[margin], total = target.margin, total + later[seat]
        for seat in range(players):
            examples.targets[row + seat].chance = later[seat] = later[seat] / total
