"""Speed beside an earlier release, installed for another Python, in one run.

The two take turns on each case. Cases are dealt from --seed; ratios are geometric means.

start     whole commands, on an empty kernel cache and on a full one
openings  races from the set-up
deep      races from the middle of a game that take the earlier release over 0.1 s, and 6 turns
cpsat     CP-SAT on races of 5 and 6 turns, and on the built-in race
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from itertools import count, islice
from pathlib import Path
from statistics import geometric_mean, median
from time import perf_counter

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
    value = found.value if found.status == "optimal" else None
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
    print(json.dumps([value, time.perf_counter() - began, peak]), flush=True)
"""
COMMANDS = {
    "daily": "daily --date 2027-03-14",
    "roads": "solve --example rajas-roads",
    "`best`, The Dice Charmers": "best rajas.toml --time 0.1",
    "`best`, Touria": "best touria.toml --time 0.1",
    "the race": "solve",
}
Pair = tuple[float, float]  # seconds: the earlier release's, and this one's


class Version:
    def __init__(self, python: str, cache: Path) -> None:
        pipe, environment = subprocess.PIPE, os.environ | {"KIBITZ_CACHE": str(cache)}
        self._process = subprocess.Popen(
            [python, "-I", "-c", SOLVER], stdin=pipe, stdout=pipe, text=True, env=environment
        )
        self.peak = 0
        for engine in "search", "cpsat":
            self.solve(kibitz.example().to_dict() | {"goal": 5}, engine=engine)

    def solve(self, table: dealing.Table, **options: object) -> tuple[int | None, float]:
        print(json.dumps([table, options]), file=self._process.stdin, flush=True)
        value, seconds, self.peak = json.loads(self._process.stdout.readline())
        return value, seconds


def compare(name: str, pairs: Iterable[Pair]) -> None:
    earlier, own = zip(*pairs, strict=True)
    ratio = geometric_mean(before / now for before, now in zip(earlier, own, strict=True))
    times = (f"median {median(some):.2f} s, worst {max(some):.2f} s" for some in (own, earlier))
    row(f"{name} ({len(own)})", "{:.1f} times as fast; {} (earlier {})".format(ratio, *times))


def both(versions: list[Version], table: dealing.Table, **options: object) -> tuple[int, Pair]:
    (known, before), (value, now) = (version.solve(table, **options) for version in versions)
    if None not in (known, value) and known != value:
        sys.exit(f"{value} in place of {known} for {table}")
    return value or known or 0, (before, now)


def deep(versions: list[Version], seed: int) -> Iterator[Pair]:
    for table in map(dealing.deep, count(seed)):
        turns, pair = both(versions, table, engine="search", time=20)
        if turns >= 6 and pair[0] > 0.1:
            yield pair


def cpsat(versions: list[Version], seed: int) -> Iterator[Pair]:
    for table in map(dealing.late, count(seed)):
        if versions[1].solve(table, engine="search")[0] in (5, 6):
            yield both(versions, table, engine="cpsat", time=30)[1]


def run(python: str, command: str, cache: Path) -> float:
    """It returns only when all compiling has ended, which is off the clock."""
    line = [python, "-I", "-m", "kibitz", *command.split()]
    began, environment = perf_counter(), os.environ | {"KIBITZ_CACHE": str(cache)}
    subprocess.run(line, env=environment, cwd=cache.parent, check=True, capture_output=True)
    seconds = perf_counter() - began
    processes = psutil.process_iter(["environ"])
    psutil.wait_procs(
        [p for p in processes if (p.info["environ"] or {}).get("KIBITZ_CACHE") == str(cache)]
    )
    return seconds


def start(pythons: list[str], folder: Path, seed: int) -> None:
    for game in "touria", "rajas":
        kibitz.save(kibitz.new(game, 2, seed), folder / f"{game}.toml")
    for name, command in COMMANDS.items():
        caches = [folder / f"{name} {at}" for at in range(2)]
        runs = [
            [run(p, command, c) for p, c in zip(pythons, caches, strict=True)] for _ in range(6)
        ]
        warm = [median(some) for some in zip(*runs[1:], strict=True)]
        for state, (before, now) in ("Cold", runs[0]), ("Warm", warm):
            row(f"{state}: {name}", f"{now:.2f} s, or {now / before:.2f} of {before:.2f} s")


def main(python: str, parts: list[str], seed: int, cases: int, folder: Path) -> None:
    pythons = [python, sys.executable]
    heading()
    if "start" in parts:
        start(pythons, folder, seed)
    if parts == ["start"]:
        return
    versions = [Version(each, folder / f"the race {at}") for at, each in enumerate(pythons)]
    if "openings" in parts:
        tables = map(dealing.opening, range(seed, seed + cases))
        pairs = [both(versions, table, engine="search", time=20)[1] for table in tables]
        compare("Openings", pairs)
        row("Those that take over 2 s", str(sum(now > 2 for _, now in pairs)))
    if "deep" in parts:
        compare("Deep races", islice(deep(versions, seed), cases))
    if "cpsat" in parts:
        compare("CP-SAT", islice(cpsat(versions, seed), cases // 2))
        compare(
            "CP-SAT, the built-in race",
            [both(versions, kibitz.example().to_dict(), engine="cpsat")[1]],
        )
    row("Peak memory", f"{versions[1].peak} MiB (earlier {versions[0].peak} MiB)")


if __name__ == "__main__":
    every = ["start", "openings", "deep", "cpsat"]
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("python", help="the Python of the earlier release")
    parser.add_argument("--part", action="append", choices=every, help="all by default")
    parser.add_argument("--seed", type=int, default=9000)
    parser.add_argument("--cases", type=int, default=20)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        main(asked.python, asked.part or every, asked.seed, asked.cases, Path(temporary))
