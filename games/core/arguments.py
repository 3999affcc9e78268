"""Numbers and paths, as Python users pass them."""

import os
from pathlib import Path
from typing import Any


def plain(value: Any) -> Any:
    """A number or an array of numpy as Python's own. Anything else stays as it is."""
    return value.tolist() if hasattr(type(value), "tolist") else value


def as_whole(value: object) -> int | None:
    """None for what is no whole number, which a truth value is not."""
    value = plain(value)
    return int(value) if isinstance(value, int) and not isinstance(value, bool) else None


def as_path(typed: str | os.PathLike[str]) -> Path:
    """With ~ for the home folder. `Path.expanduser` would raise for a name such as ~draft.toml."""
    return Path(os.path.expanduser(os.fsdecode(typed)))  # noqa: PTH111
