"""The commands for puzzles."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

import kibitz
from kibitz.cli.options import Json, Svg, Workers, draw
from kibitz.cli.terminal import Watch, say, say_json, watching
from kibitz.games import ids
from kibitz.games.core.arguments import as_path
from kibitz.games.core.language import tr
from kibitz.games.core.position import Position
from kibitz.games.io import files
from kibitz.games.rajas.rules.notation import VERBS
from kibitz.puzzles.check import judging
from kibitz.puzzles.editing.composing import composed, is_estimated
from kibitz.solver.analysis.problem.solve import DEFAULT_SECONDS
from kibitz.solver.core.budget import Budget, check_whole

WRONG_ANSWER = 1
_LONGEST_REPEATED = 140  # an ID that spells out an edition is printed only once
_MOST_LEVELS = 99

Date = Annotated[str | None, typer.Option(help="2027-01-04 or 4.1.2027.  [default: today]")]
FirstDay = Annotated[
    str | None, typer.Option(metavar="DATE", help="The first day.  [default: today]")
]
LastDay = Annotated[
    str | None, typer.Option(metavar="DATE", help="The last day.  [default: a week in all]")
]
Kind = Annotated[str | None, typer.Option(help="race, roads, combo or duel.  [default: race]")]
Calendar = Annotated[str | None, typer.Option(help="tour or classic.  [default: classic]")]
Series = Annotated[str | None, typer.Option(help="A name that gives a calendar of its own.")]
Words = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="ID|FILE|MOVE",
        help="The puzzle, unless it is a daily one; then your moves, each in quotes."
        " A move - reads moves from standard input, one on a line.",
    ),
]
Time = Annotated[float, typer.Option(help="Limit in seconds, for a position that is hard.")]


def daily(
    date: Date = None,
    kind: Kind = None,
    calendar: Calendar = None,
    series: Series = None,
    seed: Annotated[int | None, typer.Option(help="Practice: which one.  [default: 0]")] = None,
    grade: Annotated[int | None, typer.Option(help="Practice: 1 to 5.")] = None,
    theme: Annotated[str | None, typer.Option(help="Practice: a theme of that kind.")] = None,
    edition: Annotated[str | None, typer.Option(help="Practice: a name, or your file.")] = None,
    workers: Workers = None,
    svg: Svg = None,
    json: Annotated[bool, typer.Option("--json", help="Print JSON, with the solution.")] = False,
) -> None:
    """Print today's puzzle, another day's, or one for practice."""
    practising = (seed, grade, theme, edition) != (None,) * 4
    if practising and (date, series) != (None, None):
        raise kibitz.KibitzError(
            tr(
                "--seed, --grade, --theme and --edition give a practice puzzle, which has no --date"
                " and no --series"
            )
        )
    kind = "race" if kind is None else kind
    with watching() as watch:
        run: dict[str, Any] = {"calendar": calendar, "workers": workers, **watch._asdict()}
        with stoppable(watch):
            if practising:
                puzzle = kibitz.practice(kind, seed or 0, grade, theme, edition, **run)
            else:
                puzzle = kibitz.daily(date, kind, series, **run)
    name = _short(puzzle.id)
    commands = tr('Answer with: kibitz check {id} "MOVE" "MOVE" ...', id=name)
    commands += "\n" + tr("For a hint:  kibitz hint {id}", id=name)
    say_json(puzzle.to_dict()) if json else say(f"{puzzle}\n\n{commands}")
    draw(svg, puzzle.svg)
    watch.finish()


def _short(name: str) -> str:
    return name if len(name) <= _LONGEST_REPEATED else "ID"


def hint(
    words: Words = None,
    level: Annotated[int, typer.Option(metavar="N", help="Give the first N hints.")] = 1,
    every: Annotated[bool, typer.Option("--all", help="Give them all, up to the move.")] = False,
    date: Date = None,
    kind: Kind = None,
    calendar: Calendar = None,
    series: Series = None,
    time: Time = DEFAULT_SECONDS,
    json: Json = False,
) -> None:
    """Give a hint: for the start, or for what follows your moves."""
    check_whole("level", level, 1, _MOST_LEVELS)
    with watching() as watch, stoppable(watch):
        budget = Budget(time, None, watch.progress, watch.cancel)
        asked = _asked(words or [], date, kind, calendar, series, budget)
        found = asked.hints(budget)
    given = found if every else found[:level]
    rows = [
        tr("Hint {number} of {count}: {text}", number=number, count=len(found), text=text)
        for number, text in enumerate(given, 1)
    ]
    if len(given) < len(found):
        rows.append(tr("For the next one, add --level {level}.", level=len(given) + 1))
    say_json({"hints": list(given), "levels": len(found)}) if json else say("\n".join(rows))
    watch.finish()


def check(
    words: Words = None,
    date: Date = None,
    kind: Kind = None,
    calendar: Calendar = None,
    series: Series = None,
    time: Time = DEFAULT_SECONDS,
    json: Json = False,
) -> None:
    """Judge your answer to a puzzle. The exit status is 1 if it is wrong."""
    with watching() as watch, stoppable(watch):
        budget = Budget(time, None, watch.progress, watch.cancel)
        verdict = _asked(words or [], date, kind, calendar, series, budget).check(budget)
    say_json(verdict.to_dict()) if json else say(verdict)
    watch.finish()
    if not verdict.solved:
        raise typer.Exit(WRONG_ANSWER)


class _Asked(NamedTuple):
    position: Position
    par: int
    moves: list[str]
    estimated: kibitz.Puzzle | None = None  # a turn from a game, which the engine judges

    def check(self, budget: Budget) -> kibitz.Verdict:
        if self.estimated:
            return self.estimated.check(self.moves)
        return judging.check(self.position, self.par, self.moves, budget)

    def hints(self, budget: Budget) -> tuple[str, ...]:
        if self.estimated:
            return (self.check(budget).message,) if self.moves else self.estimated.hints()
        return judging.hints_after(self.position, self.par, self.moves, budget)


def _asked(
    words: list[str],
    date: str | None,
    kind: str | None,
    calendar: str | None,
    series: str | None,
    budget: Budget,
) -> _Asked:
    dated = (date, kind, calendar, series) != (None,) * 4
    named = bool(words) and _names_a_position(words[0], dated)
    typed = words[named:]
    moves = [files.read_text(Path(w)) if w == files.STANDARD_INPUT else w for w in typed]
    if not named:
        run = budget.part(0)
        puzzle = kibitz.daily(
            date,
            kind or "race",
            series,
            calendar=calendar,
            progress=run["progress"],
            cancel=run["cancel"],
        )
        return _Asked(puzzle.position, puzzle.par, moves)
    if dated:
        raise kibitz.KibitzError(
            tr("give an ID or a file, or --date, --kind and --series; not both")
        )
    position = kibitz.load(words[0])
    if ids.looks_like_id(words[0]) and is_estimated(position, budget):
        return _Asked(position, 1, moves, composed(position, budget))
    return _Asked(position, judging.par_of(position, budget), moves)


def _names_a_position(word: str, dated: bool) -> bool:
    """A lone word is taken for a mistyped name, unless the options have chosen a daily puzzle."""
    if word.strip() == files.STANDARD_INPUT or VERBS.find(word) in ("pass", "done"):
        return False
    if ids.looks_like_id(word) or word.lower().endswith((".toml", ".json")):
        return True
    alone = len(word.split()) == 1 and not set(word) & set("|,;")
    return (alone and not dated) or os.path.isfile(as_path(word))  # noqa: PTH113


@contextmanager
def stoppable(watch: Watch) -> Iterator[None]:
    """Half a puzzle is nothing to print, so Ctrl-C only ends the command."""
    try:
        yield
    except kibitz.KibitzError:
        watch.finish()
        raise
