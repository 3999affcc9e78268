"""Dates as people type them."""

import datetime
import re

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.words import quoted

_YEAR_FIRST = re.compile(r"(\d{4})([-/.])(\d{1,2})\2(\d{1,2})", re.A)
_YEAR_LAST = re.compile(r"(\d{1,2}) ?([-/.]) ?(\d{1,2}) ?\2 ?(\d{4})", re.A)
_WAYS = "write it as 2027-01-04 or 4.1.2027"


def read_date(typed: str | datetime.date) -> datetime.date:
    """2027-01-04 or 4.1.2027. A datetime stands for the day that it shows, in its own zone."""
    if isinstance(typed, datetime.date):
        return datetime.date(typed.year, typed.month, typed.day)
    text = " ".join(typed[:100].split()) if isinstance(typed, str) else ""
    if found := _YEAR_FIRST.fullmatch(text):
        year, month, day = int(found[1]), int(found[3]), int(found[4])
    elif found := _YEAR_LAST.fullmatch(text):
        day, month, year = int(found[1]), int(found[3]), int(found[4])
        if found[2] != ".":  # only dots say that the day comes first
            if day != month and 1 <= day <= 12 and 1 <= month <= 12:
                raise KibitzError(
                    f"the date {quoted(text)} is ambiguous: write {found[4]}-{month:02}-{day:02}"
                    f" if the day comes first, or {found[4]}-{day:02}-{month:02} if the month does"
                )
            month, day = sorted((day, month))
    else:
        raise KibitzError(f"{quoted(typed)} is not a date; {_WAYS}")
    try:
        return datetime.date(year, month, day)
    except ValueError:
        raise KibitzError(f"there is no such date as {quoted(text)}; {_WAYS}") from None
