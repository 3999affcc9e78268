"""What can be proved of the turns that a solo game still takes on average.

No play is done within k turns more often than the best chance of that, F(k). So the mean is at
least 1 + (1 - F(1)) + (1 - F(2)) + ..., however early the sum is cut off.
"""

import heapq
from fractions import Fraction

from kibitz.games.touria.table.position import Touria
from kibitz.solver.explain.stories import Proof
from kibitz.solver.jit.decorators import Array
from kibitz.solver.search.engine import Engine
from kibitz.solver.search.weights import find_weights
from kibitz.solver.touria.play.compiled import Compiled
from kibitz.solver.touria.play.state import DEMAND, WALK
from kibitz.solver.touria.solo.proofs import Aim, Bounds, Choice, Prover

_MEMO_BYTES = 12 << 20
_MOST_TURNS = 3  # that are searched
_LINE_STEPS = 200_000


def solo_engine(position: Touria) -> Engine:
    compiled = Compiled(position)
    weights, fitted = find_weights(compiled)
    return Engine(compiled, weights.networks, fitted)


class TurnProofs:
    """A `SoloProofs`."""

    def __init__(self, position: Touria) -> None:
        self._prover = Prover(solo_engine(position), position, _MEMO_BYTES)
        self._root = self._prover.engine.compiled.encode(position)
        self._aims: dict[bytes, Aim] = {}  # whose best play has the exact mean
        self.allow, self.stop = self._prover.allow, self._prover.stop

    @property
    def steps(self) -> int:
        return self._prover.steps

    def get_ready(self) -> None:
        self._prover.get_ready(self._root)

    def for_any_move(self) -> Proof:
        """As far as the end of the second walk, which takes milliseconds."""
        turns = 2 if self._root["step"][0] == WALK else 3
        caps = tuple(self._prover.value(self._root, Aim(k + 1)).upper for k in range(turns))
        return Proof(1 + len(caps) - sum(caps, Fraction(0)), False, caps)

    def for_each(self, states: Array, top: int) -> list[Proof]:
        """Best first: the move with the lowest bound is searched one turn further, until the
        `top` are exact. Of equal bounds the earlier goes first."""
        proofs = [Proof(Fraction(1), False, ())] * len(states)
        waiting = [(proof.at_least, at) for at, proof in enumerate(proofs)]
        while waiting and top and not self._prover.stopped:
            _, at = heapq.heappop(waiting)
            if proofs[at].exact:
                top -= 1
            elif len(proofs[at].caps) < _MOST_TURNS:
                proofs[at] = self._deeper(states[at : at + 1], proofs[at])
                heapq.heappush(waiting, (proofs[at].at_least, at))
        return proofs

    def line(self, state: Array) -> list[int]:
        aim, codes = self._aims[state.tobytes()], []
        self._prover.allow(_LINE_STEPS)
        while state["step"][0] <= DEMAND:
            choice = Choice(self._prover.engine, state, aim)
            choice.work(self._prover, choice.order(), -1)
            if not choice.bounds.exact:
                break
            code, after = choice.best
            aim, state = aim.after(state, after), after
            codes.append(code)
        return codes

    def _deeper(self, state: Array, known: Proof) -> Proof:
        turns = len(known.caps) + 1

        def value(aim: Aim) -> Bounds:
            return self._prover.value(state, aim.after(self._root, state))

        chance, aim = value(Aim(turns)), Aim(turns)
        proof = Proof(known.at_least + 1 - chance.upper, False, (*known.caps, chance.upper))
        if chance.lower < 1 or any(known.caps[:-1]):
            return proof
        if any(known.caps):
            # It is sure by this turn, and may be a turn sooner. One way to play that makes the
            # most of that chance must also be sure: then a bonus of 1 adds a whole 1 to its value.
            sooner, sure = value(Aim(turns, 0, 1)), value(aim := Aim(turns, 1, 1))
            proof = proof._replace(at_least=max(proof.at_least, turns + 1 - sooner.upper))
            if sure.lower != sooner.upper + 1:
                return proof
        self._aims[state.tobytes()] = aim.after(self._root, state)
        return proof._replace(exact=True)
