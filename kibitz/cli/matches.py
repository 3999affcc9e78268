"""The command that plays a match."""

import logging
import signal
from contextlib import nullcontext
from typing import Annotated

import typer

import kibitz
from kibitz.cli.options import Json, Processes, Scheduler
from kibitz.cli.terminal import output_aside, say, say_json, watching
from kibitz.solver.matches.bot_files import FileBot


def match(
    game: Annotated[str, typer.Argument(metavar="GAME", help="touria or rajas.")],
    players: Annotated[
        list[str],
        typer.Argument(
            metavar="PLAYER",
            help="best, best:time=0.5, best:nodes=200, greedy, random, or FILE.py:FUNCTION.",
        ),
    ],
    games: Annotated[int, typer.Option(help="How many to play.")] = 100,
    seed: Annotated[int, typer.Option(help="Another seed gives other deals.")] = 0,
    edition: Annotated[str | None, typer.Option(help="A house edition, or your own file.")] = None,
    goal: Annotated[int | None, typer.Option(help="Touria: 7, or 5 for the short game.")] = None,
    time: Annotated[
        float | None, typer.Option(help="Seconds for a decision of best.  [default: 0.1]")
    ] = None,
    nodes: Annotated[
        int | None, typer.Option(help="Simulations in place of --time; the match then repeats.")
    ] = None,
    records: Annotated[
        str | None, typer.Option(metavar="DIR", help="Save each game into this folder.")
    ] = None,
    scheduler: Scheduler = None,
    workers: Processes = None,
    json: Json = False,
) -> None:
    """Play games between the engine, simple players and your own, from every seat."""
    if scheduler is not None:
        logging.disable(logging.CRITICAL)  # Dask logs a traceback where we give one line
    with watching(signal.SIGTERM) as watch, output_aside() if json else nullcontext():
        result = kibitz.match(
            game,
            [FileBot(player) if ".py" in player.lower() else player for player in players],
            games,
            seed,
            edition=edition,
            goal=goal,
            time=time,
            nodes=nodes,
            records=False if records is None else records,
            scheduler=scheduler,
            workers=workers,
            progress=watch.progress,
            cancel=watch.cancel,
        )
    say_json(result.to_dict()) if json else say(result)
    watch.finish()
