"""Every figure and move that a sentence names, against the referee.

puzzles  the explanations of the four puzzles of each day of a year
table    the advice for decisions from games that the engine plays against itself
"""

import argparse
import datetime
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import count, islice
from pathlib import Path
from typing import Any

from measuring import heading, row

import kibitz
from kibitz.games.core.dice import Dice

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))
from support.sentences.checks import check_advice, check_puzzle

KINDS, GAMES = ("race", "roads", "combo", "duel"), ("touria", "rajas")
NODES, PER_GAME = 2000, 10


def run(name: str, cases: Iterable[tuple[str, Any]], check: Callable[[Any], Counter[str]]) -> int:
    checked, passed, false = Counter[str](), 0, 0
    for label, case in cases:
        try:
            checked += check(case)
            passed += 1
        except AssertionError as error:
            false += 1
            print(f"{label}: {error.__cause__!r} {error}"[:2000], file=sys.stderr)
    kinds = ", ".join(f"{n:,} {kind}" for kind, n in checked.most_common())
    row(f"{name}: {passed + false}, of which {false} with a false sentence", kinds)
    return false


def puzzles(kind: str, days: list[datetime.date]) -> Iterator[tuple[str, kibitz.Puzzle]]:
    return ((f"{kind} of {day}", kibitz.daily(day, kind)) for day in days)


def advice(game: str, first: int) -> Iterator[tuple[str, kibitz.Analysis]]:
    for seed in count(first):
        position, dice, found = kibitz.new(game, 2 + seed % 3, seed), Dice(seed), []
        while position.shares is None:
            found += [position] * (len(position.moves()) > 1)
            move = kibitz.best(position, top=1, nodes=50, seed=seed, workers=1).moves[0].move
            position, _ = position.play(move).deal(dice)
        for at in range(len(found) - 1, 0, -len(found) // PER_GAME):
            analysis = kibitz.best(found[at], top=3, nodes=NODES, seed=1, workers=1)
            yield f"{game}, seed {seed}, decision {at}", analysis


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("part", choices=["puzzles", "table"])
    parser.add_argument("--only", action="append", choices=KINDS + GAMES)
    parser.add_argument(
        "--skip", action="append", default=[], help="a kind of fact, not solved again"
    )
    parser.add_argument("--first", type=datetime.date.fromisoformat, default="2027-01-01")
    parser.add_argument("--days", type=int, default=365)
    parser.add_argument("--decisions", type=int, default=200, help="of each game")
    parser.add_argument("--seed", type=int, default=5000)
    asked = parser.parse_args()
    days = [asked.first + datetime.timedelta(n) for n in range(asked.days)]
    heading()
    if asked.part == "puzzles":
        check = partial(check_puzzle, but=asked.skip)
        false = [run(kind, puzzles(kind, days), check) for kind in asked.only or KINDS]
    else:
        cases = {
            game: islice(advice(game, asked.seed), asked.decisions) for game in asked.only or GAMES
        }
        false = [run(game, some, check_advice) for game, some in cases.items()]
    sys.exit(any(false))
