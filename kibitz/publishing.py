"""A site, a bank or a booklet of puzzles. The work is imported when it is called."""

import datetime
import os
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from kibitz.games.core.arguments import as_path
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import current_language, takes_lang, tr
from kibitz.games.core.words import quoted
from kibitz.games.io.files import not_writable
from kibitz.games.io.locks import locked
from kibitz.solver.core.budget import Budget, Watcher

Edition = str | os.PathLike[str] | Mapping[str, Any]


@takes_lang
def site(
    folder: str | os.PathLike[str],
    start: datetime.date | str | None = None,
    end: datetime.date | str | None = None,
    *,
    calendar: str | None = None,
    series: str | None = None,
    title: str | None = None,
    url: str | None = None,
    today: datetime.date | str | None = None,
    edition: Edition | Sequence[Edition] | None = None,
    puzzles: Mapping[Any, Any] | None = None,
    lang: str | None = None,
    workers: int | None = None,
    progress: Watcher | None = None,
    cancel: threading.Event | None = None,
) -> dict[str, Any]:
    """Write a static site with the days from `start` to `end`: by default, a week from `today`.

    The days that the folder holds are kept, and so are its calendar, series, title, url, editions
    and language unless given. Another `lang` rewrites the words of every day. The feed lists the
    days up to `today`. `edition` is for new days: one, or one of each game. `puzzles` has your own
    by date: an ID, a file, a bank, a position or a `Puzzle`, or a list of those.

    The answer has the keys index, days, added, first, last, gaps and own. Setting `cancel` leaves
    a working site with the days that were finished.
    """
    from kibitz.puzzles.site.writing import write_site

    budget = Budget(workers=workers, progress=progress, cancel=cancel)
    with _writing(folder) as path:
        given: dict[str, Any] = {
            "series": series,
            "title": title,
            "url": url,
            "lang": lang and current_language(),
        }
        given |= {"calendar": calendar, "edition": edition, "puzzles": puzzles}
        return write_site(path, start, end, today, given, budget)


def bank(
    file: str | os.PathLike[str],
    count: int = 100,
    *,
    calendar: str | None = None,
    kind: str | None = None,
    seed: int = 0,
    grade: int | None = None,
    theme: str | None = None,
    edition: Edition | None = None,
    scheduler: str | None = None,
    workers: int | None = None,
    progress: Watcher | None = None,
    cancel: threading.Event | None = None,
) -> dict[str, Any]:
    """Fill a JSON Lines file up to `count` different puzzles, going on from those that it holds.

    They are made by `workers` local processes, or by the Dask cluster of `scheduler`; the bytes
    are the same. The answer has the keys path, puzzles and added, also if `cancel` is set.
    """
    from kibitz.puzzles.bank.filling import fill, read_options

    if scheduler is not None and workers is not None:
        raise KibitzError(
            tr("give workers or a scheduler, not both: a cluster has its own workers")
        )
    budget = Budget(workers=workers, progress=progress, cancel=cancel)
    options = read_options(kind, seed, grade, theme, edition, calendar)
    with _writing(file) as path:
        return fill(path, count, options, scheduler, budget)


@takes_lang
def booklet(
    file: str | os.PathLike[str],
    puzzles: Any = None,
    *,
    start: datetime.date | str | None = None,
    end: datetime.date | str | None = None,
    kinds: str | Sequence[str] | None = None,
    calendar: str | None = None,
    series: str | None = None,
    title: str | None = None,
    lang: str | None = None,
    progress: Watcher | None = None,
    cancel: threading.Event | None = None,
) -> dict[str, Any]:
    """Write one HTML file to print: the rules, the puzzles, and then the answers.

    It has the days from `start` to `end`, by default a week from today, or the `puzzles`, or both.
    Those are IDs, files, banks, positions or `Puzzle`s. The answer has the keys path and puzzles.
    """
    from kibitz.puzzles.editing.booklet import write_booklet

    given = {"puzzles": puzzles, "start": start, "end": end, "kinds": kinds, "title": title}
    given |= {"calendar": calendar, "series": series}
    with _writing(file) as path:
        return write_booklet(path, given, Budget(workers=1, progress=progress, cancel=cancel))


@contextmanager
def _writing(typed: object) -> Iterator[Path]:
    if not isinstance(typed, str | os.PathLike) or str(typed) in ("", "-") or "\0" in str(typed):
        raise KibitzError(tr("give a path to write to, not {typed}", typed=quoted(typed)))
    try:
        with locked(as_path(typed), wait=False):
            yield as_path(typed)
    except OSError as error:
        raise not_writable(Path(error.filename or typed), error) from None
