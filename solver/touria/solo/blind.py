"""The turns that a race takes with real luck, for the solo game's player."""

from functools import partial

import numpy as np

from kibitz.games.core.dice import Dice
from kibitz.games.touria.race.position import Race
from kibitz.games.touria.table.setup import without_future
from kibitz.solver.analysis.table.playouts import MOST_TURNS
from kibitz.solver.analysis.table.solo import playouts
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.core.engines import Blind
from kibitz.solver.jit.decorators import Array
from kibitz.solver.touria.solo.turns import solo_engine

GAMES = 1000
_BATCH = 10


def estimate(afters: list[Race], seed: int, budget: Budget) -> list[Blind]:
    """The turns that each move takes, itself included; none if the call is cancelled.

    All moves get the same number of games, with the same seeds.
    """
    games = [without_future(after, Dice("blind", seed)) for after in afters]
    with budget.paused():
        engine = solo_engine(games[0])
    starts = [engine.compiled.encode(game) for game in games]

    def play_all(first: int) -> Array:
        return np.array([playouts(engine, start, seed, first, _BATCH) for start in starts])

    try:
        budget.prepare(lambda: playouts(engine, starts[0], 0, 0, games=0))
    except OutOfTimeError:
        return []
    batches: list[Array] = []
    waiting = range(0, GAMES, _BATCH)
    while waiting and not budget.cancelled and not (batches and budget.over):
        budget.report("playing alone")
        now, waiting = waiting[: budget.workers], waiting[budget.workers :]
        batches += budget.run([partial(play_all, first) for first in now], lambda: None)
    return [
        Blind(1 + float(n.mean()), float(n.std()), len(n), int((n >= MOST_TURNS).sum()))
        for n in (np.hstack(batches) if batches else ())
    ]
