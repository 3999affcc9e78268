"""The turns that a race takes with real chance, for a player who does not see the future."""

from functools import partial

import numpy as np

from kibitz.games.touria.race import Race
from kibitz.games.touria.table.game import Touria
from kibitz.games.touria.table.state import SEATS, Player, Step
from kibitz.games.touria.table.supply import supply_of
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.core.engines import Blind
from kibitz.solver.core.jit import Array
from kibitz.solver.search.engine import Engine
from kibitz.solver.search.self_play import UNFINISHED, Plan
from kibitz.solver.search.weights import find_weights
from kibitz.solver.touria.play.compiled import Compiled

GAMES = 1000
MAX_TURNS = 200
_BATCH = 10


def table_of(race: Race) -> Touria:
    """The race at a table of one, with all that it does not show in the bag and the stacks.

    Its future is forgotten. Short mines and a short offer are filled up at the end of the first
    turn, and a missing order opens with the next that is filled.
    """
    players = (Player(SEATS[0], race.hand, elixirs=0, in_castle=race.won),)
    supply = supply_of(race.edition, race.board, players)
    step = Step("door" if race.won else "walk")
    return Touria(race.edition, race.goal, race.board, players, 0, supply, step)


def estimate(afters: list[Race], seed: int, budget: Budget) -> list[Blind]:
    """The turns that each move takes, itself included; none if the call is cancelled.

    All moves get the same number of games, with the same seeds.
    """
    with budget.paused():
        compiled = Compiled(table_of(afters[0]))
        weights, fitted = find_weights(compiled, Touria.game)
        engine = Engine(compiled, weights.networks, fitted)
    starts = [compiled.encode(table_of(after)) for after in afters]

    def play(start: Array, first: int, games: int = _BATCH) -> Array:
        plan = Plan((seed * GAMES + first) % (1 << 63), 1, MAX_TURNS)
        return engine.play_games(start, games, plan)[0]["turns"]

    def play_all(first: int) -> Array:
        return np.array([play(start, first) for start in starts])

    try:
        budget.prepare(lambda: play(starts[0], 0, games=0))
    except OutOfTimeError:
        return []
    batches: list[Array] = []
    waiting = range(0, GAMES, _BATCH)
    while waiting and not budget.cancelled and not (batches and budget.over):
        budget.report("playing alone")
        now, waiting = waiting[: budget.workers], waiting[budget.workers :]
        batches += budget.run([partial(play_all, first) for first in now], lambda: None)
    if not batches:
        return []
    found = []
    for turns in np.hstack(batches):
        cut = turns == UNFINISHED
        turns[cut] = MAX_TURNS
        found.append(Blind(1 + float(turns.mean()), float(turns.std()), len(turns), int(cut.sum())))
    return found
