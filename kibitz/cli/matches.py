"""The command that plays a match."""

import logging
import os
import runpy
from pathlib import Path
from typing import Annotated

import typer

import kibitz
from kibitz.cli.options import Json, Processes, Scheduler
from kibitz.cli.terminal import say, say_json, watching
from kibitz.games.core.arguments import as_path
from kibitz.games.core.language import tr
from kibitz.games.core.words import quoted
from kibitz.games.io.files import not_writable
from kibitz.solver.matches.players import Bot

_RECORDS = "game-*.toml"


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
    entries = [_function(player) if ".py" in player.lower() else player for player in players]
    folder = None if records is None else _folder_for_records(as_path(records))
    with watching() as watch:
        result = kibitz.match(
            game,
            entries,
            games,
            seed,
            edition=edition,
            goal=goal,
            time=time,
            nodes=nodes,
            records=folder is not None,
            scheduler=scheduler,
            workers=workers,
            progress=watch.progress,
            cancel=watch.cancel,
        )
    say_json(result.to_dict()) if json else say(result)
    if folder is not None:
        for number, record in enumerate(result.records):
            kibitz.save(record, folder / _RECORDS.replace("*", f"{number:0{len(str(games))}}"))
    watch.finish()


def _function(typed: str) -> Bot:
    file, _, name = typed.rpartition(":")
    if not os.path.isfile(as_path(file)):  # noqa: PTH113 (it never raises)
        raise kibitz.KibitzError(f"{quoted(typed)} is no FILE.py:FUNCTION that exists")
    try:
        function = runpy.run_path(str(as_path(file))).get(name)
    except Exception as error:
        raise kibitz.KibitzError(f"{file} raised {type(error).__name__}: {error}") from None
    if not callable(function):
        raise kibitz.KibitzError(f"{file} has no function {quoted(name)}")
    bot: Bot = function
    return bot


def _folder_for_records(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise not_writable(folder, error) from None
    if any(folder.glob(_RECORDS)):
        raise kibitz.KibitzError(
            tr("{folder} holds the games of a match; choose another folder", folder=folder)
        )
    return folder
