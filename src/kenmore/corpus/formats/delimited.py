"""CSV, and its relatives with semicolons, tabs or bars."""

import csv
import io
from collections.abc import Iterator
from itertools import count, islice
from typing import NamedTuple

from kenmore.corpus.formats.table import (
    TOP_ROWS,
    Note,
    Table,
    filled,
    find_header,
    rows_of_grid,
    usual_names,
)
from kenmore.corpus.source import Source
from kenmore.errors import DataError

LARGEST_CELL = 2**31 - 1


class _Fit(NamedTuple):
    """How well a delimiter explains the head of a file. The greater is the better."""

    usual_names: int
    even_rows: float
    width: int
    padded: bool


def read(source: Source, note: Note) -> Table:
    head = source.head()
    fits = {d: _fit(head, d) for d in ("\t,;|" if source.suffix == ".tsv" else ",\t;|")}
    delimiter = max(fits, key=fits.__getitem__)
    padded = fits[delimiter].padded
    return Table(
        source.name, lambda: rows_of_grid(source.name, _grid(source, delimiter, padded), note)
    )


def recognises(head: str) -> bool:
    """Whether a text has a header with two usual names in it, or with one and even rows."""
    fits = (_fit(head, delimiter) for delimiter in ",\t;|")
    return any(fit.usual_names > 1 or (fit.usual_names and fit.even_rows > 0.5) for fit in fits)


def _fit(head: str, delimiter: str) -> _Fit:
    rows = csv.reader(io.StringIO(head, newline=""), delimiter=delimiter, skipinitialspace=True)
    top = list(islice(filter(filled, rows), TOP_ROWS))
    if not top:
        return _Fit(0, 0, 0, False)
    header, *body = top[find_header(top) :]
    even = sum(len(cells) == len(header) > 1 for cells in body) / max(len(body), 1)
    padded = len(header) > 1 and f"{delimiter} ".join(header) in head
    return _Fit(usual_names(header), even, len(header), padded)


def _grid(source: Source, delimiter: str, padded: bool) -> Iterator[list[str]]:
    csv.field_size_limit(LARGEST_CELL)
    with source.open() as stream:
        line = ""
        lines = (line := each for each in stream)
        rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=padded, strict=True)
        for number in count(1):
            first_line = rows.line_num + 1
            try:
                yield next(rows)
            except StopIteration:
                return
            except csv.Error:
                # Scripts write TSV without quoting, so there a quotation can simply open a cell.
                if delimiter == "\t" and rows.line_num == first_line and line.count('"') > 1:
                    yield line.rstrip("\r\n").split("\t")
                    continue
                raise DataError(
                    f"{source.name}, row {number} (line {first_line}): a cell opens with a double "
                    'quote but does not end with one. Close it, and write "" for a quote inside it.'
                ) from None
