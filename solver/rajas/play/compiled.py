"""The Dice Charmers for the estimating search: see `table/compiled.py`."""

from functools import lru_cache

import numpy as np

from kibitz.games.core.table import TablePosition
from kibitz.games.rajas.game import Rajas
from kibitz.solver.core.compiled import CHANCE, OVER
from kibitz.solver.core.jit import Array
from kibitz.solver.core.rng import new_rng
from kibitz.solver.rajas.play import kernels
from kibitz.solver.rajas.play.model import FEATURES, fitted_model, hand_model
from kibitz.solver.rajas.play.policy import new_bench
from kibitz.solver.rajas.play.rules import rules_of
from kibitz.solver.rajas.play.state import STATE, encode
from kibitz.solver.rajas.play.steps import MAX_MOVES

_USUAL_MOVES = 128
_USUAL_PACE = 5  # the units of width that the greedy player expects of a turn
_SEEDS = 1 << 63
_greedy_model = lru_cache(maxsize=32)(hand_model)


class Compiled:
    def __init__(self, position: Rajas) -> None:
        self.players = len(position.sheets)
        self.rules = rules_of(position.edition, self.players)
        self.model = fitted_model(position.edition, self.players)
        self._position = position

    def compile(self) -> None:
        state = self.deal(encode(self._position), 0)
        self.judge(state[:0])
        self._promises(self._expand(np.zeros(1, STATE), True), 0, 0)

    def encode(self, position: TablePosition) -> Array:
        assert isinstance(position, Rajas)
        return encode(position)

    def mover(self, state: Array) -> int:
        one = state[0]
        return OVER if one["over"] else CHANCE if one["to_roll"] else int(one["turn"])

    def successors(self, state: Array, lean: bool = True) -> Array:
        after = self._expand(state, lean)
        raw, size = after.tobytes(), STATE.itemsize
        distinct = dict.fromkeys(raw[at : at + size] for at in range(0, len(raw), size))
        return np.frombuffer(bytearray().join(distinct), STATE)

    def _expand(self, state: Array, lean: bool) -> Array:
        codes, after = np.empty(MAX_MOVES, np.int64), np.empty(_USUAL_MOVES, STATE)
        count = kernels.expand(self.rules, state, lean, codes, after)
        if count > len(after):
            after = np.empty(count, STATE)
            kernels.expand(self.rules, state, lean, codes, after)
        return after[:count]

    def judge(self, states: Array) -> Array:
        return self._play_on(states, 0, 0, 1, rolls=0)[:, 0]

    def playouts(self, states: Array, seed: int, first: int, count: int) -> Array:
        return self._play_on(states, seed, first, count, rolls=1)

    def _play_on(self, states: Array, seed: int, first: int, count: int, rolls: int) -> Array:
        chances, states = np.empty((len(states), count, self.players)), np.ascontiguousarray(states)
        kernels.play_on(
            self.rules, self.model, states, seed % _SEEDS, first, rolls, new_bench(), chances
        )
        return chances

    def deal(self, state: Array, seed: int) -> Array:
        dealt = state.copy()
        kernels.deal(self.rules, dealt, seed % _SEEDS, new_rng())
        return dealt

    def greedy(self, state: Array) -> Array:
        """It goes by weights that are set by hand, and spends karma when every die is poor."""
        seat, sheets = self.mover(state), state["sheets"][0, : self.players]
        lead = self.rules["fame_reach"][sheets["fame"]] + self.rules["money_reach"][sheets["money"]]
        unit = self.model["unit"]
        turns = max(0, int((self.rules["way_round"] - lead.max()) / (_USUAL_PACE * unit)))
        after = self.successors(state)
        worths = self._promises(after, seat, turns)
        worths[after["rerolling"] > 0] += _USUAL_PACE * unit / 2
        best = int(worths.argmax())
        return after[best : best + 1]

    def _promises(self, states: Array, seat: int, turns: int) -> Array:
        model, worths = _greedy_model(self._position.edition), np.empty(len(states))
        kernels.appraise(self.rules, model, states, seat, turns, np.empty(FEATURES), worths)
        return worths
