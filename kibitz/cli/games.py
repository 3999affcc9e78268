"""The commands that set up a game, follow it, and check an edition."""

import os
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

import kibitz
from kibitz.cli.options import File, Json, Svg, draw
from kibitz.cli.terminal import say, say_json, watching
from kibitz.games import saving, setups
from kibitz.games.core.arguments import as_path
from kibitz.games.core.language import tr
from kibitz.games.core.position import say_move
from kibitz.games.core.records import asks_for_best
from kibitz.games.core.words import quoted
from kibitz.games.io import files, writing
from kibitz.games.io.locks import locked

Out = Annotated[Path | None, typer.Option("--out", metavar="OUT", help="Write to this new file.")]


def _unused(out: Path) -> Path:
    if os.path.isfile(out := as_path(out)):  # noqa: PTH113 (it never raises)
        raise kibitz.KibitzError(
            tr("{path} already exists; remove it or choose another name", path=out)
        )
    return out


def _write_new(out: Path | None, text: str, write: Callable[[Path, str], None]) -> None:
    if out is None:
        say(text.rstrip())
    else:
        with locked(as_path(out)):
            write(_unused(out), text)
        say(tr("Wrote {path}.", path=out))


def new(
    game: Annotated[str, typer.Argument(metavar="GAME", help="touria or rajas.")],
    players: Annotated[
        int | None, typer.Option(help="How many; 1 is Touria's solo game.  [default: 2]")
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Deal the same set-up each time.")] = None,
    edition: Annotated[str | None, typer.Option(help="A house edition, or your own file.")] = None,
    goal: Annotated[
        int | None, typer.Option(help="Touria: 7; 5 for the short game; up to 20.")
    ] = None,
    names: Annotated[str | None, typer.Option(help="The players, with commas between.")] = None,
    out: Out = None,
    json: Json = False,
) -> None:
    """Set up a game, as a commented file to edit or play on."""
    named = None if names is None else names.split(",")
    count = players if players is not None else len(named or ()) or 2
    table = kibitz.new(game, count, seed, edition=edition, goal=goal, names=named).to_dict()
    form = Path("new.json") if json else out or Path("new.toml")
    text = writing.text_for(form, table, setups.setup_of(game).notes)
    _write_new(out, text, saving.write_readable)


def play(
    file: File,
    moves: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="MOVE",
            help="In quotes: moves, turns, what was rolled or drawn, 'set ...', resign or best.",
        ),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(help="Let this seed do the rolling and drawing.")
    ] = None,
    undo: Annotated[
        bool,
        typer.Option("--undo", help="First take back the last decision, and the chance since."),
    ] = False,
    back: Annotated[int, typer.Option(metavar="N", help="First take back N single steps.")] = 0,
    note: Annotated[
        str | None, typer.Option(help='Add a note to the last step; "" removes its notes.')
    ] = None,
    date: Annotated[str | None, typer.Option(help="When the game was played.")] = None,
    advise: Annotated[bool, typer.Option("--advise", help="Then give the best moves.")] = False,
    out: Out = None,
    svg: Svg = None,
    json: Json = False,
) -> None:
    """Play moves, and add them to the record in FILE (or write it all to --out)."""
    path = as_path(file)
    in_place = out is None and file != files.STANDARD_INPUT and os.path.isfile(path)  # noqa: PTH113
    with locked(as_path(out or path)) if in_place or out else nullcontext():
        loaded = files.read_text(path) if in_place else ""
        before = kibitz.load_record(file)
        record = (before.undo() if undo else before).undo(back)
        kept = len(record.moves)
        record = _played(record, moves or [], seed)
        record = record if note is None else record.note(note)
        record = record if date is None else record.dated(date)
        draw(svg, record.position.svg)  # first, so that a failure saves no move
        if out is not None:
            kibitz.save(record, _unused(out))
        elif record != before and in_place:
            saving.update(record, path, kept, loaded)
    played, undone = record.moves[kept:], before.moves[kept:]
    waits = record.position.at_chance or bool(getattr(record.position, "shares", None))
    if json:
        advice = _advice(record.position).to_dict() if advise and not waits else None
        answer = {
            "undone": list(map(str, undone)),
            "played": list(map(str, played)),
            "position": record.position.to_dict(),
        }
        say_json(answer | {"advice": advice} if advise else answer)
    else:
        steps = [
            *(tr("Took back: {move}", move=say_move(move)) for move in undone),
            *(tr("Played: {move}", move=say_move(move)) for move in played),
            *(
                tr("Removed the note: {note}", note=text)
                for number, text in before.notes.items()
                if number > kept or number not in record.notes
            ),
        ]
        if steps and out is None and not in_place:
            steps.append(tr("There is no file to add this to; --out would save it."))
        say("\n".join([str(record.position), "", *steps]).rstrip())
        if advise and not waits:
            say(f"\n{_advice(record.position)}")
        elif advise:
            say("\n" + tr("There is no advice, as no player decides now."))


def _played(record: kibitz.Record, moves: list[str], seed: int | None) -> kibitz.Record:
    for move in [*moves, None]:
        record = record if seed is None else record.deal(seed)
        if move is not None and asks_for_best(move):
            analysis = _advice(record.position, 1)
            record = record.play(analysis.moves[0].move if analysis.moves else move)
        elif move is not None:
            record = record.play(move)
    return record


def _advice(position: kibitz.Position, top: int | None = None) -> kibitz.Analysis:
    with watching() as watch:
        analysis = kibitz.best(position, top, progress=watch.progress, cancel=watch.cancel)
    watch.finish()
    return analysis


def edition(
    source: Annotated[
        str,
        typer.Argument(metavar="GAME|FILE", help="touria or rajas for a template; or your file."),
    ],
    name: Annotated[str | None, typer.Option(help="Which house edition is the template.")] = None,
    out: Out = None,
    svg: Svg = None,
    json: Json = False,
) -> None:
    """Print a house edition as a template; or check your own, and draw it."""
    if setups.game_names().find(source):
        setup = setups.setup_of(source)
        text = setup.edition_template(name)
        draw(svg, lambda: setup.edition_picture(setup.read_edition(files.parse_table(text))))
        if json or (out and out.suffix.lower() == ".json"):
            text = writing.text_for(Path("new.json"), files.parse_table(text))
        _write_new(out, text, files.write_whole)
        return
    if name or out:
        raise kibitz.KibitzError(
            tr("--name and --out are for a template: give touria or rajas, not a file")
        )
    if source != files.STANDARD_INPUT and not os.path.exists(as_path(source)):  # noqa: PTH110
        raise kibitz.KibitzError(
            tr("{typed} is no file and no game", typed=quoted(source))
            + setups.game_names().hint(source)
        )
    setup, checked = setups.check_edition(as_path(source))
    draw(svg, lambda: setup.edition_picture(checked))
    if json:
        say_json({"name": checked.name, "valid": True})
    else:
        say(setup.edition_text(checked) + "\n\n" + tr("No faults found."))
