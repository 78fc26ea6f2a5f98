"""Results to files, beside the user's own columns. A file is encoded in pieces, then assembled."""

import csv
import gzip
import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from kenmore.corpus.document import Document
from kenmore.corpus.formats import workbook
from kenmore.corpus.formats.delimited import allow_large_cells
from kenmore.corpus.output_rows import Header, Record, json_line, own_cells, result_cells
from kenmore.corpus.saving import atomic
from kenmore.errors import OutputError

R = TypeVar("R")

_DELIMITERS = {".csv": ",", ".tsv": "\t"}
_CONTROLS = re.compile("[\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_FORMULA = re.compile(r"\s*(?:[=+@]|-(?!\d+(?:[.,]\d+)?(?:[eE][+-]?\d+)?\Z))")


class Piece(NamedTuple):
    """Some results, encoded. In a table, later pieces can bring more columns."""

    data: bytes
    header: Header = Header([], [])


class Format(NamedTuple):
    suffix: str
    zipped: bool = False

    @classmethod
    def of(cls, path: str | os.PathLike[str]) -> "Format":
        """By the extension. "-" is JSON Lines on standard output."""
        name = "-.jsonl" if str(path) == "-" else Path(path).name.lower()
        suffix = Path(name.removesuffix(".gz")).suffix
        if suffix not in (".jsonl", ".xlsx", *_DELIMITERS) or name.endswith(".xlsx.gz"):
            raise OutputError(
                f"{path}: the extension names no format that Kenmore writes. "
                "Use .jsonl, .csv or .tsv (each may end in .gz), or .xlsx."
            )
        return cls(suffix, name.endswith(".gz"))

    @property
    def is_table(self) -> bool:
        """If not, the file is its pieces end to end."""
        return self.suffix in (".xlsx", *_DELIMITERS)

    def encode(
        self,
        results: Iterable[tuple[Document, R]],
        record: Callable[[R], Record],
        cells: Callable[[R], Iterable[Record]],
    ) -> Piece:
        """`record` gives a result's JSON object, and `cells` its rows in a table."""
        if not self.is_table:
            return Piece(self._packed(b"".join([json_line(d, record(r)) for d, r in results])))
        rows = [
            (own, result_cells(row))
            for document, result in results
            for own in [own_cells(document)]
            for row in list(cells(result)) or [{}]
        ]
        if self.suffix == ".xlsx":
            rows = [(workbook.spread(own), workbook.spread(ours)) for own, ours in rows]
        header = Header.over(rows)
        return Piece(self._encoded(header.cells(*row) for row in rows), header)

    def assemble(self, path: Path, headers: Iterable[Header], pieces: Iterable[Piece]) -> None:
        header = Header.over(headers)
        if self.suffix == ".xlsx":
            rows = (row for piece in pieces for row in self._rows(piece, header))
            workbook.write(path, header.names, rows)
            return
        with path.open("wb") as stream:
            if self.is_table:  # Without the byte-order mark, Excel garbles accents.
                stream.write(self._encoded([header.names], "utf-8-sig"))
            for piece in pieces:
                fits = piece.header == header
                stream.write(piece.data if fits else self._encoded(self._rows(piece, header)))

    def _encoded(self, rows: Iterable[Sequence[Any]], encoding: str = "utf-8") -> bytes:
        if self.suffix == ".xlsx":
            return workbook.stored(rows)
        text = io.StringIO(newline="")
        csv.writer(text, delimiter=_DELIMITERS[self.suffix]).writerows(map(_defused, rows))
        return self._packed(text.getvalue().encode(encoding, "backslashreplace"))

    def _rows(self, piece: Piece, header: Header) -> Iterator[list[Any]]:
        """A piece's rows, under a header that has all of its columns."""
        if self.suffix == ".xlsx":
            return piece.header.moved(workbook.restored(piece.data), header)
        allow_large_cells()
        text = (gzip.decompress(piece.data) if self.zipped else piece.data).decode()
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=_DELIMITERS[self.suffix])
        return piece.header.moved(rows, header)

    def _packed(self, data: bytes) -> bytes:
        return gzip.compress(data, 3, mtime=0) if self.zipped else data


def write(
    path: str | os.PathLike[str],
    results: Iterable[tuple[Document, R]],
    *,
    record: Callable[[R], Record],
    cells: Callable[[R], Iterable[Record]],
) -> None:
    """Write results that fit in memory, in the format of `path`'s extension."""
    format = Format.of(path)
    if str(path) == "-":
        print_piece(format.encode(results, record, cells))
        return
    with atomic(path) as draft:
        piece = format.encode(results, record, cells)
        format.assemble(draft, [piece.header], [piece])


def print_piece(piece: Piece) -> None:
    data = piece.data
    if sys.stdout.isatty():  # JSON escapes the other characters that a terminal obeys.
        data = _CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", data.decode()).encode()
    sys.stdout.flush()
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def _defused(row: Sequence[Any]) -> list[Any]:
    """Text that a spreadsheet would run as a formula is marked as text."""
    return [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]


def undefused(cell: str) -> str:
    """Without the mark that `_defused` gave it."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell
