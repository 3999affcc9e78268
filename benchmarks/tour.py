"""The calendar "tour": python benchmarks/tour.py ship|same|alone|table|confirm|best

ship      adds the kinds of a year that the package's data lacks
same      makes a year again, and compares it with the shipped one
alone     times days that are made one by one, as those of a series are
table     counts a shipped year's boards, themes and first moves, and looks for duplicates
confirm   solves each race and road problem of a shipped year again, with CP-SAT alone
best      asks `best` about each duel of a shipped year, with 20,000 simulations
"""

import argparse
import datetime
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, count, pairwise
from statistics import mean, median
from time import process_time

from measuring import heading, row
from second_opinion import second_opinion

import kibitz
from kibitz.puzzles.editing.turns import key_of
from kibitz.puzzles.generate import shipped
from kibitz.puzzles.generate.generating import generate_tour
from kibitz.puzzles.kinds import KINDS, TOUR
from kibitz.solver.core.budget import Budget

YEARS = range(2027, 2030)


def of_year(year: int, kinds: list[str], days: int = 366) -> list[kibitz.Puzzle]:
    first = datetime.date(year, 1, 1)
    dates = (first + datetime.timedelta(day) for day in range(days))
    found = (shipped.shipped_puzzle(d, k, TOUR) for d in dates if d.year == year for k in kinds)
    return list(filter(None, found))


def made(year: int, kind: str) -> list[kibitz.Puzzle]:
    first = datetime.date(year, 1, 1)
    days = [day for n in range(366) if (day := first + datetime.timedelta(n)).year == year]
    puzzles, times = [], [process_time()]
    for puzzle in generate_tour(days, kind, None, Budget(workers=1)):
        puzzles.append(puzzle)
        times.append(process_time())
    each = [after - before for before, after in pairwise(times)]
    measured = f"median {median(each):.2f} s, mean {mean(each):.2f} s, worst {max(each):.1f} s"
    row(f"Generating a {kind} of {year}", f"{measured} of CPU")
    return list(without_repeats(year, kind, puzzles))


def without_repeats(year: int, kind: str, puzzles: list[kibitz.Puzzle]) -> Iterator[kibitz.Puzzle]:
    """A day whose puzzle mirrors an earlier one is made alone instead."""
    seen = {
        one.fingerprint for earlier in range(YEARS[0], year) for one in of_year(earlier, [kind])
    }
    for puzzle in puzzles:
        spares = (kibitz.daily(puzzle.date, kind, f"spare {n}", calendar=TOUR) for n in count())
        fresh = next(one for one in chain([puzzle], spares) if one.fingerprint not in seen)
        seen.add(fresh.fingerprint)
        yield replace(fresh, series=None)


def ship(year: int, kinds: list[str]) -> bool:
    for kind in kinds:
        if not of_year(year, [kind], 1):
            shipped.add_rows(map(shipped.write_row, made(year, kind)), TOUR)
    return True


def same(year: int, kinds: list[str]) -> bool:
    again = {puzzle for kind in kinds for puzzle in made(year, kind)}
    equal = len(again.intersection(of_year(year, kinds)))
    row("Equal to the shipped", f"{equal} of {len(again)}")
    return equal == len(again)


def alone(year: int, kinds: list[str], days: int) -> bool:
    for kind in kinds:
        kibitz.practice(kind, grade=1)  # loads the kernels, off the clock
        seconds = []
        for day in range(days):
            began, date = process_time(), datetime.date(year, 1, 1) + datetime.timedelta(day)
            kibitz.daily(date, kind, "benchmark", calendar=TOUR)
            seconds.append(process_time() - began)
        measured = f"median {median(seconds):.2f} s, worst {max(seconds):.2f} s of CPU"
        row(f"Generating a {kind} alone, {days} days", measured)
    return True


def board_of(puzzle: kibitz.Puzzle) -> object:
    position = puzzle.position
    return position.province if puzzle.kind == "roads" else position.edition


def question_of(puzzle: kibitz.Puzzle) -> str:
    position = puzzle.position
    if puzzle.kind == "roads":
        return "targets" if position.targets else "any order" if position.free_order else "fixed"
    if puzzle.kind == "duel":
        return str(position.game)
    if puzzle.kind == "combo":
        return f"{len(position.turns)} turns"
    if not position.sword_turns:
        return "no sword"
    return f"{puzzle.par} turns" if position.tolls else "no toll"


def first_move(puzzle: kibitz.Puzzle) -> str:
    move = puzzle.solution[0]
    return str(getattr(move, "place", None) or getattr(move, "die", move))


def table(year: int, kinds: list[str]) -> bool:
    def counted(things: list[str], most: int | None = None) -> str:
        return ", ".join(f"{thing} {n}" for thing, n in Counter(things).most_common(most))

    print("| Kind | Days | Boards | Questions | Themes | Commonest first moves | ID, longest |")
    print("|---" * 7 + "|")
    fair = True
    for kind in kinds:
        some = of_year(year, [kind])
        themes = [theme for puzzle in some for theme in puzzle.themes]
        fair &= 3 * max(Counter(themes).values()) <= len(some)
        cells = (
            len(some),
            len(set(map(board_of, some))),
            counted(list(map(question_of, some))),
            counted(themes),
            counted(list(map(first_move, some)), 3),
            max(len(puzzle.id) for puzzle in some),
        )
        print(f"| {kind} | {' | '.join(map(str, cells))} |")
    every = [puzzle.fingerprint for one in YEARS for puzzle in of_year(one, kinds)]
    print(f"\nDuplicates in all shipped years: {len(every) - len(set(every))} of {len(every)}")
    return fair and len(every) == len(set(every))


def confirm(year: int, kinds: list[str], days: int) -> bool:
    agreed = True
    for kind in (kind for kind in kinds if kind in ("race", "roads")):
        some = of_year(year, [kind], days)
        opinions = [second_opinion(puzzle.position, 120) for puzzle in some]
        pairs = zip(some, opinions, strict=True)
        doubted = [
            p.date for p, found in pairs if (found.status, found.value) != ("optimal", p.par)
        ]
        row(f"Pars of the kind {kind} confirmed", f"{len(some) - len(doubted)} of {len(some)}")
        print(*(f"not confirmed: {date}\n" for date in doubted), sep="", end="", flush=True)
        agreed &= not doubted
    return agreed


def best(year: int, days: int) -> bool:
    def agrees(puzzle: kibitz.Puzzle) -> bool:
        top = kibitz.best(puzzle.position, 1, nodes=20_000, workers=1).moves[0]
        return key_of(top.move) == key_of(puzzle.solution[0])

    duels = of_year(year, ["duel"], days)
    others = [puzzle.date for puzzle in duels if not agrees(puzzle)]
    row("Duels on which best agrees", f"{len(duels) - len(others)} of {len(duels)}")
    print(*others)
    return len(others) <= 0.03 * len(duels)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("part", choices=("ship", "same", "alone", "table", "confirm", "best"))
    parser.add_argument("--year", type=int, default=2027, choices=YEARS, help="2027 by default")
    parser.add_argument("--days", type=int, default=366, help="alone, confirm, best: so many")
    parser.add_argument("--kind", choices=KINDS, help="only this kind")
    asked = parser.parse_args()
    chosen = [asked.kind] if asked.kind else list(KINDS)
    if asked.part in ("ship", "table"):
        sys.exit(not {"ship": ship, "table": table}[asked.part](asked.year, chosen))
    heading()
    if asked.part == "same":
        sys.exit(not same(asked.year, chosen))
    if asked.part == "best":
        sys.exit(not best(asked.year, asked.days))
    sys.exit(not {"alone": alone, "confirm": confirm}[asked.part](asked.year, chosen, asked.days))
