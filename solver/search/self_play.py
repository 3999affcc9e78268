"""Whole games by the search, and the training examples that they give.

A target is a TD(lambda) return. Each step adds only what was learnt after it, over the value that
it led to, so the luck of the dice cancels out of the target as in GNU Backgammon's rollouts.
"""

import math
from typing import NamedTuple

import numpy as np

from kibitz.solver.jit.decorators import Array, Struct, jitable, kernel, wide
from kibitz.solver.jit.intrinsics import random_word, uniform
from kibitz.solver.search import vtable
from kibitz.solver.search.compiled import INPUT, OVER
from kibitz.solver.search.mcts import LISTED_MOVES, advance, evaluate, simulate
from kibitz.solver.search.network import ERROR_HEAD, MARGIN_HEAD, utility
from kibitz.solver.search.tree import SEARCHED, SIZE, STATIC, THREAD_BITS, Tree
from kibitz.solver.search.vtable import copy_state

UNFINISHED = -1  # in place of the turns of a game that was cut off
_TRACE = 0.92  # lambda, for each step
_SLIPS, _CARELESS = 0.01, 0.25  # the share of random moves, for any seat and a careless one

# For one seat at one step. The first two become the targets, once the game has ended.
TARGET = np.dtype([(name, "f4") for name in ("chance", "margin", "next_chance", "next_margin")])
STEP = np.dtype([("trace", "f4"), ("discount", "f4"), ("players", "i4")])
RESULT = np.dtype([("turns", "i8"), ("share", "f8")])  # the share is that of the first network


class Plan(NamedTuple):
    seed: int
    simulations: int  # for a decision; with 1, the move that looks best is played
    turns: int  # for each seat, after which a game is cut off and scored as it stands
    explores: bool = False


class Examples(NamedTuple):
    """One row for each seat at each step. With no room, none are kept."""

    inputs: Array
    targets: Array
    steps: Array


def new_examples(rows: int) -> Examples:
    return Examples(np.empty(rows, INPUT), np.empty(rows, TARGET), np.empty(rows, STEP))


@kernel
def play_games(
    game: Struct,
    networks: Array,
    tree: Tree,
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
    root, state, rotation = tree.nodes[0], states[2], players if len(networks) > 1 else 1
    for number in range(len(results)):
        deal, own = number // rotation, number % players
        seed, began, turns, step = random_word(plan.seed, deal), rows, 0, 0
        copy_state(states[2], openings[deal % len(openings)])
        # Some games are lopsided, as at real tables.
        careless = own if plan.explores and uniform(seed, -2) < 0.15 else -1
        while turns <= plan.turns * players:
            network = networks[0 if vtable.mover(game, state) == own else len(networks) - 1]
            mover = evaluate(game, network, state, work, tree.values[0, STATIC])
            if mover == OVER:
                break
            if len(examples.inputs):
                if rows + players > len(examples.inputs):
                    return began
                for seat in range(players):
                    examples.inputs[rows + seat] = work.inputs[seat]
            if mover >= 0 and vtable.starts_turn(game, state):
                turns, step = turns + 1, 0
            step += 1
            tree.settings.seed = luck = random_word(seed, turns << 20 | step)

            root.mover, root.visits, tree.links[0], tree.counters[SIZE] = mover, 0, 0, 1
            for _ in range(plan.simulations if mover >= 0 else 1):
                simulate(game, network, tree, states[2:], states, work)
            child, trace = _choose(tree, luck, plan.explores)
            code = tree.nodes[child].code
            slips = uniform(luck, -3) < (_CARELESS if mover == careless else _SLIPS)
            if plan.explores and mover >= 0 and slips:
                count = vtable.list_moves(game, state, True, LISTED_MOVES, work.codes)
                code, trace = work.codes[random_word(luck, -4) % abs(count)], 0.0
            advance(game, state, mover, code, work)

            for seat in range(players if len(examples.inputs) else 0):
                target, margin = examples.targets[rows], MARGIN_HEAD * players + seat
                target.chance = tree.values[0, SEARCHED, seat]
                target.margin = tree.values[0, SEARCHED, margin]
                target.next_chance = tree.values[child, SEARCHED, seat]
                target.next_margin = tree.values[child, SEARCHED, margin]
                examples.steps[rows].trace = trace
                examples.steps[rows].discount = tree.settings.discount if root.starts_turn else 1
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
        results[number].turns, results[number].share = turns if over else UNFINISHED, values[own]
        _write_returns(examples, began, rows, players, values)
    return rows


@jitable
def _choose(tree: Tree, luck: int, explores: bool) -> tuple[int, float]:
    """A child of the root, and how much of what follows it counts towards the root's target."""
    first, players = tree.links[0] >> THREAD_BITS, tree.settings.players
    seat, last = wide(tree.nodes[0].mover), first + tree.nodes[0].children
    chosen = first
    if seat < 0:
        point = uniform(luck, -1)
        for chosen in range(first, last):
            point -= tree.nodes[chosen].weight
            if point < 0:
                break
        return chosen, _TRACE
    # Gumbel noise, in units of the network's own error, picks by a softmax.
    error = tree.values[0, STATIC, ERROR_HEAD * players + seat]
    best = highest = taken = -math.inf
    for child in range(first, last):
        if tree.nodes[child].visits or tree.nodes[0].visits == 1:
            value = score = utility(tree.values[child, SEARCHED], players, seat)
            if explores:
                score -= 0.12 * error * math.log(-math.log(uniform(luck, child) + 1e-18))
            if score > best:
                best, taken, chosen = score, value, child
            highest = max(highest, value)
    return chosen, _TRACE if highest - taken <= error else 0.0


@jitable
def _write_returns(examples: Examples, began: int, end: int, players: int, later: Array) -> None:
    """Backwards from the end of a game, whose result `later` holds."""
    for row in range(end - players, began - 1, -players):
        step, total = examples.steps[row], 0.0
        for seat in range(players):
            target, margin = examples.targets[row + seat], MARGIN_HEAD * players + seat
            later[seat] = max(target.chance + step.trace * (later[seat] - target.next_chance), 0)
            target.margin += step.trace * step.discount * (later[margin] - target.next_margin)
            later[margin], total = target.margin, total + later[seat]
        for seat in range(players):
            examples.targets[row + seat].chance = later[seat] = later[seat] / total
