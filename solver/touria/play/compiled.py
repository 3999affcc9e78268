"""Touria for the estimating search."""

import math
import zlib

import numpy as np

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.table import TablePosition
from kibitz.games.touria.table.game import Touria
from kibitz.solver.core.compiled import CHANCE, OVER
from kibitz.solver.core.jit import Array
from kibitz.solver.core.rng import new_rng
from kibitz.solver.touria.play import kernels
from kibitz.solver.touria.play.rules import pack_rules
from kibitz.solver.touria.play.state import DEMAND, ENDED, ITEMS, STATE, USE, WALK, encode
from kibitz.solver.touria.play.worth import fitted, hand_made

GLANCES = 8  # playouts to the end of the turn, for `judge`
ROUNDS = 2  # that a playout looks ahead while nobody is in the castle
MOST_WALKS = 1 << 18


class Compiled:
    """Implements `CompiledGame`."""

    def __init__(self, position: TablePosition) -> None:
        assert isinstance(position, Touria)
        self.rules = pack_rules(position.edition, position.goal, position.seats)
        self.players = len(position.seats)

    def compile(self) -> None:
        state = np.zeros(1, STATE)
        state["step"] = USE
        self.successors(self.deal(state, 0))
        self.judge(state[:0])

    def encode(self, position: TablePosition) -> Array:
        assert isinstance(position, Touria)
        return encode(position)

    def mover(self, state: Array) -> int:
        step = state["step"][0]
        if step <= DEMAND:
            return int(state["turn"][0] + state["follower"][0]) % self.players
        return OVER if step == ENDED else CHANCE

    def successors(self, state: Array) -> Array:
        if self.mover(state) < 0:
            return state[:0]
        state = state.copy()  # listing borrows from a hand, and other threads may be reading
        codes = np.empty(MOST_WALKS, np.int64)
        held = state["hands"][0, state["turn"][0], ITEMS:][self.rules["steps"] > 0]
        ways = math.prod((held + 1).tolist()) if state["step"][0] == WALK else 1
        count = kernels.expand(self.rules, state, codes, state[:0]) if ways < MOST_WALKS else ways
        if count >= MOST_WALKS:
            raise KibitzError(
                f"this turn has too many walks to search; the limit is {MOST_WALKS:,}"
            )
        after = np.empty(count, STATE)
        kernels.expand(self.rules, state, codes, after)
        distinct = dict.fromkeys(after.view(f"V{STATE.itemsize}").tolist())
        return np.frombuffer(bytearray().join(distinct), STATE)

    def judge(self, states: Array) -> Array:
        won, _ = kernels.play_on(self.rules, fitted(), states, kernels.GLANCE, count=GLANCES)
        return won.mean(axis=1)

    def playouts(self, states: Array, seed: int, first: int, count: int) -> Array:
        walks = ROUNDS * self.players
        return kernels.play_on(
            self.rules, fitted(), states, kernels.FINISH, walks, seed=seed, first=first, count=count
        )[0]

    def deal(self, state: Array, seed: int) -> Array:
        state = state.copy()
        kernels.deal(self.rules, state, new_rng(), kernels.word(seed))
        return state

    def greedy(self, state: Array) -> Array:
        whims = zlib.crc32(state.tobytes())
        return kernels.play_on(self.rules, hand_made(), state, kernels.DECISION, 1, seed=whims)[1]
