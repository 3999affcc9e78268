"""Dates as people type them."""

import datetime
import re

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import tr
from kibitz.games.core.words import quoted

_YEAR_FIRST = re.compile(r"(\d{4})([-/.])(\d{1,2})\2(\d{1,2})", re.A)
_YEAR_LAST = re.compile(r"(\d{1,2}) ?([-/.]) ?(\d{1,2}) ?\2 ?(\d{4})", re.A)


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
                day_first = f"{found[4]}-{month:02}-{day:02}"
                month_first = f"{found[4]}-{day:02}-{month:02}"
                raise KibitzError(
                    tr(
                        "the date {typed} is ambiguous: write {day_first} if the day comes first,"
                        " or {month_first} if the month does",
                        typed=quoted(text),
                        day_first=day_first,
                        month_first=month_first,
                    )
                )
            month, day = sorted((day, month))
    else:
        raise KibitzError(
            tr("{typed} is not a date; write it as 2027-01-04 or 4.1.2027", typed=quoted(typed))
        )
    try:
        return datetime.date(year, month, day)
    except ValueError:
        raise KibitzError(
            tr(
                "there is no such date as {typed}; write it as 2027-01-04 or 4.1.2027",
                typed=quoted(text),
            )
        ) from None
