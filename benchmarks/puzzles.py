"""A year of daily puzzles: python benchmarks/puzzles.py year|confirm

year      makes 2027 on all cores, and compares it with the golden file; --write adds to that file
confirm   solves each race and road problem of the golden file again, with CP-SAT
"""

import argparse
import datetime
import json
import multiprocessing
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any, NamedTuple

from measuring import heading, row

import kibitz
from kibitz.puzzles.calendar import counted_daily
from kibitz.puzzles.puzzle import KINDS
from kibitz.puzzles.v1.kinds import themes_of
from kibitz.puzzles.v1.stages import STAGES
from kibitz.solver.core.budget import Budget, all_cores

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))
from support.puzzles import pin

GOLDEN = Path(__file__).resolve().parent.parent / "tests" / "puzzles" / "golden-2027.jsonl"
FIRST, DAYS = datetime.date(2027, 1, 1), 365

Entry = dict[str, Any]


class Made(NamedTuple):
    entry: Entry
    fingerprint: str
    survivors: Counter[str]
    seconds: float


def golden() -> list[Entry]:
    return list(map(json.loads, GOLDEN.read_text("utf-8").splitlines())) if GOLDEN.exists() else []


def warm_up() -> None:
    for kind in KINDS:
        kibitz.practice(kind, grade=1)


def make(job: tuple[datetime.date, str]) -> Made:
    survivors, began = Counter[str](), perf_counter()
    puzzle = counted_daily(*job, None, Budget(), survivors)
    seconds, whole = perf_counter() - began, puzzle.to_dict()
    if not puzzle.check(whole["solution"]).solved or kibitz.load(puzzle.id) != puzzle.position:
        raise AssertionError(f"{puzzle.id} fails its own solution, or its ID")
    return Made(pin(whole), puzzle.fingerprint, survivors, seconds)


def pool(**options: Any) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(all_cores(), multiprocessing.get_context("spawn"), **options)


def year(days: int, write: bool) -> bool:
    warm_up()  # so that a cold kernel cache is filled once, and off the clock
    jobs = [(FIRST + datetime.timedelta(day), kind) for day in range(days) for kind in KINDS]
    began = perf_counter()
    with pool(initializer=warm_up) as workers:
        made = list(workers.map(make, jobs))
    minutes = (perf_counter() - began) / 60
    by_kind = {kind: made[at :: len(KINDS)] for at, kind in enumerate(KINDS)}

    heading()
    measure = f"{days} days of all kinds, on {all_cores()} cores"
    row(measure, f"{minutes:.1f} min")
    for kind, some in by_kind.items():
        middle, worst = median(m.seconds for m in some), max(m.seconds for m in some)
        measured = f"median {middle:.2f} s, worst {worst:.2f} s"
        row(f"A daily {kind}, warm", measured)
    twice = len(made) - len({m.fingerprint for m in made})
    row("Duplicates", f"{twice} of {len(made)}")
    pinned = list(zip(golden(), made, strict=False))
    changed = [old for old, new in pinned if old != new.entry]
    row("Changed from the golden file", f"{len(changed)} of {len(pinned)}")
    spread(by_kind)

    for old in changed:
        print(f"changed: {old['date']} {old['id']}")
    if write and not changed and len(made) > len(pinned):  # a pinned puzzle is never replaced
        lines = (json.dumps(m.entry, separators=(",", ":")) + "\n" for m in made)
        GOLDEN.write_text("".join(lines), "utf-8")
        print(f"\n{GOLDEN.name} now holds {len(made)} puzzles.")
    return not changed and not twice


def spread(by_kind: dict[str, list[Made]]) -> None:
    print(f"\n| Kind | {' | '.join(map(str.title, STAGES))} | Grades 1 to 5 | Themes |")
    print("|---" * (len(STAGES) + 3) + "|")
    for kind, some in by_kind.items():
        survivors = sum((m.survivors for m in some), Counter[str]())
        grades = Counter(m.entry["grade"] for m in some)
        themes = Counter(theme for m in some for theme in m.entry["themes"])
        cells = [
            *(f"{survivors[stage]:,}" for stage in STAGES),
            ", ".join(str(grades[grade]) for grade in range(1, 6)),
            ", ".join(f"{theme} {themes[theme]}" for theme in themes_of(kind)),
        ]
        print(f"| {kind} | {' | '.join(cells)} |")


def second_opinion(limit: float, entry: Entry) -> str:
    solution = kibitz.solve(kibitz.load(entry["id"]), engine="cpsat", time=limit, workers=1)
    lower, upper, par = solution.lower, solution.upper, entry["par"]
    too_high, too_low = lower is not None and lower > par, upper is not None and upper < par
    if too_high or too_low or solution.status == "infeasible":
        return "contradicted"
    return "confirmed" if solution.status == "optimal" else "open"


def confirm(days: int, limit: float) -> bool:
    entries = [e for e in golden()[: days * len(KINDS)] if not e["id"].startswith("combo")]
    with pool() as workers:
        opinions = workers.map(partial(second_opinion, limit), entries)
        judged = list(zip(entries, opinions, strict=True))
    heading()
    for kind in ("race", "roads"):
        counts = Counter(opinion for entry, opinion in judged if entry["id"].startswith(kind))
        measured = (
            f"{counts['confirmed']} of {counts.total()}; {counts['open']} left open at"
            f" {limit:g} s, {counts['contradicted']} contradicted"
        )
        row(f"Pars of the kind {kind} confirmed by CP-SAT", measured)
    for entry, opinion in judged:
        if opinion != "confirmed":
            print(f"{opinion}: {entry['date']} {entry['id']}, par {entry['par']}")
    return all(opinion != "contradicted" for _, opinion in judged)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("part", choices=("year", "confirm"))
    parser.add_argument("--days", type=int, default=DAYS, help="only the first so many")
    parser.add_argument("--write", action="store_true", help="year: add to the golden file")
    parser.add_argument("--limit", type=float, default=30, help="confirm: seconds for each case")
    asked = parser.parse_args()
    if asked.part == "year":
        sys.exit(not year(asked.days, asked.write))
    sys.exit(not confirm(asked.days, asked.limit))
