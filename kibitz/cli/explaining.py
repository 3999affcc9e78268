"""The command that gives reasons."""

from pathlib import Path
from typing import Annotated

import typer

import kibitz
from kibitz.cli.advising import Seed
from kibitz.cli.options import (
    Alone,
    Example,
    FileOrExample,
    Json,
    Player,
    Workers,
    draw,
    position_from,
    question,
)
from kibitz.cli.terminal import say, say_json, watching
from kibitz.games.core.position import Problem
from kibitz.solver.analysis.solve import DEFAULT_SECONDS


def explain(
    file: FileOrExample = None,
    why_not: Annotated[
        str | None, typer.Option(metavar="MOVE", help="Also say what this move would cost.")
    ] = None,
    time: Annotated[
        float | None,
        typer.Option(
            help="Limit in seconds; giving it also lets a larger graph be built."
            "  [default: 2 at the table, else 60]"
        ),
    ] = None,
    seed: Seed = 0,
    alone: Alone = False,
    player: Player = None,
    workers: Workers = None,
    example: Example = None,
    html: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Write a page that steps through the line.")
    ] = None,
    graphml: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Write the graph of all best lines.")
    ] = None,
    svg: Annotated[Path | None, typer.Option(metavar="OUT", help="Draw that graph.")] = None,
    json: Json = False,
) -> None:
    """Give the best line, and the reasons for it."""
    asked = question(position_from(file, example), alone, player, seed)
    if time is None and (graphml or svg) and isinstance(asked.problem, Problem):
        time = DEFAULT_SECONDS  # a given limit lifts the one on the graph's work
    with watching() as watch:
        told = kibitz.explain(
            asked,
            why_not,
            time=time,
            seed=seed,
            workers=workers,
            progress=watch.progress,
            cancel=watch.cancel,
        )
    say_json(told.to_dict()) if json else say(told)
    draw(html, told.html)
    if not watch.cancel.is_set():
        draw(graphml, told.graphml)
        draw(svg, told.svg)
    watch.finish()
