"""The `edition` key of a file: a built-in name, a path, or the edition itself."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from kibitz.games.errors import BadFileError, Fault
from kibitz.games.files import read_table
from kibitz.games.words import Vocabulary, quoted

EditionT = TypeVar("EditionT")


def find_edition(
    typed: object,
    folder: Path,
    built_in: Mapping[str, Callable[[], EditionT]],
    read: Callable[[Mapping[str, Any]], EditionT],
) -> EditionT:
    """The edition that was meant. The first built-in one is the default."""
    names = Vocabulary("an edition", built_in)
    name = names.words[0] if typed is None else names.find(typed)
    if name is not None:
        return built_in[name]()
    if isinstance(typed, Mapping):
        try:
            return read(typed)
        except BadFileError as error:
            raise error.under("edition") from None
    if not isinstance(typed, str | Path):
        problem = f"must be a name, a path or a table, not {quoted(typed)}"
        raise BadFileError([Fault("edition", problem)])
    path = folder / str(typed).strip()
    if not _is_file(path):
        problem = f"{quoted(str(typed))} is no file and no built-in edition{names.hint(typed)}"
        raise BadFileError([Fault("edition", problem)])
    try:
        return read(read_table(path.absolute()))
    except BadFileError as error:
        raise BadFileError(error.faults, str(path)) from None


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False
