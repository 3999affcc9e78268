"""Events on random editions, and what they cost.

sums    in whole games, and in random play on wild editions, events add up to each move's change
replay  CPU time of replaying the same lines here and in an earlier release, which take turns
"""

import argparse
import json
import random
import subprocess
import sys
from pathlib import Path

from measuring import heading, row

import kibitz

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))
from support.events import check_line, random_line, whole_game, wild_game

GAMES = ("touria", "rajas")
PROBLEMS = ("touria-race", "rajas-combo", "rajas-roads")
ROUNDS = 15

# -P keeps this checkout out of the other's path. Reading the notation is off the clock.
REPLAYER = """
import json, sys, time, kibitz
kinds = {}
for kind, table, notations in json.loads(input()):
    start = kibitz.load(table)
    moves = [at.parse(move) for at, move in zip(start.replay(notations), notations)]
    kinds.setdefault(kind, []).append((start, moves))
for kind in sys.stdin:
    began = time.process_time()
    for start, moves in kinds[kind.strip()]:
        start.replay(moves)
    print(time.process_time() - began, flush=True)
"""


def sums(games: list[str], first: int, wanted: int) -> None:
    """A game that does not end is checked too, but is not counted as a whole one."""
    for game in games:
        for name, deal in ("whole games", whole_game), ("wild editions", wild_game):
            done = moves = events = 0
            seed = first
            while done < wanted:
                start, line = deal(game, seed)
                moves, events = moves + len(line), events + check_line(start, line)
                done += deal is wild_game or start.replay(line)[-1].shares is not None
                seed += 1
            counts = f"{seed - first} played, {moves:,} moves, {events:,} events; all add up"
            row(f"{game}: {done} {name}", counts)


def replay(python: str, seed: int) -> None:
    lines = [whole_game(game, seed + n) for game in GAMES for n in range(4)]
    for start in map(kibitz.example, PROBLEMS):
        lines += [(start, random_line(start, random.Random(seed + n), 6)) for n in range(40)] * 5
    cases = json.dumps([(at.game, at.to_dict(), list(map(str, line))) for at, line in lines])
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    both = [subprocess.Popen([p, "-P", "-c", REPLAYER], **pipes) for p in (python, sys.executable)]
    for process in both:
        print(cases, file=process.stdin, flush=True)

    def seconds(process: subprocess.Popen[str], kind: str) -> float:
        print(kind, file=process.stdin, flush=True)
        return float(process.stdout.readline())

    for kind in GAMES + PROBLEMS:
        rounds = [[seconds(process, kind) for process in both] for _ in range(ROUNDS)]
        before, now = map(min, zip(*rounds, strict=True))
        each = 1e6 * now / sum(len(line) for at, line in lines if at.game == kind)
        row(f"Replaying {kind}", f"{each:.1f} µs a move, or {now / before:.2f} of the earlier time")
    for process in both:
        process.communicate()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("part", choices=["sums", "replay"])
    parser.add_argument("python", nargs="?", help="for replay: the Python of the earlier release")
    parser.add_argument("--game", action="append", choices=GAMES, help="both by default")
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--games", type=int, default=1000, help="of each of the two games")
    asked = parser.parse_args()
    if asked.part == "replay" and not asked.python:
        parser.error("replay needs the Python of the earlier release")
    heading()
    if asked.part == "sums":
        sums(asked.game or list(GAMES), asked.seed, asked.games)
    else:
        replay(asked.python, asked.seed)
