"""The commands that publish puzzles."""

import logging
from typing import Annotated

import typer

from kibitz import publishing
from kibitz.cli.options import Json, Processes, Scheduler
from kibitz.cli.puzzles import Calendar, FirstDay, LastDay
from kibitz.cli.terminal import say, say_json, watching
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import current_language, tr, trn
from kibitz.games.core.words import quoted


def site(
    context: typer.Context,
    folder: Annotated[
        str, typer.Argument(metavar="DIR", help="Where to write it. The days there are kept.")
    ],
    start: FirstDay = None,
    end: LastDay = None,
    calendar: Annotated[
        str | None, typer.Option(help="tour or classic.  [default: the folder's, else classic]")
    ] = None,
    series: Annotated[
        str | None, typer.Option(metavar="NAME", help="A calendar of your own.")
    ] = None,
    title: Annotated[str | None, typer.Option(help="The site's name.")] = None,
    url: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help='Where it will be, for links; "" clears it.'),
    ] = None,
    today: Annotated[
        str | None, typer.Option(metavar="DATE", help="Write the feed as of this day.")
    ] = None,
    edition: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="Make new days on this edition; one for each game."),
    ] = None,
    puzzle: Annotated[
        list[str] | None,
        typer.Option(metavar="DATE=PUZZLE", help="Your own for a date: an ID, a file or a bank."),
    ] = None,
    workers: Processes = None,
    json: Json = False,
) -> None:
    """Write a static site of daily puzzles.

    A folder keeps its language, unless --lang is given.
    """
    from kibitz.puzzles.wording import say_kind

    given = any(each.params.get("lang") is not None for each in (context, context.find_root()))
    with watching() as watch:
        made = publishing.site(
            folder,
            start,
            end,
            calendar=calendar,
            series=series,
            title=title,
            url=url,
            today=today,
            edition=edition,
            puzzles=_by_date(puzzle or []),
            lang=current_language() if given else None,
            workers=workers,
            progress=watch.progress,
            cancel=watch.cancel,
        )
    words = (
        trn(
            "{index}: {n} day, from {first} to {last}; {added} new.",
            "{index}: {n} days, from {first} to {last}; {added} new.",
            made["days"],
            **made,
        )
        if made["days"]
        else tr("{index}: no days yet.", **made)
    )
    for own in (own for own in made["own"] if own["bank"]):
        names = own | {"kind": say_kind(own["kind"])}
        words += "\n" + tr("{date}, {kind}: line {line} of {bank}.", **names)
    for first, last in made["gaps"]:
        words += "\n" + tr(
            "There are no puzzles from {first} to {last}. Players' streaks run on over those days.",
            first=first,
            last=last,
        )
    say_json(made) if json else say(words)
    watch.finish()


def _by_date(typed: list[str]) -> dict[str, list[str]]:
    puzzles: dict[str, list[str]] = {}
    for text in typed:
        date, _, puzzle = (part.strip() for part in text.partition("="))
        if not puzzle:
            raise KibitzError(
                tr("--puzzle is written like 2027-01-04=mine.toml, not {typed}", typed=quoted(text))
            )
        puzzles.setdefault(date, []).append(puzzle)
    return puzzles


def bank(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="The JSON Lines file to make, or to go on with.")
    ],
    count: Annotated[int, typer.Option(help="How many puzzles it is to hold.")] = 100,
    calendar: Calendar = None,
    kind: Annotated[
        str | None,
        typer.Option(help="race, roads, combo or duel.  [default: the first three in turn]"),
    ] = None,
    seed: Annotated[int, typer.Option(help="Another seed gives another bank.")] = 0,
    grade: Annotated[int | None, typer.Option(help="Only this grade, from 1 to 5.")] = None,
    theme: Annotated[str | None, typer.Option(help="Only this theme; needs --kind.")] = None,
    edition: Annotated[
        str | None, typer.Option(help="A built-in name or a file; needs --kind.")
    ] = None,
    scheduler: Scheduler = None,
    workers: Processes = None,
    json: Json = False,
) -> None:
    """Make many practice puzzles, into a JSON Lines file."""
    # Dask logs a traceback for each fault, and our one line says the same.
    logging.disable(logging.CRITICAL)
    with watching() as watch:
        made = publishing.bank(
            file,
            count,
            calendar=calendar,
            kind=kind,
            seed=seed,
            grade=grade,
            theme=theme,
            edition=edition,
            scheduler=scheduler,
            workers=workers,
            progress=watch.progress,
            cancel=watch.cancel,
        )
    words = trn(
        "{path}: {n} puzzle; {added} new.",
        "{path}: {n} puzzles; {added} new.",
        made["puzzles"],
        **made,
    )
    say_json(made) if json else say(words)
    watch.finish()
