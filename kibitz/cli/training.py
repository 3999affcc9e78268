"""The command that fits the table player to an edition."""

from typing import Annotated

import typer

import kibitz
from kibitz.cli.options import Json, Scheduler, Workers
from kibitz.cli.terminal import say, say_json, watching
from kibitz.games.core.language import tr


def train(
    edition: Annotated[
        str, typer.Argument(metavar="EDITION", help="An edition's file, or a built-in one's name.")
    ],
    time: Annotated[float, typer.Option(help="Seconds to train for.")] = 600,
    seed: Annotated[int, typer.Option(help="Of the games that it plays.")] = 0,
    game: Annotated[
        str | None, typer.Option(help="Of a built-in edition: touria or rajas.")
    ] = None,
    solo: Annotated[
        bool, typer.Option("--solo", help="Touria: train for the solo game, not the table.")
    ] = False,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Start from nothing, not from the weights in use.")
    ] = False,
    scheduler: Scheduler = None,
    workers: Workers = None,
    json: Json = False,
) -> None:
    """Teach the engine your edition, by playing against itself. Run it again to go on."""
    with watching() as watch:
        done = kibitz.train(
            edition,
            time,
            seed,
            game=game,
            solo=solo,
            fresh=fresh,
            scheduler=scheduler,
            workers=workers,
            progress=watch.progress,
            cancel=watch.cancel,
        )
    if json:
        say_json(done)
    elif done["improved"]:
        say(
            tr(
                "It played {games:,} games, and got stronger. `best` now uses {path}",
                games=done["games"],
                path=done["path"],
            )
        )
    else:
        say(
            tr(
                "It played {games:,} games, too few to get stronger. Nothing has changed.",
                games=done["games"],
            )
        )
    watch.finish()
