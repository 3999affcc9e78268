"""The kernels of the search with one game's rules and weights, for Python to call."""

from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from kibitz.solver.core.budget import Budget
from kibitz.solver.jit.background import COMPILER, Part
from kibitz.solver.jit.cache import is_cached
from kibitz.solver.jit.decorators import (
    Array,
    Signature,
    Struct,
    compile_kernels,
    new_struct,
    signature_of,
)
from kibitz.solver.search import expectimax, mcts, self_play
from kibitz.solver.search.compiled import MAX_MOVES, MAX_OUTCOMES, CompiledGame, Game
from kibitz.solver.search.expectimax import Memo, new_memo
from kibitz.solver.search.graph import Graph, new_graph
from kibitz.solver.search.network import HEADS, MARGIN_HEAD, MARGIN_WEIGHT, aligned
from kibitz.solver.search.self_play import RESULT, Examples, Plan, new_examples
from kibitz.solver.search.vtable import VTABLE, new_vtable

_USUAL_MOVES = 256
_MOST_MOVES = MAX_MOVES // 2  # their states fill 20 MB
_STRAYS = 2
_READY: set[Game] = set()


class Successors(NamedTuple):
    codes: Array
    states: Array
    complete: bool  # False where there were too many to list


class Engine:
    """Several threads may call at once. Each method compiles its kernel when first called."""

    def __init__(self, compiled: CompiledGame, networks: Array, fitted: bool) -> None:
        self.compiled, self.players = compiled, compiled.players
        self.rules, self.networks = compiled.rules(fitted), networks
        self.network = networks[0]
        self._words = compiled.game.state.itemsize // 8

    @cached_property
    def vtable(self) -> Struct:
        return new_vtable(self.compiled.game, self.rules)

    def get_ready(self, state: Array, budget: Budget) -> None:
        """Compile or load, off the clock, all the kernels that a decision needs."""

        def call_each() -> None:
            if budget.workers > 1 and not is_cached(mcts.search, expectimax.solve):
                COMPILER.start({"table": Part(partial(compile_kernels, self._signatures(state)))})
                _ = self.vtable  # the game's own functions, meanwhile
                COMPILER.wait_for("table")
            self.successors(state, lean=True)
            self.evaluate(state)
            self.search(graph := new_graph(self.compiled, 0, 0), state, workspace(), 0)
            self.resume(graph, state)
            self.solve(self.new_memo(0), state, 0, 0)
            self.play_games(state, 0, Plan(0, 1, 0))
            _READY.add(self.compiled.game)

        if self.compiled.game not in _READY:
            budget.prepare(call_each)

    def _signatures(self, state: Array) -> list[Signature]:
        """Of the largest kernels that serve every game."""
        vtable, rows, graph = (
            new_struct(VTABLE),
            self._rows(state),
            new_graph(self.compiled, 0, 0),
        )
        games = Plan(0, 1, 0), new_examples(0), np.zeros(0, RESULT)
        return [
            signature_of(mcts.search, vtable, self.network, graph, rows, rows, workspace(), 0),
            signature_of(expectimax.solve, vtable, self.new_memo(0), rows, 0, 0),
            signature_of(
                self_play.play_games, vtable, self.networks, graph, rows, rows, workspace(), *games
            ),
        ]

    def successors(self, state: Array, lean: bool) -> Successors:
        codes, after = np.empty(MAX_MOVES, np.int64), self._room(_USUAL_MOVES)
        arguments = self.vtable, self._rows(state), lean, _MOST_MOVES, codes
        if abs(count := expectimax.successors(*arguments, after)) > len(after):
            after = self._room(abs(count))
            expectimax.successors(*arguments, after)
        states = after[: abs(count)].ravel().view(state.dtype)
        return Successors(codes[: abs(count)], states, count >= 0)

    def evaluate(self, states: Array) -> tuple[Array, Array]:
        """The network's evaluation of each state, and who moves in it."""
        values = np.empty((len(states), HEADS * self.players), np.float32)
        movers, network = np.empty(len(states), np.int64), self.network
        mcts.evaluate_all(self.vtable, network, self._rows(states), workspace(), values, movers)
        return values, movers

    def utilities(self, values: Array, seat: int) -> Array:
        """What a seat plays for, in each of some evaluations."""
        return values[:, seat] + MARGIN_WEIGHT * values[:, MARGIN_HEAD * self.players + seat]

    def greedy(self, state: Array, seat: int) -> int:
        """The code of the move that looks best, with no search."""
        codes, states, _ = self.successors(state, lean=True)
        return int(codes[self.utilities(self.evaluate(states)[0], seat).argmax()])

    def search(self, graph: Graph, starts: Array, work: Struct, simulations: int) -> None:
        rows = self._rows(starts)
        mcts.search(self.vtable, self.network, graph, rows, self._room(2), work, simulations)

    def resume(self, graph: Graph, starts: Array) -> None:
        mcts.resume(self.vtable, graph, self._rows(starts), workspace())

    def new_memo(self, capacity: int) -> Memo:
        return new_memo(self._words, self.players, capacity)

    def solve(self, memo: Memo, state: Array, attacker: int, steps: int) -> int:
        return expectimax.solve(self.vtable, memo, self._rows(state), attacker, steps)

    def play_games(
        self, openings: Array, games: int, plan: Plan, examples: Examples | None = None
    ) -> tuple[Array, int]:
        """The results, and how many rows of `examples` were filled before they ran out."""
        graph = new_graph(self.compiled, 0, 2 * max(plan.simulations, plan.early) * MAX_OUTCOMES)
        graph.settings["samples"] = plan.samples
        if plan.explores:
            graph.settings["prior"] = 0  # a target must not be its own source
            graph.settings["strays"] = _STRAYS
        results = np.zeros(games, RESULT)
        rows = self_play.play_games(
            self.vtable,
            self.networks,
            graph,
            self._rows(openings),
            self._room(3),
            workspace(),
            plan,
            new_examples(0) if examples is None else examples,
            results,
        )
        return results, rows

    def _rows(self, states: Array) -> Array:
        return states.view(np.int64).reshape(-1, self._words)

    def _room(self, states: int) -> Array:
        return np.empty((states, self._words), np.int64)


def workspace() -> Struct:
    work: Struct = aligned(mcts.WORKSPACE, zeros=False)[0]
    for name in ("keys", "network", "scratch"):
        work[name] = 0
    work["layers"]["zeros"] = 0
    return work


def joined(states: list[Array]) -> Array:
    """As `np.concatenate`, which is slow for structs."""
    return np.frombuffer(bytearray().join(state.tobytes() for state in states), states[0].dtype)
