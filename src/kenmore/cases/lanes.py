"""Scoring 64 cases at once, in vector registers. Numba cannot turn a word's bits into lanes."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

LANES = 64


def _generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    addresses, credits, terms, word, start, scores, bar = (
        context.make_array(kind)(context, builder, value).data
        if isinstance(kind, types.Array)
        else value
        for kind, value in zip(signature.args, arguments, strict=True)
    )
    vector = ir.VectorType(ir.IntType(32), LANES)

    def item(array: Any, position: Any) -> Any:
        return builder.load(builder.gep(array, [position]))

    def spread(value: Any) -> Any:
        first = builder.insert_element(vector(None), value, terms.type(0))
        return builder.shuffle_vector(first, first, vector(None))

    start, scores = (builder.bitcast(array, vector.as_pointer()) for array in (start, scores))
    total = cgutils.alloca_once_value(builder, builder.load(start, align=4))
    with cgutils.for_range(builder, terms) as loop:
        bitmap = builder.inttoptr(item(addresses, loop.index), ir.IntType(LANES).as_pointer())
        matches = builder.bitcast(item(bitmap, word), ir.VectorType(ir.IntType(1), LANES))
        before = builder.load(total)
        after = builder.add(before, spread(item(credits, loop.index)))
        builder.store(builder.select(matches, after, before), total)
    builder.store(builder.load(total), scores, align=4)
    reached = builder.icmp_signed(">=", builder.load(total), spread(bar))
    return builder.bitcast(reached, ir.IntType(LANES))


def _score_word(
    _: Any, addresses: Any, credits: Any, terms: Any, word: Any, start: Any, scores: Any, bar: Any
) -> Any:
    """scores[lane] = start[lane] + the credits of the terms whose bitmaps have that lane's bit.

    The result has a bit for each lane that reaches the bar.
    """
    kinds = addresses, credits, types.intp, types.intp, start, scores, types.int32
    return types.uint64(*kinds), _generate


def _lowest_bit(_: Any, word: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], ir.IntType(1)(1))

    return types.int64(types.uint64), generate


score_word = intrinsic(_score_word)
lowest_bit = intrinsic(_lowest_bit)
