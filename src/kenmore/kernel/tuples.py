"""From columns to the named tuples that results are made of."""

from collections.abc import Iterable
from itertools import pairwise, repeat
from typing import Any, TypeVar

import numpy as np

from kenmore.kernel.compiler import Array

Item = TypeVar("Item")
Named = TypeVar("Named", bound=tuple[Any, ...])


def made(kind: type[Named], *columns: Iterable[Any]) -> list[Named]:
    """One for each row, with no call into Python. There must be a column for every field."""
    return list(map(tuple.__new__, repeat(kind), zip(*columns, strict=True)))


def grouped(items: list[Item], owners: Array, count: int) -> list[list[Item]]:
    """The items of each of `count` owners, whose numbers are in order."""
    bounds = owners.searchsorted(np.arange(count + 1)).tolist()
    return [items[first:stop] for first, stop in pairwise(bounds)]
