"""The `edition` key of a file: a built-in name, a path, or the edition itself."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any, TypeVar

from kibitz.games.core.arguments import as_path
from kibitz.games.core.faults import BadFileError, Fault, refuse
from kibitz.games.core.keys import english_word, file_key
from kibitz.games.core.language import marktr, tr
from kibitz.games.core.words import Vocabulary, quoted
from kibitz.games.io.checking import MAX_NAME
from kibitz.games.io.files import read_table
from kibitz.games.io.schema import read_format

EditionT = TypeVar("EditionT")

_ALLOWED: ContextVar[Path | None] = ContextVar("allowed folder", default=None)
_DEPTH: ContextVar[int] = ContextVar("editions being extended", default=0)
_MOST_BASES = 20
_VARIANT = " variant"


@contextmanager
def only_inside(folder: Path) -> Iterator[None]:
    """Inside this block, a file cannot name an edition that lies outside the folder."""
    token = _ALLOWED.set(folder.resolve())
    try:
        yield
    finally:
        _ALLOWED.reset(token)


def find_edition(
    typed: object,
    folder: Path,
    built_in: Mapping[str, Callable[[], EditionT]],
    read: Callable[[Mapping[str, Any], Path], EditionT],
) -> EditionT:
    """The edition that was meant. The first built-in one is the default."""
    names = Vocabulary("", built_in)
    name = names.words[0] if typed is None else names.find(typed)
    if name is not None:
        return built_in[name]()
    if isinstance(typed, Mapping):
        try:
            return read(typed, folder)
        except BadFileError as error:
            raise error.under("edition") from None
    if not isinstance(typed, str | os.PathLike):
        problem = tr("must be a name, a path or a table, not {typed}", typed=quoted(typed))
        raise BadFileError([Fault("edition", problem)])
    typed = os.fsdecode(typed)
    path = folder / as_path(typed.strip())
    if (allowed := _ALLOWED.get()) and not is_inside(path, allowed):
        problem = tr(
            "{typed} is no built-in edition and no file in {folder}",
            typed=quoted(typed),
            folder=allowed,
        )
        raise BadFileError([Fault("edition", problem)])
    if not _is_file(path):
        problem = tr("{typed} is no file and no built-in edition", typed=quoted(typed))
        raise BadFileError([Fault("edition", problem + names.hint(typed))])
    try:
        return read(read_table(path.absolute()), path.parent)
    except BadFileError as error:
        raise BadFileError(error.faults, error.source or str(path)) from None


def extended(
    typed: Mapping[str, Any], folder: Path, whole: Callable[[object, Path], dict[str, Any]]
) -> Mapping[str, Any]:
    """With the keys of the edition that it `extends`. `whole` gives an edition's table."""
    named = [key for key in typed if file_key(key) == "extends"]
    if not named:
        return typed
    if _DEPTH.get() == _MOST_BASES:
        refuse([Fault("extends", tr("these editions extend one another in a circle"))])
    token = _DEPTH.set(_DEPTH.get() + 1)
    try:
        base = whole(typed[named[0]], folder)
    except BadFileError as error:
        if error.source:
            raise
        moved = (Fault(re.sub("^edition", "extends", at), why) for at, why in error.faults)
        raise BadFileError(list(moved)) from None
    finally:
        _DEPTH.reset(token)
    base["name"] = f"{base['name'][: MAX_NAME - len(_VARIANT)].removesuffix(_VARIANT)}{_VARIANT}"
    return _merged(base, {key: value for key, value in typed.items() if key != named[0]})


def _merged(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Tables are merged key by key, and `false` removes one. Any other value replaces the old."""
    merged, spelt = dict(base), Vocabulary("", base)
    for typed, value in changes.items():
        key = typed if typed in base else spelt.find(english_word(str(typed))) or typed
        if isinstance(old := base.get(key), Mapping) and value is False:
            del merged[key]
        elif isinstance(old, Mapping) and isinstance(value, Mapping):
            merged[key] = _merged(old, value)
        else:
            merged[key] = value
    return merged


def is_edition(typed: Mapping[str, Any]) -> bool:
    keys = {file_key(key) for key in typed}
    return "players" not in keys and bool(keys & {"free_steps", "way_round", "extends"})


def check_not_edition(typed: Mapping[str, Any]) -> None:
    """An edition and a position at the table have the same `game`, so they get mixed up."""
    if is_edition(typed):
        problem = tr(
            "this is an edition, not a position; `kibitz new GAME --edition FILE` sets one up"
        )
        refuse([Fault("", problem)])


def check_is_edition(typed: Mapping[str, Any], game: str) -> None:
    """One fault for a newer format or the wrong kind of file, not one for each key."""
    values = {file_key(key): value for key, value in typed.items()}
    if values.keys() & {"players", "pawn", "figur", "pieces", "turns"}:
        refuse([Fault("", tr("this is a position, not an edition"))])
    games = Vocabulary(marktr("the game that this edition must be for"), [game])
    for key, read in (("format", read_format), ("game", games.read)):
        try:
            if values.get(key) is not None:
                read(values[key])
        except ValueError as error:
            refuse([Fault(key, str(error))])


def is_inside(path: Path, folder: Path) -> bool:
    """With links followed."""
    try:
        return path.resolve().is_relative_to(folder.resolve())
    except (OSError, ValueError, RuntimeError):
        return False


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False
