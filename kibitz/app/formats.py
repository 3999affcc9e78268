"""What each of the app's folders holds, and how that is read and written."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import tr
from kibitz.games.core.position import Position
from kibitz.games.core.records import Record
from kibitz.games.core.table import TablePosition
from kibitz.games.io.files import parse_table
from kibitz.games.io.mending import comments
from kibitz.games.io.schema import peek
from kibitz.games.io.writing import as_inline, toml_text
from kibitz.games.loading import read_content

T = TypeVar("T")
Json = dict[str, Any]

APP_TABLE = "\n[record.app]\n"


@dataclass(frozen=True)
class Format(Generic[T]):
    """Both functions raise KibitzError or ValueError. `write` gives only what `read` takes."""

    folder: str
    read: Callable[[str, Path], T]  # the text, and where its relative paths start
    write: Callable[[T, T | None], str]  # the value, and the one that it replaces
    loses: Callable[[str], bool]  # whether a text has more than `write` would put back


class GameFile(NamedTuple):
    record: Record
    settings: Any  # the table `record.app`


def _read_game(text: str, folder: Path) -> GameFile:
    record = read_content(text, folder)
    if not isinstance(record.start, TablePosition):
        raise KibitzError(tr("this is a problem for one player, not a game at the table"))
    return GameFile(record, peek(peek(parse_table(text), "record") or {}, "app") or {})


@lru_cache(maxsize=8)
def _start_text(start: Position) -> str:
    return toml_text(start.to_dict())


def _keys_text(table: Json) -> str:
    """tomlkit is too slow for a long list at every tap. These hold no tables, so JSON will do."""

    def written(value: object) -> str:
        if not isinstance(value, list):
            return str(as_inline(value).as_string())
        return "[\n" + "".join(f"    {json.dumps(v, ensure_ascii=False)},\n" for v in value) + "]"

    return "".join(f"{key} = {written(value)}\n" for key, value in table.items())


def _write_game(game: GameFile, old: GameFile | None) -> str:
    """It runs at every tap, so only new moves are read back."""
    record, settings = game
    text = f"{_start_text(record.start)}\n[record]\n{_keys_text(record.to_dict()['record'])}"
    if settings:
        text += APP_TABLE + _checked(_keys_text, settings)
    if old is None or old.record.start != record.start:
        read_content(text, Path())
        return text
    parse_table(text)
    pairs = zip(old.record.moves, record.moves, strict=False)
    kept = sum(1 for _ in takewhile(lambda pair: pair[0] is pair[1], pairs))
    Record(record.positions[kept], [str(move) for move in record.moves[kept:]])
    return text


def _read_table(text: str, _: Path) -> Json:
    return parse_table(text)


def _checked(write: Callable[[Json], str], table: Json) -> str:
    try:
        text = write(table)
    except (TypeError, ValueError, AttributeError, RecursionError):
        raise ValueError(tr("this is not a table that a file can hold")) from None
    parse_table(text)
    return text


def _write_table(table: Json, _: object) -> str:
    """It may have faults, since it is saved while it is being entered."""
    return _checked(toml_text, table)


def _has_comments(text: str) -> bool:
    return bool(comments(text))


def _has_history(text: str) -> bool:
    """A position is edited where its record ends, so its moves go."""
    record = peek(parse_table(text), "record") or {}
    is_notes = isinstance(record, Mapping) and record.keys() <= {"date", "notes"}
    return _has_comments(text) or not is_notes


GAMES = Format("games", _read_game, _write_game, _has_comments)
POSITIONS = Format("positions", _read_table, _write_table, _has_history)
EDITIONS = Format("editions", _read_table, _write_table, _has_comments)
