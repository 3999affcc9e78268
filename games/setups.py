"""The games that can be set up, and their editions."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from kibitz.games.core.arguments import as_path, plain
from kibitz.games.core.dice import Dice, check_seed
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.faults import BadFileError, Fault
from kibitz.games.core.kinds import KINDS, Setup
from kibitz.games.core.language import marktr, tr
from kibitz.games.core.table import TablePosition
from kibitz.games.core.words import Vocabulary, quoted
from kibitz.games.io.files import read_table, source_name


def game_names() -> Vocabulary:
    kinds = [kind for kind in KINDS.values() if kind.setup]
    others = {other: kind.name for kind in kinds for other in kind.other_names}
    return Vocabulary(marktr("a game"), (kind.name for kind in kinds), others)


def setup_of(game: object) -> Setup[Any]:
    loaders = {name: kind.setup for name, kind in KINDS.items() if kind.setup}
    try:
        return loaders[game_names().read(game)]()
    except ValueError as error:
        raise KibitzError(str(error)) from None


def new(
    game: str,
    players: int = 2,
    seed: int | None = None,
    *,
    edition: str | os.PathLike[str] | Mapping[str, Any] | None = None,
    goal: int | None = None,
    names: Sequence[str] | None = None,
) -> TablePosition:
    """A game of "touria" or "rajas", ready for the first decision. With no seed, any set-up."""
    dice = Dice("new", os.urandom(8).hex() if seed is None else check_seed(seed))
    position = setup_of(game).new(players, dice, edition, goal)
    return position if names is None else _named(position, plain(names))


def _named(position: TablePosition, names: object) -> TablePosition:
    table = position.to_dict()
    if not isinstance(names, list | tuple) or len(names) != len(position.seats):
        raise KibitzError(
            tr(
                "names: give a list of one for each of the {count} players",
                count=len(position.seats),
            )
        )
    for player, name in zip(table["players"], names, strict=True):
        player["name"] = name
    named: TablePosition = KINDS[position.game].read(table, Path())
    return named


def game_of_edition(edition: object) -> str:
    """The game that an edition's file or table is for."""
    from kibitz.games.io.schema import peek

    if not isinstance(edition, str | os.PathLike | Mapping):
        raise KibitzError(f"an edition is a path or a table, not {quoted(edition)}")
    if isinstance(edition, str) and not os.path.exists(as_path(edition)):  # noqa: PTH110 - never raises
        raise KibitzError(
            tr(
                "{typed} is no file; for a built-in edition such as house, give its game too",
                typed=quoted(edition),
            )
        )
    table, games = (
        edition if isinstance(edition, Mapping) else read_table(as_path(edition)),
        game_names(),
    )
    if (game := games.find(typed := peek(table, "game"))) is None:
        source = "" if isinstance(edition, Mapping) else source_name(as_path(edition))
        raise BadFileError(
            [Fault("game", tr("an edition names its game") + games.hint(typed))], source
        )
    return game


def check_edition(path: Path) -> tuple[Setup[Any], Any]:
    """The game that an edition file is for, and the edition."""
    table = read_table(path)
    try:
        setup = setup_of(game_of_edition(table))
        return setup, setup.read_edition(table, path.parent)
    except BadFileError as error:
        raise BadFileError(error.faults, error.source or source_name(path)) from None
