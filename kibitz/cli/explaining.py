"""The command that gives reasons."""

from pathlib import Path
from typing import Annotated, Any

import typer

import kibitz
from kibitz.cli.advising import Seed
from kibitz.cli.options import (
    Alone,
    Example,
    FileOrExample,
    Json,
    Pieces,
    Player,
    Rolls,
    Workers,
    draw,
    question,
    with_player,
)
from kibitz.cli.terminal import say, say_json, watching
from kibitz.games import ids
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.position import Position, Problem
from kibitz.puzzles.check import judging
from kibitz.puzzles.editing.composing import is_estimated
from kibitz.solver.analysis.problem.solve import DEFAULT_SECONDS
from kibitz.solver.core.budget import Budget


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
    pieces: Pieces = None,
    rolls: Rolls = None,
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
    asked = question(
        *with_player(file, example, player), seed, alone=alone, pieces=pieces, rolls=rolls
    )
    if time is None and (graphml or svg) and isinstance(asked.problem, Problem):
        time = DEFAULT_SECONDS  # a given limit lifts the one on the graph's work
    with watching() as watch:
        run: dict[str, Any] = {"workers": workers, **watch._asdict()}
        budget = Budget(DEFAULT_SECONDS if time is None else time, **run)
        if ids.looks_like_id(file) and not alone and not is_estimated(asked.problem, budget):
            told = _explain_puzzle(asked.problem, why_not, budget, time is not None)
        else:
            told = kibitz.explain(asked, why_not, time=time, seed=seed, **run)
    say_json(told.to_dict()) if json else say(told)
    draw(html, told.html)
    if not watch.cancel.is_set():
        draw(graphml, told.graphml)
        draw(svg, told.svg)
    watch.finish()


def _explain_puzzle(
    position: Position, why_not: str | None, budget: Budget, by_time: bool
) -> kibitz.Explanation:
    """It tells the line that the puzzle's hints follow."""
    try:
        line = judging.solution_of(position, judging.par_of(position, budget), budget)
    except KibitzError:
        if not isinstance(position, Problem):
            raise
        line = []  # the explanation says why there is no proved one
    return judging.explain(position, line, budget, why_not, by_time)
