"""The commands that judge moves."""

from typing import Annotated

import typer

import kibitz
from kibitz.cli.options import (
    Alone,
    Example,
    FileOrExample,
    Json,
    Pieces,
    Player,
    Rolls,
    Svg,
    Workers,
    draw,
    question,
    with_player,
)
from kibitz.cli.terminal import say, say_json, watching

Nodes = Annotated[
    int | None, typer.Option(help="Simulations, in place of a time: the answer then repeats.")
]
Seed = Annotated[int, typer.Option(help="Of the luck that the search samples.")]
Candidates = Annotated[
    list[str] | None,
    typer.Option(
        "--candidates", "-c", metavar="MOVE", help="Judge only this move; may be repeated."
    ),
]


def best(
    file: FileOrExample = None,
    top: Annotated[
        int | None, typer.Option(help="How many moves to show.  [default: 3, or all candidates]")
    ] = None,
    time: Annotated[
        float | None, typer.Option(help="Limit in seconds.  [default: 2 at the table, else 60]")
    ] = None,
    nodes: Nodes = None,
    seed: Seed = 0,
    candidates: Candidates = None,
    alone: Alone = False,
    pieces: Pieces = None,
    rolls: Rolls = None,
    player: Player = None,
    workers: Workers = None,
    example: Example = None,
    svg: Svg = None,
    json: Json = False,
) -> None:
    """Find the best moves, each with its value."""
    asked = question(
        *with_player(file, example, player), seed, alone=alone, pieces=pieces, rolls=rolls
    )
    with watching() as watch:
        analysis = kibitz.best(
            asked,
            top,
            time,
            nodes,
            seed,
            candidates=candidates or None,
            workers=workers,
            progress=watch.progress,
            cancel=watch.cancel,
        )
    say_json(analysis.to_dict()) if json else say(analysis)
    draw(svg, lambda: asked.problem.svg(candidate.move for candidate in analysis.moves[:1]))
    watch.finish()


def rollout(
    file: FileOrExample = None,
    candidates: Candidates = None,
    top: Annotated[
        int | None,
        typer.Option(help="How many moves to play out.  [default: 3, or all candidates]"),
    ] = None,
    games: Annotated[
        int | None, typer.Option(help="For each move, in place of a time: the answer then repeats.")
    ] = None,
    time: Annotated[float | None, typer.Option(help="Limit in seconds.  [default: 20]")] = None,
    nodes: Annotated[int, typer.Option(help="Simulations for a decision within the games.")] = 1,
    seed: Seed = 0,
    alone: Alone = False,
    player: Player = None,
    workers: Workers = None,
    example: Example = None,
    json: Json = False,
) -> None:
    """Settle close moves at the table, by playing each to the end many times."""
    asked = question(*with_player(file, example, player), seed, alone=alone)
    with watching() as watch:
        analysis = kibitz.rollout(
            asked,
            candidates or None,
            games,
            seed,
            top=top,
            time=time,
            nodes=nodes,
            workers=workers,
            progress=watch.progress,
            cancel=watch.cancel,
        )
    say_json(analysis.to_dict()) if json else say(analysis)
    watch.finish()
