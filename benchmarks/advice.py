"""How far the figures of `best` can be trusted, in its games against itself.

steady             how often the chance jumps between two decisions with no luck in between
last               the same in last rounds of The Dice Charmers
swings             the same on tests/cases/swings.jsonl
intervals          how often an interval holds the value of a search 50 times as long
forecasts [PYTHON] forecasts against results; beside those of the version that PYTHON has
clock              the time and memory that the richest positions take
"""

import argparse
import random
import sys
from itertools import pairwise
from pathlib import Path
from statistics import fmean
from time import perf_counter

import numpy as np
from measuring import cases, heading, peak_mib, rate, row
from playing import against_itself, engine, on_all_cores

import kibitz
from kibitz.games.core.dice import Dice

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))
from support.largest import richest_tables

JUMP = 0.1
LONGER = 50
COMPARED = 4  # positions of each game, at which both versions give a forecast


def self_play(asked: argparse.Namespace, number: int, **limits: float):
    """Every third game of Touria is the short one."""
    goal = 5 if asked.game == "touria" and number % 3 == 2 else None
    return against_itself(asked.game, asked.players, asked.first + number, goal, **limits)


def jumps(asked: argparse.Namespace, number: int) -> list[tuple[float, dict]]:
    found = []
    for one, other in pairwise(self_play(asked, number, time=asked.time).steps):
        same = one.position.mover == other.position.mover
        if not one.luck_follows and (same or asked.players == 2):
            after = other.chance if same else 1 - other.chance
            found.append((abs(after - one.chance), one.position.to_dict()))
    return found


def steady(asked: argparse.Namespace) -> None:
    found = [jump for game in each(jumps, asked) for jump in game]
    worst, position = max(found, key=lambda jump: jump[0])
    measured = rate(sum(size > JUMP for size, _ in found), len(found), "steps")
    row(f"{asked.game}: jumps of over 10 points", f"{measured}; the largest {100 * worst:.0f}")
    print(f"\nThe largest is after this position: {position}")


def limit(asked: argparse.Namespace) -> dict[str, float]:
    return {"nodes": asked.nodes} if asked.nodes else {"time": asked.time}


def last_round(asked: argparse.Namespace, number: int) -> tuple[float, dict]:
    """The largest jump, from the last roll of a quick game on."""
    steps = self_play(asked, number, nodes=10).steps
    position = next(s.position for s in reversed(steps) if len(s.position.draft.table) == 8)
    dice, found, before = Dice(number), [(0.0, {})], None
    while position.mover is not None:
        first = kibitz.best(position, 1, workers=1, **limit(asked)).moves[0]
        chance = float(1 - first.value if position.mover else first.value)
        found += [(abs(chance - before[0]), before[1])] if before else []
        after = position.play(first.move)
        before = None if after.at_chance else (chance, position.to_dict())
        is_reroll = after.at_chance and after.draft.rerolled is not None
        position = after.deal(dice)[0] if is_reroll else after
    return max(found, key=lambda jump: jump[0])


def last(asked: argparse.Namespace) -> None:
    found = sorted(each(last_round, asked), key=lambda jump: -jump[0])
    measured = rate(sum(size > JUMP for size, _ in found), len(found), "last rounds")
    largest = ", ".join(f"{100 * size:.0f}" for size, _ in found[:5])
    row(f"A jump of over 10 points, at {limit(asked)}", f"{measured}; the largest {largest}")
    print(f"\nThe largest is after this position: {found[0][1]}")


def swings(asked: argparse.Namespace) -> None:
    for case in cases("swings"):
        position = kibitz.load(case["position"])
        if position.game == asked.game:
            ask = {"time": asked.time, "workers": 1}
            named = kibitz.best(position, candidates=[case["move"]], **ask).moves[0]
            found = []
            for first in kibitz.best(position, **ask).moves[0], named:
                if (after := position.play(first.move)).mover is not None:
                    chance = kibitz.best(after, **ask).moves[0].value
                    chance = chance if after.mover == position.mover else 1 - chance
                    found.append(f"{first.move}: {first.value:.0%}, then {chance:.0%}")
            row(f"{case['name']}: its own move, and the case's", "; ".join(found))


def interval(asked: argparse.Namespace, number: int) -> tuple[bool, float]:
    position = random.Random(number).choice(self_play(asked, number, nodes=30).steps).position
    first = kibitz.best(position, time=asked.time, workers=1).moves[0]
    longer = kibitz.best(
        position, time=LONGER * asked.time, seed=1, candidates=[first.move], workers=1
    )
    return first.lower <= longer.moves[0].value <= first.upper, float(first.upper - first.lower)


def intervals(asked: argparse.Namespace) -> None:
    held, widths = zip(*each(interval, asked), strict=True)
    measured = f"{rate(sum(held), len(held), 'positions')}; {100 * fmean(widths):.1f} points wide"
    row(f"{asked.game}: intervals that hold the longer search's value", measured)


def forecast(asked: argparse.Namespace, number: int) -> tuple[np.ndarray, list[float]]:
    """Each forecast with its result; and the two versions' mean squared errors."""
    game, errors = self_play(asked, number, time=asked.time), []
    steps = random.Random(number).sample(game.steps, COMPARED)
    if asked.python:
        rival = engine(asked.python, time=asked.time)
        for said in [step.chance for step in steps], [rival(step.position)[1] for step in steps]:
            results = [game.shares[step.position.mover] for step in steps]
            errors.append(float(np.mean((np.array(said) - results) ** 2)))
    return np.array([(s.chance, game.shares[s.position.mover]) for s in game.steps]), errors


def calibration(games: list[np.ndarray]) -> float:
    """The expected calibration error, over ten bins."""
    said, real = np.concatenate(games).T
    bins = np.minimum(said * 10, 9).astype(int)
    return float(np.abs(np.bincount(bins, said - real)).sum() / len(said))


def forecasts(asked: argparse.Namespace) -> None:
    games, errors = zip(*each(forecast, asked), strict=True)
    draws = np.random.default_rng(0).integers(len(games), size=(300, len(games)))
    low, high = 100 * np.percentile(
        [calibration([games[n] for n in d]) for d in draws], [2.5, 97.5]
    )
    name = f"{asked.game}, {len(games)} games of {asked.players} at {asked.time:g} s"
    row(f"{name}: calibration", f"{100 * calibration(games):.1f} points ({low:.1f} to {high:.1f})")
    if asked.python:
        own, rival = np.array(errors).T
        lead, half = (rival - own).mean(), 1.96 * (rival - own).std(ddof=1) / len(own) ** 0.5
        measured = f"{own.mean():.3f} against {rival.mean():.3f}; lower by {lead:.3f} ± {half:.3f}"
        row(f"{name}: Brier score, beside the other version's", measured)


def clock(asked: argparse.Namespace) -> None:
    for name, position in richest_tables().items():
        if position.game == asked.game:
            seconds = []
            for _ in range(3):
                began = perf_counter()
                analysis = kibitz.best(position, time=0.5)
                seconds.append(f"{perf_counter() - began:.2f}")
            kibitz.best(position)
            measured = f"{', '.join(seconds)} s; {peak_mib():.0f} MiB after one at the default time"
            row(f"{name}, {analysis.choices:,} choices: three calls at 0.5 s", measured)


def each(work, asked: argparse.Namespace) -> list:
    return on_all_cores(work, [(asked, number) for number in range(asked.games)])


if __name__ == "__main__":
    parts = {part.__name__: part for part in (steady, last, swings, intervals, forecasts, clock)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("game", choices=["touria", "rajas"])
    parser.add_argument("part", choices=parts)
    parser.add_argument("python", nargs="?")
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--time", type=float, default=0.2, help="seconds for a decision")
    parser.add_argument("--nodes", type=int, help="for last, in place of the time")
    parser.add_argument("--first", type=int, default=60_000, help="the first deal's seed")
    given = parser.parse_args()
    kibitz.best(kibitz.new(given.game, seed=0), nodes=1)
    heading()
    parts[given.part](given)
