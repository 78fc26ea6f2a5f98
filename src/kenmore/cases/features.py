"""The two forms of a case: a mapping of values, and a row of columns.

A column holds 64-bit symbols, with 0 for nil. It is 2-D and padded with zeros where the values are
sets. A 2-D column of floats holds vectors.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self, TypeAlias

import numpy as np

from kenmore.errors import DataError
from kenmore.kernel.compiler import Array

Case: TypeAlias = Mapping[str, Any]
Columns: TypeAlias = Mapping[str, Array]
Cases: TypeAlias = Sequence[Case] | Columns
# By position: one vector, or a row for each query. By name: a number, or one for each query.
Weights: TypeAlias = Array | Sequence[float] | Mapping[str, Any] | None

NIL = 0
_UNSEEN = -1


@dataclass(frozen=True)
class Feature:
    """The credit for two nils, and for two sets that only overlap. Equal values earn 1."""

    nil: float = 0.5
    partial: float = 0.5

    def __post_init__(self) -> None:
        if not (0 <= self.nil <= 1 and 0 <= self.partial <= 1):
            raise DataError(f"{self} has a credit outside 0 to 1. Use weights to give more.")


class Vocabulary:
    """Numbers values from 1 in the order in which they come. None is nil."""

    def __init__(self, values: Iterable[Hashable] = ()) -> None:
        self.values: list[Hashable] = [None, *values]
        self._symbols = {value: symbol for symbol, value in enumerate(self.values)}

    def symbol(self, value: Hashable, learn: bool) -> int:
        if learn and value not in self._symbols:
            self._symbols[value] = len(self.values)
            self.values.append(value)
        return self._symbols.get(value, _UNSEEN)

    def symbols(self, values: Sequence[Hashable] | Array) -> Array:
        """Learn values that are each taken whole, even if they are sets."""
        if not isinstance(values, np.ndarray) or values.dtype == object:
            return np.array([self.symbol(value, True) for value in values], np.int64)
        kinds, positions = np.unique(values, return_inverse=True)
        return self.symbols(kinds.tolist())[positions]

    def encode(self, cases: Cases, learn: bool) -> tuple[dict[str, Array], int]:
        """Cases in either form as 2-D columns, and their number."""
        if not isinstance(cases, Mapping):
            names = dict.fromkeys(name for case in cases for name in case)
            columns = {n: self._column(n, [case.get(n) for case in cases], learn) for n in names}
            return columns, len(cases)
        columns = {name: _checked(name, column) for name, column in cases.items()}
        lengths = {len(column) for column in columns.values()}
        if len(lengths) > 1:
            raise DataError(
                f"The columns have {sorted(lengths)} rows. Give each one for each case."
            )
        return columns, max(lengths, default=0)

    def decode(self, row: Array) -> Any:
        """The value in one row of a column. A symbol that names no value stands for itself."""
        if is_vector(row):
            return row
        known = range(len(self.values))
        members = frozenset(self.values[s] if s in known else s for s in row.tolist() if s != NIL)
        return members if len(members) > 1 else next(iter(members), None)

    def to_json(self) -> list[Any]:
        return [_to_json(value) for value in self.values[1:]]

    @classmethod
    def from_json(cls, values: list[Any]) -> Self:
        return cls(map(_from_json, values))

    def _column(self, name: str, values: list[Any], learn: bool) -> Array:
        vectors = [value for value in values if isinstance(value, np.ndarray)]
        try:
            if vectors:
                blank = np.zeros_like(vectors[0])
                rows = [blank if value is None else value for value in values]
                return _checked(name, np.array(rows, np.float32))
            sets = [value if isinstance(value, frozenset | set) else (value,) for value in values]
            rows = [[self.symbol(member, learn) for member in members] for members in sets]
        except (TypeError, ValueError) as error:
            raise DataError(
                f'The feature "{name}" cannot be used ({error}). '
                "Give it hashable values, sets of them, or NumPy vectors of one length."
            ) from None
        width = max(1, *map(len, rows))
        return np.array([row + [NIL] * (width - len(row)) for row in rows], np.int64)


def is_vector(column: Array) -> bool:
    return column.dtype.kind == "f"


def _to_json(value: Any) -> Any:
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, tuple | frozenset):
        members = [_to_json(member) for member in value]
        return members if isinstance(value, tuple) else {"set": sorted(members, key=repr)}
    if value is None or isinstance(value, str | int | float):
        return value
    raise DataError(f"{value!r} cannot be stored. Use strings, numbers, tuples and frozensets.")


def _from_json(value: Any) -> Any:
    if isinstance(value, dict):
        return frozenset(map(_from_json, value["set"]))
    return tuple(map(_from_json, value)) if isinstance(value, list) else value


def _checked(name: str, column: Array) -> Array:
    column = np.asarray(column)
    if column.dtype.kind in "iub" and column.ndim in (1, 2):
        column = column.astype(np.int64, copy=False)
        return column[:, None] if column.ndim == 1 else column
    if is_vector(column) and column.ndim == 2 and np.isfinite(column).all():
        return column.astype(np.float32, copy=False)
    raise DataError(
        f'The column "{name}" is {column.ndim}-D {column.dtype}. Give integer symbols or rows of '
        "finite floats, or give the cases as a list of mappings."
    )


def weight_rows(weights: Weights, features: Sequence[str], queries: int) -> Array:
    """One row of weights for all queries, or one for each. A feature that is not named weighs 0."""
    if weights is None:
        return np.ones((1, len(features)))
    if isinstance(weights, Mapping):
        if weights and features and weights.keys().isdisjoint(features):
            raise DataError(f"The weights name no feature. Choose from {list(features)}.")
        columns = np.broadcast_arrays(0.0, *(weights.get(name, 0.0) for name in features))
        weights = np.column_stack(columns)[:, 1:]
    rows = np.ascontiguousarray(np.atleast_2d(weights), np.float64)
    if rows.shape not in ((1, len(features)), (queries, len(features))):
        raise DataError(
            f"The weights have the shape {rows.shape}, for {queries} queries of {len(features)} "
            "features. Give one weight for each feature, or one such row for each query."
        )
    if not ((rows >= 0) & (rows < np.inf)).all():
        raise DataError("A weight is negative, infinite or NaN. Use 0 to ignore a feature.")
    return rows
