"""Keeping compiled kernels on disk, where that is safe."""

import hashlib
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numba.core.dispatcher import Dispatcher

from kibitz.solver.core.folders import cache_folder

_DECORATING = threading.Lock()
_CODE_SETTINGS = ("BOUNDSCHECK", "DEBUGINFO_DEFAULT", "OPT")  # numba's own key leaves these out


class _ForgivingCache(FunctionCache):  # type: ignore[misc]
    """numba does not catch a failed load or save. Here either only costs a compilation."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            # numba would first import all that it could compile, which takes half a second.
            return self._load_overload(sig, target_context)
        except Exception:  # a damaged pickle can raise anything
            with suppress(OSError):
                self.flush()  # a save would read the damaged index again
            return None

    def is_filled(self) -> bool:
        return Path(self._cache_file._index_path).exists()

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(Exception):
            super().save_overload(sig, data)


def enable_caching(compiled: Any, function: Callable[..., Any]) -> None:
    if folder := cache_folder():
        # numba would miss an edit to a jitable in another file, so each version has its own folder.
        with _DECORATING:
            usual = numba.config.CACHE_DIR
            numba.config.CACHE_DIR = str(folder / _fingerprint(function))
            try:
                compiled._cache = _ForgivingCache(function)
            except (RuntimeError, OSError):
                pass  # nowhere to write after all
            finally:
                numba.config.CACHE_DIR = usual


def is_loaded(*kernels: Any) -> bool:
    return all(kernel.signatures for kernel in kernels)


def is_cached(*kernels: Any) -> bool:
    """Whether they are loaded or on disk. One on disk may yet turn out to need compiling."""
    return all(
        is_loaded(kernel)
        or (isinstance(kernel._cache, _ForgivingCache) and kernel._cache.is_filled())
        for kernel in kernels
    )


def _fingerprint(function: Callable[..., Any]) -> str:
    """A digest of every solver module that a kernel can reach, and of the constants they froze."""
    digest = hashlib.sha256(repr([vars(numba.config).get(n) for n in _CODE_SETTINGS]).encode())
    names = [function.__module__, "kibitz.solver.jit.decorators", "kibitz.solver.jit.pipeline"]
    for name in names:
        module = sys.modules[name]
        digest.update(Path(module.__file__ or "").read_bytes())
        for key, named in vars(module).items():
            value = named.py_func if isinstance(named, Dispatcher) else named
            if isinstance(value, int | float | np.dtype):
                digest.update(f"{key}={value}".encode())
            elif isinstance(value, ModuleType | FunctionType):
                home = value.__name__ if isinstance(value, ModuleType) else value.__module__
                if home.startswith("kibitz.solver.") and home not in names:
                    names.append(home)
    return digest.hexdigest()[:16]
