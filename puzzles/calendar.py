"""The puzzle of a date."""

import datetime
import threading
import unicodedata
from collections import Counter
from importlib import import_module

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.words import quoted
from kibitz.puzzles.dates import read_date
from kibitz.puzzles.puzzle import Puzzle, read_kind
from kibitz.solver.core.budget import Budget, Watcher

MAX_SERIES = 100

# Each generator, from its first date. A better one is a new package and a new row here, with a
# date that is still to come: a date's puzzle never changes.
GENERATORS = ((datetime.date.min, "kibitz.puzzles.v1.stages"),)


def daily(
    date: datetime.date | str | None = None,
    kind: str = "race",
    series: str | None = None,
    *,
    workers: int | None = None,
    progress: Watcher | None = None,
    cancel: threading.Event | None = None,
) -> Puzzle:
    """The puzzle of a date, today by default. A `series` name gives a calendar of its own.

    It is the same on every machine. Setting `cancel` ends the call with a KibitzError.
    """
    budget = Budget(workers=workers, progress=progress, cancel=cancel)
    day = datetime.date.today() if date is None else read_date(date)
    return counted_daily(day, read_kind(kind), read_series(series), budget, Counter())


def counted_daily(
    day: datetime.date, kind: str, series: str | None, budget: Budget, survivors: Counter[str]
) -> Puzzle:
    """`survivors` gains the number of candidates that pass each stage."""
    generator = [name for first, name in GENERATORS if first <= day][-1]
    calendar = unicodedata.normalize("NFKC", series or "").casefold()
    puzzle: Puzzle = import_module(generator).daily(day, kind, calendar, series, budget, survivors)
    return puzzle


def read_series(typed: object) -> str | None:
    if typed is None:
        return None
    name = " ".join(typed.split()) if isinstance(typed, str) else ""
    unfit = any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name[: MAX_SERIES + 1])
    if unfit or not 1 <= len(name) <= MAX_SERIES:
        raise KibitzError(
            f"a series is a name of 1 to {MAX_SERIES} printable characters, not {quoted(typed)}"
        )
    return name
