"""Keeping compiled kernels on disk: a file each, named by all that its code depends on.

numba's own cache misses an edit to a jitable in another file, is tied to the sources' paths and
times, and cannot be read where it cannot be written.
"""

import hashlib
import logging
import os
import pickle
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import numba
import numpy as np
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.registry import cpu_target

from kibitz.games.core.language import tr
from kibitz.solver.core.folders import cache_folder

_CODE_SETTINGS = ("BOUNDSCHECK", "DEBUGINFO_DEFAULT", "OPT")
_UNUSED_SECONDS = 30 * 24 * 3600  # after which a kernel is deleted


class _Cache(NullCache):  # type: ignore[misc]
    """A load or a save that fails only costs a compilation."""

    def __init__(self, function: Callable[..., Any], folder: Path | None) -> None:
        self._folder, self._name, self._sources = folder, function.__name__, _sources(function)

    @cached_property
    def _stem(self) -> str:
        processor = cpu_target.target_context.codegen().magic_tuple()
        settings = [vars(numba.config).get(name) for name in _CODE_SETTINGS]
        tools = sys.implementation.cache_tag, numba.__version__, np.__version__
        return f"{self._name}-{_digest(self._sources, processor, settings, tools)}"

    def _file(self, signature: Any) -> Path:
        assert self._folder
        return self._folder / f"{self._stem}-{_digest(signature)}.kernel"

    def is_filled(self) -> bool:
        return self._folder is not None and any(self._folder.glob(f"{self._stem}-*.kernel"))

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            file = self._file(sig)
            loaded = CompileResult._rebuild(target_context, *pickle.loads(file.read_bytes()))
        except Exception:  # a damaged pickle can raise anything
            return None
        with suppress(OSError):
            os.utime(file)
        if vars(numba.config).get("DEBUG_CACHE"):
            print(f"[cache] data loaded from {file}")
        return loaded

    def save_overload(self, sig: Any, cres: Any) -> None:
        assert not cres.library.has_dynamic_globals, "an address holds only in this process"
        try:
            _write(self._file(sig), pickle.dumps(cres._reduce()))
        except Exception:
            _say_once(
                tr(
                    "Kibitz had to compile a search, and cannot keep it: the cache's folder cannot"
                    " be written, or another user can write it. Set KIBITZ_CACHE to your own."
                )
            )


def _write(file: Path, data: bytes) -> None:
    """Whole or not at all, and for every user to read. It clears out what is no longer used."""
    partial = file.with_name(f"{os.getpid()}-{file.name}")
    try:
        partial.touch(0o644)
        partial.write_bytes(data)
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)
    for other in file.parent.glob("*.kernel"):
        with suppress(OSError):
            if time.time() - other.stat().st_mtime > _UNUSED_SECONDS:
                other.unlink()


@cache
def _say_once(message: str) -> None:
    logging.getLogger("kibitz").warning(message)


def enable_caching(compiled: Any, function: Callable[..., Any]) -> None:
    compiled._cache = _Cache(function, cache_folder())


def is_loaded(*kernels: Any) -> bool:
    return all(kernel.overloads for kernel in kernels)


def is_cached(*kernels: Any) -> bool:
    """Whether they are loaded, or on disk for this processor."""
    return all(is_loaded(kernel) or kernel._cache.is_filled() for kernel in kernels)


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def _sources(function: Callable[..., Any]) -> list[object]:
    """Every solver module that a kernel can reach, and the constants that it may have frozen."""
    names, found = [function.__module__, "kibitz.solver.jit.decorators"], list[object]()
    for name in names:
        module = sys.modules[name]
        found += name, _file_digest(module.__file__)
        for key, named in vars(module).items():
            # A kernel and an intrinsic stand for the functions that they were made from.
            value = getattr(named, "__wrapped__", named) if callable(named) else named
            if isinstance(value, int | float | np.dtype):
                found += key, _layout(value) if isinstance(value, np.dtype) else value
            elif isinstance(value, ModuleType | FunctionType):
                home = value.__name__ if isinstance(value, ModuleType) else value.__module__
                if home.startswith("kibitz.solver.") and home not in (*names, __name__):
                    names.append(home)
    return found


@cache
def _file_digest(path: str) -> str:
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()


_layout = cache(_digest)
