"""The best chance to be done within so many turns, by iterative deepening."""

import math
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from kibitz.games.core.position import Move
from kibitz.games.touria.table.position import Touria
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.touria.solo.proofs import GRID, Aim, Bounds, Choice, Prover
from kibitz.solver.touria.solo.turns import solo_engine

_MEMO_BYTES = 560 << 20  # for all threads
_MOST_THREADS = 16


class BestChance(NamedTuple):
    bounds: Bounds
    move: Move | None
    sooner: dict[int, Fraction]  # the exact chances for fewer turns


def best_chance(position: Touria, turns: int, budget: Budget) -> BestChance:
    if position.shares or not turns:
        return BestChance(Bounds(*[Fraction(position.shares is not None)] * 2), None, {})
    with budget.paused():
        engine, threads = solo_engine(position), min(budget.workers, _MOST_THREADS)
    state = engine.compiled.encode(position)
    provers = [Prover(engine, position, _MEMO_BYTES // threads) for _ in range(threads)]
    lower, upper, move, exact = Fraction(0), Fraction(1), None, {}
    with suppress(OutOfTimeError):
        engine.get_ready(state, budget)
        budget.prepare(partial(provers[0].get_ready, state))
        for within in range(1, turns + 1):
            budget.report(f"searching up to turn {within}")
            if position.at_chance:
                (found,) = budget.run(
                    [partial(provers[0].value, state, Aim(within))], provers[0].stop
                )
            else:
                choice = Choice(engine, state, Aim(within))
                choice.settle(provers, budget)
                if (found := choice.bounds).lower > lower:
                    position.play(move := engine.compiled.decode(position, choice.best[0]))
            lower, upper = max(lower, found.lower), found.upper if within == turns else upper
            if found.exact and within < turns:
                exact[within] = found.lower
            if lower == 1 or budget.over:
                break
    upper = upper if upper == lower else Fraction(math.ceil(upper * GRID), GRID)
    return BestChance(Bounds(lower, upper), move, exact)
