"""Fit the Touria player's network by self-play, and write solver/touria/weights.npz.

Each round plays games with the weights so far, plays on from their positions for a few turns, and
moves the network towards the chances found there.
"""

import argparse
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
from touria_network import Network, lessons_of

from kibitz.games.core.dice import Dice
from kibitz.games.touria.edition_file import house
from kibitz.games.touria.table import setup
from kibitz.games.touria.table.state import SEATS
from kibitz.solver.core.budget import all_cores
from kibitz.solver.core.jit import Array, Struct
from kibitz.solver.touria.play import worth
from kibitz.solver.touria.play.kernels import FINISH, WALKS, play_on
from kibitz.solver.touria.play.rules import pack_rules
from kibitz.solver.touria.play.state import ELIXIRS, ENDED, INSIDE, ITEMS, KINDS, encode
from kibitz.solver.touria.race.state import GOODS, RED

Table = tuple[tuple[str, ...], int]  # the seats and the goal

GAMES: dict[Table, int] = {  # in a round
    (SEATS[:2], 7): 400,
    (SEATS[::2], 7): 100,
    (SEATS[:2], 5): 80,
    (SEATS[:3], 7): 50,
    (SEATS[:4], 7): 30,
    (SEATS[:3], 5): 16,
    (SEATS[:4], 5): 16,
}
LONGEST = 120  # walks in a game
WHIM = 0.6  # while games are played, to meet more kinds of position
JOLTED = 0.5  # the share of positions in which a hand is changed at random, for the same reason
REMEMBERED = 6  # rounds
NEAR = 0.75  # the share of rounds that look one walk ahead, which is quick and has little noise
BATCH, RATE = 1024, 0.002


def positions(rules: Struct, minds: Array, states: Array, rng: np.random.Generator) -> Array:
    """Those before each walk of these games."""
    found = []
    while len(states) and len(found) < LONGEST:
        found.append(states)
        states = play_on(rules, minds, states, WALKS, 1, seed=rng.integers(2**62), apart=True)[1]
        states = states[states["step"] != ENDED]
    return np.concatenate(found)


def jolt(rules: Struct, states: Array, rng: np.random.Generator) -> None:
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


def play_table(
    tables: tuple[Array, Array], starts: dict[Table, Array], seed: int, far: bool, table: Table
) -> Array:
    (seats, goal), rng = table, np.random.default_rng([seed, GAMES[table]])
    careful, whimsical = (worth.new_minds(*tables, whim) for whim in (worth.WHIM, WHIM))
    rules = pack_rules(house(), goal, seats)
    states = positions(rules, whimsical, rng.choice(starts[table], GAMES[table], False), rng)
    jolt(rules, states, rng)
    # After whole rounds the same seat would walk next, and the worth of that would go unchecked.
    walks = len(seats) + 1 if far else 1
    won, _ = play_on(rules, careful, states, FINISH, walks, seed=seed, apart=True)
    return lessons_of(rules, states, won[:, 0])


def fit(rounds: int, seed: int) -> Network:
    rng, dice = np.random.default_rng(seed), Dice("fit-touria", seed)
    network, memory = Network(rng), list[Array]()
    starts = {
        (seats, goal): np.concatenate(
            [encode(setup.new(len(seats), dice, goal=goal)) for _ in range(8 * games)]
        )
        for (seats, goal), games in GAMES.items()
    }
    with ThreadPoolExecutor(all_cores()) as pool:
        for number in range(rounds):
            far = number >= NEAR * rounds
            play = partial(play_table, network.tables(), starts, int(rng.integers(2**62)), far)
            fresh = list(pool.map(play, GAMES))
            memory = (memory + fresh)[-REMEMBERED * len(GAMES) :]
            lessons = np.concatenate(memory)
            parts = np.array_split(rng.permutation(len(lessons)), len(lessons) // BATCH)
            rate = RATE * min(1, 1.5 * (1 - number / rounds))
            error = np.mean([network.learn(lessons.take(part), rate) for part in parts]) ** 0.5
            walks = len(fresh[0]) / GAMES[SEATS[:2], 7]
            print(f"round {number + 1}: {walks:.1f} walks a game, error {error:.4f}", flush=True)
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=140)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=Path(worth.__file__).with_name("weights.npz"))
    options = parser.parse_args()
    embed, rows = fit(options.rounds, options.seed).tables()
    np.savez_compressed(options.out, embed=embed, rows=rows)


if __name__ == "__main__":
    main()
