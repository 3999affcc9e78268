"""What is wrong in a file: every fault, each with its place."""

from collections.abc import Iterable
from typing import NamedTuple

from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import trn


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
        self._more = _more_faults(len(self.faults) - self._SHOWN)  # in the language of the faults
        super().__init__(self.faults, source)

    def __str__(self) -> str:
        prefix = f"{self.source}: " if self.source else ""
        return "\n".join(f"{prefix}{line}" for line in (*self.faults[: self._SHOWN], *self._more))

    def under(self, key: str) -> "BadFileError":
        """The same faults, seen from the file that holds this table under `key`."""
        moved = (Fault(f"{key}.{where}" if where else key, what) for where, what in self.faults)
        return BadFileError(moved, self.source)


def _more_faults(count: int) -> list[str]:
    return [trn("and {n} more fault", "and {n} more faults", count)] if count > 0 else []


def refuse(faults: Iterable[Fault]) -> None:
    """Raise all the faults at once, if there are any."""
    if found := list(faults):
        raise BadFileError(found)
