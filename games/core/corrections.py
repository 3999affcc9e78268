"""Corrections: 'set west gold 4'. Each edits the position's file, which is then read anew."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from kibitz.games.core.errors import IllegalMoveError, KibitzError
from kibitz.games.core.kinds import KINDS
from kibitz.games.core.position import Correction, Position
from kibitz.games.core.table import TablePosition
from kibitz.games.core.words import fold, quoted

_FIXED = ("format", "game", "edition", "players", "record", "resigned")
_TABLES = [
    "towers",
    "mines",
    "orders",
    "under",
    "step",
    "hand",
    "future",
    "sheet",
    "goods",
    "sold",
    "levels",
    "palace",
    "roads",
]
# A holding that a file leaves out is as at set-up, so "none" must spell it out.
_HELD = {"hearts": 0, "gold": 0, "swords": 0, "elixirs": 0, "gems": ()}
_NOTHING = ("none", "nothing", "empty", "keine", "nichts", "leer")
_EXAMPLE = "write one like 'set 2 gold 4': a player if it is theirs, a key of the file, its value"


def is_correction(text: str) -> bool:
    return bool(re.match(r"(?i)\s*set\b", text))


def read_correction(position: Position, text: str) -> Correction:
    """Several, joined by semicolons, are made together."""
    clauses = [clause.split() for clause in text.split(";") if clause.strip()]
    table = position.to_dict()
    try:
        for words in clauses:
            _edit(position, table, words[1:] if fold(words[0]) == "set" else words)
        after = KINDS[position.game].read(table, Path())
    except (ValueError, KibitzError) as error:
        raise IllegalMoveError(str(error)) from None
    return Correction("; ".join(map(" ".join, clauses)), position, after)


def correction_to(position: Position, wanted: object) -> Correction:
    if not isinstance(wanted, Position) or wanted.game != position.game:
        what = f"a {wanted.game} one" if isinstance(wanted, Position) else quoted(wanted)
        raise KibitzError(f"a correction is a position of this {position.game} game, not {what}")
    table, new, clauses = position.to_dict(), wanted.to_dict(), []
    if any(table.get(key) != new.get(key) for key in ("edition", "resigned")):
        raise KibitzError("a correction keeps the edition, and those who have resigned")
    if len(table.get("players", ())) != len(new.get("players", ())):
        raise KibitzError("a correction keeps the number of players; one who leaves resigns")
    for words in _differences(position, table, new):
        _edit(position, table, words.split())
        clauses.append(f"set {words}")
    correction = read_correction(position, "; ".join(clauses))
    if correction.after != wanted:
        raise KibitzError("this position is not one that a file can hold")
    return correction


def _differences(position: Position, table: dict[str, Any], new: dict[str, Any]) -> Iterator[str]:
    """One at a time, since an edit of `table` may change other keys too."""
    for key in dict.fromkeys([*new, *table]):
        if key != "players":
            yield from _changes(key, table.get(key), new.get(key))
    for seat, (old, player) in enumerate(
        zip(table.get("players", ()), new.get("players", ()), strict=True)
    ):
        name = position.seats[seat] if isinstance(position, TablePosition) else ""
        for key in dict.fromkeys([*player, *old]):
            plain = player_at(position, table, [*name.split(), key]) == (seat, [key])
            yield from _changes(
                f"{name if plain else seat + 1} {key}", old.get(key), player.get(key)
            )


def _changes(path: str, old: Any, new: Any) -> Iterator[str]:
    if (
        isinstance(old, Mapping)
        and isinstance(new, Mapping)
        and path.split()[-1] in _TABLES
        and " " not in "".join([*old, *new])
        and not any(isinstance(value, Mapping) for value in new.values())
    ):
        for key in dict.fromkeys([*new, *old]):
            if old.get(key) != new.get(key):
                yield f"{path} {key} {_written(new.get(key))}"
    elif old != new:
        yield f"{path} {_written(new)}"


def _written(value: Any) -> str:
    """In plain words where those are read back the same, and else as JSON."""
    parts = value if isinstance(value, list) else [value]
    plain = parts and all(isinstance(part, str) and _value(part) == part for part in parts)
    if plain and (isinstance(value, str) or not any("," in part for part in parts)):
        return ", ".join(parts)
    return "none" if value is None else json.dumps(value, ensure_ascii=False)


def _value(text: str) -> Any:
    if fold(text) in _NOTHING:
        return None
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    return text


def changed_count(old: Any, text: str) -> Any:
    """A new value; for a number, also '+1' or '-2'."""
    if re.fullmatch(r"[+-][0-9]{1,4}", text) and isinstance(old or 0, int):
        return (old or 0) + int(text)
    return _value(text)


def player_at(
    position: Position, table: Mapping[str, Any], words: list[str]
) -> tuple[int | None, list[str]]:
    """The seat that the words start with, if any, and the rest. A key of the file goes first."""
    if isinstance(position, TablePosition) and fold(words[0]) not in (*table, *_TABLES):
        for length in range(len(words) - 1, 0, -1):
            if name := position.player_words.find(" ".join(words[:length])):
                return position.seats.index(name), words[length:]
        if len(words) > 2 and fold(words[1]) in table["players"][0]:
            position.player_words.read(words[0])  # refuses it, and lists the players
    return None, words


def _edit(position: Position, table: dict[str, Any], words: list[str]) -> None:
    if len(words) < 2:
        raise ValueError(f"{quoted(' '.join(('set', *words)))} is no correction; {_EXAMPLE}")
    seat, words = player_at(position, table, position.spelt_correction(table, words))
    part, key = table if seat is None else table["players"][seat], fold(words[0])
    if key in _FIXED:
        raise ValueError(f"a correction cannot set `{key}`; {_EXAMPLE}")
    while key in _TABLES and len(words) > 2 and not words[1].startswith("{"):
        if not isinstance(part := part.setdefault(key, {}), dict):
            raise ValueError(f"`{key}` is given twice")
        words = words[1:]
        key = next((known for known in part if fold(known) == fold(words[0])), words[0])
    if len(words) < 2:
        raise ValueError(f"`{key}` needs a value; {_EXAMPLE}")
    value = changed_count(part.get(key), " ".join(words[1:]))
    if value is None and key in _HELD:
        value = _HELD[key]
    part[key] = value
    if value is None:
        del part[key]
