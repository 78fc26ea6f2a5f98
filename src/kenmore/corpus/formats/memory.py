"""Rows that Python already holds: mappings and data frames."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from kenmore.corpus.formats.table import Row, Table
from kenmore.corpus.values import plain
from kenmore.errors import DataError


def is_frame(data: Any) -> bool:
    return hasattr(data, "columns") and (hasattr(data, "itertuples") or hasattr(data, "iter_rows"))


def read_frame(frame: Any) -> Table:
    def mappings() -> Iterator[dict[Any, Any]]:
        is_pandas = hasattr(frame, "itertuples")
        records = frame.itertuples(index=False, name=None) if is_pandas else frame.iter_rows()
        return (dict(zip(frame.columns, record, strict=True)) for record in records)

    return Table("The data frame", lambda: _rows(mappings()))


def read_rows(mappings: Iterable[Any]) -> Table:
    return Table("The data", lambda: _rows(mappings))


def _rows(mappings: Iterable[Any]) -> Iterator[Row]:
    for number, row in enumerate(mappings, 1):
        if not isinstance(row, Mapping):
            raise DataError(
                f"Row {number} is a {type(row).__name__}. "
                'Give paths, Documents, a data frame, or rows such as {"text": "..."}.'
            )
        yield f"row {number}", {str(name): plain(value) for name, value in row.items()}
