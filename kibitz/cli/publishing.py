"""The commands that publish puzzles."""

import logging
from typing import Annotated

import typer

from kibitz import publishing
from kibitz.cli.options import Json, Processes, Scheduler
from kibitz.cli.terminal import say, say_json, watching
from kibitz.games.core.language import current_language, tr, trn


def site(
    context: typer.Context,
    folder: Annotated[
        str, typer.Argument(metavar="DIR", help="Where to write it. The days there are kept.")
    ],
    start: Annotated[
        str | None, typer.Option(metavar="DATE", help="The first day.  [default: today]")
    ] = None,
    end: Annotated[
        str | None, typer.Option(metavar="DATE", help="The last day.  [default: a week in all]")
    ] = None,
    series: Annotated[
        str | None, typer.Option(metavar="NAME", help="A calendar of your own.")
    ] = None,
    title: Annotated[str | None, typer.Option(help="The site's name.")] = None,
    url: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Where it will be, for the feed's links.")
    ] = None,
    today: Annotated[
        str | None, typer.Option(metavar="DATE", help="Write the feed as of this day.")
    ] = None,
    workers: Processes = None,
    json: Json = False,
) -> None:
    """Write a static site of daily puzzles.

    A folder keeps its language, unless --lang is given.
    """
    given = any(each.params.get("lang") is not None for each in (context, context.find_root()))
    with watching() as watch:
        made = publishing.site(
            folder,
            start,
            end,
            series=series,
            title=title,
            url=url,
            today=today,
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
    say_json(made) if json else say(words)
    watch.finish()


def bank(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="The JSON Lines file to make, or to go on with.")
    ],
    count: Annotated[int, typer.Option(help="How many puzzles it is to hold.")] = 100,
    kind: Annotated[
        str | None, typer.Option(help="race, roads or combo.  [default: all three in turn]")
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
