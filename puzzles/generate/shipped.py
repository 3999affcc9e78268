"""The days of each calendar that ship as data, so that they need no solver.

A calendar's file has a row for each puzzle: its date, kind, ID, par, grade and themes, and then
each move of its solution.
"""

import datetime
import gzip
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

from kibitz.games.loading import load
from kibitz.puzzles.kinds import CLASSIC, TOUR
from kibitz.puzzles.puzzle import Puzzle

FILES = {
    CLASSIC: Path(__file__).with_name("calendar.tsv.gz"),
    TOUR: Path(__file__).with_name("tour.tsv.gz"),
}


@cache
def shipped_rows(calendar: str = CLASSIC) -> Mapping[tuple[str, str], str]:
    """By date, as 2027-01-04, and kind."""
    rows = gzip.decompress(FILES[calendar].read_bytes()).decode().splitlines()
    return {(date, kind): row for row in rows for date, kind, _ in [row.split("\t", 2)]}


def shipped_puzzle(day: datetime.date, kind: str, calendar: str = CLASSIC) -> Puzzle | None:
    row = shipped_rows(calendar).get((day.isoformat(), kind))
    return replace(read_row(row), calendar=calendar) if row else None


def read_row(row: str) -> Puzzle:
    date, kind, name, par, grade, themes, *notation = row.split("\t")
    position = start = load(name)
    line = []
    for text in notation:
        line.append(position.parse(text))
        position = position.play(line[-1])
    day, tags = datetime.date.fromisoformat(date), tuple(themes.split())
    return Puzzle(name, kind, start, int(par), int(grade), tags, tuple(line), day)


def write_row(puzzle: Puzzle) -> str:
    head = puzzle.date, puzzle.kind, puzzle.id, puzzle.par, puzzle.grade, " ".join(puzzle.themes)
    return "\t".join(map(str, (*head, *puzzle.solution)))


def add_rows(rows: Iterable[str], calendar: str = CLASSIC) -> None:
    """Each goes after those of its date. No row is ever replaced."""
    every = sorted(
        (*shipped_rows(calendar).values(), *rows), key=lambda row: row.partition("\t")[0]
    )
    text = "".join(f"{row}\n" for row in every)
    FILES[calendar].write_bytes(gzip.compress(text.encode(), mtime=0))
    shipped_rows.cache_clear()
