"""The command that reviews a game."""

from pathlib import Path
from typing import Annotated

import typer

import kibitz
from kibitz.cli.advising import Nodes, Seed
from kibitz.cli.options import File, Json, Svg, Workers, draw
from kibitz.cli.terminal import say, say_json, watching


def review(
    file: File,
    time: Annotated[
        float | None, typer.Option(help="Seconds for each decision.  [default: 0.2]")
    ] = None,
    nodes: Nodes = None,
    seed: Seed = 0,
    player: Annotated[
        str | None, typer.Option(help="Only this player's moves, by name or number.")
    ] = None,
    full: Annotated[bool, typer.Option("--full", help="Add a table of all turns.")] = False,
    workers: Workers = None,
    html: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Also write it as a page.")
    ] = None,
    svg: Svg = None,
    json: Json = False,
) -> None:
    """Tell who played better and who was luckier in a game, and show its key moments."""
    record = kibitz.load_record(file)
    with watching() as watch:
        reviewed = kibitz.review(
            record,
            time,
            nodes,
            seed,
            player=player,
            workers=workers,
            progress=watch.progress,
            cancel=watch.cancel,
        )
    say_json(reviewed.to_dict()) if json else say(reviewed.text(full=full))
    draw(html, reviewed.html)
    draw(svg, reviewed.svg)
    watch.finish()
