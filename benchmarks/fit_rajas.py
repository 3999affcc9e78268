"""Fits the player of The Dice Charmers by self-play: `python benchmarks/fit_rajas.py`.

It writes solver/rajas/weights.toml, the same on every run. Games for the weights have a length
fixed in advance: a real game ends when the leader crosses, which would hide how good a sheet is.
"""

from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from kibitz.games.core.dice import Dice
from kibitz.games.rajas.edition import Edition
from kibitz.games.rajas.edition_file import HOUSE_SHEETS, house
from kibitz.games.rajas.game import PLAYERS, Draft, Rajas
from kibitz.games.rajas.sheet import blank_sheet
from kibitz.games.rajas.tasks import Work
from kibitz.solver.core import rng as luck
from kibitz.solver.core.jit import Array, Struct, kernel
from kibitz.solver.rajas.play import steps
from kibitz.solver.rajas.play.chances import rounds_left, turns_left
from kibitz.solver.rajas.play.features import describe
from kibitz.solver.rajas.play.marking import width
from kibitz.solver.rajas.play.model import FEATURE_NAMES, FEATURES, HORIZON, hand_model
from kibitz.solver.rajas.play.policy import ANY_COLOUR, Bench, act, new_bench
from kibitz.solver.rajas.play.rules import rules_of
from kibitz.solver.rajas.play.state import COLOURS, DICE, colour_of, encode

WEIGHTS = Path(__file__).resolve().parent.parent / "solver" / "rajas" / "weights.toml"
GENERATIONS = 10
GAMES = 40  # in a generation, for each sheet, number of players and length
LENGTHS = (8, 14, 18, 22, 24, 26, 28, 32)  # in turns of one seat
TRACE = 0.6  # how far a target trusts the game's own future over the next estimate
RIDGE = 300.0  # pulls the weights towards those for one turn less
MAX_TURNS = 64  # of one seat, that are recorded


class Games(NamedTuple):
    """Entries are by game, round and seat. A round's are from before it; one more follows."""

    rounds: Array
    widths: Array
    features: Array
    expected_rounds: Array  # by game and round: how many more the player reckoned with
    picks: Array  # by game, seat and colour
    shares: Array  # by game and seat


@kernel
def _play(
    rules: Struct,
    model: Struct,
    start: Array,
    seed: int,
    length: int,
    likes: Array,
    bench: Bench,
    games: Games,
) -> None:
    state = bench.states[0]
    for game in range(len(games.rounds)):
        bench.states[0] = start[0]
        luck.start(bench.luck, seed, game)
        for number in range(games.widths.shape[1]):
            games.rounds[game] = number
            for seat in range(rules.players):
                games.widths[game, number, seat] = width(rules, state.sheets[seat])
                describe(rules, model, state.sheets[seat], games.features[game, number, seat])
                games.shares[game, seat] = steps.share(rules, state, seat)
            if state.over or number + 1 == games.widths.shape[1]:
                break
            left = (
                length - number - 1 if length else rounds_left(rules, model, state, bench.features)
            )
            games.expected_rounds[game, number] = left
            while True:
                while state.to_roll:
                    steps.roll(rules, state, bench.luck)
                seat = state.turn + 0
                turns = turns_left(rules, state, seat, left) - 1
                die = act(rules, model, state, turns, likes[seat], bench)
                if die:
                    games.picks[game, seat, colour_of(die)] += 1
                if state.over or state.to_roll == DICE:
                    break


def opening(edition: Edition, players: int) -> Rajas:
    names = tuple(f"player {seat + 1}" for seat in range(players))
    return Rajas(edition, names, (blank_sheet(edition),) * players, 0, Draft(), Work())


def self_play(
    edition: Edition, model: Struct, likes: list[int], count: int, seed: int, length: int = 0
) -> Games:
    """Each seat `likes` a set of colours. With a `length` in rounds, crossing ends nothing."""
    players = len(likes)
    rules = np.array([rules_of(edition, players)])[0]
    if length:
        rules["way_round"] = np.iinfo(np.int32).max
    shape = count, (length or MAX_TURNS) + 1, players
    games = Games(
        np.zeros(count, np.int64),
        np.zeros(shape),
        np.zeros((*shape, FEATURES)),
        np.zeros(shape[:2], np.int64),
        np.zeros((count, players, COLOURS), np.int64),
        np.zeros((count, players)),
    )
    start = encode(opening(edition, players))
    _play(rules, model, start, seed, length, np.array(likes), new_bench(), games)
    return games


def with_weights(edition: Edition, weights: Array) -> Struct:
    model = hand_model(edition)
    model["weights"] = weights
    return model


def improve(editions: list[Edition], weights: Array, dice: Dice, count: int) -> Array:
    """Play with these weights, and fit new ones backwards from the last turn."""
    batches = []
    for edition, players, length in product(editions, (3, 4), LENGTHS):
        model, likes = with_weights(edition, weights), [ANY_COLOUR] * players
        batches.append(self_play(edition, model, likes, count, dice.below(1 << 32), length))
    targets = [games.widths[:, -1].ravel() for games in batches]
    fitted = np.zeros_like(weights)
    for turns in range(1, HORIZON + 1):
        live = [n for n, games in enumerate(batches) if games.widths.shape[1] > turns]
        rows = {n: batches[n].features[:, -1 - turns].reshape(-1, FEATURES) for n in live}
        widths = {n: batches[n].widths[:, -1 - turns].ravel() for n in live}
        x = np.concatenate([rows[n] for n in live])
        y = np.concatenate([targets[n] - widths[n] for n in live]) - x @ fitted[turns - 1]
        ridge = np.diag([1e-6] + [RIDGE] * (FEATURES - 1))
        fitted[turns] = fitted[turns - 1] + np.linalg.solve(x.T @ x + ridge, x.T @ y)
        for n in live:
            targets[n] = TRACE * targets[n] + (1 - TRACE) * (widths[n] + rows[n] @ fitted[turns])
    return fitted


def fit_weights(editions: list[Edition], generations: int = GENERATIONS) -> Array:
    weights, dice = hand_model(editions[0])["weights"], Dice("weights")
    for generation in range(generations):
        last = generation == generations - 1
        fitted = improve(editions, weights, dice, GAMES * (4 if last else 1))
        weights = (weights + 2 * fitted) / 3 if generation else fitted
    return weights.round(3)


def fit_chances(editions: list[Edition], weights: Array, players: int) -> list[float]:
    """The spread and the initiative under which the real winners are most likely."""
    parts = []
    for edition in editions:
        model = with_weights(edition, weights)
        games = self_play(edition, model, [ANY_COLOUR] * players, 15 * GAMES, seed=players)
        game, number = np.nonzero(np.arange(MAX_TURNS + 1) < games.rounds[:, None])
        turns = (games.expected_rounds[game, number] + 1) * (2 if players == 2 else 1)
        gain = np.einsum(
            "nsf,nf->ns", games.features[game, number], weights[turns.clip(max=HORIZON)]
        )
        reach = (games.widths[game, number] + gain) / model["unit"]
        starts = np.arange(players) == number[:, None] % players
        parts.append((reach, starts, turns[:, None], games.shares[game]))
    reach, starts, turns, shares = map(np.concatenate, zip(*parts, strict=True))

    def loss(trial: Array) -> float:
        if min(trial[:2]) <= 0:
            return np.inf
        scores = (reach + trial[2] * starts) / np.sqrt(trial[0] + trial[1] * turns)
        scores -= scores.max(axis=1, keepdims=True)
        return float((np.log(np.exp(scores).sum(axis=1)) - (scores * shares).sum(axis=1)).mean())

    best = np.array([4.0, 2.0, 0.0])
    for stride, _ in product((1.5, 0.7, 0.3, 0.1), range(4)):
        best = min(best + stride * np.vstack([np.zeros(3), np.eye(3), -np.eye(3)]), key=loss)
    return [round(float(number), 2) for number in best]


def write(tables: dict[str, dict[Any, list[float]]]) -> None:
    lines = [
        "# Written by benchmarks/fit_rajas.py. A feature's weights are for 1, 2, ... turns left."
    ]
    for name, table in tables.items():
        lines += ["", f"[{name}]", *(f"{key} = {row}" for key, row in table.items())]
    WEIGHTS.write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    sheets = [house(name) for name in HOUSE_SHEETS]
    found = fit_weights(sheets)
    by_name = dict(zip(FEATURE_NAMES, found[1:].T.tolist(), strict=True))
    write({"weights": by_name, "chances": {n: fit_chances(sheets, found, n) for n in PLAYERS}})
