"""Writing positions and records, as TOML that a person can read or as JSON."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.position import Position
from kibitz.games.core.reading import read_steps
from kibitz.games.core.records import Record, read_date
from kibitz.games.core.words import fold, quoted
from kibitz.games.io import files
from kibitz.games.io.mending import is_json, mended

_LINE = 90


def save(stored: Position | Record, path: str | os.PathLike[str]) -> None:
    """Write a position or a record: as JSON if the name ends in .json, and else as TOML."""
    if not isinstance(stored, Position | Record):
        raise KibitzError(f"save takes a position or a record, not {quoted(stored)}")
    if not isinstance(path, str | os.PathLike):
        raise KibitzError(f"save takes a path to write, not {quoted(path)}")
    _write_readable(Path(path), text_for(Path(path), stored.to_dict()))


def _write_readable(path: Path, text: str) -> None:
    try:
        files.check_readable(text)
    except ValueError as error:
        raise KibitzError(f"{path}: not written, as it could not be read back: {error}") from None
    files.write_whole(path, text)


def text_for(path: Path, table: Mapping[str, Any], notes: Mapping[str, str] | None = None) -> str:
    if path.suffix.lower() == ".json":
        return json.dumps(table, indent=2) + "\n"
    return toml_text(table, notes)


def toml_text(table: Mapping[str, Any], notes: Mapping[str, str] | None = None) -> str:
    """`notes` are comments by key. Those of keys that are left out stand as hints."""
    import tomlkit

    def comment(key: str) -> str:
        return "".join(f"# {line}\n" for line in (notes or {}).get(key, "").splitlines())

    items = {key: _item(key, value) for key, value in table.items()}
    sections = [key for key, item in items.items() if item.is_table() or item.is_aot()]
    plain = [
        comment(key) + tomlkit.dumps({key: items[key]}) for key in items if key not in sections
    ]
    hints = "".join(comment(key) for key in notes or {} if key not in table)
    later = [comment(key) + tomlkit.dumps({key: items[key]}) for key in sections]
    return "\n".join(part for part in ["".join(plain), hints, *later] if part)


def _item(key: str, value: Any) -> Any:
    """Short values go on one line, and long ones get a section or a line for each entry."""
    import tomlkit

    inline = _inline(value)
    if key == "players":
        return tomlkit.item([{k: _inline(v) for k, v in player.items()} for player in value])
    if len(inline.as_string()) + len(key) <= _LINE and key not in ("province", "record", "moves"):
        return inline
    if isinstance(value, Mapping):
        return tomlkit.item({name: _item(name, part) for name, part in value.items()})
    return inline.multiline(True) if isinstance(value, list) else inline


def _inline(value: Any) -> Any:
    import tomlkit

    if isinstance(value, Mapping):
        table = tomlkit.inline_table()
        table.update({key: _inline(part) for key, part in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array
    return tomlkit.item(value)


def update(record: Record, path: Path, kept: int) -> None:
    """Put the moves after the first `kept` into the record's own file, keeping the user's comments.

    An edition given by path is copied in, so that editing it later cannot change this game.
    """
    import tomlkit

    from kibitz.games.io.checking import keys_of
    from kibitz.games.io.record_file import RecordTable

    text, stored = mended(files.read_text(path)), record.to_dict()
    as_json = is_json(text)
    document: Any = json.loads(text) if as_json else tomlkit.parse(text)
    keys, added = {fold(key): key for key in document}, {}
    if isinstance(document.get(keys.get("edition", "")), str):
        if isinstance(stored["edition"], str):
            document[keys["edition"]] = stored["edition"]
        else:
            del document[keys["edition"]]
            added["edition"] = stored["edition"]
    table = document.get(keys.get("record", "")) or {}
    names = {keys_of(RecordTable).find(key): key for key in table}
    written = table.get(names.get("moves"))
    if isinstance(written, list) and not all(move.strip() for move in written):
        written = None  # blank entries are no moves, so `kept` does not count its entries
    if isinstance(written, list):
        entries, steps = _whole_entries(record, written, kept)
        while len(written) > entries:
            del written[-1]
        for move in stored["record"]["moves"][steps:]:
            written.append(move)
        _update_date_and_notes(table, names, stored["record"])
    else:
        document.pop(keys.get("record", ""), None)
        added["record"] = stored["record"]
    if as_json:
        text = json.dumps(document | added, indent=2)
    else:
        if isinstance(written, list):
            written.multiline(True)  # type: ignore[attr-defined]
        text = f"{tomlkit.dumps(document).rstrip()}\n\n{toml_text(added)}"
    _write_readable(path, text.rstrip() + "\n")


def _whole_entries(record: Record, written: list[str], kept: int) -> tuple[int, int]:
    """How many entries lie within the first `kept` steps, and how many steps they stand for."""
    steps = 0
    for entries, text in enumerate(written):
        if steps == kept:
            return entries, steps
        is_one = text == str(record.moves[steps])
        more = 1 if is_one else len(read_steps(record.positions[steps], text))
        if steps + more > kept:
            return entries, steps
        steps += more
    return len(written), steps


def _update_date_and_notes(table: Any, names: Mapping[Any, str], new: Mapping[str, Any]) -> None:
    """Only what has changed is touched, so that comments beside the rest stay."""
    date, notes = names.get("date", "date"), names.get("notes", "notes")
    if "date" in new and (not table.get(date) or read_date(table[date]).isoformat() != new["date"]):
        table[date] = new["date"]
    if "notes" in new and not table.get(notes):
        table[notes] = {} if type(table) is dict else _inline({})
    for number in [
        number for number in table.get(notes) or () if number not in new.get("notes", ())
    ]:
        del table[notes][number]
    for number, text in new.get("notes", {}).items():
        if table[notes].get(number) != text:
            table[notes][number] = text
