"""Bit counting, atomic operations, calls by address and random numbers, for kernels."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from kibitz.solver.jit.decorators import Array, jitable_inline


def _count_bits(_: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.ctpop(args[0])

    return types.int64(types.int64), emit


def _lowest_bit(_: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], cgutils.false_bit)

    return types.int64(types.int64), emit


def _atomic(operation: str) -> Callable[[Array, int, int], int]:
    def typed(_: Any, array: Any, at: Any, value: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            data = context.make_array(array)(context, builder, args[0]).data
            return builder.atomic_rmw(operation, builder.gep(data, [args[1]]), args[2], "acq_rel")

        return array.dtype(array, types.int64, array.dtype), emit

    return cast(Callable[[Array, int, int], int], intrinsic(typed))


def _atomic_load(_: Any, array: Any, at: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        data = context.make_array(array)(context, builder, args[0]).data
        return builder.load_atomic(builder.gep(data, [args[1]]), "monotonic", 8)

    return array.dtype(array, types.int64), emit


def _call(result: Any) -> Any:
    def typed(_: Any, address: Any, arguments: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            values = [
                context.make_array(kind)(context, builder, value).data
                if isinstance(kind, types.Array)
                else value
                for kind, value in zip(
                    arguments, cgutils.unpack_tuple(builder, args[1]), strict=True
                )
            ]
            function = ir.FunctionType(context.get_value_type(result), [v.type for v in values])
            return builder.call(builder.inttoptr(args[0], function.as_pointer()), values)

        return result(types.int64, arguments), emit

    return intrinsic(typed)


count_bits: Callable[[int], int] = intrinsic(_count_bits)
lowest_bit: Callable[[int], int] = intrinsic(_lowest_bit)  # its index; 64 where none is set

# Each takes a contiguous array, an index and a value, and returns what was there before.
atomic_add = _atomic("add")
atomic_swap = _atomic("xchg")
atomic_max = _atomic("max")

# Reads an int64 that another thread writes; a plain read could be hoisted out of its loop.
atomic_load: Callable[[Array, int], int] = intrinsic(_atomic_load)

# Each calls the C function at an address. An array or a struct is passed as a pointer to its data.
call_int: Callable[[int, tuple[Any, ...]], int] = _call(types.int64)
call_float: Callable[[int, tuple[Any, ...]], float] = _call(types.float64)


@jitable_inline
def random_word(seed: int, counter: int) -> int:
    """63 random bits, which can be the seed of further words."""
    word = np.uint64(seed) + np.uint64(counter + 1) * np.uint64(0x9E3779B97F4A7C15)
    word = (word ^ word >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ word >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return int(np.int64((word ^ word >> np.uint64(31)) >> np.uint64(1)))


@jitable_inline
def uniform(seed: int, counter: int) -> float:
    """From 0 up to 1."""
    return (random_word(seed, counter) >> 10) * 2.0**-53
