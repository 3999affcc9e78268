"""The arguments and options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

import kibitz
from kibitz.games.core.arguments import as_path
from kibitz.games.core.language import tr
from kibitz.games.core.players import seat_in
from kibitz.games.core.table import Derived
from kibitz.games.io.files import export

File = Annotated[
    str,
    typer.Argument(
        metavar="FILE", help="A position in TOML or JSON, or a puzzle's ID; - is standard input."
    ),
]
FileOrExample = Annotated[
    str | None,
    typer.Argument(
        metavar="FILE",
        help="A position in TOML or JSON, or a puzzle's ID; - is standard input."
        " Without it, a built-in example.",
    ),
]
Example = Annotated[
    str | None, typer.Option(metavar="KIND", help="Use the built-in example of this kind.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Svg = Annotated[Path | None, typer.Option(metavar="OUT", help="Also draw it into this SVG file.")]
Player = Annotated[
    str | None, typer.Option(help="At the table: whose, by name or number.  [default: the mover]")
]
Alone = Annotated[
    bool, typer.Option("--alone", help="Touria: the fewest turns for one player, with real luck.")
]
Pieces = Annotated[str | None, typer.Option(help="At the table: road pieces, as in curve,half.")]
Rolls = Annotated[
    int | None, typer.Option(help="At the table: so many more road pieces, with real luck.")
]
Workers = Annotated[int | None, typer.Option(help="Threads to use.  [default: all cores]")]
Processes = Annotated[int | None, typer.Option(help="Processes to use.  [default: all cores]")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Use the cluster of this Dask scheduler.")
]


def position_from(file: str | None, example: str | None) -> kibitz.Position:
    return with_player(file, example, None)[0]


def with_player(
    file: str | None, example: str | None, player: str | None
) -> tuple[kibitz.Position, str | None]:
    """The position, and the name there of the one whom the file's record knows as `player`."""
    if file is None:
        return kibitz.example() if example is None else kibitz.example(example), player
    if example is not None:
        raise kibitz.KibitzError(tr("give a file or --example, not both"))
    record = kibitz.load_record(file)
    if player is not None and (roster := record.roster):
        player = roster.position.seats[seat_in(roster, player)]
    return record.position, player


def question(position: kibitz.Position, player: str | None, seed: int, **options: Any) -> Derived:
    """The position itself, or what `derive` makes of it with those options that are given."""
    if given := {
        name: value for name, value in options.items() if value is not None and value is not False
    }:
        return kibitz.derive(position, player, seed, **given)
    if player is not None:
        raise kibitz.KibitzError(
            tr("--player needs --alone or --rolls: advice at the table is for the mover")
        )
    return Derived(position, ())


def draw(svg: Path | None, picture: Callable[[], str]) -> None:
    if svg is not None:
        export(as_path(svg), picture())
