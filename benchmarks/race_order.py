"""Trains the network that orders the race's moves and beams.

    python benchmarks/race_order.py collect FILE --races 3000   # adds to the file
    python benchmarks/race_order.py fit FILE                    # replaces the network

An example is one layer of a beam, with the exact answer for each position to whether it still wins
in time. The loss is the softmax of the layer, on those that do. Seeds start at 100,000.
"""

import argparse
import pickle
import random
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import dealing
import numpy as np

import kibitz
from kibitz.solver.core.budget import Budget, OutOfTimeError
from kibitz.solver.jit.decorators import kernel
from kibitz.solver.touria.race.context import SearchContext, holds_winner
from kibitz.solver.touria.race.evaluation import FEATURES, HIDDEN, WEIGHTS, evaluate
from kibitz.solver.touria.race.ida_star import IdaStar
from kibitz.solver.touria.race.transpositions import new_tt

WIDTH, PARENTS, MOST_NODES = 400, 60, 4000
Layer = tuple[np.ndarray, np.ndarray]  # features, and which positions win


@kernel
def features_of(rules, index, pdb, network, states, features):
    for at in range(len(states)):
        evaluate(rules, index, pdb, network, states[at])
        for feature in range(FEATURES):
            features[at, feature] = network.features[feature]


def layers(seed: int) -> Iterator[Layer]:
    """Of an opening with a head start, so that it is quick to solve."""
    rng, table = random.Random(seed), dealing.opening(seed)
    table["hand"] = {"hearts": rng.choice([0, 1, 2, 3, 3, 4]), "gold": rng.randint(3, 6)}
    table["hand"]["gems"] = table["future"]["draws"][-3:][: rng.randrange(4)]
    del table["future"]["draws"][-3:]
    context = SearchContext(kibitz.load(table), Budget(workers=1))
    context.prepare_bounds(6, detail=1)
    ida, turns = IdaStar(context), 4
    with suppress(OutOfTimeError):
        while ida.line_within(context.start, turns, MOST_NODES) is None:
            turns += 1
    context.prepare_bounds(turns - 1)
    parents, seen = context.start, new_tt(1 << 12)
    for left in range(turns - 1, 1, -1):
        states = context.successors(parents, left + 1, WIDTH, seen)
        if not len(states) or holds_winner(states):
            return
        wins = np.zeros(len(states), bool)
        if left < turns - 1 or left < 5:
            context.nodes = 0  # the database stays as it is
            wins[ida.survivors(states, left)] = True
            if not wins.any():
                return
            features, space = np.empty((len(states), FEATURES), np.float32), context.new_workspace()
            features_of(space.rules, space.index, space.pdb, space.network, states, features)
            yield features.astype(np.int8), wins
        parents = states[np.flatnonzero(wins | (np.arange(len(states)) < PARENTS))[: 2 * PARENTS]]


def stored(file: Path) -> Iterator[list[Layer]]:
    with suppress(EOFError, FileNotFoundError), file.open("rb") as races:
        while True:
            yield pickle.load(races)


def collect(file: Path, races: int) -> None:
    for seed in range(sum(1 for _ in stored(file)), races):
        found = pickle.dumps(list(layers(100_000 + seed)))
        with file.open("ab") as out:
            out.write(found)


def fit(file: Path, epochs: int) -> None:
    """By Adam. Every fifth race is held out."""
    races, rng = list(stored(file)), np.random.default_rng(0)
    held_out, training = (
        [one for at, race in enumerate(races) if bool(at % 5) == trains for one in race]
        for trains in (False, True)
    )
    training = [(features, wins) for features, wins in training if not wins.all()]
    sample = np.concatenate([features[::20] for features, _ in training]).astype(np.float32)
    mean, spread = sample.mean(axis=0), np.maximum(sample.std(axis=0), 0.3)
    mean[0], spread[0] = 0, 1  # the constant
    shapes = (FEATURES, HIDDEN), HIDDEN, FEATURES
    weights = [rng.normal(0, 0.08, shape).astype(np.float32) for shape in shapes]
    moments = [[np.zeros_like(part), np.zeros_like(part)] for part in weights]

    def forward(features: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        inputs = (features - mean) / spread
        hidden = np.maximum(inputs @ weights[0], 0)
        return inputs, hidden, hidden @ weights[1] + inputs @ weights[2]

    def rank(score) -> float:
        """The geometric mean of the first winner's."""
        ranks = [1 + wins[np.argsort(-score(x), kind="stable")].argmax() for x, wins in held_out]
        return float(np.exp(np.log(ranks).mean()))

    print(f"{len(races)} races, {len(training)} layers; rank {rank(lambda x: 0.0 * x[:, 0]):.2f}")
    for epoch in range(epochs):
        for at in rng.permutation(len(training)):
            (inputs, hidden, scores), wins = forward(training[at][0]), training[at][1]
            chances = np.exp(scores - scores.max())
            error = chances / chances.sum() - wins / np.float32(wins.sum())
            slopes = (
                inputs.T @ (np.outer(error, weights[1]) * (hidden > 0)),
                error @ hidden,
                error @ inputs,
            )
            for part, slope, (first, second) in zip(weights, slopes, moments, strict=True):
                first += 0.1 * (slope - first)
                second += 0.005 * (slope * slope - second)
                part -= (
                    0.003 * (1 - epoch / epochs) * (first / (np.sqrt(second) + 1e-6) + 0.1 * part)
                )
        print(f"epoch {epoch + 1}: rank {rank(lambda x: forward(x)[2]):.2f}")
    hidden, direct = weights[0] / spread[:, None], weights[2] / spread
    hidden[0] -= mean @ hidden
    np.savez(WEIGHTS, hidden=hidden, output=weights[1], direct=direct)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("step", choices=["collect", "fit"])
    parser.add_argument("file", type=Path)
    parser.add_argument("--races", type=int, default=3000)
    parser.add_argument("--epochs", type=int, default=8)
    asked = parser.parse_args()
    if asked.step == "collect":
        collect(asked.file, asked.races)
    else:
        fit(asked.file, asked.epochs)
