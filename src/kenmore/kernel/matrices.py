"""Small matrix products inside compiled loops.

BLAS would start threads, and its rounding depends on the matrix's height, so a document's result
would depend on its batch. Here each sum is taken in one order, in vector registers.
"""

from collections.abc import Callable
from math import prod
from typing import Any

import numpy as np
from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from kenmore.kernel.compiler import Array, compiled, inlined
from kenmore.kernel.memory import LINE

# A tile's sums fill twelve registers.
TILE_ROWS, _SHORT_ROWS = 6, 4
_TILE_COLUMNS = 32 if binding.get_host_cpu_features().get("avx512f") else 16


def _tile_adder(height: int) -> Callable[..., None]:
    """Make `add(left, right, start, out, row, column)`: one tile of out = start + left @ right."""
    vector = ir.VectorType(ir.FloatType(), _TILE_COLUMNS)
    first_lane = ir.Constant(ir.VectorType(ir.IntType(32), _TILE_COLUMNS), None)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        def address(matrix: int, row: Any, column: Any) -> Any:
            kind = signature.args[matrix]
            array = context.make_array(kind)(context, builder, arguments[matrix])
            return cgutils.get_item_pointer(
                context, builder, kind, array, [row, column][-kind.ndim :]
            )

        def load(pointer: Any) -> Any:
            return builder.load(builder.bitcast(pointer, vector.as_pointer()), align=4)

        top, column = arguments[4:]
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
            pointer = builder.bitcast(address(3, row, column), vector.as_pointer())
            builder.store(builder.load(total), pointer, align=4)

    def add(_: Any, left: Any, right: Any, start: Any, out: Any, row: Any, column: Any) -> Any:
        return types.void(left, right, start, out, types.intp, types.intp), generate

    adder: Callable[..., None] = intrinsic(add)
    return adder


_add_tile = _tile_adder(TILE_ROWS)
_add_short_tile = _tile_adder(_SHORT_ROWS)
_add_strip = _tile_adder(1)


@compiled
def add_product(left: Array, right: Array, start: Array, out: Array, height: int) -> None:
    """out = start + left @ right, in float32, for `height` rows and a multiple of 32 columns.

    `start` is one row for all, or a matrix, which may be `out`.
    `left` and `out` need spare rows up to the next multiple of TILE_ROWS, which get scribbled on.
    """
    # Up to two short tiles, in the place of tall ones, leave at most one row to spare.
    tiles = -(-height // TILE_ROWS)
    tall = TILE_ROWS * max(tiles - (TILE_ROWS * tiles - height) // 2, 0)
    for column in range(0, out.shape[1], _TILE_COLUMNS):
        for row in range(0, tall, TILE_ROWS):
            _add_tile(left, right, start, out, row, column)
        for row in range(tall, height, _SHORT_ROWS):
            _add_short_tile(left, right, start, out, row, column)


@inlined
def add_row_product(left: Array, right: Array, out: Array) -> None:
    """out[0] += left[0] @ right."""
    for column in range(0, out.shape[1], _TILE_COLUMNS):
        _add_strip(left, right, out, out, 0, column)


def aligned(shape: tuple[int, ...], kind: Any = np.float32) -> Array:
    """Zeros that start on a cache line, so that no vector register's load has to fetch two."""
    raw = np.zeros(prod(shape) * np.dtype(kind).itemsize + LINE, np.uint8)
    return np.ndarray(shape, kind, raw, offset=-raw.ctypes.data % LINE)
