"""The inner step of the bound's dynamic programme, for a cell's four sides at once.

It is written in vector instructions, which numba does not find by itself.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from kibitz.solver.jit.decorators import Array

_SIDES = ir.VectorType(ir.DoubleType(), 4)
_LANES = ir.VectorType(ir.IntType(32), 4)


def _build_cell(_: Any, arrays: Any, arm: Any, costs: Any, free_order: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        def at_arm(array: Any, kind: Any) -> Any:
            return builder.bitcast(builder.gep(array, [args[1]]), kind.as_pointer())

        def load(array: Any) -> Any:
            return builder.load(at_arm(array, _SIDES), align=8)

        def most(one: Any, other: Any) -> Any:
            return builder.select(builder.fcmp_ordered(">", one, other), one, other)

        def bent(values: Any, bend: int) -> Any:
            return builder.shuffle_vector(values, values, _LANES([n ^ bend for n in range(4)]))

        def splat(value: Any) -> Any:
            first = builder.insert_element(_SIDES(None), value, _LANES.element(0))
            return builder.shuffle_vector(first, first, _LANES(None))

        ends, gains, cells_later, halves_later, cells, halves = (
            context.make_array(kind)(context, builder, array).data
            for kind, array in zip(arrays, cgutils.unpack_tuple(builder, args[0]), strict=True)
        )
        straight, curve, half_cost = map(splat, cgutils.unpack_tuple(builder, args[2]))
        onward = _SIDES(None)
        for side in map(ir.IntType(64), range(4)):
            end = builder.load(builder.gep(ends, [builder.add(args[1], side)]))
            value = builder.load(builder.gep(cells_later, [builder.zext(end, side.type)]))
            onward = builder.insert_element(onward, value, side)
        drawn, later = builder.fadd(load(gains), onward), load(halves_later)
        now = most(builder.fsub(drawn, half_cost), later)
        builder.store(now, at_arm(halves, _SIDES), align=8)
        # What each arm adds as a half, and how much more as the exit of the cell's own piece.
        half = builder.select(args[3], now, later)
        more = most(builder.fsub(drawn, half), _SIDES(None))
        others = builder.fadd(builder.fadd(bent(half, 1), bent(half, 3)), bent(half, 2))
        curved = builder.fsub(most(bent(more, 1), bent(more, 3)), curve)
        built = builder.fadd(others, most(curved, builder.fsub(bent(more, 2), straight)))
        builder.store(most(built, load(cells_later)), at_arm(cells, _SIDES), align=8)

    return types.none(arrays, types.int64, costs, types.boolean), emit


# The arrays are by arm: its end; the gain there; the values of cells and of halves one step later;
# and those two for this step, which it fills. The costs are of a straight, a curve and a half.
build_cell: Callable[[tuple[Array, ...], int, tuple[float, ...], bool], None] = intrinsic(
    _build_cell
)
