"""The command that solves single-player problems."""

from typing import Annotated

import typer

import kibitz
from kibitz.cli.options import Example, FileOrExample, Json, Workers, position_from
from kibitz.cli.terminal import say, say_json, watching


def solve(
    file: FileOrExample = None,
    engine: Annotated[str, typer.Option(help="auto, search or cpsat.")] = "auto",
    time: Annotated[float | None, typer.Option(help="Limit in seconds.  [default: 60]")] = None,
    workers: Workers = None,
    example: Example = None,
    json: Json = False,
) -> None:
    """Find the best line, and prove it."""
    position = position_from(file, example)
    with watching() as watch:
        solution = kibitz.solve(
            position, engine, time, workers, progress=watch.progress, cancel=watch.cancel
        )
    say_json(solution.to_dict()) if json else say(solution)
    watch.finish()
