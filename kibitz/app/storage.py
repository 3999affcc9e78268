"""The user's files. A write names the revision that it changes, so it loses nothing newer."""

import hashlib
import re
import threading
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path
from typing import Generic, TypeVar

from filelock import FileLock

from kibitz.app.formats import Format
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import tr
from kibitz.games.core.words import quoted
from kibitz.games.io.causes import system_cause
from kibitz.games.io.editions import is_inside
from kibitz.games.io.files import read_text, write_whole
from kibitz.games.io.locks import locked

T = TypeVar("T")

MAX_NAME = 60
_MAX_NAME_BYTES = 200
_SUFFIX = ".toml"
_CACHED_FILES = 40
_LOCK_SECONDS = 10
# What Windows, macOS or Linux refuses in a file's name.
_NOT_IN_NAMES = re.compile(r'[\x00-\x1f\x7f/\\:*?"<>|\ud800-\udfff]')
_DEVICES = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)")


class ConflictError(KibitzError):
    """The file has changed since it was read."""


class MissingError(KibitzError):
    """There is no file of that name."""


class SaveError(KibitzError):
    """The disk refused."""


@dataclass(frozen=True)
class Saved(Generic[T]):
    name: str
    revision: str
    value: T
    text: str


def file_name(wanted: str) -> str:
    """The nearest name that a file can have on any system."""
    name = " ".join(_NOT_IN_NAMES.sub(" ", wanted).split())[:MAX_NAME]
    name = name.encode()[:_MAX_NAME_BYTES].decode(errors="ignore").strip(". ")
    if not name:
        raise KibitzError(tr("A name needs a letter or a digit."))
    return f"_{name}" if _DEVICES.match(name) else name


def _unused(folder: Path, name: str) -> Path:
    names = chain([name], (f"{name} {number}" for number in count(2)))
    paths = (folder / f"{each}{_SUFFIX}" for each in names)
    return next(path for path in paths if not path.exists() and not path.is_symlink())


class Store(Generic[T]):
    """One folder of files of one format, by their names without the suffix."""

    def __init__(self, root: Path, form: Format[T]) -> None:
        self._root, self._format, self.folder = root, form, root / form.folder
        self._lock = threading.Lock()
        self._parsed: OrderedDict[str, T] = OrderedDict()  # by the file's text

    def names(self) -> list[str]:
        """The last one changed comes first."""
        changed = {}
        for path in self.folder.glob(f"[!.]*{_SUFFIX}"):
            with suppress(KibitzError, OSError):
                changed[path.stem] = self.changed(path.stem)
        return sorted(changed, key=changed.__getitem__, reverse=True)

    def changed(self, name: str) -> float:
        return self.path(name).stat().st_mtime

    def path(self, name: str) -> Path:
        """Of a file that exists, inside the folder."""
        path = self.folder / f"{name}{_SUFFIX}"
        with suppress(OSError, ValueError):
            name.encode()
            if path.stem == name and is_inside(path, self._root) and path.is_file():
                return path
        raise MissingError(
            tr("There is no file {name}. It may have been renamed or deleted.", name=quoted(name))
        )

    def revision(self, name: str) -> str:
        """A damaged file has one too."""
        try:
            return self._text(name, None)[1]
        except MissingError:
            raise
        except KibitzError:
            return str(self.changed(name))

    def read(self, name: str, revision: str | None = None) -> Saved[T]:
        text, found = self._text(name, revision)
        if (value := self._parsed.get(text)) is None:
            try:
                value = self._format.read(text, self.folder)
            except ValueError as error:
                raise KibitzError(str(error)) from None
            self._remember(text, value)
        return Saved(name, found, value, text)

    def create(self, wanted: str, value: T) -> Saved[T]:
        """Under the wanted name, or with a number after it."""
        return self.add(wanted, self._text_of(value, None))

    def add(self, wanted: str, text: str) -> Saved[T]:
        """The same for a text that is known to be sound."""
        name = file_name(wanted)
        with self._changing():
            path = _unused(self._made(self.folder), name)
            _write(path, text)
            return self.read(path.stem)

    def write(self, name: str, revision: str, value: T) -> Saved[T]:
        old = self.read(name, revision)
        text = self._text_of(value, old.value)
        with locked(self.path(name)), self._changing():  # `kibitz play` takes the first too
            self._text(name, revision)
            if text != old.text:
                if self._format.loses(old.text):
                    _write(self._in_trash(name), old.text)
                _write(self.path(name), text)
                self._parsed.pop(old.text, None)
                self._remember(text, value)
            return self.read(name)

    def rename(self, name: str, wanted: str) -> str:
        new = file_name(wanted)
        with self._changing():
            path, target = self.path(name), self.folder / f"{new}{_SUFFIX}"
            if target.is_symlink() or (target.exists() and not target.samefile(path)):
                raise KibitzError(tr("The name {name} is taken.", name=quoted(new)))
            path.rename(target)
        return new

    def delete(self, name: str, revision: str) -> None:
        """It moves to the folder `trash`."""
        with self._changing():
            if self.revision(name) != revision:
                raise conflict(name)
            self.path(name).rename(self._in_trash(name))

    def _text(self, name: str, revision: str | None) -> tuple[str, str]:
        text = read_text(self.path(name))
        if revision not in (None, found := revision_of(text)):
            raise conflict(name)
        return text, found

    def _text_of(self, value: T, old: T | None) -> str:
        try:
            return self._format.write(value, old)
        except ValueError as error:
            raise KibitzError(str(error)) from None

    def _remember(self, text: str, value: T) -> None:
        self._parsed[text] = value
        if len(self._parsed) > _CACHED_FILES:
            self._parsed.popitem(last=False)

    def _in_trash(self, name: str) -> Path:
        trash = self._made(self._root / "trash" / self._format.folder)
        return _unused(trash, name)

    def _inside(self, path: Path) -> Path:
        if not is_inside(path, self._root):
            raise SaveError(tr("{path} leads out of the app's folder.", path=path))
        return path

    def _made(self, folder: Path) -> Path:
        self._inside(folder).mkdir(parents=True, exist_ok=True)
        return folder

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """One change at a time, even with a second app on the same folder."""
        try:
            with self._lock, FileLock(self._made(self._root) / ".lock", timeout=_LOCK_SECONDS):
                yield
        except OSError as error:
            raise SaveError(
                tr(
                    "{path}: cannot be written: {cause}",
                    path=error.filename or self.folder,
                    cause=system_cause(error),
                )
            ) from None


def _write(path: Path, text: str) -> None:
    try:
        write_whole(path, text)
    except KibitzError as error:
        raise SaveError(str(error)) from None


def revision_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def conflict(name: str) -> ConflictError:
    return ConflictError(
        tr("{name} was changed elsewhere, perhaps in another tab.", name=quoted(name))
    )
