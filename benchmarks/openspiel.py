"""Kibitz at 20 ms a decision against OpenSpiel's MCTS bot, which takes as long as it needs.

python benchmarks/openspiel.py [--minutes N] [--game touria|rajas] [--rollout STEPS]
"""

import argparse
import random
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from importlib import import_module
from multiprocessing import get_context
from statistics import mean
from time import perf_counter

import numpy as np
import pyspiel
import uct
from measuring import heading, rate, row
from open_spiel.python.algorithms import mcts

import kibitz
from kibitz.openspiel import register
from kibitz.solver.analysis.advice import compiled
from kibitz.solver.core.budget import Budget

GAMES = ("touria", "rajas")
SECONDS, SIMULATIONS, WORKERS = 0.02, 50, 2
EXPLORATION = 2.0  # for returns from -1 to 1


@dataclass
class Played:
    won: bool | None = None  # by Kibitz alone; None if the time ran out first
    seconds: float = 0.0
    bot_seconds: float = 0.0
    bot_decisions: int = 0
    rollouts: int = 0
    cut_short: int = 0


def by_chance(state: pyspiel.State, luck: random.Random) -> int:
    actions, chances = zip(*state.chance_outcomes(), strict=True)
    return luck.choices(actions, chances)[0]


class Rollouts(mcts.RandomRolloutEvaluator):
    """One uniformly random rollout, as OpenSpiel's own. On the compiled rules, many games fit."""

    def __init__(self, name: str, steps: int, luck: random.Random, played: Played) -> None:
        super().__init__()
        self.roll_out, self.steps, self.luck, self.played = rollouts_of(name), steps, luck, played

    def evaluate(self, state: pyspiel.State) -> np.ndarray:
        if state.is_terminal():
            return np.array(state.returns())
        share = self.roll_out(state.position, self.steps, self.luck.getrandbits(62))
        self.played.rollouts += 1
        self.played.cut_short += share is None
        return np.zeros(2) if share is None else np.array([2 * share - 1, 1 - 2 * share])


@cache
def rollouts_of(name: str) -> Callable[[kibitz.Position, int, int], float | None]:
    game = compiled(kibitz.new(name, seed=0), Budget())
    return uct.random_play(import_module(f"kibitz.solver.{name}.play.steps"), game)


def play(name: str, seed: int, seat: int, steps: int, deadline: float) -> Played:
    game = pyspiel.load_game(f"kibitz_{name}", {"seed": seed})
    luck, played, began = random.Random(f"table {seed} {seat}"), Played(), perf_counter()
    rollouts = Rollouts(name, steps, random.Random(f"rollouts {seed} {seat}"), played)
    ties = np.random.RandomState([seed, seat])
    bot = mcts.MCTSBot(game, EXPLORATION, SIMULATIONS, rollouts, random_state=ties)
    state = game.new_initial_state()
    while not state.is_terminal() and perf_counter() < deadline:
        if state.is_chance_node():
            action = by_chance(state, luck)
        elif len(state.legal_actions()) == 1:
            action = 0
        elif state.current_player() == seat:
            move = kibitz.best(state.position, top=1, time=SECONDS).moves[0].move
            action = state.position.moves().index(move)
        else:
            asked = perf_counter()
            action = bot.step(state)
            played.bot_seconds += perf_counter() - asked
            played.bot_decisions += 1
        state.apply_action(action)
    played.won = state.returns()[seat] == 1 if state.is_terminal() else None
    played.seconds = perf_counter() - began
    return played


def play_on(name: str, minutes: float, steps: int, worker: int) -> list[Played]:
    """The two workers play the same set-ups from opposite seats, and swap seats after each."""
    register()
    kibitz.best(kibitz.new(name, seed=0), top=1, nodes=100)  # compiling is off the clock
    rollouts_of(name)(kibitz.new(name, seed=0), 1, 0)
    deadline = perf_counter() + 60 * minutes
    games: list[Played] = []
    while not games or perf_counter() + mean(game.seconds for game in games) < deadline:
        games.append(play(name, len(games), (len(games) + worker) % 2, steps, deadline))
    return games


def report(name: str, steps: int, games: list[Played]) -> None:
    ended = [game for game in games if game.won is not None]
    wins = sum(bool(game.won) for game in ended)
    measured = rate(wins, len(ended)) if ended else "no game finished"
    row(
        f"{name}: wins against OpenSpiel's MCTS bot, {SIMULATIONS} simulations",
        f"{measured}; {len(games) - len(ended)} unfinished",
    )
    if decisions := sum(game.bot_decisions for game in games):
        times = f"{sum(game.bot_seconds for game in games) / decisions:.2f} s a decision"
        if ended:
            times += f", {mean(game.bot_seconds for game in ended):.0f} s a game"
        row(f"{name}: the bot's time", times)
        cut, rollouts = sum(g.cut_short for g in games), sum(g.rollouts for g in games)
        row(f"{name}: rollouts stopped at {steps} steps, as draws", f"{cut} of {rollouts}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--minutes", type=float, default=3, help="wall time for each of the games")
    parser.add_argument("--game", choices=GAMES, help="only this one")
    parser.add_argument(
        "--rollout", type=int, default=uct.ROLLOUT_STEPS, help="the most steps, chance included"
    )
    options = parser.parse_args()
    heading()
    with ProcessPoolExecutor(WORKERS, get_context("spawn")) as pool:
        for name in [options.game] if options.game else GAMES:
            parts = pool.map(
                partial(play_on, name, options.minutes, options.rollout), range(WORKERS)
            )
            report(name, options.rollout, [game for part in parts for game in part])


if __name__ == "__main__":
    main()
