"""Steps of retrieval that take many cases at once, in vector registers.

Numba cannot turn a word's bits into lanes and back, so these are written for LLVM directly.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

LANES = 64  # The cases in one word of a bitmap.
STRIDE = 8  # The words that are sifted together.
SIEVES = 4

_WORD = ir.IntType(LANES)


def _score_word(
    _: Any, addresses: Any, credits: Any, terms: Any, word: Any, start: Any, scores: Any, bar: Any
) -> Any:
    """scores[lane] = start[lane] + the credits of the terms whose bitmaps have that lane's bit.

    `start` may hold floats. The result has a bit for each lane that reaches the bar.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        addresses, credits, terms, word, start, scores, bar = _plain(
            context, builder, signature, arguments
        )
        vector = ir.VectorType(ir.IntType(32), LANES)

        def spread(value: Any) -> Any:
            first = builder.insert_element(vector(None), value, terms.type(0))
            return builder.shuffle_vector(first, first, vector(None))

        initial = _load(builder, start, ir.VectorType(start.type.pointee, LANES))
        if signature.args[4].dtype == types.float32:
            initial = builder.fptosi(initial, vector)
        total = cgutils.alloca_once_value(builder, initial)
        with cgutils.for_range(builder, terms) as loop:
            bits = _load(builder, _word_at(builder, addresses, loop.index, word), _WORD)
            matches = builder.bitcast(bits, ir.VectorType(ir.IntType(1), LANES))
            before = builder.load(total)
            after = builder.add(before, spread(builder.load(builder.gep(credits, [loop.index]))))
            builder.store(builder.select(matches, after, before), total)
        builder.store(builder.load(total), builder.bitcast(scores, vector.as_pointer()), align=4)
        return builder.bitcast(builder.icmp_signed(">=", builder.load(total), spread(bar)), _WORD)

    kinds = addresses, credits, types.intp, types.intp, start, scores, types.int32
    return types.uint64(*kinds), generate


def _sift(_: Any, addresses: Any, terms: Any, word: Any) -> Any:
    """For m < SIEVES, a bit for each of STRIDE words that has a case missing at most m terms."""
    result = types.UniTuple(types.uint64, SIEVES)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        addresses, terms, word = _plain(context, builder, signature, arguments)
        vector = ir.VectorType(_WORD, STRIDE)
        sieves = [cgutils.alloca_once_value(builder, vector([-1] * STRIDE)) for _ in range(SIEVES)]
        with cgutils.for_range(builder, terms) as loop:
            bits = _load(builder, _word_at(builder, addresses, loop.index, word), vector)
            before = [vector(None), *map(builder.load, sieves)]
            for sieve, finer, old in zip(sieves, before, before[1:], strict=False):
                builder.store(builder.or_(finer, builder.and_(old, bits)), sieve)
        flags = [builder.icmp_unsigned("!=", builder.load(s), vector(None)) for s in sieves]
        masks = [builder.zext(builder.bitcast(flag, ir.IntType(STRIDE)), _WORD) for flag in flags]
        return context.make_tuple(builder, result, masks)

    return result(addresses, types.intp, types.intp), generate


def _lowest_bit(_: Any, word: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], ir.IntType(1)(1))

    return types.int64(types.uint64), generate


def _plain(context: Any, builder: Any, signature: Any, arguments: Any) -> list[Any]:
    """The arguments, with a pointer in place of each array."""
    return [
        context.make_array(kind)(context, builder, value).data
        if isinstance(kind, types.Array)
        else value
        for kind, value in zip(signature.args, arguments, strict=True)
    ]


def _word_at(builder: Any, addresses: Any, term: Any, word: Any) -> Any:
    address = builder.load(builder.gep(addresses, [term]))
    return builder.gep(builder.inttoptr(address, _WORD.as_pointer()), [word])


def _load(builder: Any, pointer: Any, kind: Any) -> Any:
    return builder.load(builder.bitcast(pointer, kind.as_pointer()), align=4)


score_word = intrinsic(_score_word)
sift = intrinsic(_sift)
lowest_bit = intrinsic(_lowest_bit)
