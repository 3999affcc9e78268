"""`site`: checks what is asked for, makes the days that are missing, and frames them."""

import base64
import datetime
import json
import re
from itertools import pairwise
from pathlib import Path
from typing import Any

from kibitz.games.core.dates import read_date
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import ENGLISH, current_language, language, tr
from kibitz.games.core.words import quoted
from kibitz.puzzles.generate.calendar import read_series
from kibitz.puzzles.generate.generating import game_of
from kibitz.puzzles.kinds import CLASSIC, KINDS, check_no_edition, read_calendar
from kibitz.puzzles.site.days import Source, make_day
from kibitz.puzzles.site.feed import feed_id
from kibitz.puzzles.site.folder import FORMAT, Folder, day_file, script
from kibitz.puzzles.site.frame import NAMES, frame
from kibitz.puzzles.site.own_puzzles import Chosen, read_editions, read_puzzles
from kibitz.puzzles.site.positions import Table
from kibitz.puzzles.wording import say_kind
from kibitz.solver.core.budget import Budget
from kibitz.solver.parallel.pool import map_in_order
from kibitz.solver.parallel.processes import ProcessPool

USUAL_DAYS = 7
MAX_DAYS = 3660
MAX_TITLE = 100
MAX_URL = 500

Date = datetime.date | str | None


def write_site(
    path: Path,
    start: Date,
    end: Date,
    today: Date,
    given: Table,
    budget: Budget,
) -> dict[str, Any]:
    """`given` has the calendar, series, title, url, lang, edition and puzzles, or None for each."""
    now = datetime.date.today() if today is None else read_date(today)
    dates = _dates(now if start is None else read_date(start), end)
    chosen = read_puzzles(given["puzzles"], dates[-1])
    dates = sorted({*dates, *(date for date, _ in chosen)})
    folder = Folder(path)
    folder.claim([*NAMES, *(day_file(str(date)) for date in dates)])
    site, current, before = _settings(folder, given)
    # Each day says its language and its format, so a change that was stopped goes on next time.
    wanted = {read_date(date) for date in site["days"] if date not in current}
    wanted |= {date for date in dates if str(date) not in site["days"]}
    wanted |= _replaced(chosen, before, now)
    missing, kept = sorted(wanted), len(site["days"])

    def write_frame() -> None:
        site["days"] = dict(sorted(site["days"].items()))
        site["stamps"] = {date: folder.stamp(day_file(date)) for date in site["days"]}
        for name, text in frame(site, now, lang=site["lang"]).items():
            folder.write(name, text)

    def job(date: datetime.date) -> tuple[object, ...]:
        sources = {kind: _source(date, kind, chosen, before, site["editions"]) for kind in KINDS}
        return date, site["series"], site["lang"], sources, site["calendar"]

    write_frame()  # first, so that a folder that cannot be written costs no wait
    try:
        with ProcessPool(budget.workers) as pool:
            for at, day in enumerate(map_in_order(pool, make_day, map(job, missing), budget)):
                folder.write(day_file(day["date"]), script("Days.add", day))
                site["days"][day["date"]] = _listed(day)
                budget.report(tr("{done} of {count} days", done=at + 1, count=len(missing)))
    finally:
        write_frame()
    return {
        "index": str(path / "index.html"),
        "days": len(site["days"]),
        "added": len(site["days"]) - kept,
        "first": min(site["days"], default=None),
        "last": max(site["days"], default=None),
        "gaps": _gaps([*map(read_date, site["days"])]),
        "own": [
            {"date": str(date), "kind": kind, "id": one.id, "bank": one.bank, "line": one.line}
            for (date, kind), one in sorted(chosen.items())
            if (_published(site["days"], date, kind) or {}).get("id") == one.id
        ],
    }


def _published(before: Table, date: datetime.date, kind: str) -> Table | None:
    return next((one for one in before.get(str(date), ()) if one["kind"] == kind), None)


def _replaced(chosen: Chosen, before: Table, today: datetime.date) -> set[datetime.date]:
    """The days whose puzzle gives way to the publisher's own. It must not have opened yet."""
    dates = set()
    for (date, kind), source in chosen.items():
        if (old := _published(before, date, kind)) and old["id"] != source.id:
            if date <= today:
                raise KibitzError(
                    tr(
                        "{date} has come, and its {kind} puzzle is published; a date's puzzle never"
                        " changes",
                        date=date,
                        kind=say_kind(kind),
                    )
                )
            dates.add(date)
    return dates


def _source(
    date: datetime.date, kind: str, chosen: Chosen, before: Table, editions: Table
) -> Source:
    old, own = _published(before, date, kind), chosen.get((date, kind))
    if own and not (old and old["id"] == own.id):
        return own
    if old:
        return Source(old["id"], old["grade"], published=True) if old.get("own") else Source()
    return Source(edition=editions.get(game_of(date, kind)))


def _gaps(dates: list[datetime.date]) -> list[list[str]]:
    """The first and the last date of each run of days that the site lacks."""
    day = datetime.timedelta(1)
    return [[str(a + day), str(b - day)] for a, b in pairwise(dates) if b - a > day]


def _dates(start: datetime.date, end: Date) -> list[datetime.date]:
    if end is None:
        count = min(USUAL_DAYS, (datetime.date.max - start).days + 1)
    elif (count := (read_date(end) - start).days + 1) < 1:
        raise KibitzError(
            tr("the end, {end}, is before the start, {start}", end=read_date(end), start=start)
        )
    if count > MAX_DAYS:
        raise KibitzError(
            tr("one run writes up to {most:,} days, not {count:,}", most=MAX_DAYS, count=count)
        )
    return [start + datetime.timedelta(days) for days in range(count)]


def _listed(day: Table) -> list[Table]:
    keys = ("kind", "id", "par", "grade", "effort", "own")
    return [
        {key: one[key] for key in keys if key in one} | {"form": _form(one), "themes": _themes(one)}
        for one in day["puzzles"]
    ]


def _themes(puzzle: Table) -> str:
    """For the archive's filter. They are spoilers, so they stay in Base64."""
    themes = json.loads(base64.b64decode(puzzle["spoilers"]))["themes"]
    return base64.b64encode(json.dumps(themes).encode()).decode()


def _form(puzzle: Table) -> str:
    """The two games' duels are played differently."""
    game = "touria" if "goal" in puzzle["position"] else "rajas"
    return f"{game}-duel" if puzzle["kind"] == "duel" else str(puzzle["kind"])


def _settings(folder: Folder, given: Table) -> tuple[Table, set[str], Table]:
    """The site as it is to be; its days that need no change; and all that it has ever listed."""
    stored, days, written_in, recent = folder.settings(), {}, {}, set()
    found = {stored["series"]} if "series" in stored else set()
    calendars = {stored.get("calendar", CLASSIC)} if stored else set()
    for day in folder.days():
        calendars.add(day.get("calendar", CLASSIC))
        days[day["date"]] = _listed(day)
        written_in[day["date"]] = day.get("lang", ENGLISH)
        found.add(day["series"])
        if day["format"] == FORMAT:
            recent.add(day["date"])
    series = read_series(given["series"])
    for known in found:  # letter case makes no new calendar, and progress is kept by the spelling
        if series is None or series.casefold() == (known or "").casefold():
            series = known
    for other in found - {series}:
        held = tr("the series {name}", name=quoted(other)) if other else tr("the public calendar")
        raise KibitzError(
            tr(
                "{path} holds {held}; another series needs a folder of its own",
                path=folder.path,
                held=held,
            )
        )
    calendar = read_calendar(
        min(calendars, default=None) if given["calendar"] is None else given["calendar"]
    )
    for other in calendars - {calendar}:
        raise KibitzError(
            tr(
                "{path} holds the calendar {name}; another needs a folder of its own",
                path=folder.path,
                name=other,
            )
        )
    before = stored.get("lang", ENGLISH) if stored else next(iter(written_in.values()), None)
    lang = given["lang"] or before or current_language()
    usual = stored.get("title") or series
    if usual in (None, _default_title(before)):
        usual = _default_title(lang)
    title = _title(usual if given["title"] is None else given["title"])
    url = stored.get("url") if given["url"] is None else _url(given["url"])
    feed = feed_id(folder, series, url, is_new=not stored and not days)
    site = {"title": title, "series": series, "url": url, "feed": feed, "lang": lang, "days": days}
    site["editions"] = read_editions(given["edition"], stored.get("editions", {}))
    site["calendar"] = calendar
    check_no_edition(calendar, site["editions"])
    current = {date for date in recent if written_in[date] == lang}
    return site, current, stored.get("days", {}) | days


def _default_title(lang: str | None) -> str:
    with language(lang):
        return tr("Kibitz daily")


def _title(typed: object) -> str:
    title = " ".join(typed.split()) if isinstance(typed, str) else ""
    # The feed is XML, which cannot hold these even when they are escaped.
    if not 0 < len(title) <= MAX_TITLE or re.search("[\0-\x1f\ud800-\udfff\ufffe\uffff]", title):
        raise KibitzError(
            tr(
                "a title is text of 1 to {most} characters, not {typed}",
                most=MAX_TITLE,
                typed=quoted(typed),
            )
        )
    return title


def _url(typed: object) -> str | None:
    """An empty one clears it. That of a page stands for the folder that holds the page."""
    if isinstance(typed, str) and not typed.strip():
        return None
    url = typed.strip() if isinstance(typed, str) else ""
    plain = url.isprintable() and re.fullmatch(r"https?://[^\s?#/][^\s?#]*", url, re.I)
    if not plain or len(url) > MAX_URL:
        raise KibitzError(
            tr(
                "url is the address of the site's folder, as in https://example.org/puzzles/,"
                " in up to {most} characters; not {typed}",
                most=MAX_URL,
                typed=quoted(typed),
            )
        )
    return re.sub(r"(?i)(?<!/)/[^/]*\.html?$", "", url).rstrip("/") + "/"
