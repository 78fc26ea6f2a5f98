"""Small matrix products inside compiled loops.

BLAS would start threads, and its rounding depends on the matrix's height, so a document's result
would depend on its batch. Here each sum is taken in one order, in vector registers.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from kenmore.kernel.compiler import Array, compiled, inlined

# A tile's sums fill twelve registers.
TILE_ROWS = 6
_TILE_COLUMNS = 32 if binding.get_host_cpu_features().get("avx512f") else 16


def _tile_adder(height: int) -> Callable[..., None]:
    """Make `add(left, right, out, row, column)`, which adds one tile of left @ right to out."""
    vector = ir.VectorType(ir.FloatType(), _TILE_COLUMNS)
    first_lane = ir.Constant(ir.VectorType(ir.IntType(32), _TILE_COLUMNS), None)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        def address(matrix: int, row: Any, column: Any) -> Any:
            kind = signature.args[matrix]
            array = context.make_array(kind)(context, builder, arguments[matrix])
            return cgutils.get_item_pointer(context, builder, kind, array, [row, column])

        def load(pointer: Any) -> Any:
            return builder.load(builder.bitcast(pointer, vector.as_pointer()), align=4)

        top, column = arguments[3:]
        rows = [builder.add(top, top.type(offset)) for offset in range(height)]
        sums = [cgutils.alloca_once_value(builder, load(address(2, r, column))) for r in rows]
        right = context.make_array(signature.args[1])(context, builder, arguments[1])
        with cgutils.for_range(builder, builder.extract_value(right.shape, 0)) as loop:
            weights = load(address(1, loop.index, column))
            for row, total in zip(rows, sums, strict=True):
                value = builder.load(address(0, row, loop.index))
                spread = builder.insert_element(vector(None), value, top.type(0))
                spread = builder.shuffle_vector(spread, spread, first_lane)
                product = builder.fmul(spread, weights, flags=["contract"])
                builder.store(builder.fadd(builder.load(total), product, flags=["contract"]), total)
        for row, total in zip(rows, sums, strict=True):
            pointer = builder.bitcast(address(2, row, column), vector.as_pointer())
            builder.store(builder.load(total), pointer, align=4)

    def add(typing: Any, left: Any, right: Any, out: Any, row: Any, column: Any) -> Any:
        return types.void(left, right, out, types.intp, types.intp), generate

    adder: Callable[..., None] = intrinsic(add)
    return adder


_add_tile = _tile_adder(TILE_ROWS)
_add_strip = _tile_adder(1)


@compiled
def add_product(left: Array, right: Array, out: Array, height: int) -> None:
    """out[:height] += left[:height] @ right, in float32, with a multiple of 32 columns.

    `left` and `out` need spare rows up to the next multiple of TILE_ROWS, which get scribbled on.
    """
    for column in range(0, right.shape[1], _TILE_COLUMNS):
        for row in range(0, height, TILE_ROWS):
            _add_tile(left, right, out, row, column)


@inlined
def add_row_product(left: Array, right: Array, out: Array) -> None:
    """out[0] += left[0] @ right."""
    for column in range(0, right.shape[1], _TILE_COLUMNS):
        _add_strip(left, right, out, 0, column)
