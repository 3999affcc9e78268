"""Daily puzzles: python benchmarks/puzzles.py year|series|confirm|ship

year      regenerates a shipped year on all cores, and compares it with the shipped one
series    does so for the pinned series, practice puzzles, and dates that are not shipped
confirm   solves each race and road problem of a shipped year again, with CP-SAT
ship      adds the puzzles up to a day to the package's data, unless they are there
"""

import argparse
import datetime
import multiprocessing
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any, NamedTuple

from measuring import heading, row
from second_opinion import second_opinion

import kibitz
from kibitz.puzzles.generate import shipped
from kibitz.puzzles.generate.generating import LEAST_GRADES, generate_daily
from kibitz.puzzles.kinds import KINDS
from kibitz.puzzles.v1.generator import STAGES
from kibitz.solver.core.budget import Budget, all_cores

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests"))
from support.puzzles import golden_others, pin

Job = tuple[datetime.date, str]


class Made(NamedTuple):
    puzzle: kibitz.Puzzle
    fingerprint: str
    survivors: Counter[str]
    seconds: float


def warm_up() -> None:
    for kind in KINDS:
        kibitz.practice(kind, grade=1)


def pool(**options: Any) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(all_cores(), multiprocessing.get_context("spawn"), **options)


def warm_pool() -> ProcessPoolExecutor:
    warm_up()  # so that a cold kernel cache is filled once, and off the clock
    return pool(initializer=warm_up)


def make(job: Job) -> Made:
    survivors, began = Counter[str](), perf_counter()
    puzzle = generate_daily(*job, None, Budget(), survivors)
    seconds, stored = perf_counter() - began, shipped.read_row(shipped.write_row(puzzle))
    if not puzzle.check(puzzle.solution).solved or stored != puzzle:
        raise AssertionError(f"{puzzle.id} fails its own solution, or does not read back")
    return Made(puzzle, puzzle.fingerprint, survivors, seconds)


def shipped_jobs() -> list[Job]:
    return [(datetime.date.fromisoformat(date), kind) for date, kind in shipped.shipped_rows()]


def year(jobs: list[Job]) -> bool:
    with warm_pool() as workers:
        began = perf_counter()
        made = list(workers.map(make, jobs))
    minutes = (perf_counter() - began) / 60
    kinds = dict.fromkeys(kind for _, kind in jobs)
    by_kind = {kind: [m for m in made if m.puzzle.kind == kind] for kind in kinds}

    heading()
    days = f"{len(jobs) // len(kinds)} days from {jobs[0][0]}"
    row(f"{days}: {', '.join(kinds)}, on {all_cores()} cores", f"{minutes:.1f} min")
    for kind, some in by_kind.items():
        middle, worst = median(m.seconds for m in some), max(m.seconds for m in some)
        row(f"Generating a daily {kind}, warm", f"median {middle:.2f} s, worst {worst:.2f} s")
    twice = len(made) - len({m.fingerprint for m in made})
    row("Duplicates", f"{twice} of {len(made)}")
    pairs = zip(jobs, made, strict=True)
    changed = [job for job, m in pairs if m.puzzle != shipped.shipped_puzzle(*job)]
    row("Equal to the shipped", f"{len(made) - len(changed)} of {len(made)}")
    spread(by_kind)
    for date, kind in changed:
        print(f"changed: {date} {kind}")
    return not changed and not twice


def spread(by_kind: dict[str, list[Made]]) -> None:
    print(f"\n| Kind | {' | '.join(map(str.title, STAGES))} | Grades 1 to 5 | Themes |")
    print("|---" * (len(STAGES) + 3) + "|")
    for kind, some in by_kind.items():
        survivors = sum((m.survivors for m in some), Counter[str]())
        grades = Counter(m.puzzle.grade for m in some)
        themes = Counter(theme for m in some for theme in m.puzzle.themes)
        cells = [
            *(f"{survivors[stage]:,}" for stage in STAGES),
            ", ".join(str(grades[grade]) for grade in range(1, 6)),
            ", ".join(f"{theme} {themes[theme]}" for theme in LEAST_GRADES[kind]),
        ]
        print(f"| {kind} | {' | '.join(cells)} |")


def is_unchanged(call: tuple[Any, ...]) -> bool:
    function = kibitz.daily if call[0] == "daily" else kibitz.practice
    return bool(pin(function(*call[1:]).to_dict()) == golden_others()[call])


def series() -> bool:
    with warm_pool() as workers:
        same = dict(zip(golden_others(), workers.map(is_unchanged, golden_others()), strict=True))
    groups: dict[str, list[bool]] = {}
    for call, equal in same.items():
        name = "Practice" if call[0] == "practice" else "A series" if call[3] else "Other dates"
        groups.setdefault(name, []).append(equal)
    heading()
    for name, results in groups.items():
        row(f"{name}, equal to the release's", f"{sum(results)} of {len(results)}")
    for call in (call for call, equal in same.items() if not equal):
        print(f"changed: {call}")
    return all(same.values())


def judge(limit: float, job: Job) -> str:
    puzzle = kibitz.daily(*job)
    solution = second_opinion(puzzle.position, limit)
    lower, upper, par = solution.lower, solution.upper, puzzle.par
    too_high, too_low = lower is not None and lower > par, upper is not None and upper < par
    if too_high or too_low or solution.status == "infeasible":
        return "contradicted"
    return "confirmed" if solution.status == "optimal" else "open"


def confirm(jobs: list[Job], limit: float) -> bool:
    jobs = [job for job in jobs if job[1] in ("race", "roads")]
    with pool() as workers:
        judged = dict(zip(jobs, workers.map(partial(judge, limit), jobs), strict=True))
    heading()
    for kind in ("race", "roads"):
        counts = Counter(opinion for job, opinion in judged.items() if job[1] == kind)
        measured = (
            f"{counts['confirmed']} of {counts.total()}; {counts['open']} left open at"
            f" {limit:g} s, {counts['contradicted']} contradicted"
        )
        row(f"Pars of the kind {kind} confirmed by CP-SAT", measured)
    for (date, kind), opinion in judged.items():
        if opinion != "confirmed":
            print(f"{opinion}: {date} {kind}")
    return "contradicted" not in judged.values()


def ship(until: datetime.date) -> None:
    there = set(shipped_jobs())
    (first, _), (last, _) = min(there), max(there)
    days = [first + datetime.timedelta(day) for day in range((until - first).days + 1)]
    with warm_pool() as workers:
        made = list(workers.map(make, [j for j in product(days, KINDS) if j not in there]))
    shipped.add_rows(shipped.write_row(m.puzzle) for m in made)
    print(f"Added {len(made)} puzzles to the calendar, which ends on {max(last, until)}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("part", choices=("year", "series", "confirm", "ship"))
    years = sorted({day.year for day, _ in shipped_jobs()})
    parser.add_argument("--year", type=int, default=2027, choices=years, help="2027 by default")
    parser.add_argument("--days", type=int, default=366, help="only the year's first so many")
    parser.add_argument("--kind", choices=KINDS, help="only this kind")
    parser.add_argument("--limit", type=float, default=30, help="confirm: seconds for each case")
    parser.add_argument("--until", type=datetime.date.fromisoformat, help="ship: the last day")
    asked = parser.parse_args()
    if asked.days < 1:
        parser.error("--days must be 1 or more")
    of_year = [job for job in shipped_jobs() if job[0].year == asked.year][
        : asked.days * len(KINDS)
    ]
    of_year = [job for job in of_year if asked.kind in (None, job[1])]
    if asked.part == "year":
        sys.exit(not year(of_year))
    if asked.part == "series":
        sys.exit(not series())
    if asked.part == "confirm":
        sys.exit(not confirm(of_year, asked.limit))
    if not asked.until:
        parser.error("ship needs --until")
    ship(asked.until)
