"""`python benchmarks/rolls.py [curve] [choices] [--sheets N] [--rolls N ...]`: roads with luck.

A sheet is a fresh 6 by 5 province with one known piece. The time is that of `best` on all cores.
"""

import argparse
import random
from fractions import Fraction
from statistics import mean, median
from time import perf_counter
from typing import Any

import dealing
from measuring import cases, heading, peak_mib, row

import kibitz
from kibitz.solver.core.budget import Budget
from kibitz.solver.rajas.roads.luck.hindsight import hindsight

LIMIT = 20


def sheets(count: int, rolls: int) -> list[Any]:
    """In turn: a province of `rajas-roads-sheet` without its roads, and a crowded one."""
    tables, known = [], cases("rajas-roads-sheet")
    for seed in range(count):
        table = (
            dealing.crowded_sheet(seed) if seed % 2 else known[seed // 2 % len(known)]["position"]
        )
        home = str(kibitz.load(table).province.residence)  # type: ignore[attr-defined]
        piece = random.Random(seed).choice(["straight", "curve", "halves"])
        fresh = {"roads": {home: table["roads"][home]}, "order": "fixed", "pieces": [piece]}
        tables.append(table | fresh | {"rolls": rolls})
    return [kibitz.load(table) for table in tables]


def curve(count: int, every: list[int]) -> None:
    kibitz.best(sheets(1, 1)[0])
    for rolls in every:
        times, gaps = [], []
        for sheet in sheets(count, rolls):
            began, found = perf_counter(), kibitz.best(sheet, time=LIMIT)
            times.append(perf_counter() - began)
            first: Any = found.moves[0]
            gaps += [float(first.upper / first.lower - 1)] * (found.status != "proved")
        row(
            f"{rolls} rolls",
            f"{count - len(gaps)} of {count} proved in {LIMIT} s; median {median(times):.2f} s,"
            f" worst {max(times):.2f} s; {peak_mib():.0f} MiB"
            + (f"; bounds of the rest {median(gaps):.0%} apart" if gaps else ""),
        )


def choices(count: int, rolls: int = 4) -> None:
    """A rule *errs* where none of the placements that it rates highest is a best one."""
    losses: dict[str, list[Fraction]] = {
        "The most points at once": [],
        "The best with hindsight": [],
    }
    worth = []
    for sheet in sheets(count, rolls):
        ranked: Any = kibitz.best(sheet, 1000).moves
        now = [sheet.worth([one.move]) for one in ranked]
        later: Any = [hindsight(sheet.play(one.move), 0, Budget(workers=1)) for one in ranked]
        known = [points + found.mean for points, found in zip(now, later, strict=True)]
        for rule, ratings in zip(losses.values(), (now, known), strict=True):
            rule.append(ranked[ratings.index(max(ratings))].loss)
        whole: Any = hindsight(sheet, 0, Budget(workers=1))
        worth += [whole.mean / ranked[0].value - 1] if ranked[0].value else []
    for name, lost in losses.items():
        errs = [float(loss) for loss in lost if loss]
        cost = (
            f", by {mean(errs):.2f} points on average and {max(errs):.2f} at most" if errs else ""
        )
        row(f"{name}, with {rolls} rolls", f"errs on {len(errs)} of {count}{cost}")
    row(
        "Knowing the dice adds",
        f"{float(mean(worth)):.1%} on average, {float(max(worth)):.1%} at most",
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["curve", "choices"])
    parser.add_argument("--sheets", type=int, default=40)
    parser.add_argument("--rolls", type=int, nargs="+", default=[2, 4, 6, 7, 8, 9, 10])
    arguments = parser.parse_args()
    heading()
    if "curve" in arguments.parts:
        curve(arguments.sheets, arguments.rolls)
    if "choices" in arguments.parts:
        choices(arguments.sheets)
