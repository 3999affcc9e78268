"""Compiling kernels on first use."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba import types
from numba.core.ccallback import CFunc
from numba.core.registry import CPUDispatcher
from numba.core.typing.templates import infer_global, make_concrete_template

from kibitz.games.core.errors import KibitzError
from kibitz.solver.jit.cache import enable_caching
from kibitz.solver.jit.pipeline import KernelCompiler, PartCompiler

if numba.config.DISABLE_JIT:
    raise KibitzError("this search must be compiled, and NUMBA_DISABLE_JIT forbids it; unset that")

F = TypeVar("F", bound=Callable[..., Any])

# Kernels see a numpy record as a struct with named fields, which no checker can follow.
Struct: TypeAlias = Any
Array: TypeAlias = Any
Signature: TypeAlias = tuple[
    str, str, tuple[Any, ...]
]  # a module, a kernel and its arguments' types

# Kernels allocate nothing, so they need no reference counts, which threads would fight over.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}
_NO_WRAPPERS = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
_NARROW = types.integer_domain - {types.uint64}
_KEPT: list[object] = []  # numba holds only weak references to these, and kernels their addresses

# numba's arithmetic on a narrow or unsigned field may wrap, or turn into a float.
wide = cast(Callable[[int], int], np.int64)


class _Jitable(CPUDispatcher):  # type: ignore[misc]
    def get_call_template(self, args: Any, kws: Any) -> Any:
        """Every integer is passed as an int64, or each width would be compiled apart."""
        python_signature, args = self._compiler.fold_argument_types(args, kws)
        args = tuple(types.int64 if t in _NARROW else t for t in map(types.unliteral, args))
        self.compile(args)
        template = make_concrete_template(self.__name__, self, [self.overloads[args].signature])
        return template, python_signature, args, {}


def _register(function: F, forceinline: bool) -> F:
    options = _OPTIONS | _NO_WRAPPERS | {"nopython": True, "forceinline": forceinline}
    _KEPT.append(part := _Jitable(function, {}, options, PartCompiler))
    infer_global(function, types.Dispatcher(part))
    return function


def jitable(function: F) -> F:
    """A part of a kernel. It is compiled into the kernels that call it."""
    return _register(function, forceinline=False)


def jitable_inline(function: F) -> F:
    """A `jitable` so short that a call would cost more than its work."""
    return _register(function, forceinline=True)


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
