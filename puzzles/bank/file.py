"""A bank's file: a puzzle a line, only ever added to, so that a kill costs at most a torn line."""

import hashlib
import json
import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeGuard

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.faults import BadFileError, Fault
from kibitz.games.core.language import tr
from kibitz.games.core.words import listing, quoted
from kibitz.games.io import files
from kibitz.puzzles.kinds import CLASSIC, KINDS
from kibitz.puzzles.puzzle import FORMAT

MAX_LINE = 2_000_000
MAX_BANK_BYTES = 50_000_000  # of one that is read whole
_CACHE_KIB = 256


def _compact(data: object) -> bytes:
    return json.dumps(data, separators=(",", ":")).encode("ascii")


class BankFile:
    """`count` puzzles are in it, and the next comes from `draw` or a later one."""

    def __init__(self, path: Path, options: dict[str, Any]) -> None:
        self._path, self._options = path, options
        self._head = {"format": FORMAT, "bank": options}
        self.count = self.draw = 0

    def __enter__(self) -> Self:
        if self._path.exists() and not self._path.is_file():
            raise KibitzError(
                tr("{path} is not a file, and a bank needs one to resume from", path=self._path)
            )
        with ExitStack() as opened:
            self._new = not self._path.exists()
            self._file = opened.enter_context(self._path.open("ab", buffering=0))
            self._lock()
            # A nameless database spills to the disk, where a set would grow with the bank.
            self._seen = sqlite3.connect("")
            opened.callback(self._seen.close)
            self._seen.execute(f"pragma cache_size = -{_CACHE_KIB}")
            self._seen.execute("create table seen (mark blob primary key) without rowid")
            self._resume()
            self._opened = opened.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        with self._opened:
            os.fsync(self._file.fileno())
        if self._new and not self.count:
            self._path.unlink(missing_ok=True)

    def _lock(self) -> None:
        """`bank` keeps out the same user's runs. This is for other users' and machines'."""
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise KibitzError(
                    tr(
                        "{path} is being written by another run; try again when that ends",
                        path=self._path,
                    )
                ) from None
            except OSError:
                pass  # some network drives have no locks

    def _resume(self) -> None:
        self._size, end = 0, b"\n"
        with self._path.open("rb") as lines:
            for number, line in enumerate(iter(lambda: lines.readline(MAX_LINE), b""), 1):
                if not line.endswith(b"\n") and len(line) < MAX_LINE and self._is_torn(line):
                    self._file.truncate(self._size)
                    return
                if line.strip():
                    self._read(line, number)
                self._size, end = self._size + len(line), line[-1:]
        if end != b"\n":  # an editor has dropped it
            self._size += self._file.write(b"\n")

    def _is_torn(self, line: bytes) -> bool:
        """The start of a line of ours. After a power cut, its end may read as zeros."""
        with suppress(ValueError, RecursionError):
            json.loads(line)
            return False
        head, start = _compact(self._head)[:-1], line.rstrip(b"\0")
        return bool(start or self.count) and start[: len(head)] == head[: len(start)]

    def _read(self, line: bytes, number: int) -> None:
        where = tr("{path}: line {line}", path=self._path, line=number)
        try:
            data = json.loads(line)
            if data["format"] > FORMAT:
                raise KibitzError(
                    tr(
                        "{where}: format {version} is from a newer release",
                        where=where,
                        version=data["format"],
                    )
                )
            usual, draw, fingerprint = {"calendar": CLASSIC}, data["draw"], data["fingerprint"]
            options, wanted = usual | data["bank"], usual | self._options
            others = [f"{k} {_say(options[k])}" for k, v in wanted.items() if options[k] != v]
            sound = isinstance(draw, int) and draw >= self.draw and self._is_new(fingerprint)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise KibitzError(
                tr("{where} is not a line of a bank, so nothing is added", where=where)
            ) from None
        if others:
            raise KibitzError(
                tr(
                    "{where} was made with {options}; give the same options, or another file",
                    where=where,
                    options=listing(others),
                )
            )
        if not sound:
            raise KibitzError(
                tr("{where} is repeated or out of order, so nothing is added", where=where)
            )
        self.count, self.draw = self.count + 1, draw + 1

    def _is_new(self, fingerprint: str) -> bool:
        mark = hashlib.sha256(fingerprint.encode()).digest()[:16]
        try:
            added = self._seen.execute("insert or ignore into seen values (?)", (mark,))
        except sqlite3.OperationalError as error:
            raise KibitzError(
                tr("the folder for temporary files cannot be used: {cause}", cause=error)
            ) from None
        return bool(added.rowcount)

    def offer(self, puzzle: dict[str, Any] | None) -> bool:
        """Add the puzzle of the next draw, unless it gave none or its fingerprint is taken."""
        draw, self.draw = self.draw, self.draw + 1
        if puzzle is None or not self._is_new(puzzle["fingerprint"]):
            return False
        line = _compact({**self._head, "draw": draw, **puzzle})
        left = line + b"\n"
        try:
            while left:
                left = left[self._file.write(left) :]
        except OSError:
            self._file.truncate(self._size)
            raise
        self.count, self._size = self.count + 1, self._size + len(line) + 1
        return True


def _say(value: object) -> str:
    return tr("left out") if value is None else quoted(value)


class Row(NamedTuple):
    line: int
    kind: str
    id: str
    grade: int


def is_bank(source: object) -> TypeGuard[str | os.PathLike[str]]:
    return isinstance(source, str | os.PathLike) and os.fspath(source).lower().endswith(".jsonl")


def bank_rows(path: Path) -> Iterator[Row]:
    lines = enumerate(files.read_text(path, MAX_BANK_BYTES).split("\n"), 1)
    filled = [(number, line) for number, line in lines if line.strip()]
    for number, line in filled or [(1, "")]:  # an empty file is no bank
        try:
            row = json.loads(line)
            kind, puzzle_id, grade = row["kind"], row["id"], row["grade"]
            sound = puzzle_id.startswith(kind) and kind in KINDS and grade in range(1, 6)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            sound = False
        if not sound:
            fault = Fault(tr("line {number}", number=number), tr("this is not a line of a bank"))
            raise BadFileError([fault], files.source_name(path))
        yield Row(number, kind, puzzle_id, int(grade))
