"""AutoSlog-TS: rank patterns by relevance rate times log2(frequency)."""

import numpy as np

from kenmore.kernel.compiler import Array


def rank(relevant: Array, totals: Array, base_rate: float) -> tuple[Array, Array]:
    """The patterns that favour a class, best first, and their scores.

    Riloff drops a pattern whose rate is 0.5 or less, in a corpus that is half relevant. The
    corpus's own rate takes that place here.
    """
    rates = relevant / totals
    scores = rates * np.log2(totals)
    order = np.argsort(-scores, kind="stable")
    order = order[rates[order] > base_rate]
    return order, scores[order]
