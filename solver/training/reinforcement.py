"""Reinforcement learning by self-play: workers play games, and the caller learns from them."""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from kibitz.games.core.dice import Dice
from kibitz.games.core.table import TablePosition
from kibitz.solver.core.budget import Budget
from kibitz.solver.entries import compiled_game
from kibitz.solver.jit.decorators import Array
from kibitz.solver.parallel.pool import WorkerPool, map_in_order
from kibitz.solver.search.compiled import TURN_COST, CompiledGame
from kibitz.solver.search.engine import Engine, joined
from kibitz.solver.search.network import NETWORK, aligned
from kibitz.solver.search.self_play import Examples, Plan, new_examples
from kibitz.solver.search.weights import Weights
from kibitz.solver.training.learning import Learner

_SLOT = 16_000  # the rows that one batch of games fills
_SLOTS = 24  # in the replay buffer
_REPLAYS = 2  # how often a position is learnt from
_FED = 4  # workers keep the learner busy; with more, it replays less
_OPENINGS = 24  # for one batch
_MOST_TURNS = 45  # for a seat
_SHUFFLED = 4  # one batch in so many is on rearranged components, for the sake of other editions
_SHUFFLED_TABLES = 32  # that are kept, since each takes long to set up
# Lambda is high while the network knows little. Later a lower one makes the targets less noisy.
_LAST_TRACE, _MORE_TRACE, _TRACE_GAMES = 0.75, 0.17, 40_000

# The sequential test tells no gain from this one: in winning chance, or alone in turns.
_GAIN, _SOLO_GAIN = 0.015, 0.03
_RISK = 0.05  # of either wrong answer
_FEWEST_DEALS = 20  # fewer say too little about the variance


class Table(NamedTuple):
    compiled: CompiledGame
    openings: Array
    fitted: bool

    def engine(self, *networks: Array) -> Engine:
        together = aligned(NETWORK, len(networks))
        for at, one in enumerate(networks):
            together[at] = one[0]
        return Engine(self.compiled, together, self.fitted)


def play_batch(table: Table, networks: Array, plan: Plan) -> tuple[int, Examples]:
    """How many games were played, and their examples."""
    examples = new_examples(_SLOT)
    results, rows = table.engine(networks).play_games(table.openings, _SLOT // 16, plan, examples)
    return int(np.count_nonzero(results["turns"])), Examples(*(part[:rows] for part in examples))


def leads(table: Table, networks: Array, rivals: Array, plan: Plan) -> Array:
    """For each opening, by how much a network does better, with the luck taken out."""
    players, games = table.compiled.players, len(table.openings) * table.compiled.players
    if players == 1:
        own, other = (
            table.engine(one).play_games(table.openings, games, plan)[0]["margin"]
            for one in (networks, rivals)
        )
        return (own - other) / TURN_COST
    results, _ = table.engine(networks, rivals).play_games(table.openings, games, plan)
    return results["chance"].reshape(-1, players).mean(axis=1) - 1 / players


def sequential_test(leads: Sequence[float], gain: float) -> bool | None:
    """Wald's probability ratio test, of a mean of `gain` against 0. None until it is decided."""
    if len(leads) < _FEWEST_DEALS:
        return None
    evidence = len(leads) * gain * (np.mean(leads) - gain / 2) / (np.var(leads, ddof=1) + 1e-12)
    return bool(evidence > 0) if abs(evidence) >= math.log((1 - _RISK) / _RISK) else None


class Trainer:
    def __init__(
        self, start: TablePosition, weights: Weights, seed: int, fresh: bool, general: bool
    ) -> None:
        """A `fresh` network has random weights. A `general` one must also play other editions."""
        self.learner, self.games, self._earlier = Learner(weights.networks), 0, weights.games
        self._own, self._fresh, self._general = compiled_game(start), fresh, general
        # A run that goes on from another must not play that one's games again.
        self._dice = Dice("train", f"{seed} {weights.games}")
        self._rng = np.random.default_rng(self._dice.word())
        self._examples = new_examples(_SLOT * _SLOTS)
        self._filled: dict[int, Array] = {}  # each slot's rows that start a position
        self._slots, self._batches = itertools.cycle(range(_SLOTS)), 0
        self._shuffled: list[Table] = []

    def get_ready(self) -> None:
        """Compile or load the kernels."""
        table = self.table()
        table.engine(self.learner.networks).play_games(table.openings, 0, Plan(0, 1, 0))
        Learner.get_ready()

    def table(self, openings: int = _OPENINGS, shuffled: bool = False) -> Table:
        starts = self._own.openings(self._dice, openings, shuffled)
        compiled = compiled_game(starts[0])
        return Table(compiled, joined([compiled.encode(start) for start in starts]), not shuffled)

    def train(
        self, pool: WorkerPool, budget: Budget, until: float, rate: Callable[[], float]
    ) -> None:
        """Until so many seconds are left."""
        jobs = _while_time(self._next_batch, budget, until)
        batches = map_in_order(
            pool, play_batch, jobs, budget, lambda: _queue(pool), stage="training"
        )
        for games, examples in batches:
            self.games += games
            budget.report(f"training: {self.games:,} games")
            slot = next(self._slots)
            for kept, new in zip(self._examples, examples, strict=True):
                kept[slot * _SLOT :][: len(new)].view(np.uint8)[:] = new.view(np.uint8)
            rows = slot * _SLOT + np.flatnonzero(examples.steps["players"])
            self._filled[slot] = self._rng.permutation(rows)
            replays = max(_REPLAYS * min(_FED / max(pool.size, 1), 1), 1)
            self.learner.learn(self._examples, self._sample(replays / len(self._filled)), rate())

    def _sample(self, share: float) -> Array:
        """The next rows of each slot, in turn, so that all are learnt from equally often."""
        taken = []
        for slot, rows in self._filled.items():
            taken.append(np.resize(rows, round(share * len(rows))))
            self._filled[slot] = np.roll(rows, -len(taken[-1]))
        return self._rng.permutation(np.concatenate(taken))

    def beats(
        self, networks: Array, rivals: Array, pool: WorkerPool, budget: Budget, until: float
    ) -> bool:
        """False too if the test is still open when so many seconds are left."""

        def job() -> tuple[Any, ...]:
            return self.table(), networks, rivals, Plan(self._dice.word() >> 1, 1, _MOST_TURNS)

        found, gain = list[float](), _SOLO_GAIN if self._own.players == 1 else _GAIN
        jobs = _while_time(job, budget, until)
        stage = "playing against the weights that were kept last"
        for batch in map_in_order(pool, leads, jobs, budget, lambda: _queue(pool), stage=stage):
            found += batch.tolist()
            if (verdict := sequential_test(found, gain)) is not None:
                return verdict
        return False

    def _next_batch(self) -> tuple[Table, Array, Plan]:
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
        trace = _LAST_TRACE + _MORE_TRACE / (1 + (self._earlier + self.games) / _TRACE_GAMES)
        plan = Plan(self._dice.word() >> 1, 1, turns, explores=True, trace=trace)
        return table, self.learner.networks, plan


def _queue(pool: WorkerPool) -> int:
    """Short, so that games are played with recent weights. A lone worker waits for the learner."""
    return max(2 * pool.size - 1, 1)


def _while_time(
    job: Callable[[], tuple[Any, ...]], budget: Budget, until: float
) -> Iterator[tuple[Any, ...]]:
    """At least one."""
    yield job()
    while budget.left > until:
        yield job()
