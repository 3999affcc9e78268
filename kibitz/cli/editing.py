"""The commands for the editors of puzzles."""

from typing import Annotated

import typer

import kibitz
from kibitz.cli.options import File, Json, Svg, draw
from kibitz.cli.puzzles import Calendar, FirstDay, LastDay, Series, Time, stoppable
from kibitz.cli.terminal import say, say_json, watching
from kibitz.games.core.language import tr, trc, trn
from kibitz.games.core.position import Problem, say_move, say_turn
from kibitz.games.core.words import labelled
from kibitz.puzzles.editing.composing import NoPuzzleError
from kibitz.puzzles.editing.mining import mined
from kibitz.puzzles.wording import say_score, say_theme
from kibitz.solver.analysis.problem.solve import DEFAULT_SECONDS
from kibitz.solver.core.budget import Budget

NO_PUZZLE = 1


def compose(file: File, time: Time = DEFAULT_SECONDS, svg: Svg = None, json: Json = False) -> None:
    """Make a puzzle of a position. The exit status is 1 if it is no good one."""
    try:
        with watching() as watch, stoppable(watch):
            puzzle = kibitz.compose(file, time, **watch._asdict())
    except NoPuzzleError as error:
        rivals = [list(map(str, line)) for line in error.rivals]
        say_json({"cause": str(error), "rivals": rivals}) if json else say(error)
        raise typer.Exit(NO_PUZZLE) from None
    say_json(puzzle.to_dict()) if json else say(_summary(puzzle))
    draw(svg, puzzle.svg)
    watch.finish()


def _summary(puzzle: kibitz.Puzzle) -> str:
    position, line = puzzle.position, puzzle.solution
    is_problem = isinstance(position, Problem)
    rows = [
        (trc("heading", "Par"), [say_score(position, puzzle.par)] * is_problem),
        (trc("heading", "Grade"), [str(puzzle.grade)]),
        (
            trc("heading", "Themes"),
            [", ".join(map(say_theme, puzzle.themes))] * bool(puzzle.themes),
        ),
        (trc("heading", "Answer"), list(map(say_move, line)) if is_problem else [say_turn(line)]),
        ("ID", [puzzle.id]),
    ]
    return f"{puzzle.goal}\n\n{labelled(rows)}"


def mine(
    files: Annotated[list[str], typer.Argument(metavar="FILE", help="Records of games.")],
    player: Annotated[
        str | None, typer.Option(help="Only this player's turns, by name or number.")
    ] = None,
    missed: Annotated[bool, typer.Option("--missed", help="Only what was missed.")] = False,
    json: Annotated[bool, typer.Option("--json", help="Print JSON, with the solutions.")] = False,
) -> None:
    """Find the puzzles in games, with the missed ones first."""
    with watching() as watch:
        found = mined(files, player, Budget(workers=1, **watch._asdict()))
    found = [one for one in found if one.missed or not missed]
    rows, listed = [], []
    for one in found:
        place = {"file": files[one.game - 1], "move": one.move}
        listed.append(one.puzzle.to_dict() | place | {"missed": one.missed})
        said = tr("{file}, move {move}: missed.", **place)
        said = said if one.missed else tr("{file}, move {move}: found.", **place)
        grade = tr("Grade {grade} of 5.", grade=one.puzzle.grade)
        rows.append(f"{said} {grade}\n{one.puzzle.id}\n")
    total = trn("{n} puzzle.", "{n} puzzles.", len(found))
    if found:
        total += " " + tr("See one with `kibitz show ID`, and answer with `kibitz check ID MOVE`.")
    say_json({"puzzles": listed}) if json else say("\n".join([*rows, total]))
    watch.finish()


def booklet(
    file: Annotated[str, typer.Argument(metavar="OUT", help="The HTML file to write.")],
    puzzles: Annotated[
        list[str] | None,
        typer.Argument(metavar="ID|FILE|BANK", help="Your own.  [default: the daily ones]"),
    ] = None,
    start: FirstDay = None,
    end: LastDay = None,
    kind: Annotated[
        list[str] | None, typer.Option(help="Only this kind of each day; repeat it for more.")
    ] = None,
    calendar: Calendar = None,
    series: Series = None,
    title: Annotated[str | None, typer.Option(help="The booklet's name.")] = None,
    json: Json = False,
) -> None:
    """Write puzzles as one file to print, with the answers at the back."""
    with watching() as watch, stoppable(watch):
        made = kibitz.booklet(
            file,
            puzzles or None,
            start=start,
            end=end,
            kinds=kind or None,
            calendar=calendar,
            series=series,
            title=title,
            **watch._asdict(),
        )
    words = trn("{path}: {n} puzzle.", "{path}: {n} puzzles.", made["puzzles"], **made)
    say_json(made) if json else say(words)
    watch.finish()
