"""Dates as people type them, in English or German."""

import datetime
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Any

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import LANGUAGES, tr
from kibitz.games.core.words import quoted

if TYPE_CHECKING:
    from dateutil.parser import parserinfo

_LONGEST = 100
# A part that was left out shows by the difference between these.
_DEFAULTS = datetime.datetime(2000, 1, 1), datetime.datetime(2004, 3, 3)


class BadDateError(KibitzError, ValueError):
    """To pydantic, it is a fault of the key."""


def read_date(typed: object) -> datetime.date:
    """Any text that can mean only one day. A time of day, and its zone, change nothing."""
    if isinstance(typed, datetime.date):
        return datetime.date(typed.year, typed.month, typed.day)
    text = " ".join(typed.split()) if isinstance(typed, str) and len(typed) <= _LONGEST else ""
    with suppress(ValueError):
        return datetime.date.fromisoformat(text)
    match list(_readings(text)):
        case [day]:
            return day
        case [one, other]:
            first = int(re.findall(r"\d+", text)[0])
            day_first, month_first = (one, other) if one.day == first else (other, one)
            raise BadDateError(
                tr(
                    "the date {typed} is ambiguous: write {day_first} if the day comes first,"
                    " or {month_first} if the month does",
                    typed=quoted(text),
                    day_first=day_first,
                    month_first=month_first,
                )
            )
    if re.fullmatch(r"\d{4}(\W+\w+){2}|(\w+\W+){2}\d{4}", text):
        problem = tr(
            "there is no such date as {typed}; write it as 2027-01-04 or 4.1.2027",
            typed=quoted(text),
        )
    else:
        problem = tr(
            "{typed} is not a date; write it as 2027-01-04 or 4.1.2027", typed=quoted(typed)
        )
    raise BadDateError(problem)


def _readings(text: str) -> set[datetime.date]:
    from dateutil.parser import parse

    words, days = _words(), set()
    year_first, dotted = re.match(r"\D*\d{4}", text), re.match(r"\D*\d+ ?\.", text)
    weekdays = {words.weekday(word) for word in re.findall(r"[^\W\d]+", text)} - {None}
    spaced = re.sub(r"(?<=\d) ?\. ?", " ", text)  # dateutil would see a decimal point
    for day_first in [False] if year_first else [True] if dotted else [True, False]:
        with suppress(ValueError, ArithmeticError):
            day, other = (
                parse(spaced, words, default=default, dayfirst=day_first, ignoretz=True).date()
                for default in _DEFAULTS
            )
            # dateutil guesses a century, overlooks a wrong weekday, and swaps a month that is none.
            numbers = [int(number) for number in re.findall(r"\d+", text)]
            in_order = (
                not year_first or numbers[1:2] == [day.month] or re.search(r"[^\W\d]{3}", text)
            )
            whole = day == other and f"{day.year:04}" in text
            if whole and in_order and weekdays <= {day.weekday()}:
                days.add(day)
    return days


@cache
def _words() -> "parserinfo":
    from babel.dates import get_day_names, get_month_names
    from dateutil.parser import parserinfo

    class Words(parserinfo):
        JUMP = [*parserinfo.JUMP, "the", "den", "der"]  # noqa: RUF012
        MONTHS: Any = [  # noqa: RUF012
            (*names, *_names(get_month_names, month))
            for month, names in enumerate(parserinfo.MONTHS, 1)
        ]
        WEEKDAYS: Any = [_names(get_day_names, day) for day in range(7)]  # noqa: RUF012

    return Words()


def _names(table: Callable[..., Mapping[int, str]], number: int) -> tuple[str, ...]:
    names = [
        table(width, context, lang)[number].rstrip(".")
        for lang in (*LANGUAGES, "de_AT")
        for width in ("wide", "abbreviated")
        for context in ("format", "stand-alone")
    ]
    return (*names, *(name.replace("ä", "ae") for name in names))
