"""Fit the Touria player's network by self-play, and write solver/touria/weights.toml.

Each round plays games with the weights so far, plays on from their positions for a few turns, and
moves the network towards the chances found there. Run it with OMP_NUM_THREADS=1.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kibitz.games.dice import Dice
from kibitz.games.touria.edition_file import house
from kibitz.games.touria.table import setup
from kibitz.games.touria.table.state import SEATS
from kibitz.solver.kernels.jit import Array, Record, kernel
from kibitz.solver.race.state import GOODS, RED
from kibitz.solver.touria import worth
from kibitz.solver.touria.kernels import FINISH, WALKS, play_on
from kibitz.solver.touria.layer import HIDDEN
from kibitz.solver.touria.rules import pack_rules
from kibitz.solver.touria.state import ELIXIRS, ENDED, INSIDE, ITEMS, KINDS, encode
from kibitz.solver.touria.worth import HEADS, LEVELS, SIGHTS, UNIT, look, traits

GAMES = {(2, 7): 1500, (2, 5): 300, (3, 7): 200, (3, 5): 60, (4, 7): 100, (4, 5): 60}  # a round
LONGEST = 200  # walks in a game
WHIM = 0.6  # while games are played, to meet more kinds of position
JOLTED = 0.6  # the share of positions in which a hand is changed at random, for the same reason
REMEMBERED = 3  # rounds
BATCH, RATE, DECAY = 512, 0.004, 0.02
TRAIT_OF = np.repeat(np.arange(len(LEVELS)), LEVELS)
LEVEL_OF = np.concatenate([np.arange(levels) for levels in LEVELS])


class Lessons(NamedTuple):
    """Each is indexed by position and seat."""

    plain: Array
    levels: Array
    sights: Array
    chances: Array


@kernel
def _describe(rules: Record, states: Array, plain: Array, levels: Array, sights: Array) -> None:
    for at in range(len(states)):
        for seat in range(rules.players):
            plain[at, seat], found = traits(rules, states[at], states[at].hands[seat])
            for trait in range(len(found)):
                levels[at, seat, trait] = found[trait]
            look(rules, states[at], seat, sights[at, seat])


class Network:
    """A level's row is the sum of the steps up to it, so a rare level learns from the others."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.steps = rng.normal(0, 0.1, (len(TRAIT_OF), HIDDEN)).astype(np.float32)
        self.heads = np.zeros((HEADS, HIDDEN), np.float32)  # the first is part of every sum
        self.tempo = np.zeros(HEADS, np.float32)  # stands in for the board, beside the first head
        self._met = np.zeros(len(TRAIT_OF), bool)
        self._weights = self.steps, self.heads, self.tempo
        self._means = [np.zeros_like(weights) for weights in self._weights]
        self._squares = [np.zeros_like(weights) for weights in self._weights]
        self._updates = 0

    def learn(self, lessons: Lessons, rate: float) -> float:
        """One step of Adam on the cross entropy of both judgements. Gives the squared error."""
        plain, levels, sights, chances = lessons
        sights = sights.reshape(-1, SIGHTS)
        reached = (levels.reshape(len(sights), -1)[:, TRAIT_OF] >= LEVEL_OF).astype(np.float32)
        self._met |= reached.any(axis=0)
        seen = np.zeros((len(sights), HEADS), np.float32)
        seen[:, 0] = 1
        for sight in sights.T:
            seen[np.arange(len(sights)), sight] += 1
        hidden, head = np.maximum(reached @ self.steps, 0), seen @ self.heads

        def errors(scores: Array) -> Array:
            scores = plain + scores.reshape(plain.shape)
            odds = np.exp(scores - scores.max(axis=1, keepdims=True))
            return (odds / odds.sum(axis=1, keepdims=True) - chances).reshape(-1, 1)

        whole = errors((hidden * head).sum(axis=1))
        alone = errors(hidden @ self.heads[0] + self.tempo[sights[:, 0]])
        to_heads = seen.T @ (whole * hidden)
        to_heads[0] += alone[:, 0] @ hidden
        to_steps = reached.T @ ((whole * head + alone * self.heads[0]) * (hidden > 0))
        self._update((to_steps, to_heads, np.bincount(sights[:, 0], alone[:, 0], HEADS)), rate)
        return float(np.mean(whole**2))

    def _update(self, slopes: tuple[Array, ...], rate: float) -> None:
        self._updates += 1
        for at, (weights, slope) in enumerate(zip(self._weights, slopes, strict=True)):
            self._means[at] += 0.1 * (slope - self._means[at])
            self._squares[at] += 0.005 * (slope**2 - self._squares[at])
            spread = np.sqrt(self._squares[at] / (1 - 0.995**self._updates)) + 0.02
            weights -= rate * (self._means[at] / spread + DECAY * weights)

    def tables(self) -> tuple[Array, Array]:
        """`embed` and `heads`, as the kernels use them."""
        steps = np.split(self.steps * self._met[:, None], np.cumsum(LEVELS)[:-1])
        rows = [trait.cumsum(axis=0) for trait in steps]
        heads = self.heads.copy()
        heads[worth.ORDER_HEADS : worth.DOOR_HEADS] += heads[0]  # each sum has one of these
        hidden = sum(abs(trait).max(axis=0) for trait in rows)
        head = SIGHTS * abs(heads).max(axis=0)
        if max(hidden.max(), head.max()) * UNIT >= 2**15 or hidden @ head * UNIT**2 >= 2**31:
            raise OverflowError("the weights are too large for the kernels' whole numbers")
        return np.rint(np.vstack(rows) * UNIT).astype(int), np.rint(heads * UNIT).astype(int)


def positions(rules: Record, minds: Array, states: Array, rng: np.random.Generator) -> Array:
    """Those before each walk of these games."""
    found = []
    while len(states) and len(found) < LONGEST:
        found.append(states)
        states = play_on(rules, minds, states, WALKS, 1, seed=rng.integers(2**62), apart=True)[1]
        states = states[states["step"] != ENDED]
    return np.concatenate(found)


def jolt(rules: Record, states: Array, rng: np.random.Generator) -> None:
    """Give one thing to the player who has just moved, or take one away."""
    seats = (states["turn"].astype(int) - 1) % rules["players"]
    hands, everyone = states["hands"], np.arange(len(states))
    chosen = (rng.random(len(states)) < JOLTED) & (hands[everyone, seats, INSIDE] == 0)
    things = [*range(GOODS), *range(GOODS), ELIXIRS, *range(ITEMS, ITEMS + rules["item_count"])]
    drawn, change = rng.choice(things, len(states)), rng.choice([-1, 1], len(states))
    for thing in set(things):
        at = np.flatnonzero(
            chosen & (drawn == thing) & (hands[everyone, seats, thing] + change >= 0)
        )
        if RED <= thing < GOODS or thing >= ITEMS:
            heap = states["bag"][:, thing] if thing < GOODS else states["stack"][:, thing - ITEMS]
            at = at[heap[at] >= change[at]]
            heap[at] = heap[at] - change[at]
        hands[at, seats[at], thing] += change[at]
    hands[:, :, KINDS] = (hands[:, :, ITEMS:] > 0) @ (1 << np.arange(hands.shape[2] - ITEMS))


def play_round(network: Network, starts: dict[tuple[int, int], Array], seed: int) -> list[Lessons]:
    rng, found = np.random.default_rng(seed), []
    careful, whimsical = (worth.new_minds(*network.tables(), whim) for whim in (worth.WHIM, WHIM))
    for (players, goal), games in GAMES.items():
        rules = pack_rules(house(), goal, SEATS[:players])
        states = positions(rules, whimsical, rng.choice(starts[players, goal], games, False), rng)
        jolt(rules, states, rng)
        won, _ = play_on(rules, careful, states, FINISH, 2 * players, seed=seed, apart=True)
        plain = np.zeros((len(states), players), np.float32)
        levels, sights = (np.zeros((*plain.shape, n), np.uint8) for n in (len(LEVELS), SIGHTS))
        _describe(rules, states, plain, levels, sights)
        found.append(Lessons(plain, levels, sights, won[:, 0].astype(np.float32)))
    return found


def batches(memory: list[Lessons], rng: np.random.Generator) -> Iterator[Lessons]:
    parts = [
        (lessons, part)
        for lessons in memory
        for part in np.array_split(rng.permutation(len(lessons[0])), len(lessons[0]) // BATCH + 1)
    ]
    for at in rng.permutation(len(parts)):
        lessons, part = parts[at]
        yield Lessons(*(column[part] for column in lessons))


def fit(rounds: int, seed: int) -> Network:
    rng, dice = np.random.default_rng(seed), Dice("fit-touria", seed)
    network, memory = Network(rng), list[Lessons]()
    starts = {
        (players, goal): np.concatenate(
            [encode(setup.new(players, dice, goal=goal)) for _ in range(2 * games)]
        )
        for (players, goal), games in GAMES.items()
    }
    for number in range(rounds):
        fresh = play_round(network, starts, int(rng.integers(2**62)))
        memory = (memory + fresh)[-REMEMBERED * len(GAMES) :]
        rate = RATE * min(1, 1.5 * (1 - number / rounds))
        errors = [network.learn(batch, rate) for batch in batches(memory, rng)]
        walks = len(fresh[0].plain) / GAMES[2, 7]
        print(f"round {number + 1}: {walks:.1f} walks a game, error {np.mean(errors) ** 0.5:.4f}")
    return network


def as_toml(network: Network) -> str:
    lines = ["# The network of worth.py. Written by benchmarks/fit_touria.py."]
    for name, table in zip(("embed", "heads"), network.tables(), strict=True):
        lines += [f"{name} = [", *(f"  {row}," for row in table.tolist()), "]"]
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=Path(worth.__file__).with_name("weights.toml"))
    options = parser.parse_args()
    options.out.write_text(as_toml(fit(options.rounds, options.seed)), encoding="utf-8")


if __name__ == "__main__":
    main()
