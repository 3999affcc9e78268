"""Keeping two runs from updating one file or folder at once."""

import hashlib
import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from kibitz.games.core.arguments import as_path
from kibitz.games.core.errors import KibitzError
from kibitz.games.core.language import tr

_WAIT_SECONDS = 120


@contextmanager
def locked(path: Path, *, wait: bool = True) -> Iterator[None]:
    """A second run waits, or without `wait` is refused. The lock's file stays, out of sight."""
    from filelock import FileLock, Timeout

    with ExitStack() as held:
        try:
            name = os.path.normcase(f"{as_path('~')} {os.path.realpath(path)}")
            key = hashlib.sha256(os.fsencode(name)).hexdigest()[:24]
            lock = Path(tempfile.gettempdir(), f"kibitz-{key}.lock")
            held.enter_context(FileLock(lock, timeout=_WAIT_SECONDS * wait))
        except Timeout:
            raise KibitzError(
                tr("{path} is being written by another run; try again when that ends", path=path)
            ) from None
        except (OSError, NotImplementedError, ValueError):
            pass  # a system with no locks must still be able to save
        yield
