"""Reinforcement learning by self-play: play games, fit the network to them, and go round again."""

import itertools
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, NamedTuple

import numpy as np

from kibitz.games.core.dice import Dice
from kibitz.games.core.table import TablePosition
from kibitz.solver.core.budget import Budget
from kibitz.solver.entries import compiled_game
from kibitz.solver.jit.decorators import Array
from kibitz.solver.search.compiled import CompiledGame
from kibitz.solver.search.engine import Engine, joined
from kibitz.solver.search.network import NETWORK, aligned
from kibitz.solver.search.self_play import Examples, Plan, new_examples
from kibitz.solver.training.learning import Learner

_POLL_SECONDS = 0.05
_SLOT = 16_000  # the rows that one batch of games fills
_SLOTS = 24  # in the replay buffer
_BATCHES = 4  # of games in one round, or one for each thread
_REPLAYS = 2  # how often a position is learnt from, on average
_OPENINGS = 12  # for one batch
_MOST_TURNS = 45  # for a seat
_SHUFFLED = 4  # one batch in so many is on rearranged components, for the sake of other editions
_SHUFFLED_TABLES = 32  # that are kept, since each takes long to set up


class Table(NamedTuple):
    compiled: CompiledGame
    openings: Array
    fitted: bool


class Trainer:
    def __init__(
        self, start: TablePosition, networks: Array, seed: str, fresh: bool, general: bool
    ) -> None:
        """A `fresh` network has random weights. A `general` one must also play other editions."""
        self.learner, self.games, self.error = Learner(networks), 0, 0.0
        self._own, self._fresh, self._general = compiled_game(start), fresh, general
        self._dice = Dice("train", seed)
        self._rng = np.random.default_rng(self._dice.word())
        self._examples = new_examples(_SLOT * _SLOTS)
        self._filled: dict[int, Array] = {}  # each slot's rows that start a position
        self._slots, self._batches, self._new = itertools.cycle(range(_SLOTS)), 0, 0
        self._shuffled: list[Table] = []

    def get_ready(self) -> None:
        """Compile or load the kernels."""
        table = self.table()
        engine = Engine(table.compiled, self.learner.networks, True)
        engine.play_games(table.openings, 0, Plan(0, 1, 0))
        Learner.get_ready()

    def table(self, openings: int = _OPENINGS, shuffled: bool = False) -> Table:
        starts = self._own.openings(self._dice, openings, shuffled)
        compiled = compiled_game(starts[0])
        return Table(compiled, joined([compiled.encode(start) for start in starts]), not shuffled)

    def round(self, rate: float, pool: ThreadPoolExecutor, budget: Budget) -> None:
        """Learn from the games so far, while more are played with the network as it was."""
        networks = self.learner.networks
        slots = list(itertools.islice(self._slots, min(max(_BATCHES, budget.workers), _SLOTS // 2)))
        for slot in slots:
            self._filled.pop(slot, None)
        learning = pool.submit(self._learn, self._sample(), rate)
        playing = [pool.submit(self._play, slot, networks, *self._next_batch()) for slot in slots]
        if not _finish([learning, *playing], budget):
            return
        self._new = 0
        for slot, batch in zip(slots, playing, strict=True):
            games, self._filled[slot] = batch.result()
            self.games, self._new = self.games + games, self._new + len(self._filled[slot])
        learning.result()

    def match(
        self, networks: Array, rivals: Array, games: int, pool: ThreadPoolExecutor, budget: Budget
    ) -> float:
        """How many more games than its share a network wins, at one table for each thread.

        In a solo game, it is how many turns fewer it takes on the same deals.
        """
        both = aligned(NETWORK, 2)
        both[0], both[1] = networks[0], rivals[0]

        def turns(table: Table, plan: Plan, alone: Array) -> float:
            results, _ = Engine(table.compiled, alone, True).play_games(table.openings, games, plan)
            return float(np.where(results["turns"] < 0, 2 * plan.turns, results["turns"]).sum())

        def lead(table: Table, plan: Plan) -> float:
            if table.compiled.players == 1:
                return turns(table, plan, rivals) - turns(table, plan, networks)
            players, engine = table.compiled.players, Engine(table.compiled, both, True)
            results, _ = engine.play_games(table.openings, games // players**2 * players, plan)
            return float((results["share"] - 1 / players).sum())

        playing = [
            pool.submit(lead, self.table(), Plan(self._dice.word() >> 1, 1, _MOST_TURNS))
            for _ in range(budget.workers)
        ]
        return sum(batch.result() for batch in playing) if _finish(playing, budget) else 0.0

    def _sample(self) -> Array:
        rows = np.concatenate([np.empty(0, np.int64), *self._filled.values()])
        return self._rng.choice(rows, _REPLAYS * self._new) if len(rows) else rows

    def _learn(self, rows: Array, rate: float) -> None:
        if len(rows):
            self.error = self.learner.learn(self._examples, rows, rate)

    def _next_batch(self) -> tuple[Table, Plan]:
        self._batches += 1
        if not self._general or self._batches % _SHUFFLED:
            table = self.table()
        else:
            if len(self._shuffled) < _SHUFFLED_TABLES or not self._dice.below(8):
                self._shuffled = [
                    self.table(shuffled=True),
                    *self._shuffled[: _SHUFFLED_TABLES - 1],
                ]
            table = self._dice.choice(self._shuffled)
        # Random play would never end a game, so the first games are cut off early.
        turns = min(4 + self._batches // 6, _MOST_TURNS) if self._fresh else _MOST_TURNS
        return table, Plan(self._dice.word() >> 1, 1, turns, explores=True)

    def _play(self, slot: int, networks: Array, table: Table, plan: Plan) -> tuple[int, Array]:
        first = slot * _SLOT
        examples = Examples(*(part[first : first + _SLOT] for part in self._examples))
        engine = Engine(table.compiled, networks, table.fitted)
        results, rows = engine.play_games(table.openings, _SLOT // 16, plan, examples)
        starts = np.flatnonzero(examples.steps["players"][:rows])
        return int(np.count_nonzero(results["turns"])), first + starts


def _finish(jobs: Sequence[Future[Any]], budget: Budget) -> bool:
    """Wait for the jobs, unless the call is cancelled first."""
    try:
        while wait(jobs, _POLL_SECONDS).not_done and not budget.cancelled:
            budget.tick()
    finally:
        for job in jobs:
            job.cancel()
    return not budget.cancelled
