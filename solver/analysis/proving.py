"""Exact winning chances for the choices of a decision, where the end is within reach."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from kibitz.solver.core.budget import Budget
from kibitz.solver.core.jit import Array
from kibitz.solver.search.engine import Engine
from kibitz.solver.search.expectimax import STEPS, STOP

NOBODY = -1
_MEMO_BYTES = 400 << 20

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
        self, states: Array, budget: Budget, seconds: float, hopeful: int = NOBODY
    ) -> list[Chances | None]:
        """With nobody `hopeful`, the list ends with the first state that stays unknown."""
        found: list[Chances | None] = []

        def solve_each() -> None:
            for at in range(len(states)):
                found.append(self._chances(states[at : at + 1], hopeful, self._steps))
                if self._memo.counters[STOP] or (found[-1] is None and hopeful == NOBODY):
                    break

        def stop() -> None:
            self._memo.counters[STOP] = 1

        budget.run([solve_each], stop, seconds)
        return found

    def line(self, state: Array) -> Iterator[int]:
        """The codes of best decisions, as far as the states have been solved."""
        while (seat := int(self._engine.evaluate(state)[1][0])) >= 0:
            chances = self._chances(state, NOBODY, 0)
            codes, states, _ = self._engine.successors(state, lean=False)
            for at in range(len(codes) if chances else 0):
                after = self._chances(state := states[at : at + 1], NOBODY, 0)
                if chances and after and after[seat] == chances[seat]:
                    yield int(codes[at])
                    break
            else:
                return

    def _chances(self, state: Array, hopeful: int, steps: int) -> Chances | None:
        if (entry := self._engine.solve(self._memo, state, hopeful, steps)) < 0:
            return None
        numerators: Sequence[int] = self._memo.numerators[entry].tolist()
        return tuple(Fraction(n, int(self._memo.denominators[entry])) for n in numerators)
