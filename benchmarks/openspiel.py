"""Kibitz at 20 ms a decision against OpenSpiel's MCTS bot, which takes as long as it needs."""

import argparse
import random

import numba
import numpy as np
import pyspiel
from measuring import heading, rate, row
from open_spiel.python.algorithms import mcts
from playing import on_all_cores

import kibitz
from kibitz.openspiel import register
from kibitz.solver.entries import compiled_game
from kibitz.solver.jit.intrinsics import random_word
from kibitz.solver.search import vtable
from kibitz.solver.search.compiled import CHANCE, MAX_MOVES, OVER

SECONDS, SIMULATIONS = 0.02, 50
EXPLORATION = 2.0  # for returns from -1 to 1
ROLLOUT_STEPS = 3000  # random play of Touria may not end; a rollout cut here is a draw


@numba.njit
def roll_out(game, state, codes, weights, seed):
    """The first seat's return after uniformly random play."""
    for step in range(ROLLOUT_STEPS):
        mover, word = vtable.mover(game, state), random_word(seed, step)
        if mover == OVER:
            return (0, 1, -1, 0)[vtable.winners(game, state)]
        if mover == CHANCE:
            totals = np.cumsum(weights[: vtable.list_outcomes(game, state, codes, weights)])
            vtable.apply_outcome(game, state, codes[np.searchsorted(totals, word % totals[-1] + 1)])
        else:
            count = abs(vtable.list_moves(game, state, True, MAX_MOVES, codes))
            vtable.play(game, state, codes[word % count])
    return 0


class Rollouts(mcts.RandomRolloutEvaluator):
    """One random rollout, as OpenSpiel's own, but on the compiled rules, so that many games fit."""

    def __init__(self, position: kibitz.Position, luck: random.Random) -> None:
        super().__init__()
        self.compiled, self.luck = compiled_game(position), luck
        self.rules = self.compiled.rules(fitted=False)
        self.game = vtable.new_vtable(self.compiled.game, self.rules)
        self.room = np.empty((2, MAX_MOVES), np.int64)

    def evaluate(self, state: pyspiel.State) -> np.ndarray:
        words = self.compiled.encode(state.position).view(np.int64)
        return np.array([1, -1]) * roll_out(self.game, words, *self.room, self.luck.getrandbits(62))


def wins(name: str, number: int) -> bool:
    register()
    deal, seat = divmod(number, 2)
    game, luck = pyspiel.load_game(f"kibitz_{name}", {"seed": deal}), random.Random(deal)
    state = game.new_initial_state()
    rollouts, ties = Rollouts(state.position, random.Random(number)), np.random.RandomState(number)
    bot = mcts.MCTSBot(game, EXPLORATION, SIMULATIONS, rollouts, random_state=ties)
    while not state.is_terminal():
        if state.is_chance_node():
            action = luck.choices(*zip(*state.chance_outcomes(), strict=True))[0]
        elif state.current_player() == seat:
            first = kibitz.best(state.position, 1, SECONDS, workers=1).moves[0]
            action = state.position.moves().index(first.move)
        else:
            action = bot.step(state)
        state.apply_action(action)
    return state.returns()[seat] == 1


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    games = parser.parse_args().games
    heading()
    for name in ("touria", "rajas"):
        won = sum(on_all_cores(wins, [(name, number) for number in range(games)]))
        row(f"{name}: wins against MCTS with {SIMULATIONS} simulations", rate(won, games))
