"""The puzzle of a date."""

import datetime
import threading
import unicodedata

from kibitz.games.core.dates import read_date
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import takes_lang, tr
from kibitz.games.core.words import quoted
from kibitz.puzzles.generate.shipped import shipped_puzzle
from kibitz.puzzles.kinds import TOUR, read_calendar, read_kind
from kibitz.puzzles.puzzle import Puzzle
from kibitz.puzzles.stopping import StoppedError
from kibitz.solver.core.budget import Budget, Watcher

MAX_SERIES = 100


@takes_lang
def daily(
    date: datetime.date | str | None = None,
    kind: str = "race",
    series: str | None = None,
    *,
    calendar: str | None = None,
    lang: str | None = None,
    workers: int | None = None,
    progress: Watcher | None = None,
    cancel: threading.Event | None = None,
) -> Puzzle:
    """The puzzle of a date, today by default. A `series` name gives a calendar of its own.

    The `calendar` "tour" has a new small board each day; "classic", the default, the house ones.
    It is the same on every machine and in every language. Setting `cancel` raises KibitzError.
    """
    budget = Budget(workers=workers, progress=progress, cancel=cancel)
    day = datetime.date.today() if date is None else read_date(date)
    kind, series = read_kind(kind), read_series(series)
    calendar = read_calendar(calendar)
    if series is None and (puzzle := shipped_puzzle(day, kind, calendar)):
        budget.report(tr("reading the calendar"))
        if budget.over:
            raise StoppedError(budget.cause)
        return puzzle
    from kibitz.puzzles.generate.generating import generate_daily, generate_tour

    if calendar == TOUR:
        return next(generate_tour([day], kind, series, budget))
    return generate_daily(day, kind, series, budget)


def read_series(typed: object) -> str | None:
    if typed is None:
        return None
    name = " ".join(typed.split()) if isinstance(typed, str) else ""
    unfit = any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name[: MAX_SERIES + 1])
    if unfit or not 1 <= len(name) <= MAX_SERIES:
        raise KibitzError(
            tr(
                "a series is a name of 1 to {most} printable characters, not {typed}",
                most=MAX_SERIES,
                typed=quoted(typed),
            )
        )
    return name
