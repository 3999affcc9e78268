"""`bank`: draw after draw, each a practice puzzle with its own seed, until there are enough."""

import hashlib
import itertools
import json
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from kibitz.games.core.dice import Dice, check_seed
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import ENGLISH, tr
from kibitz.puzzles.bank.file import BankFile
from kibitz.puzzles.generate.generating import read_edition, written_edition
from kibitz.puzzles.generate.practice import practice, read_theme
from kibitz.puzzles.kinds import CLASSIC, PROBLEMS, check_no_edition, read_calendar, read_kind
from kibitz.solver.core.budget import Budget, OutOfTimeError, check_whole
from kibitz.solver.parallel.cluster import Cluster
from kibitz.solver.parallel.pool import map_in_order
from kibitz.solver.parallel.processes import ProcessPool

MAX_COUNT = 100_000_000
MAX_FAILURES = 5  # draws in a row that find no puzzle
MAX_REPEATS = 200  # draws in a row that add none


class BankOptions(NamedTuple):
    """What a bank's puzzles depend on. With no kind, those for one player take turns."""

    kind: str | None
    seed: int
    grade: int | None
    theme: str | None
    edition: str | dict[str, Any] | None  # never a path, which another machine may not have
    calendar: str = CLASSIC

    def to_dict(self) -> dict[str, Any]:
        edition = self.edition
        if isinstance(edition, dict):
            digest = hashlib.sha256(json.dumps(edition, sort_keys=True).encode()).hexdigest()
            edition = f"{edition['name']} {digest[:12]}"
        options = self._asdict() | {"edition": edition}
        if self.calendar == CLASSIC:  # as the first banks have it
            del options["calendar"]
        return options


def read_options(
    kind: object, seed: int, grade: object, theme: object, edition: object, typed: object = None
) -> BankOptions:
    seed, calendar = check_seed(seed), read_calendar(typed)
    check_no_edition(calendar, edition)
    checked = None if grade is None else check_whole("grade", grade, 1, 5)
    if kind is None:
        if theme is not None or edition is not None:
            raise KibitzError(tr("a theme or an edition belongs to one kind, so give the kind too"))
        return BankOptions(None, seed, checked, None, None, calendar)
    name, written = read_kind(kind), None
    if edition is not None:
        written = written_edition(read_edition(name, edition), spelt_out=name == "duel")
    return BankOptions(
        name, seed, checked, None if theme is None else read_theme(name, theme), written, calendar
    )


def draw(options: BankOptions, number: int) -> dict[str, Any] | str:
    """A puzzle, or why this draw has none. It is in English, so that a bank's bytes never vary."""
    kind = options.kind or PROBLEMS[number % len(PROBLEMS)]
    seed = Dice("bank", options.seed, number).word() >> 1
    try:
        return practice(
            kind,
            seed,
            options.grade,
            options.theme,
            options.edition,
            calendar=options.calendar,
            lang=ENGLISH,
            workers=1,
        ).to_dict()
    except KibitzError as error:
        return str(error)


def fill(
    path: Path, count: int, options: BankOptions, scheduler: object, budget: Budget
) -> dict[str, Any]:
    count = check_whole("count", count, 1, MAX_COUNT)
    pool = (
        ProcessPool(min(budget.workers, count)) if scheduler is None else Cluster(scheduler, budget)
    )
    with BankFile(path, options.to_dict()) as file:
        kept = file.count
        if kept < count:
            with suppress(OutOfTimeError), pool:
                _add(file, count, options, pool, budget)
    return {"path": str(path), "puzzles": file.count, "added": file.count - kept}


def _add(
    file: BankFile, count: int, options: BankOptions, pool: ProcessPool | Cluster, budget: Budget
) -> None:
    """Results are taken in the order of their draws, so the workers leave no trace in the file."""
    jobs = ((options, number) for number in itertools.count(file.draw))
    failures = repeats = 0
    for drawn in map_in_order(pool, draw, jobs, budget, lambda: count - file.count):
        failures = failures + 1 if isinstance(drawn, str) else 0
        repeats = 0 if file.offer(None if isinstance(drawn, str) else drawn) else repeats + 1
        if failures >= MAX_FAILURES:
            raise KibitzError(
                tr("the bank stops at {count:,} puzzles: {cause}", count=file.count, cause=drawn)
            )
        if repeats >= MAX_REPEATS:
            raise KibitzError(
                tr(
                    "the bank stops at {count:,} puzzles: {draws} draws in a row gave"
                    " nothing new, so these options seem to have no more",
                    count=file.count,
                    draws=MAX_REPEATS,
                )
            )
        budget.report(f"{file.count:,} of {count:,} puzzles")
