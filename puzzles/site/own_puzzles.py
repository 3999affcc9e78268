"""A publisher's own puzzles and editions, as `site` is given them."""

import datetime
import json
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, TypeGuard

from kibitz.games import ids
from kibitz.games.core.arguments import as_path
from kibitz.games.core.dates import read_date
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.faults import BadFileError, Fault
from kibitz.games.core.language import tr
from kibitz.games.core.position import Position, Problem
from kibitz.games.core.words import quoted
from kibitz.games.io import files
from kibitz.games.loading import load
from kibitz.puzzles.duels.reading import duel_of
from kibitz.puzzles.generate.generating import game_of_edition, read_edition, written_edition
from kibitz.puzzles.kinds import KINDS, kind_of
from kibitz.puzzles.puzzle import Puzzle
from kibitz.puzzles.site.days import Source
from kibitz.puzzles.site.limits import check_edition, check_position
from kibitz.puzzles.site.positions import Table
from kibitz.puzzles.wording import say_kind

MAX_BANK_BYTES = 50_000_000

Chosen = dict[tuple[datetime.date, str], Source]  # by date and kind


def read_editions(typed: object, stored: Table) -> Table:
    """By game. "house" goes back to the house editions of both."""
    editions, given = dict(stored), set[str]()
    for one in _as_list(typed):
        if isinstance(one, str) and one == "house":
            editions = {game: editions[game] for game in given}
            continue
        check_edition(edition := read_edition(None, one))
        if (game := game_of_edition(edition)) in given:
            raise KibitzError(
                tr("a site takes one edition of each game, not two of {game}", game=game)
            )
        given.add(game)
        editions[game] = written_edition(edition, spelt_out=True)
    return editions


def read_puzzles(typed: object, last: datetime.date) -> Chosen:
    """A bank's puzzles go to its date and those that follow, up to the `last`."""
    if not isinstance(typed, Mapping | None):
        raise KibitzError(f"puzzles is a dict from dates to puzzles, not {quoted(typed)}")
    chosen: Chosen = {}
    banks = []
    for date, sources in (typed or {}).items():
        for source in _as_list(sources):
            if _is_bank(source):
                banks.append((read_date(date), as_path(source)))
                continue
            kind, found = _read(source, day := read_date(date))
            if chosen.setdefault((day, kind), found) != found:
                raise KibitzError(
                    tr(
                        "{date} is given two puzzles of the kind {kind}",
                        date=day,
                        kind=say_kind(kind),
                    )
                )
    for first, path in sorted(banks):
        days = [first + datetime.timedelta(n) for n in range(max((last - first).days, 0) + 1)]
        for line, kind, puzzle_id, grade in _bank_rows(path):
            if free := next((day for day in days if (day, kind) not in chosen), None):
                chosen[free, kind] = Source(
                    _read(puzzle_id, free)[1].id, grade, None, str(path), line
                )
    return chosen


def _as_list(typed: object) -> list[object]:
    return [] if typed is None else list(typed) if isinstance(typed, list | tuple) else [typed]


def _is_bank(source: object) -> TypeGuard[str | os.PathLike[str]]:
    return isinstance(source, str | os.PathLike) and os.fspath(source).lower().endswith(".jsonl")


def _read(source: Any, day: datetime.date) -> tuple[str, Source]:
    grade = source.grade if isinstance(source, Puzzle) else None
    try:
        position = source.position if isinstance(source, Puzzle) else source
        position = position if isinstance(position, Position) else load(position)
        if not isinstance(position, Problem):
            duel_of(position)
        check_position(position)
        return kind_of(position), Source(ids.write_id(position.to_dict()), grade)
    except KibitzError as error:
        raise KibitzError(tr("the puzzle for {date}: {error}", date=day, error=error)) from None


def _bank_rows(path: Path) -> Iterator[tuple[int, str, str, int]]:
    lines = enumerate(files.read_text(path, MAX_BANK_BYTES).split("\n"), 1)
    filled = [(number, line) for number, line in lines if line.strip()]
    for number, line in filled or [(1, "")]:  # an empty file is no bank
        try:
            row = json.loads(line)
            kind, puzzle_id, grade = row["kind"], row["id"], row["grade"]
            sound = puzzle_id.startswith(kind) and kind in KINDS and grade in range(1, 6)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            sound = False
        if not sound:
            fault = Fault(tr("line {number}", number=number), tr("this is not a line of a bank"))
            raise BadFileError([fault], files.source_name(path))
        yield number, kind, puzzle_id, int(grade)
