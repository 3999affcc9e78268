"""Rollouts, and the engine against a fixed set of positions that were rolled out.

add        rolls out more positions, and adds them to tests/cases/rolled-out.jsonl
loss       the mean loss there of the move that `best` prefers: judge each change by this too
intervals  how often the intervals of `best` hold the values and differences of the last added
speed      how narrow the difference of two moves gets in 20 s of each core
endings    how often playing an ending out holds the exact value; `rollout` itself would prove it
"""

import argparse
import json
import random
from itertools import pairwise
from statistics import fmean, median, stdev
from time import process_time
from unittest import mock

from measuring import CASES, cases, heading, rate, row
from playing import against_itself

import kibitz
from kibitz.solver.analysis.table import rolling_out

SET = "rolled-out"
FIRST_DEAL = 80_000


def open_position(game: str, deal: int) -> kibitz.Position:
    """The start of a turn, in a game of two that either player may still win."""
    steps = against_itself(game, 2, deal, nodes=10).steps
    starts = [
        step
        for before, step in pairwise(steps)
        if step.position.begins_turn(before.position) or before.luck_follows
    ]
    still_open = [step for step in starts if 0.15 < step.chance < 0.85 and is_turn(step.position)]
    return random.Random(deal).choice(still_open or steps[:1]).position


def is_turn(position: kibitz.Position) -> bool:
    if position.game == "touria":
        return position.step.name == "walk"
    return all(str(move).startswith(("pick", "karma")) for move in position.moves())


def stored(game: str) -> list[dict]:
    return [case for case in cases(SET) if case["position"]["game"] == game]


def add(asked: argparse.Namespace) -> None:
    path = CASES / f"{SET}.jsonl"
    path.touch()
    for _ in range(asked.positions):
        deal = FIRST_DEAL + len(stored(asked.game))
        position = open_position(asked.game, deal)
        found = kibitz.rollout(position, games=asked.games, top=2, workers=asked.workers)
        moves = {
            str(one.move): {
                "value": round(float(one.value), 4),
                "margin": round(float(one.upper - one.lower) / 2, 4),
            }
            for one in found.moves
        }
        case = {"name": f"{asked.game}-{deal}", "games": found.games, "moves": moves}
        with path.open("a") as file:
            print(json.dumps(case | {"position": position.to_dict()}), file=file)


def judged(case: dict, **asked) -> list[tuple]:
    """The moves of `best` that were rolled out, with their figures. The luck is another seed's."""
    analysis = kibitz.best(kibitz.load(case["position"]), seed=1, **asked)
    return [
        (one, case["moves"][name])
        for one in analysis.moves
        for name in [name for name in map(str, (one.move, *one.same)) if name in case["moves"]][:1]
    ]


def loss(asked: argparse.Namespace) -> None:
    """The rollouts' own noise adds the same to every engine's figure."""
    losses = [
        100 * (max(rolled["value"] for _, rolled in moves) - moves[0][1]["value"])
        for case in stored(asked.game)
        for moves in [judged(case, nodes=asked.nodes, candidates=list(case["moves"]))]
    ]
    margin = 1.96 * stdev(losses) / len(losses) ** 0.5
    name = f"{asked.game}: mean loss in {len(losses)} positions, at {asked.nodes:,} nodes"
    row(name, f"{fmean(losses):.2f} ± {margin:.2f} points; the largest {max(losses):.1f}")


def intervals(asked: argparse.Namespace) -> None:
    values, differences, noise, verdicts = [], [], [], []
    for case in stored(asked.game)[-asked.positions :]:
        moves = judged(case, time=asked.time)
        for one, rolled in moves[:1]:
            values.append((one.lower, rolled["value"], one.upper, case["name"]))
            noise.append(rolled["margin"])
        if len(moves) > 1 and moves[0][0].verdict == "best":
            (_, best), (one, rolled) = moves
            verdicts.append(one.verdict)
            lost = best["value"] - rolled["value"]
            differences.append((one.loss_lower, lost, one.loss_upper, case["name"]))
    for name, found in (("values", values), ("differences", differences)):
        held = sum(lower <= rolled <= upper for lower, rolled, upper, _ in found)
        width = fmean(upper - lower for lower, _, upper, _ in found)
        misses = [abs(rolled - (lower + upper) / 2) for lower, rolled, upper, _ in found]
        worst = max(found, key=lambda one: max(one[0] - one[1], one[1] - one[2]))[3]
        row(
            f"{asked.game}: intervals that hold the rollouts' {name}",
            f"{rate(held, len(found), name)}; {100 * width:.1f} points wide."
            f" At 6 points, {fmean(miss <= 0.03 for miss in misses):.0%} would."
            f" Off by {100 * fmean(miss**2 for miss in misses) ** 0.5:.1f} (rms); most in {worst}",
        )
    row("The rollouts' own margin", f"{100 * fmean(noise):.1f} points either way")
    row("The other move", ", ".join(f"{verdicts.count(v)} {v}" for v in sorted(set(verdicts))))


def speed(asked: argparse.Namespace) -> None:
    """From the CPU time of a number of games, so that other work on the machine does not count."""
    margins = []
    for deal in range(FIRST_DEAL, FIRST_DEAL + asked.positions):
        position = open_position(asked.game, deal)
        named = [one.move for one in kibitz.best(position, 2, nodes=500).moves]
        began = process_time()
        last = kibitz.rollout(position, named, asked.games, workers=1).moves[-1]
        share = (process_time() - began) / (20 * (asked.workers or 2))
        margins.append(100 * float(last.loss_upper - last.loss) * share**0.5)
    measured = rate(sum(margin <= 1 for margin in margins), len(margins), "positions")
    row(
        f"{asked.game}: within 1 point either way in 20 s on {asked.workers or 2} cores",
        f"{measured}; median {median(margins):.2f}, worst {max(margins):.2f}",
    )


def endings(asked: argparse.Namespace) -> None:
    held, proved, deal = [], 0, FIRST_DEAL
    while len(held) < asked.positions:
        deal += 1
        for step in against_itself(asked.game, 2, deal, nodes=10).steps[-12:]:
            exact = kibitz.best(step.position, 40, nodes=399)
            worse = [one for one in exact.moves if one.loss]
            if exact.status == "proved" and worse:
                named = [exact.moves[0].move, worse[0].move]
                proved += kibitz.rollout(step.position, named, asked.games).status == "proved"
                with mock.patch.object(rolling_out, "_PROOF_STEPS", 1):
                    one, other = kibitz.rollout(step.position, named, asked.games).moves
                lost = worse[0].loss if one.move == named[0] else -worse[0].loss
                held.append(other.loss_lower - 1e-6 <= lost <= other.loss_upper + 1e-6)
                break
    row(f"{asked.game}: endings that `rollout` proves", f"{proved} of {len(held)}")
    row("Played out instead, they hold the exact loss", rate(sum(held), len(held), "endings"))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (add, loss, intervals, speed, endings)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("game", choices=["touria", "rajas"])
    parser.add_argument("part", choices=parts)
    parser.add_argument("--positions", type=int, default=30)
    parser.add_argument("--games", type=int, default=2000, help="of each move")
    parser.add_argument("--nodes", type=int, default=20_000, help="for loss")
    parser.add_argument("--time", type=float, help="for intervals, in place of the default")
    parser.add_argument("--workers", type=int)
    given = parser.parse_args()
    kibitz.rollout(kibitz.new(given.game, seed=0), games=1)
    heading()
    parts[given.part](given)
