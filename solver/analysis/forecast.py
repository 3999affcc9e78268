"""How many turns a solo game may take after a move, as a chance for each number of turns."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import partial

import numpy as np

from kibitz.solver.analysis.results import Forecast
from kibitz.solver.core.budget import Budget
from kibitz.solver.core.jit import Array
from kibitz.solver.core.solo import Proof
from kibitz.solver.search.engine import Engine
from kibitz.solver.search.self_play import UNFINISHED, Plan

MOST_TURNS = 200  # a playout that is still short of the goal counts as this long
_BATCH = 4
_PRIOR_GAMES = 12
_VARIANCE = 0.2  # for each turn to come, as in games on the house edition
_SHOWN = 0.005  # smaller chances are left out


def playouts(engine: Engine, state: Array, seed: int, first: int, games: int) -> Array:
    """The turns that follow this one, for a player who looks one move ahead."""
    plan = Plan((seed << 20 | first) % (1 << 63), 1, MOST_TURNS)
    turns = engine.play_games(state, games, plan)[0]["turns"]
    return np.where(turns == UNFINISHED, MOST_TURNS, turns)


def playouts_of_each(
    engine: Engine, states: Array, seed: int, games: int, budget: Budget
) -> list[list[int]]:
    """As many as fit, up to `games`. Each state meets the same luck."""
    found: list[dict[int, Array]] = [{} for _ in states]
    jobs = ((first, at) for first in range(0, games, _BATCH) for at in range(len(states)))
    waiting = iter(list(jobs))

    def play(budget: Budget) -> None:
        for first, at in waiting:
            if budget.over:
                return
            found[at][first] = playouts(engine, states[at : at + 1], seed, first, _BATCH)

    if games and len(states) and not budget.over:
        budget.run([partial(play, budget)] * budget.workers, lambda: None)
    return [[int(turns) for batch in some.values() for turns in batch] for some in found]


def forecast(mean: float | Fraction, proof: Proof, later_turns: Sequence[int]) -> Forecast:
    """The playouts give the shape, smoothed by a bell curve where they are few. Exponential
    tilting then moves it to the search's own mean, and the proofs cap it."""
    if proof.exact:
        last = math.ceil(mean)
        sooner = float(last - mean)
        within = {last - 1: sooner, last: 1.0} if sooner else {last: 1.0}
        return Forecast(math.sqrt(sooner * (1 - sooner)), within, 0, proof.at_least)
    fewest = 1 + sum(not cap for cap in proof.caps)
    variance = _VARIANCE * (float(mean) - 1) + 0.1
    most = max([math.ceil(mean + 5 * math.sqrt(variance)), *(1 + n for n in later_turns)])
    turns = np.arange(fewest, most + 1)
    bell = np.exp(-((turns - float(mean)) ** 2) / (2 * variance))
    counts = np.bincount(np.array(later_turns, np.int64) + 1, minlength=most + 1)[fewest:]
    logs, low, high = np.log(counts + _PRIOR_GAMES * bell / bell.sum() + 1e-300), -20.0, 20.0
    for _ in range(30):  # bisection
        tilted = logs + (low + high) / 2 * turns
        chances = np.exp(tilted - tilted.max())
        chances /= chances.sum()
        low, high = ((low + high) / 2, high) if chances @ turns < mean else (low, (low + high) / 2)
    within = {}
    for number, chance in zip(turns.tolist(), chances.cumsum().tolist(), strict=True):
        if (chance := min(chance, *proof.caps[number - 1 :], 1)) >= _SHOWN:
            within[number] = float(chance)
        if chance > 1 - _SHOWN:
            break
    spread = math.sqrt(chances @ (turns - chances @ turns) ** 2)
    return Forecast(spread, within, len(later_turns), proof.at_least)
