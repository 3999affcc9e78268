"""The command that reviews a game."""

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
    workers: Workers = None,
    svg: Svg = None,
    json: Json = False,
) -> None:
    """Judge every move of a recorded game, and tell luck from skill."""
    record = kibitz.load_record(file)
    with watching() as watch:
        reviewed = kibitz.review(
            record, time, nodes, seed, workers=workers, progress=watch.progress, cancel=watch.cancel
        )
    say_json(reviewed.to_dict()) if json else say(reviewed)
    draw(svg, reviewed.svg)
    watch.finish()
