"""Membership of a short list, inside compiled loops and for whole columns."""

from collections.abc import Sequence

import numpy as np

from kenmore.kernel.compiler import Array, compiled, inlined
from kenmore.kernel.hashing import Key


@inlined
def among(key: Key, keys: Array) -> bool:
    found = False
    for index in range(len(keys)):
        found |= key == keys[index]
    return found


def one_of(column: Array, options: Array | Sequence[int]) -> Array:
    """As `np.isin` for integers and a few options, without its cost for each call."""
    found = np.empty(column.shape, bool)
    _mark(column.astype(Key, order="C").ravel(), np.array(options, Key), found.ravel())
    return found


@compiled
def _mark(column: Array, options: Array, found: Array) -> None:
    found[:] = False
    for option in options:
        for index in range(len(column)):
            found[index] |= column[index] == option
