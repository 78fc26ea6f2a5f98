"""From columns to the named tuples that results are made of."""

from collections.abc import Iterable
from itertools import repeat
from typing import Any, TypeVar

Named = TypeVar("Named", bound=tuple[Any, ...])


def made(kind: type[Named], *columns: Iterable[Any]) -> list[Named]:
    """One for each row, with no call into Python. There must be a column for every field."""
    return list(map(tuple.__new__, repeat(kind), zip(*columns, strict=True)))
