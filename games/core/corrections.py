"""Corrections: 'set west gold 4'. Each edits the position's file, which is then read anew."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from kibitz.games.core.errors import IllegalMoveError, KibitzError
from kibitz.games.core.german import say_word
from kibitz.games.core.keys import UNSETTABLE, english_word
from kibitz.games.core.kinds import KINDS
from kibitz.games.core.language import language, tr
from kibitz.games.core.players import Roster
from kibitz.games.core.position import Correction, Position
from kibitz.games.core.table import TablePosition
from kibitz.games.core.words import fold, quoted

_FIXED = ("format", "game", "edition", "players", "record", "resigned")
_SHEET_TABLES = ("goods", "sold", "levels", "palace", "roads")
_TABLES = [
    "towers",
    "mines",
    "orders",
    "under",
    "step",
    "hand",
    "future",
    "sheet",
    *_SHEET_TABLES,
]
# A holding that a file leaves out is as at set-up, so "none" must spell it out.
_HELD = {"hearts": 0, "gold": 0, "swords": 0, "elixirs": 0, "gems": ()}
_NOTHING = ("none", "nothing", "empty", "keine", "nichts", "leer")


def is_correction(text: str) -> bool:
    return bool(re.match(r"(?i)\s*set(ze)?\b", text))


def read_correction(position: Position, text: str, roster: Roster | None = None) -> Correction:
    """Several, joined by semicolons, are made together. One in German is stored in English."""
    correction = _as_typed(position, text, roster)
    if not fold(text).startswith("setze"):
        return correction
    with suppress(KibitzError):
        if correction.after != position:
            return correction_to(position, correction.after, roster)
        typed = re.sub(r"\w+", lambda word: english_word(word[0]), correction.notation)
        english = _as_typed(position, typed)
        return english if english.after == position else correction
    return correction


def _as_typed(position: Position, text: str, roster: Roster | None = None) -> Correction:
    clauses = [clause.split() for clause in text.split(";") if clause.strip()]
    table, keys = position.to_dict(), set()
    try:
        for words in clauses:
            at = int(english_word(words[0]) == "set")
            words[at:] = _to_store(roster, table, words[at:]) if roster else words[at:]
            keys.add(_edit(position, table, words[at:]))
        after = _read(position, table)
        if roster and "name" in keys and "seat" not in keys and not roster.stored:
            roster.check_names(after)
    except (ValueError, KibitzError) as error:
        raise IllegalMoveError(_lacks_player(position, clauses) or str(error)) from None
    stored = (["set", *words[1:]] if fold(words[0]) == "setze" else words for words in clauses)
    return Correction("; ".join(map(" ".join, stored)), position, after, _say_edit)


def _read(position: Position, table: Mapping[str, Any]) -> Any:
    token = UNSETTABLE.set(_FIXED)
    try:
        return KINDS[position.game].read(table, Path())
    finally:
        UNSETTABLE.reset(token)


def _lacks_player(position: Position, clauses: list[list[str]]) -> str | None:
    """The error for 'set gold 4', which would be sound with a player."""
    if isinstance(position, TablePosition) and len(clauses) == 1:
        (verb, *words), table = clauses[0], position.to_dict()
        with suppress(ValueError, KibitzError):
            _edit(position, table, ["1", *words])
            _read(position, table)
            example = " ".join([verb, position.say_seat(0), *words])
            return tr("say whose it is, as in {example}", example=quoted(example))
    return None


def _to_store(roster: Roster, table: Mapping[str, Any], words: list[str]) -> list[str]:
    """The words of a clause, with its player as `Roster.to_store` has them."""
    position, is_turn = roster.position, bool(words) and english_word(words[0]) == "turn"
    if len(words) < 2 or (fold(words[0]) in (*table, *_TABLES) and not is_turn):
        return words
    spans = [slice(1, None)] if is_turn else [slice(end) for end in range(len(words) - 1, 0, -1)]
    for span in spans:
        if name := roster.to_store(typed := " ".join(words[span])):
            if name != typed and (
                fold(name.split()[0]) in (*table, *_TABLES) or _value(name) != name
            ):
                name = str(position.seats.index(name) + 1)  # it would be read as a key or a value
            words[span] = name.split()
            break
    return words


def _say_edit(correction: Correction) -> str:
    """Word for word in the reader's language, as far as that is read back the same."""
    position = correction.before
    names = {}
    if isinstance(position, TablePosition):
        names = {name: position.say_seat(seat) for seat, name in enumerate(position.seats)}
    # JSON is passed over, and so are the players' names.
    words = "|".join([r'"[^"]*"', *(rf"(?<!\w){re.escape(name)}(?!\w)" for name in names), r"\w+"])
    said = re.sub(words, lambda word: names.get(word[0]) or say_word(word[0]), correction.notation)
    with suppress(IllegalMoveError):
        if _as_typed(position, said).after == correction.after:
            return said
    return re.sub(r"(?i)(?:^|(?<=; ))set\b", say_word("set"), correction.notation)


def correction_to(position: Position, wanted: object, roster: Roster | None = None) -> Correction:
    if not isinstance(wanted, Position) or wanted.game != position.game:
        what = f"a {wanted.game} one" if isinstance(wanted, Position) else quoted(wanted)
        raise KibitzError(f"a correction is a position of this {position.game} game, not {what}")
    table, new, clauses = position.to_dict(), wanted.to_dict(), []
    if any(table.get(key) != new.get(key) for key in ("edition", "resigned")):
        raise KibitzError(tr("a correction keeps the edition, and those who have resigned"))
    if len(table.get("players", ())) != len(new.get("players", ())):
        raise KibitzError(tr("a correction keeps the number of players; one who leaves resigns"))
    for words in _differences(position, table, new):
        _edit(position, table, words.split())
        clauses.append(f"set {words}")
    correction = read_correction(
        position, "; ".join(clauses), roster and roster._replace(stored=True)
    )
    if correction.after != wanted:
        raise KibitzError(tr("this position is not one that a file can hold"))
    if roster and isinstance(wanted, TablePosition) and not any(" seat " in c for c in clauses):
        try:
            roster.check_names(wanted)
        except ValueError as error:
            raise KibitzError(str(error)) from None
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
    if old is None and new and path.split()[-1] in _SHEET_TABLES:
        old = {}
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
        if len(words) > 2 and fold(english_word(words[1])) in table["players"][0]:
            position.player_words.read(words[0])  # refuses it, and lists the players
    return None, words


def _with_english_key(position: Position, table: dict[str, Any], words: list[str]) -> list[str]:
    at = len(words) - len(player_at(position, table, words)[1])
    key = english_word(words[at])
    if key == "die" and key not in table and "dice" in table:  # German has one word for both
        key = "dice"
    return [*words[:at], key, *words[at + 1 :]]


def _entry(part: Mapping[str, Any], typed: str) -> str:
    """The key that a table already has, under its own name or its German one."""
    keys = {fold(key): key for key in part}
    if fold(typed) not in keys:
        with language("de"):
            keys = {fold(say_word(key)): key for key in part}
    return keys.get(fold(typed), typed)


def _with_example(problem: str) -> ValueError:
    example = tr(
        "write one like 'set 2 gold 4': a player if it is theirs, a key of the file, its value"
    )
    return ValueError(f"{problem}; {example}")


def _edit(position: Position, table: dict[str, Any], words: list[str]) -> str:
    """Returns the key that it has set."""
    if len(words) < 2:
        typed = quoted(" ".join((say_word("set"), *words)))
        raise _with_example(tr("{typed} is no correction", typed=typed))
    words = position.spelt_correction(table, _with_english_key(position, table, words))
    seat, words = player_at(position, table, words)
    part, key = table if seat is None else table["players"][seat], fold(words[0])
    if key in _FIXED:
        raise _with_example(tr("a correction cannot set `{key}`", key=say_word(key)))
    while key in _TABLES and len(words) > 2 and not words[1].startswith("{"):
        if not isinstance(part := part.setdefault(key, {}), dict):
            raise ValueError(tr("`{key}` is given twice", key=key))
        words = words[1:]
        key = _entry(part, words[0])
    if len(words) < 2:
        raise _with_example(tr("`{key}` needs a value", key=say_word(key)))
    value = changed_count(part.get(key), " ".join(words[1:]))
    if value is None and key in _HELD:
        value = _HELD[key]
    part[key] = value
    if value is None:
        del part[key]
    return key
