"""From a file, an ID or a dict to a position of the kind that its `game` key names."""

import io
import os
from collections.abc import Mapping
from pathlib import Path
from typing import IO, Any

from kibitz.games import ids
from kibitz.games.core.arguments import as_path
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.faults import BadFileError, Fault
from kibitz.games.core.keys import file_key
from kibitz.games.core.kinds import KINDS
from kibitz.games.core.language import marktr, tr
from kibitz.games.core.position import Position
from kibitz.games.core.records import Record
from kibitz.games.core.words import Vocabulary, quoted
from kibitz.games.io.files import MAX_BYTES, decode, parse_table, read_table, source_name

Source = str | os.PathLike[str] | Mapping[str, Any] | IO[str] | IO[bytes]

_KIND_NAMES = {
    "Touria-Wettlauf": "touria-race",
    "Rajas-Straßen": "rajas-roads",
    "Rajas-Kombo": "rajas-combo",
}


def load(source: Source) -> Position:
    """Read a position from a TOML or JSON file, named or open, a dict, or a puzzle's ID.

    A record gives the position after its last move.
    """
    return load_record(source).position


def loads(text: str | bytes) -> Position:
    """Read a position from the text of a file."""
    if not isinstance(text, str | bytes):
        raise KibitzError(f"loads takes the text of a file, not {quoted(text)}")
    return load(io.StringIO(text) if isinstance(text, str) else io.BytesIO(text))


def load_record(source: Source) -> Record:
    """Read a game record. A plain position is a record with no moves."""
    if isinstance(source, Mapping):
        return read_record(source, Path())
    if not isinstance(source, str | os.PathLike):
        return _read_open(source)
    if "\n" in (text := os.fsdecode(source)).strip() and "=" in text:
        raise KibitzError("this is the text of a file, not its name; kibitz.loads reads a text")
    if ids.looks_like_id(text):
        try:
            return Record(read_position(ids.read_id(text), Path()))
        except KibitzError as error:
            # A sound ID always means its position; anything else may be the name of a file.
            if not os.path.exists(text):  # noqa: PTH110 - Path raises for a name that is too long
                if isinstance(error, BadFileError):
                    raise BadFileError(error.faults, tr("the ID {id}", id=quoted(text))) from None
                raise
    path = as_path(source)
    try:
        return read_record(read_table(path), path.parent)
    except BadFileError as error:
        raise BadFileError(error.faults, error.source or source_name(path)) from None


def _read_open(file: IO[str] | IO[bytes]) -> Record:
    if not hasattr(file, "read"):
        raise KibitzError(
            f"load takes a path or a dict, an open file or a puzzle's ID, not {quoted(file)}"
        )
    name = name if isinstance(name := getattr(file, "name", ""), str) else ""
    try:
        return read_content(file.read(MAX_BYTES + 1), Path(name).parent)
    except (OSError, ValueError) as error:
        raise BadFileError([Fault("", tr("cannot be read: {cause}", cause=error))], name) from None
    except BadFileError as error:
        raise BadFileError(error.faults, error.source or name) from None


def read_content(content: str | bytes, folder: Path) -> Record:
    """`folder` is where the file's relative paths start."""
    try:
        table = parse_table(decode(content))
    except ValueError as error:
        raise BadFileError([Fault("", str(error))]) from None
    return read_record(table, folder)


def read_record(table: Mapping[str, Any], folder: Path) -> Record:
    records = [key for key in table if file_key(key) == "record"]
    start = read_position({k: v for k, v in table.items() if k not in records[:1]}, folder)
    if not records:
        return Record(start)
    from kibitz.games.io import record_file

    try:
        return record_file.read_record(start, table[records[0]])
    except BadFileError as error:
        raise error.under("record") from None


def example(game: str = "touria-race") -> Position:
    """The built-in example of a kind of position."""
    examples = {name: kind.example for name, kind in KINDS.items() if kind.example}
    try:
        path = examples[
            Vocabulary(marktr("a kind with an example"), examples, _KIND_NAMES).read(game)
        ]
    except ValueError as error:
        raise KibitzError(str(error)) from None
    return read_position(parse_table(path.read_text(encoding="utf-8")), Path())


def read_position(table: Mapping[str, Any], folder: Path) -> Position:
    """`folder` is where the table's relative paths start."""
    position: Position = KINDS[_kind(table)].read(table, folder)
    return position


def _kind(table: Mapping[str, Any]) -> str:
    from kibitz.games.io.schema import peek, read_format  # pydantic is slow to import

    # A newer format may have other keys, so its version is the only fault worth naming.
    try:
        if (version := peek(table, "format")) is not None:
            read_format(version)
    except ValueError as error:
        raise BadFileError([Fault("format", str(error))]) from None
    kinds = Vocabulary(marktr("a kind of position"), KINDS, _KIND_NAMES)
    if (game := peek(table, "game")) is None:
        raise BadFileError([Fault("game", tr("this key is missing") + kinds.hint(""))])
    try:
        return kinds.read(game)
    except ValueError as error:
        raise BadFileError([Fault("game", str(error))]) from None
