"""The command that plays a match."""

import logging
import signal
from contextlib import nullcontext
from typing import Annotated, Any

import typer

import kibitz
from kibitz.cli.options import Json, Processes, Scheduler
from kibitz.cli.terminal import output_aside, say, say_json, watching
from kibitz.games.core.language import tr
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
    games: Annotated[
        int | None, typer.Option(help="How many to play.  [default: 100; to compare, 2000]")
    ] = None,
    seed: Annotated[int, typer.Option(help="Another seed gives other deals.")] = 0,
    edition: Annotated[str | None, typer.Option(help="A house edition, or your own file.")] = None,
    goal: Annotated[
        int | None, typer.Option(help="Touria: 7; 5 for the short game; up to 20.")
    ] = None,
    start: Annotated[
        str | None, typer.Option(metavar="FILE", help="Play on from this position.")
    ] = None,
    other_edition: Annotated[
        str | None,
        typer.Option(metavar="EDITION", help="Compare with this edition, until that is decided."),
    ] = None,
    other_player: Annotated[
        str | None,
        typer.Option(metavar="PLAYER", help="Compare with this one as the first player."),
    ] = None,
    measure: Annotated[
        str | None, typer.Option(help="What to compare: player, seat or turns.")
    ] = None,
    time: Annotated[
        float | None, typer.Option(help="Seconds for a decision of best.  [default: 0.1]")
    ] = None,
    nodes: Annotated[
        int | None, typer.Option(help="Simulations in place of --time; the match then repeats.")
    ] = None,
    records: Annotated[
        str | None, typer.Option(metavar="DIR", help="Save each game into this folder.")
    ] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Play only the games that --records lacks.")
    ] = False,
    scheduler: Scheduler = None,
    workers: Processes = None,
    json: Json = False,
) -> None:
    """Play games between the engine, simple players and your own, from every seat."""
    if scheduler is not None:
        logging.disable(logging.CRITICAL)  # Dask logs a traceback where we give one line
    compares = other_edition is not None or other_player is not None
    if (records or resume) if compares else measure:
        raise kibitz.KibitzError(
            tr("--measure is only for a comparison, and --records and --resume are not")
        )
    with watching(signal.SIGTERM) as watch, output_aside() if json else nullcontext():
        entries = [_player(player) for player in players]
        options: dict[str, Any] = {
            **({} if games is None else {"games": games}),
            "seed": seed,
            "edition": edition,
            "goal": goal,
            "start": None if start is None else kibitz.load(start),
            "time": time,
            "nodes": nodes,
            "scheduler": scheduler,
            "workers": workers,
            "progress": watch.progress,
            "cancel": watch.cancel,
        }
        if compares:
            others = None if other_player is None else [_player(other_player), *entries[1:]]
            options |= {"other_players": others, "other_edition": other_edition, "measure": measure}
        else:
            options |= {"records": False if records is None else records, "resume": resume}
        result = (
            kibitz.compare(game, entries, **options)
            if compares
            else kibitz.match(game, entries, **options)
        )
    say_json(result.to_dict()) if json else say(result)
    watch.finish()


def _player(typed: str) -> str | FileBot:
    return FileBot(typed) if ".py" in typed.lower() else typed
