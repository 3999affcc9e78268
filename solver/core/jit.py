"""Compiling kernels on first use, and keeping them on disk where that is safe."""

import hashlib
import os
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.core.ccallback import CFunc
from numba.core.dispatcher import Dispatcher
from numba.extending import register_jitable
from platformdirs import user_cache_path

F = TypeVar("F", bound=Callable[..., Any])

# Kernels see a numpy record as a struct with named fields, which no checker can follow.
Struct: TypeAlias = Any
Array: TypeAlias = Any

# Kernels allocate nothing, so they need no reference counts, which threads would fight over.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}
_DECORATING = threading.Lock()
_CALLBACKS: list[CFunc] = []  # kept, since kernels hold their addresses

# A jitable is compiled again for each type of integer that it is given, so fields are widened.
wide = cast(Callable[[int], int], np.int64)


def jitable(function: F) -> F:
    """A part of a kernel. It is compiled into the kernels that call it."""
    return cast(F, register_jitable(**_OPTIONS)(function))


def jitable_inline(function: F) -> F:
    """A `jitable` so short that a call would cost more than its work."""
    return cast(F, register_jitable(forceinline=True, **_OPTIONS)(function))


def inline(function: F) -> F:
    """A large `jitable` with one caller. Each level of calls is optimised anew; this saves one."""
    return cast(F, numba.njit(inline="always", **_OPTIONS)(function))


def kernel(function: F) -> F:
    """A compiled function for Python to call. It releases the GIL."""
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    _enable_caching(compiled, function)
    return cast(F, compiled)


def callback(function: Callable[..., Any], signature: Any) -> int:
    """Compile a function for kernels to call by its address, and give that."""
    compiled = CFunc(function, (signature.args, signature.return_type), {}, _OPTIONS)
    _enable_caching(compiled, function)
    compiled.compile()
    _CALLBACKS.append(compiled)
    return cast(int, compiled.address)


def _enable_caching(compiled: Any, function: Callable[..., Any]) -> None:
    if folder := _cache_folder():
        # numba would miss an edit to a jitable in another file, so each version has its own folder.
        with _DECORATING:
            usual = numba.config.CACHE_DIR
            numba.config.CACHE_DIR = str(folder / _fingerprint(function))
            try:
                compiled.enable_caching()
            except RuntimeError:
                pass  # nowhere to write after all
            finally:
                numba.config.CACHE_DIR = usual


def _cache_folder() -> Path | None:
    """A folder that only this user can write, as its files will be run. None if there is none."""
    try:
        folder = Path(os.environ.get("KIBITZ_CACHE") or user_cache_path("kibitz", appauthor=False))
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        status = folder.stat()
    except (OSError, RuntimeError):
        return None
    if hasattr(os, "geteuid") and (status.st_uid != os.geteuid() or status.st_mode & 0o022):
        return None
    return folder if os.access(folder, os.W_OK) else None


def _fingerprint(function: Callable[..., Any]) -> str:
    """A digest of every solver module that a kernel can reach, and of the constants they froze."""
    digest = hashlib.sha256()
    names = [function.__module__]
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
