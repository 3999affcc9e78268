"""Compiling kernels on first use."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.core.ccallback import CFunc
from numba.extending import register_jitable

from kibitz.games.core.errors import KibitzError
from kibitz.solver.core.cache import enable_caching

if numba.config.DISABLE_JIT:
    raise KibitzError("this search must be compiled, and NUMBA_DISABLE_JIT forbids it; unset that")

F = TypeVar("F", bound=Callable[..., Any])

# Kernels see a numpy record as a struct with named fields, which no checker can follow.
Struct: TypeAlias = Any
Array: TypeAlias = Any

# Kernels allocate nothing, so they need no reference counts, which threads would fight over.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}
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
    enable_caching(compiled, function)
    return cast(F, compiled)


def callback(function: Callable[..., Any], signature: Any) -> int:
    """Compile a function for kernels to call by its address, and give that."""
    compiled = CFunc(function, (signature.args, signature.return_type), {}, _OPTIONS)
    enable_caching(compiled, function)
    compiled.compile()
    _CALLBACKS.append(compiled)
    return cast(int, compiled.address)
