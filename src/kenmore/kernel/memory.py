"""Asking for memory before it is needed, in loops that jump about in a large table."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

LINE = 64  # The bytes that one request brings.


def _prefetch(typing: Any, array: Any, offset: Any) -> Any:
    """`prefetch(array, offset)` asks for the line so many bytes into an array. It cannot fault."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        address = builder.gep(builder.bitcast(data, cgutils.voidptr_t), [arguments[1]])
        read, keep, of_data = map(cgutils.int32_t, (0, 3, 1))
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, read, keep, of_data])

    return types.void(array, types.intp), generate


prefetch: Callable[[Any, int], None] = intrinsic(_prefetch)
