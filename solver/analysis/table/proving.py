"""Exact chances near the end of a game, by expectimax."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np

from kibitz.solver.core.budget import Budget
from kibitz.solver.jit.decorators import Array
from kibitz.solver.search.engine import Engine
from kibitz.solver.search.expectimax import STEPS, STOP

NOBODY = -1
_MEMO_BYTES = 400 << 20
_STEPS_FOR_A_LINE = 500  # a proof stops at the first sure win, and another may look better

Chances = tuple[Fraction, ...]  # of each seat


class Prover:
    def __init__(self, engine: Engine, root: Array, steps: int) -> None:
        self._engine, self._steps = engine, steps
        capacity = min(_MEMO_BYTES // (root.itemsize + 80), steps + 100_000)
        self._memo = engine.new_memo(capacity)

    @property
    def steps(self) -> int:
        return int(self._memo.counters[STEPS])

    def solve(
        self, states: Array, budget: Budget, seconds: float, attacker: int = NOBODY
    ) -> list[Chances | None]:
        """With nobody `attacker`, the list ends with the first state that stays unknown."""
        found: list[Chances | None] = []

        def solve_each() -> None:
            for at in range(len(states)):
                found.append(self._chances(states[at : at + 1], attacker, self._steps))
                if self._memo.counters[STOP] or (found[-1] is None and attacker == NOBODY):
                    break

        def stop() -> None:
            self._memo.counters[STOP] = 1

        budget.run([solve_each], stop, seconds)
        return found

    def line(self, state: Array) -> Iterator[int]:
        """The codes of best decisions, as far as the states are solved; the widest margin first."""
        self._memo.counters[STOP] = 0
        while (seat := int(self._engine.evaluate(state)[1][0])) >= 0:
            chances = self._chances(state, NOBODY, 0)
            codes, states, _ = self._engine.successors(state, lean=False)
            promise = self._engine.utilities(self._engine.evaluate(states)[0], seat)
            steps = self.steps + _STEPS_FOR_A_LINE
            for at in np.argsort(-promise, kind="stable").tolist() if chances else ():
                after = self._chances(state := states[at : at + 1], NOBODY, steps)
                if chances and after and after[seat] == chances[seat]:
                    yield int(codes[at])
                    break
            else:
                return

    def _chances(self, state: Array, attacker: int, steps: int) -> Chances | None:
        if (entry := self._engine.solve(self._memo, state, attacker, steps)) < 0:
            return None
        numerators: Sequence[int] = self._memo.numerators[entry].tolist()
        return tuple(Fraction(n, int(self._memo.denominators[entry])) for n in numerators)
