"""Named columns that grow downwards and sideways."""

import numpy as np

from kenmore.cases.features import Columns, is_vector
from kenmore.errors import DataError
from kenmore.kernel.compiler import Array


class Table:
    """Each column is 2-D and has `capacity` rows, which are nil where nothing was written."""

    def __init__(self) -> None:
        self.columns: dict[str, Array] = {}
        self.size = self.capacity = 0

    def __getitem__(self, name: str) -> Array:
        if name not in self.columns:
            raise DataError(f'No case has "{name}". They have {list(self.columns)}.')
        return self.columns[name][: self.size]

    def append(self, columns: Columns, count: int) -> bool:
        """Add rows, and tell whether that changed the table's shape."""
        self.check(columns)
        start, self.size = self.size, self.size + count
        reshaped = self.size > self.capacity
        if reshaped:
            self.capacity = self.size + self.size // 4 + 64
            self.columns = {n: self._resized(c[:start], c) for n, c in self.columns.items()}
        for name, new in columns.items():
            old = self.columns.get(name)
            if old is None or not _fits(new, old):
                reshaped = True
                self.columns[name] = self._resized(new[:0] if old is None else old[:start], new)
            if new.any():
                self.columns[name][start : self.size, : new.shape[1]] = new
        return reshaped

    def check(self, columns: Columns) -> None:
        """Refuse to mix symbols and vectors, or vectors of two lengths. Nil goes with anything."""
        for name, new in columns.items():
            old = self.columns.get(name, new)
            if _kind(old) != _kind(new) and new.any() and old.any():
                raise DataError(
                    f'The feature "{name}" holds {_kind(old)}, but was given {_kind(new)}. '
                    "Use another name for them."
                )

    def aligned(self, columns: Columns, count: int) -> list[Array]:
        """Queries' columns in this table's order, with nil for any that is absent."""
        self.check(columns)
        return [
            columns[name]
            if name in columns and _kind(columns[name]) == _kind(old) and columns[name].size
            else np.zeros((count, old.shape[1]), old.dtype)
            for name, old in self.columns.items()
        ]

    def _resized(self, rows: Array, like: Array) -> Array:
        column = np.zeros((self.capacity, max(1, like.shape[1])), like.dtype)
        if _kind(rows) == _kind(like):
            column[: len(rows), : rows.shape[1]] = rows
        return column


def _kind(column: Array) -> str:
    return f"vectors of length {column.shape[1]}" if is_vector(column) else "symbols"


def _fits(new: Array, old: Array) -> bool:
    return new.shape[1] <= old.shape[1] if _kind(new) == _kind(old) else not new.any()
