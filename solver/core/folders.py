"""Where Kibitz keeps its own files."""

import os
from pathlib import Path

from platformdirs import user_cache_path, user_data_path

from kibitz.games.core.arguments import as_path


def data_folder() -> Path:
    return as_path(os.environ.get("KIBITZ_DATA") or user_data_path("kibitz", appauthor=False))


def cache_folder() -> Path | None:
    """None if there is none to trust. It may be read-only.

    Its files will be run, so only this user, root or the owner of Kibitz's own files may write it.
    """
    try:
        folder = as_path(
            os.environ.get("KIBITZ_CACHE") or user_cache_path("kibitz", appauthor=False)
        )
        folder.mkdir(mode=0o755, parents=True, exist_ok=True)
        status = folder.stat()
    except (OSError, RuntimeError):
        return None
    if hasattr(os, "geteuid"):
        trusted = os.geteuid(), 0, Path(__file__).stat().st_uid
        if status.st_uid not in trusted or status.st_mode & 0o022:
            return None
    return folder


def writable_cache_folder() -> Path | None:
    folder = cache_folder()
    return folder if folder and os.access(folder, os.W_OK) else None
