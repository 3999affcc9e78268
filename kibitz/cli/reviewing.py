"""The command that reviews a game."""

from pathlib import Path
from typing import Annotated, Any

import typer

import kibitz
from kibitz.cli.advising import Nodes, Seed
from kibitz.cli.options import Json, Svg, Workers, draw
from kibitz.cli.terminal import say, say_json, watching
from kibitz.games.core.language import tr


def review(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE", help="A record; or several, to find habits.")
    ],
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
    records: Any = [kibitz.load_record(file) for file in files]
    if len(files) > 1 and (full or html or svg):
        raise kibitz.KibitzError(tr("--full, --html and --svg are for one game"))
    with watching() as watch:
        reviewed = kibitz.review(
            records if len(files) > 1 else records[0],
            time,
            nodes,
            seed,
            player=player,
            workers=workers,
            progress=watch.progress,
            cancel=watch.cancel,
        )
    say_json(reviewed.to_dict()) if json else say(reviewed.text(full=True) if full else reviewed)
    draw(html, lambda: reviewed.html())
    draw(svg, lambda: reviewed.svg())
    watch.finish()
