"""A publisher's own puzzles and editions, as `site` is given them."""

import datetime
from collections.abc import Mapping
from typing import Any

from kibitz.games import ids
from kibitz.games.core.arguments import as_path
from kibitz.games.core.dates import read_date
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import tr
from kibitz.games.core.position import Position, Problem
from kibitz.games.core.words import quoted
from kibitz.games.loading import load
from kibitz.puzzles.bank.file import bank_rows, is_bank
from kibitz.puzzles.duels.reading import duel_of
from kibitz.puzzles.generate.generating import game_of_edition, read_edition, written_edition
from kibitz.puzzles.kinds import kind_of
from kibitz.puzzles.puzzle import Puzzle
from kibitz.puzzles.site.days import Source
from kibitz.puzzles.site.limits import check_edition, check_position
from kibitz.puzzles.site.positions import Table
from kibitz.puzzles.wording import say_kind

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
            if is_bank(source):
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
        for line, kind, puzzle_id, grade in bank_rows(path):
            if free := next((day for day in days if (day, kind) not in chosen), None):
                chosen[free, kind] = Source(
                    _read(puzzle_id, free)[1].id, grade, None, str(path), line
                )
    return chosen


def _as_list(typed: object) -> list[object]:
    return [] if typed is None else list(typed) if isinstance(typed, list | tuple) else [typed]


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
