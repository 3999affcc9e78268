"""Where Kibitz keeps its own files."""

import os
from pathlib import Path

from platformdirs import user_cache_path, user_data_path

from kibitz.games.core.arguments import as_path


def data_folder() -> Path:
    return as_path(os.environ.get("KIBITZ_DATA") or user_data_path("kibitz", appauthor=False))


def cache_folder() -> Path | None:
    """A folder that only this user can write, as its files will be run. None if there is none."""
    try:
        folder = as_path(
            os.environ.get("KIBITZ_CACHE") or user_cache_path("kibitz", appauthor=False)
        )
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        status = folder.stat()
    except (OSError, RuntimeError):
        return None
    if hasattr(os, "geteuid") and (status.st_uid != os.geteuid() or status.st_mode & 0o022):
        return None
    return folder if os.access(folder, os.W_OK) else None
