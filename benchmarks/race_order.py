"""Trains the network that orders the race's moves and beams, and replaces it after each round.

It is fitted value iteration. In each race some lines are played by the network's own choice, with
noise. A position's target is one turn more than its best successor's value. Seeds start at 100,000.
"""

import argparse
import random
from collections import deque
from dataclasses import replace

import dealing
import numpy as np

import kibitz
from kibitz.solver.core.budget import Budget
from kibitz.solver.jit.decorators import kernel
from kibitz.solver.jit.intrinsics import uniform
from kibitz.solver.touria.race.context import SearchContext
from kibitz.solver.touria.race.evaluation import (
    FEATURES,
    HIDDEN,
    TURN,
    VALUES,
    WEIGHTS,
    evaluate,
    network_of,
)
from kibitz.solver.touria.race.stack import is_full
from kibitz.solver.touria.race.successors import WON, expand

RACES, KEPT, BATCH, PASSES = 50, 8, 512, 4  # in a round; rounds to learn from; of each example
DETAILS, LINES = (0, 1, 1, 1, 1, 2, 2) * 5 + (3,), (16, 32, 48, 200)  # lines are by detail
LAYERS, MOST_TURNS = 9, 16
NOISE = 0.08  # turns
LAMBDA = 0.6  # how much of a best successor's own correction is passed back
EXPECTILE = 0.8  # a search tries many lines, so a pleasant surprise counts for more


@kernel
def play_turn(workspace, states, rows, values, seed):
    """For each state: its value, its best successor's, and that of the one which replaces it."""
    for at in range(len(states)):
        values[at, 0] = -evaluate(workspace, states[at], LAYERS) / TURN
        for feature in range(FEATURES):
            rows[at, feature] = workspace.activations.rows[feature]
        least = np.int64(rows[at, 0])
        turns, top = least + 1 + (values[at, 0] > least + 2.5), 0
        while not top and turns < least + 5:
            top, turns = expand(workspace, states[at], turns, 0), turns + 1
        best = chosen = np.inf
        for child in range(0 if is_full(workspace.stack, top) else top):
            after, value = workspace.stack[child], 0.0
            if after.score != WON:
                value = max(1.0, -evaluate(workspace, after, turns - 2) / TURN)
            noisy = value + NOISE * np.log(-np.log(uniform(seed + at, child) + 1e-12))
            best = min(best, value)
            if noisy < chosen or not value:
                states[at], chosen, values[at, 2] = after, noisy, value
        values[at, 1] = best


def examples(seed: int) -> tuple[np.ndarray, np.ndarray, float]:
    """The rows of positions, the errors of their values, and the mean turns of the lines."""
    rng, detail = random.Random(seed), DETAILS[seed % len(DETAILS)]
    race = kibitz.load((dealing.deep if rng.random() < 0.3 else dealing.opening)(seed))
    if rng.random() < 0.15:
        faces = [face for tower in race.edition.towers for face in rng.sample(tower, 4)]
        towers = tuple(tuple(faces[at : at + 4]) for at in range(0, 16, 4))
        race = replace(race, edition=replace(race.edition, towers=towers))
    if rng.random() < 0.35:  # the hard races have many blacks, and a die that pays for few pairs
        mines = tuple(
            (gems[0], "black") if rng.random() < 0.5 else gems for gems in race.board.mines
        )
        die = rng.choice(["black", "purple"])
        race = replace(race, board=race.board._replace(mines=mines, die=die))
    context = SearchContext(race, Budget(workers=1))
    context.prepare_bounds(LAYERS - 1, detail)
    workspace = context.grow_workspace(context.new_workspace())
    states, steps = context.successors(context.start, MOST_TURNS, LINES[detail]), []
    while len(states) and len(steps) < MOST_TURNS:
        rows, values = np.empty((len(states), FEATURES), np.uint16), np.zeros((len(states), 3))
        play_turn(workspace, states, rows, values, rng.getrandbits(60))
        going = np.flatnonzero(np.isfinite(values[:, 1]) & (values[:, 1] > 0))
        steps.append((rows, values, going))
        states = states.take(going)
    errors = [np.zeros(len(states))]
    for _, values, going in reversed(steps):
        error, is_best = 1 + values[:, 1] - values[:, 0], values[going, 1] == values[going, 2]
        error[going] += LAMBDA * is_best * np.nan_to_num(errors[0], posinf=0)
        errors.insert(0, error)
    error = np.concatenate(errors[:-1])
    rows = np.concatenate([rows for rows, _, _ in steps])[np.isfinite(error)]
    return rows, error[np.isfinite(error)], 1 + len(error) / len(steps[0][0])


def train(races: int, first: int, rate: float, fresh: bool) -> None:
    """By Adam, with a rate that falls to nothing."""
    network, rng = network_of(plain=False), np.random.default_rng(first)
    weights = hidden, output = network["hidden"], network["output"][0]
    if fresh:
        hidden[:], output[:] = rng.normal(0, 0.05, hidden.shape), rng.normal(0, 0.02, HIDDEN)
    moments = [(np.zeros_like(part), np.full_like(part, 1e-4)) for part in weights]

    def forward(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        inputs = np.zeros((len(rows), FEATURES * VALUES), np.float32)
        np.put_along_axis(inputs, rows, 1, axis=1)
        units = np.maximum(inputs @ hidden, 0)
        return inputs, units, units @ output

    kept = deque(maxlen=KEPT * RACES)
    for done in range(0, races, RACES):
        played = [examples(100_000 + first + done + n) for n in range(RACES)]
        kept += ((rows, np.float32(forward(rows)[2] + error)) for rows, error, _ in played)
        rows, targets = map(np.concatenate, zip(*kept, strict=True))
        errors = np.concatenate([error for _, error, _ in played])
        for batch in rng.integers(len(rows), size=(PASSES * len(errors) // BATCH, BATCH)):
            inputs, units, found = forward(rows[batch])
            error = np.clip(found - targets[batch], -1.5, 1.5)
            error *= np.where(error > 0, EXPECTILE, 1 - EXPECTILE) / BATCH
            slopes = inputs.T @ (np.outer(error, output) * (units > 0)), error @ units
            for part, slope, (mean, square) in zip(weights, slopes, moments, strict=True):
                mean += 0.1 * (slope - mean)
                square += 0.01 * (slope * slope - square)
                part -= rate * (1 - done / races) * (mean / (np.sqrt(square) + 1e-5) + 0.02 * part)
        np.savez_compressed(WEIGHTS, hidden=np.float16(hidden), output=np.float16(output))
        turns = np.mean([turns for _, _, turns in played])
        print(f"{done + RACES} races: {turns:.2f} turns, error {errors.std():.3f}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=4000)
    parser.add_argument("--first", type=int, default=0, help="races to skip")
    parser.add_argument("--rate", type=float, default=0.002)
    parser.add_argument("--fresh", action="store_true", help="start from random weights")
    train(**vars(parser.parse_args()))
