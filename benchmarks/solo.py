"""Touria's solo game.

turns    whole games by `best`, against its forecasts and its proved bounds
finish   `odds.finish` on late positions: those two and three turns before such a game ended
small    `odds.finish` against trying everything with the referee, on random editions
"""

import argparse
import random
import sys
from pathlib import Path
from statistics import fmean, median, stdev
from time import perf_counter

from measuring import heading, peak_mib, rate, row
from playing import against_itself, on_all_cores

import kibitz

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))
from support.solo import finish_is_right, small_solo


def turn_starts(deal: int, **limits: float) -> list[kibitz.Position]:
    steps = against_itself("touria", 1, deal, **limits).steps
    return [step.position for step in steps if step.position.step.name == "walk"]


def one_game(deal: int, time: float) -> tuple[int, float, float, float, float]:
    starts = turn_starts(deal, time=time)
    first = kibitz.best(starts[0], 1, time, workers=1).moves[0]
    spread, within, _, at_least = first.forecast
    return len(starts), first.value, float(at_least), spread, within.get(9, 0)


def mean(values: list[float]) -> str:
    return f"{fmean(values):.2f} ± {1.96 * stdev(values) / len(values) ** 0.5:.2f}"


def turns(asked: argparse.Namespace) -> None:
    games = on_all_cores(one_game, [(asked.first + n, asked.time) for n in range(asked.games)])
    taken, said, proved, spreads, within = zip(*games, strict=True)
    row(f"Turns in {asked.games} games at {asked.time:g} s", f"{mean(taken)}; at most {max(taken)}")
    errors = [forecast - real for forecast, real in zip(said, taken, strict=True)]
    row("The first move's forecast", f"{fmean(said):.2f}, which is off by {mean(errors)}")
    row("Its spread", f"{fmean(spreads):.2f}, against {stdev(errors):.2f} in the games")
    done = rate(sum(number <= 9 for number in taken), len(taken))
    row("Its chance to be done within 9 turns", f"{fmean(within):.1%}, against {done}")
    row("The proved lower bound", f"{fmean(proved):.2f}")


def finish(asked: argparse.Namespace) -> None:
    late = [turn_starts(asked.first + n, nodes=100)[-2 - n % 2] for n in range(asked.games)]
    kibitz.odds.finish(late[0], 1)
    for within in (2, 3):
        found = []
        for position in late:
            began = perf_counter()
            value = kibitz.odds.finish(position, within, time=20).value
            found.append((perf_counter() - began, value))
        seconds, values = zip(*found, strict=True)
        exact = [value for value in values if value is not None]
        row(
            f"Exact for {within} turns within 20 s",
            f"{len(exact)} of {len(late)}, {sum(0 < v < 1 for v in exact)} of them neither 0 nor 1;"
            f" median {median(seconds):.2f} s, worst {max(seconds):.1f} s",
        )
    row("Peak memory", f"{peak_mib():.0f} MiB")


def compared(seed: int) -> list[object]:
    position = small_solo(random.Random(seed))
    return [finish_is_right(position, within, 20_000) for within in (1, 2, 3)]


def small(asked: argparse.Namespace) -> None:
    found = on_all_cores(compared, [(asked.first + n,) for n in range(asked.games)])
    for within, values in enumerate(zip(*found, strict=True), 1):
        equal = [value for value in values if value is not None]
        row(
            f"Equal to the referee's for {within} turns",
            f"All {len(equal)} that it finished, {sum(0 < v < 1 for v in equal)} neither 0 nor 1",
        )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (turns, finish, small)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("part", choices=parts)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--time", type=float, default=0.1, help="seconds for a decision")
    parser.add_argument("--first", type=int, default=71_000, help="the first deal's seed")
    given = parser.parse_args()
    kibitz.best(kibitz.new("touria", 1, 0), nodes=1)
    heading()
    parts[given.part](given)
