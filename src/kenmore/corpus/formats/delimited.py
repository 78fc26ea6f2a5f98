"""CSV, and its relatives with semicolons, tabs or bars."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import count, islice
from typing import NamedTuple

from kenmore.corpus import limits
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

_UNCLOSED = (
    'a cell opens with a double quote but does not end with one. Close it, and write "" for a '
    "quote inside it."
)
_SWALLOWING = (
    "a cell opens with a double quote and runs on over lines that look like rows. Close it or, if "
    "they do belong to the cell, save the file as .xlsx."
)


class _Fit(NamedTuple):
    """How well a delimiter explains the head of a file. The greater is the better."""

    usual_names: int
    even_rows: float
    width: int
    padded: bool


def read(source: Source, note: Note) -> Table:
    allow_large_cells()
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


def allow_large_cells() -> None:
    """The setting is the whole process's, so it is never lowered."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.ROW))


def _grid(source: Source, delimiter: str, padded: bool) -> Iterator[list[str]]:
    own: list[str] = []  # The lines of the row that is being read.

    def lines() -> Iterator[str]:
        for line in source.lines():
            own.append(line)
            yield line

    rows = csv.reader(lines(), delimiter=delimiter, skipinitialspace=padded, strict=True)
    for number in count(1):
        own.clear()
        try:
            cells: list[str] | None = next(rows)
        except StopIteration:
            return
        except csv.Error:
            # Scripts write TSV without quoting, so there a quotation can simply open a cell.
            simple = delimiter == "\t" and len(own) == 1 and own[0].count('"') > 1
            cells = own[0].rstrip("\r\n").split("\t") if simple else None
        if cells is None or (len(own) > 1 and _are_rows(own, delimiter, cells)):
            problem = _UNCLOSED if cells is None else _SWALLOWING
            raise DataError(
                f"{source.name}, row {number} (line {rows.line_num - len(own) + 1}): {problem}"
            )
        yield cells


def _are_rows(lines: list[str], delimiter: str, cells: list[str]) -> bool:
    """Whether a cell's lines are whole rows, which a stray quote further down has closed.

    Each line must then have every column, with a short value of one look in all the others.
    In prose a comma has a space after it or, as in "2,4-D", stands between digits.
    """
    width, long = len(cells), max(range(len(cells)), key=lambda n: cells[n].count("\n"))
    in_prose = r" |(?<=\d,)\d" if width == 2 else r" |(?<=\d,)\d\d\d\b"
    between_cells = re.compile(rf"{re.escape(delimiter)}(?!{in_prose})")
    first, *rest = (between_cells.split(line.rstrip("\r\n")) for line in lines)
    if width < 2 or len(first) < width or any(len(row) != width for row in rest):
        return False
    rows = [[*first[:long], "", *first[len(first) - width + long + 1 :]], *rest]
    others = [[row[n] for row in rows if row[n]] for n in range(width) if n != long]
    return any(len(values) > 1 for values in others) and all(map(_look_alike, others))


def _look_alike(values: list[str]) -> bool:
    kinds = {(value.isdigit(), value[0].isdigit(), value[0].islower()) for value in values}
    return len(kinds) < 2 and all(len(value) < 60 and value.count(" ") < 3 for value in values)
