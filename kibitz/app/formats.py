"""What each of the app's folders holds, and how that is read and written."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile
from pathlib import Path
from typing import Any, Generic, TypeVar

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import tr
from kibitz.games.core.position import Position
from kibitz.games.core.records import Record
from kibitz.games.core.table import TablePosition
from kibitz.games.io.files import parse_table
from kibitz.games.io.writing import as_inline, toml_text
from kibitz.games.loading import read_content

T = TypeVar("T")
Json = dict[str, Any]


@dataclass(frozen=True)
class Format(Generic[T]):
    """Both functions raise KibitzError or ValueError. `write` gives only what `read` takes."""

    folder: str
    read: Callable[[str, Path], T]  # the text, and where its relative paths start
    write: Callable[[T, T | None], str]  # the value, and the one that it replaces


def _read_game(text: str, folder: Path) -> Record:
    record = read_content(text, folder)
    if not isinstance(record.start, TablePosition):
        raise KibitzError(tr("this is a problem for one player, not a game at the table"))
    return record


@lru_cache(maxsize=8)
def _start_text(start: Position) -> str:
    return toml_text(start.to_dict())


def _write_game(record: Record, old: Record | None) -> str:
    """It runs at every tap. So tomlkit is spared the moves, and only new ones are read back."""
    table = record.to_dict()["record"]
    moves = "".join(f"    {json.dumps(move, ensure_ascii=False)},\n" for move in table.pop("moves"))
    rest = "".join(f"{key} = {as_inline(value).as_string()}\n" for key, value in table.items())
    text = f"{_start_text(record.start)}\n[record]\n{rest}moves = [\n{moves}]\n"
    if old is None or old.start != record.start:
        read_content(text, Path())
        return text
    parse_table(text)
    pairs = zip(old.moves, record.moves, strict=False)
    kept = sum(1 for _ in takewhile(lambda pair: pair[0] is pair[1], pairs))
    Record(record.positions[kept], [str(move) for move in record.moves[kept:]])
    return text


def _read_table(text: str, _: Path) -> Json:
    return parse_table(text)


def _write_table(table: Json, _: object) -> str:
    """It may have faults, since it is saved while it is being entered."""
    try:
        text = toml_text(table)
    except (TypeError, ValueError, AttributeError, RecursionError):
        raise ValueError(tr("this is not a table that a file can hold")) from None
    parse_table(text)
    return text


GAMES = Format("games", _read_game, _write_game)
POSITIONS = Format("positions", _read_table, _write_table)
EDITIONS = Format("editions", _read_table, _write_table)
