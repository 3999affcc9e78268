"""Racing candidates by playouts on the same luck, dropping the worse half in each round."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

import numpy as np

from kibitz.solver.core.budget import Budget
from kibitz.solver.core.compiled import CompiledGame
from kibitz.solver.core.jit import Array

Z = 1.96  # for 95% intervals
FIELD = 16  # how many moves are raced, at least
GLANCE = 8  # how many playouts the judgement at a glance counts for
_FEWEST = 10  # playouts; fewer give no interval
_FIRST_BATCH = 2
_BATCH_SECONDS = 0.05  # a batch cannot be stopped
_MAX_BATCH = 1024


class Heats:
    """What the playouts of some states have shown, for the seat that chooses between them.

    Each state starts from its chances at a glance. Otherwise the luckiest of a few playouts would
    win the race, and its luck would be reported as its chance.
    """

    def __init__(
        self, game: CompiledGame, states: Array, glances: Array, seat: int, seed: int
    ) -> None:
        count = len(states)
        self.order = list(range(count))  # those still racing, best first; then the dropped ones
        self.playouts = np.zeros(count, np.int64)
        self._game, self._states, self._seat, self._seed = game, states, seat, seed % (1 << 63)
        self._glances, self._sums = glances, np.zeros((count, game.players))
        # Over the playouts that two states shared: the sum of the first, and of their squared
        # differences; on the diagonal, the sum of its own squares.
        self._shared = np.zeros((count, count))
        self._squares = np.zeros((count, count))

    def chances(self, at: int) -> list[float]:
        totals = self._sums[at] + GLANCE * self._glances[at]
        return [float(total / (self.playouts[at] + GLANCE)) for total in totals]

    def margin(self, at: int) -> float:
        """Half the width of a state's 95% interval."""
        return _margin(self._shared[at, at], self._squares[at, at], self.playouts[at])

    def lead(self, first: int, second: int) -> tuple[float, float]:
        """How far one state is ahead of another on the luck that both had, and its margin."""
        shared = min(self.playouts[first], self.playouts[second])
        total = self._shared[first, second] - self._shared[second, first]
        seen = self._glances[first, self._seat] - self._glances[second, self._seat]
        ahead = (total + GLANCE * seen) / (shared + GLANCE)
        return float(ahead), _margin(total, self._squares[first, second], shared)

    def race(
        self, finalists: int, nodes: int | None, budget: Budget, keep: Sequence[int] = ()
    ) -> None:
        """Spend `nodes` playouts, or else the budget. The states in `keep` are never dropped."""
        alive = len(self.order)
        rounds = 1 + max(0, math.ceil(math.log2(alive / finalists)))
        for left in range(rounds, 0, -1):
            share = 1 / left if left == 1 else 0.75 / left  # the final decides what is reported
            if nodes is None:
                self._run_until(alive, budget.spent + share * budget.left, budget)
            else:
                wanted = int(share * max(0, nodes - self.playouts.sum())) // alive
                self._run_count(alive, wanted, budget)
            racing = sorted(self.order[:alive], key=self._standing)
            stay = max(finalists, math.ceil(alive / 2)) if left > 1 else alive
            kept = [at for n, at in enumerate(racing) if n < stay or at in keep]
            self.order[:alive] = kept + [at for at in racing if at not in kept]
            alive = len(kept)
            budget.report("comparing moves")

    def _standing(self, at: int) -> float:
        """Rounded, so that of two sure wins the one that looked better at a glance stays first."""
        return -round(self.chances(at)[self._seat], 12)

    def _run_count(self, alive: int, wanted: int, budget: Budget) -> None:
        """Batches of a fixed size, so that the sums are the same for any number of threads."""
        wanted = max(wanted, _FIRST_BATCH - int(self.playouts[self.order[0]]))
        while wanted > 0 and not (budget.over and self.playouts.any()):
            batch = min(wanted, max(_FIRST_BATCH, _MAX_BATCH // alive))
            self._run(alive, batch, budget)
            wanted -= batch

    def _run_until(self, alive: int, until: float, budget: Budget) -> None:
        batch = _FIRST_BATCH
        while not self.playouts.any() or (budget.spent < until and not budget.over):
            began = budget.spent
            self._run(alive, batch, budget)
            each = max(budget.spent - began, 1e-6) / batch
            batch = int(min(8 * batch, min(_BATCH_SECONDS, until - budget.spent) / each))
            if batch < 1:
                return

    def _run(self, alive: int, count: int, budget: Budget) -> None:
        racing = self.order[:alive]
        states, first = self._states.take(racing), int(self.playouts[racing[0]])
        cuts = np.linspace(first, first + count, min(budget.workers, count) + 1).astype(int)
        jobs = [
            partial(self._game.playouts, states, self._seed, int(a), int(b - a))
            for a, b in pairwise(cuts)
        ]
        parts = budget.run(jobs, lambda: None) if len(jobs) > 1 else [jobs[0]()]
        results = np.concatenate(parts, axis=1, dtype=np.float64)
        own, pairs = results[:, :, self._seat], np.ix_(racing, racing)
        self.playouts[racing] += count
        self._sums[racing] += results.sum(axis=1)
        self._shared[pairs] += own.sum(axis=1)[:, None]
        squares = np.array([((own - row) ** 2).sum(axis=1) for row in own])
        self._squares[pairs] += squares + np.diag((own**2).sum(axis=1))
        budget.tick()


def compare(
    game: CompiledGame,
    states: Array,
    seat: int,
    top: int,
    nodes: int | None,
    seed: int,
    budget: Budget,
    keep: Sequence[int] = (),
    needless: Sequence[int] = (),
) -> tuple[list[int], Heats]:
    """Race the states that look best at a glance, and those in `keep`. Returns which they were."""
    glances = game.judge(states)
    promise = glances[:, seat].copy()
    promise[list(needless)] -= 1
    likely = np.argsort(-promise, kind="stable")[: max(FIELD, top)].tolist()
    field = list(dict.fromkeys([*likely, *keep]))
    heats = Heats(game, states.take(field), glances[field], seat, seed)
    heats.race(max(2, top), nodes, budget, [field.index(at) for at in keep])
    return field, heats


def _margin(total: float, squares: float, count: int) -> float:
    if count < _FEWEST:
        return 1.0
    variance = max(0.0, squares - total * total / count) / (count - 1)
    widened = Z + 2.8 / (count - 1)  # close to Student's t
    # Few playouts may all agree by luck; as in the rule of three, that proves little.
    least = min(1.0, 3 / count) if variance < 1e-12 else 0.0
    return float(max(widened * math.sqrt(variance / count), least))
