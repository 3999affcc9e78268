"""Compiling kernels on first use.

With KIBITZ_CHECKED set, plain numba compiles them, and an index out of bounds raises an error.
"""

import os
from collections.abc import Callable
from importlib import import_module
from typing import Any, Protocol, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba import types
from numba.core.ccallback import CFunc
from numba.extending import intrinsic, overload

from kibitz.games.core.errors import KibitzError
from kibitz.solver.jit.cache import enable_caching

if numba.config.DISABLE_JIT:
    raise KibitzError("this search must be compiled, and NUMBA_DISABLE_JIT forbids it; unset that")

F = TypeVar("F", bound=Callable[..., Any])


class Struct(Protocol):
    """A numpy record. Kernels read its fields as attributes, and Python by their names."""

    def __getattr__(self, field: str) -> Any: ...
    def __setattr__(self, field: str, value: Any) -> None: ...
    def __getitem__(self, field: str) -> Any: ...
    def __setitem__(self, field: str, value: Any) -> None: ...


Array: TypeAlias = Any
Signature: TypeAlias = tuple[str, str, tuple[Any, ...]]  # a module, a kernel, its arguments' types

CHECKED = os.environ.get("KIBITZ_CHECKED", "") not in ("", "0")
# `pipeline` extends numba's private classes, so it serves only the versions that it is tested on.
PLAIN = CHECKED or not (0, 62) <= numba.version_info.short <= (0, 68)

# Kernels allocate nothing, so they need no reference counts, which threads would fight over.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "boundscheck": CHECKED}
_NARROW = types.integer_domain - {types.uint64}
_KEPT: list[object] = []  # kernels hold only the addresses of these

# numba's arithmetic on a narrow or unsigned field may wrap, or turn into a float.
int64 = cast(Callable[[int], int], np.int64)


def new_struct(dtype: np.dtype[np.void]) -> Struct:
    """Of zeros."""
    return cast(Struct, np.zeros(1, dtype)[0])


def _widened(arguments: Any) -> tuple[Any, ...]:
    """A jitable gets every integer as an int64, or each width would be compiled apart."""
    return tuple(types.int64 if t in _NARROW else t for t in map(types.unliteral, arguments))


def _widen(_: Any, arguments: Any) -> Any:
    wider = types.Tuple(_widened(arguments))
    return wider(wider), lambda context, builder, signature, args: args[0]


def _register_plainly(function: Any, passed_as: object, options: dict[str, object]) -> None:
    widen = intrinsic(_widen)

    @overload(function, jit_options=options, strict=False)  # type: ignore[untyped-decorator]
    def typed(*given: Any) -> Any:
        is_wide = given == _widened(given)
        return function if is_wide else lambda *given: function(*widen(given))


if PLAIN:
    from numba.core.compiler import Compiler as KernelCompiler

    register = _register_plainly
else:
    from kibitz.solver.jit.pipeline import KernelCompiler, register


def jitable(function: F) -> F:
    """A part of a kernel. It is compiled into the kernels that call it."""
    register(function, _widened, _OPTIONS)
    return function


def jitable_inline(function: F) -> F:
    """A `jitable` so short that a call would cost more than its work."""
    register(function, _widened, _OPTIONS | {"forceinline": not CHECKED})
    return function


def kernel(function: F) -> F:
    """A compiled function for Python to call. It releases the GIL."""
    compiled = numba.njit(
        nogil=True, no_cfunc_wrapper=True, pipeline_class=KernelCompiler, **_OPTIONS
    )(function)
    enable_caching(compiled, function)
    return cast(F, compiled)


def signature_of(kernel: Callable[..., Any], *arguments: object) -> Signature:
    return kernel.__module__, kernel.__name__, tuple(map(numba.typeof, arguments))


def compile_kernels(signatures: list[Signature]) -> None:
    for module, name, arguments in signatures:
        getattr(import_module(module), name).compile(arguments)


def callback(function: Callable[..., Any], signature: Any) -> int:
    """Compile a function for kernels to call by its address, and give that."""
    compiled = CFunc(
        function, (signature.args, signature.return_type), {}, _OPTIONS, KernelCompiler
    )
    enable_caching(compiled, function)
    compiled.compile()
    _KEPT.append(compiled)
    return cast(int, compiled.address)
