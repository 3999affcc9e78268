"""The network's inner loops in vector instructions, which numba does not find by itself.

Every array is a field of a struct, or a row of one, so it is contiguous and holds float32.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from kibitz.solver.jit.decorators import Array

_FAST = ("fast",)


def _data(context: Any, builder: Any, signature: Any, args: Any, at: int) -> Any:
    return context.make_array(signature.args[at])(context, builder, args[at]).data


def _splat(builder: Any, number: Any, vector: Any) -> Any:
    first = builder.insert_element(ir.Constant(vector, None), number, ir.IntType(32)(0))
    zeros = ir.Constant(ir.VectorType(ir.IntType(32), vector.count), None)
    return builder.shuffle_vector(first, first, zeros)


def _sum_rows(
    _: Any, matrix: Any, rows: Any, scales: Any, count: Any, start: Any, total: Any
) -> Any:
    vector = ir.VectorType(ir.FloatType(), matrix.shape[1])

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        table, rows, scales, first, target = (
            _data(context, builder, signature, args, at) for at in (0, 1, 2, 4, 5)
        )
        table, first = (builder.bitcast(data, vector.as_pointer()) for data in (table, first))
        found = cgutils.alloca_once_value(builder, builder.load(first, align=4))
        with cgutils.for_range(builder, args[3]) as loop:
            row = builder.zext(builder.load(builder.gep(rows, [loop.index])), ir.IntType(64))
            scale = _splat(builder, builder.load(builder.gep(scales, [loop.index])), vector)
            term = builder.fmul(
                builder.load(builder.gep(table, [row]), align=4), scale, flags=_FAST
            )
            builder.store(builder.fadd(builder.load(found), term, flags=_FAST), found)
        builder.store(builder.load(found), builder.bitcast(target, vector.as_pointer()), align=4)

    return types.none(matrix, rows, scales, types.int64, start, total), emit


def _positive_bits(_: Any, numbers: Any, first: Any) -> Any:
    vector = ir.VectorType(ir.FloatType(), 64)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        data = builder.gep(_data(context, builder, signature, args, 0), [args[1]])
        some = builder.load(builder.bitcast(data, vector.as_pointer()), align=4)
        above = builder.fcmp_ordered(">", some, ir.Constant(vector, None))
        return builder.bitcast(above, ir.IntType(64))

    return types.int64(numbers, types.int64), emit


def _row_and_vector(context: Any, builder: Any, signature: Any, args: Any) -> tuple[Any, Any]:
    pointer = ir.VectorType(ir.FloatType(), signature.args[0].shape[1]).as_pointer()
    table, other = (
        builder.bitcast(_data(context, builder, signature, args, at), pointer) for at in (0, 2)
    )
    return builder.gep(table, [args[1]]), builder.load(other, align=4)


def _add_to_row(_: Any, matrix: Any, row: Any, vector: Any, scale: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        target, source = _row_and_vector(context, builder, signature, args)
        term = builder.fmul(source, _splat(builder, args[3], source.type), flags=_FAST)
        total = builder.fadd(builder.load(target, align=4), term, flags=_FAST)
        builder.store(total, target, align=4)

    return types.none(matrix, types.int64, vector, types.float32), emit


def _dot_row(_: Any, matrix: Any, row: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        first, second = _row_and_vector(context, builder, signature, args)
        terms = builder.fmul(builder.load(first, align=4), second, flags=_FAST)
        add_up = cgutils.get_or_insert_function(
            builder.module,
            ir.FunctionType(ir.FloatType(), [ir.FloatType(), terms.type]),
            f"llvm.vector.reduce.fadd.v{terms.type.count}f32",
        )
        return builder.call(add_up, [ir.FloatType()(0), terms], fastmath=_FAST)

    return types.float32(matrix, types.int64, vector), emit


# total = start + scales[n] * matrix[rows[n]], for all n below count. Widths are powers of 2.
sum_rows: Callable[[Array, Array, Array, int, Array, Array], None] = intrinsic(_sum_rows)
# A bit for each of the 64 numbers from the first on: whether it is above 0.
positive_bits: Callable[[Array, int], int] = intrinsic(_positive_bits)
# matrix[row] += vector * scale
add_to_row: Callable[[Array, int, Array, float], None] = intrinsic(_add_to_row)
# matrix[row] @ vector
dot_row: Callable[[Array, int, Array], float] = intrinsic(_dot_row)
