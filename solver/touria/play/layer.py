"""The network's arithmetic in vector instructions, which numba does not find by itself.

A row holds WIDTH 16-bit numbers. In a sum of rows, the first half is the hidden layer, which is cut
off at 0, and the second half weighs it. So a sight can change both what is noticed and its worth.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from kibitz.solver.core.jit import Array

HIDDEN = 32
WIDTH = 2 * HIDDEN
UNIT = 512  # weights are whole numbers of this many to 1, which sum fast and alike everywhere
_SPARE_BITS = 5  # dropped from each of the HIDDEN products, so that their sum fits 32 bits

_ROW = ir.VectorType(ir.IntType(16), WIDTH)
_LANES = ir.VectorType(ir.IntType(32), HIDDEN)


def _pointers(context: Any, builder: Any, signature: Any, args: Any, *which: int) -> list[Any]:
    arrays = (context.make_array(signature.args[at])(context, builder, args[at]) for at in which)
    return [builder.bitcast(array.data, _ROW.as_pointer()) for array in arrays]


def _gather(_: Any, embed: Any, levels: Any, total: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        table, target = _pointers(context, builder, signature, args, 0, 2)
        found = ir.Constant(_ROW, None)
        for trait, level in enumerate(cgutils.unpack_tuple(builder, args[1])):
            row = builder.add(level, level.type(trait * embed.shape[1]))
            found = builder.add(found, builder.load(builder.gep(table, [row]), align=2))
        builder.store(found, target, align=2)

    return types.none(embed, levels, total), emit


def _add(_: Any, total: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        both = _pointers(context, builder, signature, args, 0, 1)
        builder.store(builder.add(*(builder.load(at, align=2) for at in both)), both[0], align=2)

    return types.none(total, row), emit


def _output(_: Any, first: Any, second: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        both = _pointers(context, builder, signature, args, 0, 1)
        row = builder.add(*(builder.load(at, align=2) for at in both))
        hidden, weights = (
            builder.sext(builder.shuffle_vector(row, row, _LANES(list(half))), _LANES)
            for half in (range(HIDDEN), range(HIDDEN, WIDTH))
        )
        hidden = builder.select(builder.icmp_signed(">", hidden, _LANES(0)), hidden, _LANES(0))
        products = builder.ashr(builder.mul(hidden, weights), _LANES(_SPARE_BITS))
        total = cgutils.get_or_insert_function(
            builder.module,
            ir.FunctionType(_LANES.element, [_LANES]),
            f"llvm.vector.reduce.add.v{HIDDEN}i32",
        )
        whole = builder.sitofp(builder.call(total, [products]), ir.DoubleType())
        return builder.fmul(whole, whole.type(2**_SPARE_BITS / UNIT**2))

    return types.float64(first, second), emit


# Sets its last argument to the sum of `embed[trait, level]`. `embed` is a field of a record.
gather: Callable[[Array, tuple[int, ...], Array], None] = intrinsic(_gather)
add: Callable[[Array, Array], None] = intrinsic(_add)  # the second row to the first
output: Callable[[Array, Array], float] = intrinsic(_output)  # of the sum of two rows
