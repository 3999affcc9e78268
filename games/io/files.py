"""Reading TOML and JSON however it was saved, and writing files whole or not at all."""

import io
import json
import os
import re
import secrets
import sys
import tempfile
import time
import tomllib
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.faults import BadFileError, Fault
from kibitz.games.core.language import marktr, tr
from kibitz.games.core.words import quoted
from kibitz.games.io.causes import parser_cause, system_cause, toml_fault
from kibitz.games.io.mending import is_json, mended

MAX_BYTES = 1_000_000
MAX_NESTING = 20
MAX_VALUES = 30_000
STANDARD_INPUT = "-"

_REPLACE_TRIES, _REPLACE_PAUSE = 20, 0.05
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
# tomllib's work grows with the square of a dotted key's length.
_DEEP_KEY = re.compile(
    rf"""^[ \t\[]*+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){{{MAX_NESTING}}}""", re.M
)
_TOO_LARGE = marktr("the file is larger than the limit of {most:,} bytes")
_TOO_DEEP = marktr("tables and lists are nested more than {most} deep, which is the limit")


def source_name(path: Path) -> str:
    return tr("standard input") if str(path) == STANDARD_INPUT else str(path)


def read_text(path: Path, most: int = MAX_BYTES) -> str:
    """A file's text, in whichever encoding it was saved; '-' is standard input."""
    try:
        return decode(_read_bytes(path, most), most)
    except OSError as error:
        problem = tr("cannot be read: {cause}", cause=system_cause(error))
    except ValueError as error:
        problem = str(error)
    raise BadFileError([Fault("", problem)], source_name(path))


def read_table(path: Path) -> dict[str, Any]:
    """The top table of a TOML or JSON file."""
    try:
        return parse_table(read_text(path))
    except ValueError as error:
        raise BadFileError([Fault("", str(error))], source_name(path)) from None


def _check_size(text: str) -> None:
    """Raises ValueError for a text that is past the limits of a file."""
    if len(text.encode("utf-8", "replace")) > MAX_BYTES:
        raise ValueError(tr(_TOO_LARGE, most=MAX_BYTES))
    # Counted by their separators, since parsing so many would take seconds.
    if sum(map(text.count, ",.=[{")) > MAX_VALUES:
        raise ValueError(
            tr("the file holds more than {most:,} values, which is the limit", most=MAX_VALUES)
        )


def parse_table(text: str) -> dict[str, Any]:
    if not text.strip():
        raise ValueError(tr("the file is empty"))
    _check_size(text)
    text = mended(text)
    try:
        if is_json(text):
            table = json.loads(text, object_pairs_hook=_without_repeats)
        elif _DEEP_KEY.search(text):
            raise ValueError(tr(_TOO_DEEP, most=MAX_NESTING))
        else:
            table = tomllib.loads(text)
    except json.JSONDecodeError as error:
        comment = text.startswith(("/", "#"), error.pos)
        cause = tr("it has no comments, as TOML does") if comment else parser_cause(error.msg)
        raise ValueError(
            tr(
                "line {line}, column {column}: not valid JSON: {cause}",
                line=error.lineno,
                column=error.colno,
                cause=cause,
            )
        ) from None
    except tomllib.TOMLDecodeError as error:
        raise ValueError(toml_fault(str(error), text)) from None
    except RecursionError:
        raise ValueError(tr(_TOO_DEEP, most=MAX_NESTING)) from None
    except ValueError as error:
        if "digits" in str(error):  # Python's own advice is of no use to the reader
            raise ValueError(tr("a number has thousands of digits")) from None
        raise
    if not isinstance(table, dict):
        raise ValueError(tr("the file must hold one table of keys, not a list"))
    level: list[Any] = [table]
    for _ in range(MAX_NESTING):
        inner = (part.values() if isinstance(part, dict) else part for part in level)
        level = [value for part in inner for value in part if isinstance(value, dict | list)]
    if level:
        raise ValueError(tr(_TOO_DEEP, most=MAX_NESTING))
    return table


def write_whole(path: Path, content: str | bytes) -> None:
    """Write beside the file and then rename, so that a failure leaves the old file whole."""
    if str(path) == STANDARD_INPUT:
        raise KibitzError(tr("'-' is standard input; name a file to write"))
    try:
        data = content.encode() if isinstance(content, str) else content
        if path.exists() and not os.access(path, os.W_OK):  # a rename would not ask
            raise PermissionError(tr("it is read-only"))
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a pipe or a device must not be replaced
        else:
            _replace(path.resolve(), data)
    except (OSError, ValueError) as error:
        raise not_writable(path, error) from None


def not_writable(path: Path, error: Exception) -> KibitzError:
    return KibitzError(
        tr("{path}: cannot be written: {cause}", path=path, cause=system_cause(error))
    )


def check_writable(folder: Path) -> None:
    """Make the folder and try it, before work that would otherwise be lost."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except (OSError, ValueError) as error:
        raise not_writable(folder, error) from None


def export(path: Path, markup: str) -> None:
    """Write a picture or a page. It may replace an earlier one, but never a user's own file."""
    try:
        with path.open("rb") if path.is_file() else io.BytesIO() as file:
            start = file.read(64).lstrip()
    except (OSError, ValueError):
        start = b""  # writing will name the cause
    if start and not start.startswith(b"<"):
        raise KibitzError(tr("{path} holds something else, so it is not written over", path=path))
    write_whole(path, markup)


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".kibitz-{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        for _ in range(_REPLACE_TRIES):
            with suppress(PermissionError):  # Windows refuses while a reader has the file open
                draft.replace(target)
                return
            time.sleep(_REPLACE_PAUSE)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _read_bytes(path: Path, most: int) -> bytes:
    if str(path) == STANDARD_INPUT:
        if not hasattr(sys.stdin, "buffer"):
            raise OSError(tr("it is closed"))
        return sys.stdin.buffer.read(most + 1)
    with path.open("rb") as file:
        return file.read(most + 1)


def decode(data: str | bytes, most: int = MAX_BYTES) -> str:
    """Raises ValueError."""
    if len(data) > most:
        raise ValueError(tr(_TOO_LARGE, most=most))
    if not isinstance(data, str):
        from charset_normalizer import from_bytes

        readings = from_bytes(
            data, threshold=9, cp_isolation=_ENCODINGS, preemptive_behaviour=False
        )
        # Its first choice for "€uro" in UTF-8 is Windows-1252, and `play` would save the garble.
        found = max(
            readings, key=lambda one: one.encoding == "utf_8" and 0 not in data, default=None
        )
        if found is None:
            raise ValueError(tr("the file is not text in UTF-8, UTF-16 or Windows-1252"))
        data = str(found)
    # Files that were joined or pasted together keep their invisible marks.
    text = re.sub(r"[\ufeff\u200b]", "", re.sub(r"\r\n?", "\n", data))
    return text.replace("\N{NO-BREAK SPACE}", " ")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table = dict(pairs)
    if len(table) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise ValueError(tr("the key {key} is given twice", key=quoted(key)))
    return table
