"""The games that can be set up, and their editions."""

import os
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from kibitz.games.core.dice import Dice, check_seed
from kibitz.games.core.errors import BadFileError, Fault, KibitzError
from kibitz.games.core.table import TablePosition
from kibitz.games.core.words import Vocabulary
from kibitz.games.io.files import read_table, source_name

# Each module has `new`, `NOTES`, `read_edition`, and an edition's template, text and picture.
_SETUPS = {
    "touria": "kibitz.games.touria.table.setup",
    "rajas": "kibitz.games.rajas.setup",
}
GAMES = Vocabulary("a game", _SETUPS, {"dice charmers": "rajas", "dice-charmers": "rajas"})


def setup_of(game: object) -> ModuleType:
    try:
        return import_module(_SETUPS[GAMES.read(game)])
    except ValueError as error:
        raise KibitzError(str(error)) from None


def new(
    game: str,
    players: int = 2,
    seed: int | None = None,
    *,
    edition: str | os.PathLike[str] | Mapping[str, Any] | None = None,
    goal: int | None = None,
) -> TablePosition:
    """A game of "touria" or "rajas", ready for the first decision. With no seed, any set-up."""
    dice = Dice("new", os.urandom(8).hex() if seed is None else check_seed(seed))
    position: TablePosition = setup_of(game).new(players, dice, edition, goal)
    return position


def check_edition(path: Path) -> tuple[ModuleType, Any]:
    """The game that an edition file is for, and the edition."""
    from kibitz.games.io.schema import peek

    table = read_table(path)
    try:
        if (game := peek(table, "game")) is None or GAMES.find(game) is None:
            raise BadFileError([Fault("game", f"an edition names its game{GAMES.hint(game)}")])
        return setup_of(game), setup_of(game).read_edition(table)
    except BadFileError as error:
        raise BadFileError(error.faults, source_name(path)) from None
