"""Saving positions and records, and adding moves to a user's own file."""

import json
import os
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from kibitz.games.core.arguments import as_path
from kibitz.games.core.dates import read_date
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.keys import file_key
from kibitz.games.core.language import tr
from kibitz.games.core.position import Position
from kibitz.games.core.reading import read_steps
from kibitz.games.core.records import Record
from kibitz.games.core.words import quoted
from kibitz.games.io import files
from kibitz.games.io.mending import comments, is_json, mended
from kibitz.games.io.writing import as_inline, text_for, toml_text
from kibitz.games.loading import read_content


def save(stored: Position | Record, path: str | os.PathLike[str]) -> None:
    """Write a position or a record: as JSON if the name ends in .json, and else as TOML."""
    if not isinstance(stored, Position | Record):
        raise KibitzError(f"save takes a position or a record, not {quoted(stored)}")
    if not isinstance(path, str | os.PathLike):
        raise KibitzError(f"save takes a path to write, not {quoted(path)}")
    write_readable(as_path(path), text_for(as_path(path), stored.to_dict()))


def write_readable(path: Path, text: str) -> None:
    files.write_whole(path, _readable(path, text))


def _readable(path: Path, text: str) -> bytes:
    """Play can pass a limit of files, so the bytes are loaded before they replace anything."""
    try:
        read_content(data := text.encode(), path.parent)
    except (KibitzError, UnicodeError) as error:
        raise KibitzError(
            tr("{path}: not written, as it could not be read back: {error}", path=path, error=error)
        ) from None
    return data


def update(record: Record, path: Path, kept: int, loaded: str) -> None:
    """Put the moves after the first `kept` into the file that read `loaded`, keeping its comments.

    An edition given by path is copied in, so that editing it later cannot change this game.
    """
    import tomlkit

    text, stored = mended(loaded), record.to_dict()
    as_json = is_json(text)
    document: Any = json.loads(text) if as_json else tomlkit.parse(text)
    keys, added = {file_key(key): key for key in document}, {}
    if isinstance(document.get(keys.get("edition", "")), str):
        if isinstance(stored["edition"], str):
            document[keys["edition"]] = stored["edition"]
        else:
            del document[keys["edition"]]
            added["edition"] = stored["edition"]
    if isinstance(table := document.get(keys.get("record", "")), Mapping):
        _update_record(table, record, stored["record"], kept)
    else:
        document.pop(keys.get("record", ""), None)
        added["record"] = stored["record"]
    if as_json:
        new = json.dumps(document | added, indent=2)
    else:
        new = tomlkit.dumps(document).rstrip()
        # A comment whose line has gone, such as that of a move taken back, moves to the end.
        orphans = Counter(comments(text)) - Counter(comments(new))
        new = "\n".join([new, *orphans.elements(), "", toml_text(added)])
    data = _readable(path, new.rstrip() + "\n")
    if files.read_text(path) != loaded:
        raise KibitzError(
            tr("{path} has changed meanwhile, so nothing was played; try again", path=path)
        )
    files.write_whole(path, data)


def _update_record(table: Any, record: Record, new: Mapping[str, Any], kept: int) -> None:
    import tomlkit

    from kibitz.games.io.checking import keys_of
    from kibitz.games.io.record_file import RecordTable

    names = {keys_of(RecordTable).find(key): key for key in table}
    key = names.get("moves", "moves")
    written = table.get(key) or []
    typed = [str(move) for move in (written.splitlines() if isinstance(written, str) else written)]
    entries, steps = _whole_entries(record, typed, kept)
    if isinstance(table.get(key), tomlkit.items.Array):  # in place, for the comments within
        del table[key][entries:]
        table[key].extend(new["moves"][steps:])
    else:
        table[key] = [*filter(str.strip, typed[:entries]), *new["moves"][steps:]]
    if isinstance(table[key], tomlkit.items.Array):
        table[key].multiline(True)
    _update_date_and_notes(table, names, new)


def _whole_entries(record: Record, written: list[str], kept: int) -> tuple[int, int]:
    """How many entries lie within the first `kept` steps, and how many steps they stand for."""
    steps = 0
    for entries, text in enumerate(written):
        if steps == kept:
            return entries, steps
        if not text.strip():
            continue
        is_one = text == str(record.moves[steps])
        more = 1 if is_one else len(read_steps(record.positions[steps], text))
        if steps + more > kept:
            return entries, steps
        steps += more
    return len(written), steps


def _update_date_and_notes(table: Any, names: Mapping[Any, str], new: Mapping[str, Any]) -> None:
    """Only what has changed is touched, so that comments beside the rest stay."""
    date, notes = names.get("date", "date"), names.get("notes", "notes")
    if "date" in new and (
        not table.get(date) or read_date(str(table[date])).isoformat() != new["date"]
    ):
        table[date] = new["date"]
    if "notes" in new and not table.get(notes):
        table[notes] = {} if type(table) is dict else as_inline({})
    for number in [
        number for number in table.get(notes) or () if number not in new.get("notes", ())
    ]:
        del table[notes][number]
    for number, text in new.get("notes", {}).items():
        if table[notes].get(number) != text:
            table[notes][number] = text if type(table) is dict else as_inline(text)
