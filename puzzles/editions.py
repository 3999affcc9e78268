"""The edition that puzzles are made on, which may be of either game."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from kibitz.games.core.arguments import as_path
from kibitz.games.core.errors import BadFileError
from kibitz.games.core.words import fold
from kibitz.games.io.files import read_table, source_name
from kibitz.games.io.schema import peek
from kibitz.games.rajas import edition_file as rajas
from kibitz.games.rajas.edition import Edition as Sheet
from kibitz.games.touria import edition_file as touria
from kibitz.games.touria.edition import Edition as Box

Edition = Box | Sheet


def game_of_edition(edition: Edition) -> str:
    return "touria" if isinstance(edition, Box) else "rajas"


def read_edition(kind: str | None, typed: object) -> Edition:
    """A built-in name, a path or a table. For a duel or for no kind, it says its own game."""
    is_box = _says_touria(typed) if kind in ("duel", None) else kind == "race"
    return touria.edition_of(typed, Path()) if is_box else rajas.edition_of(typed, Path())


def _says_touria(typed: object) -> bool:
    if isinstance(typed, str | os.PathLike) and os.path.isfile(path := as_path(typed)):  # noqa: PTH113
        try:
            typed = read_table(path)
        except BadFileError as error:
            raise BadFileError(error.faults, source_name(path)) from None
    if not isinstance(typed, Mapping):
        return False
    game = peek(typed, "game")
    return fold(game) == "touria" if isinstance(game, str) else peek(typed, "towers") is not None


def written_edition(edition: Edition, spelt_out: bool) -> str | dict[str, Any]:
    """The name of a built-in one, unless it is to be `spelt_out`."""
    if isinstance(edition, Box):
        return (touria.edition_table if spelt_out else touria.write_edition)(edition)
    return (rajas.edition_table if spelt_out else rajas.write_edition)(edition)
