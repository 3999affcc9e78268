"""The site's folder. Each file of ours says so at its top, and no other is ever written over."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import tr
from kibitz.games.io import files
from kibitz.puzzles.site.positions import Table

# A day of format 2 has no frames. One of format 1 has no duel either, and only its first hints.
FORMAT = 3
MARK = "Written by kibitz site, which replaces this file."
SETTINGS = "site.js"
_HEAD_BYTES = 200
_DAY_FILES = "days/????-??-??.js"


def day_file(date: str) -> str:
    return f"days/{date}.js"


def stamp(content: bytes) -> str:
    """A new address for each new text, so that a browser never mixes old files with new."""
    return hashlib.sha256(content).hexdigest()[:10]


def script(opening: str, data: Table) -> str:
    """Data as a script, since a page that is opened from the disk may not fetch."""
    text = json.dumps({"format": FORMAT, **data}, separators=(",", ":"))
    return f"// {MARK}\n{opening}(\n{text}\n);\n"


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def claim(self, names: Iterable[str]) -> None:
        """Refuse, before any work, if a file that the site needs is someone else's."""
        for folder in (self.path, self.path / "days"):
            if folder.exists() and not folder.is_dir():
                raise KibitzError(
                    tr("{path} is a file, and the site needs a folder there", path=folder)
                )
        for name in names:
            if (file := self.path / name).exists() and not _is_ours(file):
                raise KibitzError(
                    tr(
                        "{path} is not from this site, so it is not written over;"
                        " move it, or choose another folder",
                        path=file,
                    )
                )

    def settings(self) -> Table:
        return self._data(self.path / SETTINGS) or {}

    def days(self) -> Iterable[Table]:
        """A damaged day is left out, and so is made anew when a range asks for it."""
        for file in sorted(self.path.glob(_DAY_FILES)):
            if (day := self._data(file)) and day.get("date") == file.stem:
                yield day

    def _data(self, file: Path) -> Table | None:
        if not _is_ours(file):
            return None
        try:
            data: Table = json.loads(file.read_bytes().splitlines()[2])
            newer = data["format"] > FORMAT
        except (ValueError, LookupError, TypeError):
            return None
        if newer:
            raise KibitzError(
                tr(
                    "{path}: format {format} is from a newer release of Kibitz",
                    path=file,
                    format=data["format"],
                )
            )
        return data

    def stamp(self, name: str) -> str:
        return stamp((self.path / name).read_bytes())

    def write(self, name: str, content: str | bytes) -> None:
        """A file that would not change keeps its time, so that an upload can skip it."""
        file = self.path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        data = content.encode() if isinstance(content, str) else content
        if not file.is_file() or file.read_bytes() != data:
            files.write_whole(file, data)


def _is_ours(file: Path) -> bool:
    if not file.is_file():
        return False
    with file.open("rb") as opened:
        return MARK.encode() in opened.read(_HEAD_BYTES)
