"""Games to the end from several states, on the same luck, and the statistics of their results."""

import math
from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np

from kibitz.solver.analysis.table.decision import Decision, Judged
from kibitz.solver.analysis.table.estimating import Estimator
from kibitz.solver.core.budget import Budget
from kibitz.solver.jit.decorators import Array
from kibitz.solver.parallel.pool import map_in_order
from kibitz.solver.parallel.threads import ThreadPool
from kibitz.solver.search.self_play import Plan

MOST_TURNS = 200  # for a seat; a playout is then cut off, and scored as it stands
ROLLOUT = Plan(0, 1, MOST_TURNS, early=30, samples=24)
_MOST_STEPS = 40
_BATCH = 4  # games from each state, for one job


def _until_luck(decision: Decision, judged: Judged, nodes: int) -> Array:
    """The state after the decisions from a turn's end to the next luck, each by a search.

    Those are the same in every game, so a playout's slip there would not average out.
    """
    engine, end = decision.engine, decision.searched_end(judged, nodes)
    state = engine.compiled.encode(end)
    for _ in range(0 if end.solo else _MOST_STEPS):
        if (seat := int(engine.evaluate(state)[1][0])) < 0:
            break
        states = engine.successors(state, lean=True).states
        search = Estimator(engine, state, states, seat, decision.seed, nodes)
        search.set_up_root(len(states), 1, ())
        search.search(decision.budget, lambda: None)
        state = states.take([search.estimates()[0].at])
    return state


class Playouts:
    """Of some moves' turns. Those that end in the same position share a row of the results."""

    def __init__(self, decision: Decision, chosen: Sequence[Judged]) -> None:
        ends = {one.at: decision.turn_end(one) for one in chosen}
        rows = list(dict.fromkeys(ends.values()))
        self._decision, self.rows = decision, {at: rows.index(end) for at, end in ends.items()}
        self.turns = [next(one for one in chosen if ends[one.at] == end) for end in rows]

    def batches(self, plan: Plan, nodes: int, games: int | None, budget: Budget) -> Iterator[Array]:
        """Results, [row, game], until the budget ends. `nodes` is for `_until_luck`.

        They come in their order, so the threads do not change what a number of games gives.
        """
        decision, stop = self._decision, np.zeros(1, np.int64)
        plan = plan._replace(seat=decision.seat, stop=stop)
        states = [_until_luck(decision, one, nodes) for one in self.turns]

        def batch(first: int, size: int) -> Array:
            own = plan._replace(seed=(decision.seed << 32 | first) % (1 << 63))
            return np.array([decision.engine.play_games(state, size, own)[0] for state in states])

        size = max(_BATCH // plan.simulations, 1)
        firsts = count(0, size) if games is None else range(0, games, size)
        jobs = ((first, size if games is None else min(size, games - first)) for first in firsts)

        def wanted() -> int:
            stop[0] |= budget.over  # on a large edition, one game can outlast the budget
            return 2 * budget.workers - 1

        with ThreadPool(budget.workers) as pool:
            try:
                for results in map_in_order(
                    pool, batch, jobs, budget, wanted, stage="playing moves out"
                ):
                    if stop[0]:
                        return
                    yield results
            finally:
                stop[0] = True


class Tally:
    """Each candidate's results, game by game, as sums."""

    def __init__(self, candidates: int) -> None:
        self.games = 0
        self._sums, self._products = np.zeros(candidates), np.zeros((candidates, candidates))

    def add(self, results: Array) -> None:
        self.games += results.shape[1]
        self._sums += results.sum(axis=1)
        self._products += results @ results.T

    @property
    def means(self) -> Array:
        return self._sums / self.games

    @property
    def spread(self) -> Array:
        """The covariance of single games."""
        return self._products / self.games - np.outer(self.means, self.means)

    def covariance(self) -> Array:
        """Of the means, scaled so that its roots are half their 95% intervals.

        It has room for an upset that is too rare to have come up yet (the rule of three).
        """
        upset = np.eye(len(self._sums)) * (3 / self.games) ** 2
        return 1.96**2 * self.spread / self.games + upset

    def margin(self, one: int, other: int | None = None) -> float:
        """Half the 95% interval of a mean, or of the difference of two."""
        signs = np.zeros(len(self._sums))
        signs[one] += 1
        signs[one if other is None else other] -= other is not None
        return math.sqrt(max(signs @ self.covariance() @ signs, 0))
