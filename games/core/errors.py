"""The errors that a user can cause."""

from collections.abc import Iterable
from typing import NamedTuple


class KibitzError(Exception):
    """Bad input of any kind. The message names the place and the cause."""


class IllegalMoveError(KibitzError):
    """A move that cannot be read, or that breaks a rule."""


class TooManyMovesError(KibitzError):
    """A position has more moves than may be listed."""


class Fault(NamedTuple):
    """One thing that is wrong in a file, and the key or line where it is."""

    where: str
    what: str

    def __str__(self) -> str:
        return f"{self.where}: {self.what}" if self.where else self.what


class BadFileError(KibitzError):
    """A position, edition or record that cannot be used, with all its faults."""

    _SHOWN = 25

    def __init__(self, faults: Iterable[Fault], source: str = "") -> None:
        self.faults = tuple(faults)
        self.source = source
        super().__init__(self.faults, source)

    def __str__(self) -> str:
        prefix = f"{self.source}: " if self.source else ""
        lines = [f"{prefix}{fault}" for fault in self.faults[: self._SHOWN]]
        if len(self.faults) > self._SHOWN:
            lines.append(f"{prefix}and {len(self.faults) - self._SHOWN} more faults")
        return "\n".join(lines)

    def under(self, key: str) -> "BadFileError":
        """The same faults, seen from the file that holds this table under `key`."""
        moved = (Fault(f"{key}.{where}" if where else key, what) for where, what in self.faults)
        return BadFileError(moved, self.source)


def refuse(faults: Iterable[Fault]) -> None:
    """Raise all the faults at once, if there are any."""
    if found := list(faults):
        raise BadFileError(found)
