"""The keys by which a user names patterns. They depend on the pattern alone, not on training."""

import re
from collections.abc import Iterable

import numpy as np

from kenmore.errors import DataError
from kenmore.kernel.compiler import Array

NO_KEYS = np.empty(0, np.uint64)


def spelled(key: int) -> str:
    """The letter keeps a spreadsheet from taking it for a number."""
    return f"p{key:016x}"


def parsed_keys(keys: Iterable[str]) -> Array:
    keys = [keys] if isinstance(keys, str) else list(keys)
    for key in keys:
        if not isinstance(key, str) or not re.fullmatch("p[0-9a-f]{16}", key):
            raise DataError(f"{key!r:.60} names no pattern. Give the `key` of one of `patterns()`.")
    return np.array([int(key[1:], 16) for key in keys], np.uint64)
