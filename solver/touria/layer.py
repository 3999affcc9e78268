"""The network's arithmetic in vector instructions, which numba does not find by itself."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from kibitz.solver.kernels.jit import Array

HIDDEN = 32


def _forward(_: Any, embed: Any, levels: Any, head: Any) -> Any:
    narrow, wide = (ir.VectorType(ir.IntType(bits), HIDDEN) for bits in (16, 32))

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        def vectors(kind: Any, array: Any) -> Any:
            data = context.make_array(kind)(context, builder, array).data
            return builder.bitcast(data, narrow.as_pointer())

        table = vectors(embed, args[0])
        hidden = zero = ir.Constant(narrow, None)
        for trait, level in enumerate(cgutils.unpack_tuple(builder, args[1])):
            row = builder.add(level, level.type(trait * embed.shape[1]))
            hidden = builder.add(hidden, builder.load(builder.gep(table, [row]), align=2))
        hidden = builder.select(builder.icmp_signed(">", hidden, zero), hidden, zero)
        weights = builder.load(vectors(head, args[2]), align=2)
        products = builder.mul(builder.sext(hidden, wide), builder.sext(weights, wide))
        total = cgutils.get_or_insert_function(
            builder.module,
            ir.FunctionType(wide.element, [wide]),
            f"llvm.vector.reduce.add.v{HIDDEN}i32",
        )
        return builder.call(total, [products])

    return types.int32(embed, levels, head), emit


# Sums `embed[trait, level]` over the traits, cuts the sums off at 0, and weighs them by `head`.
# `embed` is a field of a record. Both arrays hold rows of HIDDEN 16-bit numbers.
forward: Callable[[Array, tuple[int, ...], Array], int] = intrinsic(_forward)
