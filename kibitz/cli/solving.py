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

_TABLE = "At the table: "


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
    if (top is not None or trade_off) and (
        engine.lower() not in ("auto", "cpsat") or (top is not None and trade_off)
    ):
        raise kibitz.KibitzError(
            tr("give one of --top and --trade-off; each runs on the cpsat engine")
        )
    with watching() as watch:
        run = {"time": time, "workers": workers, "progress": watch.progress, "cancel": watch.cancel}
        answer = _answer(asked, engine, top, trade_off, run)
    line = answer.line if isinstance(answer, kibitz.Solution) else answer[0].line if answer else []
    say_json(answer.to_dict()) if json else say(answer)
    draw(svg, lambda: asked.problem.svg(line))
    watch.finish()


def _answer(
    asked: Derived, engine: str, top: int | None, trade_off: bool, run: dict[str, Any]
) -> Any:
    if trade_off:
        return kibitz.trade_off(asked, **run)
    if top is not None:
        return kibitz.networks(asked, top, **run)
    return kibitz.solve(asked, engine, **run)
