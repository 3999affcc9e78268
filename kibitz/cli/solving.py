"""The command that solves single-player problems."""

from typing import Annotated, Any

import typer

import kibitz
from kibitz.cli.options import (
    Example,
    FileOrExample,
    Json,
    Pieces,
    Player,
    Rolls,
    Svg,
    Workers,
    draw,
    with_player,
)
from kibitz.cli.terminal import say, say_json, watching
from kibitz.games.core.language import tr
from kibitz.games.core.position import Problem
from kibitz.games.core.table import Derived
from kibitz.games.core.words import listing

_TABLE = "At the table: "
_ALONE = "--top", "--trade-off", "--reach"


def solve(
    file: FileOrExample = None,
    engine: Annotated[str, typer.Option(help="auto, search or cpsat.")] = "auto",
    time: Annotated[float | None, typer.Option(help="Limit in seconds.  [default: 60]")] = None,
    workers: Workers = None,
    top: Annotated[
        int | None, typer.Option(metavar="K", help="Roads: the K best networks.")
    ] = None,
    trade_off: Annotated[
        bool, typer.Option("--trade-off", help="Roads: fame against money.")
    ] = False,
    avoid: Annotated[
        list[str] | None,
        typer.Option(metavar="WHERE", help="Keep away from these places, mines or cells."),
    ] = None,
    visit: Annotated[
        list[str] | None,
        typer.Option(metavar="WHERE", help="Go to each of these places, mines or cells."),
    ] = None,
    least_tolls: Annotated[
        bool, typer.Option("--least-tolls", help="Race: pay the least gold for steps.")
    ] = False,
    within: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="Accept any line of up to N turns or pieces, or from N points."
        ),
    ] = None,
    lines: Annotated[
        int | None, typer.Option(metavar="N", help="List the best lines, up to N of them.")
    ] = None,
    reach: Annotated[
        int | None, typer.Option(metavar="N", help="Race: how close to the goal N turns can come.")
    ] = None,
    player: Player = None,
    seed: Annotated[
        int | None, typer.Option(help=_TABLE + "deals what is unknown.  [default: 0]")
    ] = None,
    turns: Annotated[
        int | None, typer.Option(help=_TABLE + "the combo's turns.  [default: 1]")
    ] = None,
    pieces: Pieces = None,
    rolls: Rolls = None,
    order: Annotated[
        str | None, typer.Option(help=_TABLE + "fixed or free, for the pieces.")
    ] = None,
    example: Example = None,
    svg: Svg = None,
    json: Json = False,
) -> None:
    """Find the best line, and prove it."""
    position, player = with_player(file, example, player)
    if isinstance(position, Problem) and {player, seed, turns, pieces, order, rolls} == {None}:
        asked = Derived(position, ())
    else:
        asked = kibitz.derive(
            position, player, seed or 0, turns=turns, pieces=pieces, order=order, rolls=rolls
        )
    given = {
        "--top": top is not None,
        "--trade-off": trade_off,
        "--reach": reach is not None,
        "--lines": lines is not None,
        "--least-tolls": least_tolls,
        "--avoid": avoid,
        "--visit": visit,
        "--within": within is not None,
    }
    _check_together([option for option, is_given in given.items() if is_given], engine)
    wished: dict[str, Any] = {"within": within}
    if avoid or visit or least_tolls:
        from kibitz.cli import wishes  # it imports both games

        wished["constrain"] = wishes.constraints(asked.problem, avoid or [], visit or [])
    with watching() as watch:
        run: dict[str, Any] = {
            "time": time,
            "workers": workers,
            "progress": watch.progress,
            "cancel": watch.cancel,
        }
        answer: Any
        if trade_off:
            answer = kibitz.trade_off(asked, **run)
        elif top is not None:
            answer = kibitz.networks(asked, top, **run)
        elif reach is not None:
            answer = kibitz.reach(asked, reach, **run)
        elif lines is not None:
            answer = kibitz.lines(asked, lines, **run | wished)
        else:
            tolls = wishes.tolls(asked.problem) if least_tolls else None
            answer = kibitz.solve(asked, engine, minimize=tolls, **run | wished)
    say_json(answer.to_dict()) if json else say(answer)
    first: Any = answer if isinstance(answer, kibitz.Solution) else next(iter(answer), [])
    line: Any = getattr(first, "line", first)
    draw(svg, answer.svg if reach is not None else lambda: asked.problem.svg(line))
    watch.finish()


def _check_together(options: list[str], engine: str) -> None:
    """The first three questions take no wishes, and only `solve` itself has a choice of engines."""
    first, *rest = options or [""]
    clashing = rest if first in _ALONE else [o for o in rest if o == "--least-tolls"]
    engines = {"--top": "cpsat", "--trade-off": "cpsat", "--reach": "search", "--lines": "auto"}
    if first in engines and engine.lower() not in ("auto", engines[first]):
        clashing.append(f"--engine {engine}")
    if clashing:
        raise kibitz.KibitzError(
            tr("{option} does not go with {others}", option=first, others=listing(clashing, "or"))
        )
