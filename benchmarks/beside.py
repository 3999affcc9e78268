"""Speed beside an earlier release, installed for another Python, in one run.

The two take turns on each case. Cases are dealt from --seed; ratios are geometric means.

start     whole commands, on an empty kernel cache and on a full one
openings  races from the set-up, with 20 s each
deep      races from the middle of a game that take the earlier release over 0.1 s, and 6 turns
provinces 8 by 8, with 2 s each
cpsat     CP-SAT on races of 5 and 6 turns, and on the built-in race
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from itertools import count, islice, product
from pathlib import Path
from statistics import geometric_mean, median
from time import perf_counter
from typing import NamedTuple

import dealing
import psutil
from measuring import heading, row

import kibitz

# -I keeps this checkout out of the other's path.
SOLVER = """
import json, resource, sys, time, kibitz
for line in sys.stdin:
    table, options = json.loads(line)
    began = time.perf_counter()
    found = kibitz.solve(kibitz.load(table), **options)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
    print(json.dumps([found.lower, found.upper, time.perf_counter() - began, peak]), flush=True)
"""
PARTS = "start", "openings", "deep", "provinces", "cpsat"
COMMANDS = {
    "daily": "daily --date 2027-03-14",
    "roads": "solve --example rajas-roads",
    "`best`, The Dice Charmers": "best rajas.toml --time 0.1",
    "`best`, Touria": "best touria.toml --time 0.1",
    "the race": "solve",
}
Pair = tuple[float, float]  # seconds: the earlier release's, and this one's


class Answer(NamedTuple):
    lower: int | None
    upper: int | None
    seconds: float

    @property
    def value(self) -> int | None:
        return self.upper if self.lower == self.upper else None


class Version:
    def __init__(self, python: str, cache: Path, warm_ups: list[dealing.Table]) -> None:
        pipe, environment = subprocess.PIPE, os.environ | {"KIBITZ_CACHE": str(cache)}
        self._process = subprocess.Popen(
            [python, "-I", "-c", SOLVER], stdin=pipe, stdout=pipe, text=True, env=environment
        )
        self.peak = 0
        for table, engine in product(warm_ups, ("search", "cpsat")):
            self.solve(table, engine=engine)

    def solve(self, table: dealing.Table, **options: object) -> Answer:
        print(json.dumps([table, options]), file=self._process.stdin, flush=True)
        *answer, self.peak = json.loads(self._process.stdout.readline())
        return Answer(*answer)


def compare(name: str, pairs: Iterable[Pair]) -> None:
    earlier, own = zip(*pairs, strict=True)
    ratio = geometric_mean(before / now for before, now in zip(earlier, own, strict=True))
    times = (f"median {median(some):.2f} s, worst {max(some):.2f} s" for some in (own, earlier))
    row(f"{name} ({len(own)})", "{:.1f} times as fast; {} (earlier {})".format(ratio, *times))


def both(versions: list[Version], table: dealing.Table, **options: object) -> list[Answer]:
    """Bounds that contradict each other end the run."""
    answers = [version.solve(table, **options) for version in versions]
    for one, other in product(answers, repeat=2):
        if None not in (one.lower, other.upper) and one.lower > other.upper:
            sys.exit(f"{one} contradicts {other} for {table}")
    return answers


def seconds_of(answers: list[Answer]) -> Pair:
    return answers[0].seconds, answers[1].seconds


def proved(name: str, runs: list[list[Answer]], limit: float) -> None:
    """Each run ends with this release's answer, and may begin with the earlier one's."""
    own, earlier = [run[-1] for run in runs], [run[0] for run in runs if len(run) > 1]
    counts = (
        f"{sum(a.value is not None and a.seconds <= limit for a in some)} of {len(some)}"
        for some in (own, earlier)
    )
    row(f"{name} proved in {limit} s", ("{} (earlier {})" if earlier else "{}").format(*counts))


def openings(versions: list[Version], seeds: range, compared: int) -> None:
    runs, near = [], 0
    for at, table in enumerate(map(dealing.opening, seeds)):
        runs.append(both(versions[at >= compared :], table, engine="search", time=20))
        whole = runs[-1][-1]
        early = whole if whole.seconds <= 1 else versions[1].solve(table, engine="search", time=1)
        near += early.upper is not None and early.upper <= whole.lower + 1
        if whole.seconds > 1:
            print(f"{seeds[at]}: {whole}; after 1 s, {early.upper}", file=sys.stderr)
    for limit in 20, 2:
        proved("Openings", runs, limit)
    row("After 1 s, a line proved to be within one turn of the best", f"{near} of {len(runs)}")
    row("Their median time", f"{median(run[-1].seconds for run in runs):.2f} s")
    if compared:
        compare("Openings", map(seconds_of, runs[:compared]))


def deep(versions: list[Version], seed: int) -> Iterator[Pair]:
    for table in map(dealing.deep, count(seed)):
        before, now = both(versions, table, engine="search", time=20)
        if now.lower >= 6 and before.seconds > 0.1:
            yield before.seconds, now.seconds


def cpsat(versions: list[Version], seed: int) -> Iterator[Pair]:
    for table in map(dealing.late, count(seed)):
        if versions[1].solve(table, engine="search").value in (5, 6):
            yield seconds_of(both(versions, table, engine="cpsat", time=30))


def run(python: str, command: str, folder: Path, cache: Path) -> float:
    """It returns only when all compiling has ended, which is off the clock."""
    line = [python, "-I", "-m", "kibitz", *command.split()]
    began, environment = perf_counter(), os.environ | {"KIBITZ_CACHE": str(cache)}
    subprocess.run(line, env=environment, cwd=folder, check=True, capture_output=True)
    seconds = perf_counter() - began
    processes = psutil.process_iter(["environ"])
    psutil.wait_procs(
        [p for p in processes if (p.info["environ"] or {}).get("KIBITZ_CACHE") == str(cache)]
    )
    return seconds


def start(pythons: list[str], folder: Path, seed: int, kept: Path | None) -> None:
    for game in "touria", "rajas":
        kibitz.save(kibitz.new(game, 2, seed), folder / f"{game}.toml")
    for name, command in COMMANDS.items():
        caches = [kept or folder / f"{name} {at}" for at in range(2)]
        runs = [
            [run(p, command, folder, c) for p, c in zip(pythons, caches, strict=True)]
            for _ in range(6)
        ]
        warm = [median(some) for some in zip(*runs[1:], strict=True)]
        for state, (before, now) in [("Cold", runs[0]), ("Warm", warm)][bool(kept) :]:
            row(f"{state}: {name}", f"{now:.2f} s, or {now / before:.2f} of {before:.2f} s")


def main(asked: argparse.Namespace, folder: Path) -> None:
    pythons, parts, seed = [asked.python, sys.executable], asked.part or PARTS, asked.seed
    seeds, kept = range(seed, seed + asked.cases), asked.cache and asked.cache.resolve()
    compared = asked.cases if asked.compared is None else asked.compared
    heading()
    if "start" in parts:
        start(pythons, folder, seed, kept)
    if parts == ["start"]:
        return
    warm_ups = [kibitz.example().to_dict() | {"goal": 5}]
    warm_ups += [kibitz.example("rajas-roads").to_dict()] * ("provinces" in parts)
    versions = [Version(p, kept or folder / f"{at}", warm_ups) for at, p in enumerate(pythons)]
    if "openings" in parts:
        openings(versions, seeds, compared)
    if "deep" in parts:
        compare("Deep races", islice(deep(versions, seed), compared))
    if "provinces" in parts:
        tables = enumerate(map(dealing.large_province, seeds))
        proved("Provinces", [both(versions[n >= compared :], t, time=2) for n, t in tables], 2)
    if "cpsat" in parts:
        compare("CP-SAT", islice(cpsat(versions, seed), compared // 2))
        built_in = both(versions, kibitz.example().to_dict(), engine="cpsat")
        compare("CP-SAT, the built-in race", [seconds_of(built_in)])
    row("Peak memory", f"{versions[1].peak} MiB (earlier {versions[0].peak} MiB)")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("python", help="the Python of the earlier release")
    parser.add_argument("--part", action="append", choices=PARTS, help="all by default")
    parser.add_argument("--seed", type=int, default=9000)
    parser.add_argument("--cases", type=int, default=20)
    parser.add_argument("--compared", type=int, help="the earlier release gets only so many cases")
    parser.add_argument("--cache", type=Path, help="kernels to keep using; leaves out cold starts")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        main(arguments, Path(temporary))
