"""Results to files, beside the user's own columns."""

import csv
import gzip
import io
import json
import os
import pickle
import re
import sys
import tempfile
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, TypeVar

from kenmore.corpus.document import Document
from kenmore.corpus.formats import workbook
from kenmore.corpus.saving import atomic
from kenmore.corpus.values import plain
from kenmore.errors import OutputError

R = TypeVar("R")
Record = Mapping[str, Any]

_JSON = json.JSONEncoder(
    ensure_ascii=False,
    default=lambda value: value.tolist() if hasattr(value, "tolist") else str(value),
)
_FORMULA = re.compile(r"\s*(?:[=+@]|-(?!\d+(?:[.,]\d+)?(?:[eE][+-]?\d+)?\Z))")


def write(
    path: str | os.PathLike[str],
    results: Iterable[tuple[Document, R]],
    *,
    record: Callable[[R], Record],
    cells: Callable[[R], Iterable[Record]],
) -> None:
    """Write results in the format of `path`'s extension; "-" is JSON Lines on standard output.

    `record` gives a result's JSON object, and `cells` its rows in a table.
    """
    lines = (_json_line(document, record(result)) for document, result in results)
    if str(path) == "-":
        sys.stdout.flush()
        sys.stdout.buffer.writelines(lines)
        sys.stdout.buffer.flush()
        return

    suffix, zipped = format_of(path)
    rows = (
        (_own_columns(document), _flat(row))
        for document, result in results
        for row in list(cells(result)) or [{}]
    )
    with atomic(path) as draft:
        if suffix == ".jsonl":
            with _open(draft, zipped) as stream:
                stream.writelines(lines)
        elif suffix == ".xlsx":
            rows = ((workbook.spread(own), workbook.spread(ours)) for own, ours in rows)
            with _aligned(rows, draft.parent) as (header, body):
                workbook.write(draft, header, body)
        else:
            with _aligned(rows, draft.parent) as (header, body), _open(draft, zipped) as stream:
                _write_delimited(stream, "," if suffix == ".csv" else "\t", header, body)


def format_of(path: str | os.PathLike[str]) -> tuple[str, bool]:
    """The extension of a format that `write` knows, and whether it is to be compressed."""
    name = Path(path).name.lower()
    zipped = name.endswith(".gz")
    suffix = Path(name.removesuffix(".gz")).suffix
    if suffix not in (".jsonl", ".csv", ".tsv", ".xlsx") or name.endswith(".xlsx.gz"):
        raise OutputError(
            f"{path}: the extension names no format that Kenmore writes. "
            "Use .jsonl, .csv or .tsv (each may end in .gz), or .xlsx."
        )
    return suffix, zipped


def _json_line(document: Document, record: Record) -> bytes:
    line = {"id": document.id, **record}
    has_id = document.columns is not None and document.columns.id == "id"
    for name, value in document.fields.items():
        if name not in line:
            line[name] = value
        elif not (name == "id" and has_id):
            line[_renamed(name, {*map(str.casefold, (*line, *document.fields))})] = value
    # A lone surrogate becomes its JSON escape.
    return f"{_JSON.encode(line)}\n".encode(errors="backslashreplace")


def _own_columns(document: Document) -> dict[str, Any]:
    fields = {name: _cell(value) for name, value in document.fields.items()}
    if document.columns and document.columns.id is not None:
        return fields
    added = {"id": document.id} if document.columns else {"id": document.id, "text": document.text}
    taken = {*added, *map(str.casefold, fields)}
    return added | {
        _renamed(n, taken) if n.casefold() in added else n: v for n, v in fields.items()
    }


def _flat(row: Record) -> dict[str, Any]:
    return {name: _cell(value) for name, value in row.items() if name != "id"}


def _cell(value: Any) -> Any:
    if type(value) is str:
        return value
    value = plain(value)
    if isinstance(value, list | tuple) and value and all(isinstance(v, str | int) for v in value):
        return "; ".join(map(str, value))
    return _JSON.encode(value) if isinstance(value, list | tuple | dict) else value


def _renamed(name: str, taken: Collection[str]) -> str:
    while name.casefold() in taken:
        name = f"input_{name}"
    return name


@contextmanager
def _aligned(
    rows: Iterable[tuple[Record, Record]], folder: Path
) -> Iterator[tuple[list[str], Iterator[list[Any]]]]:
    """A header, and the rows under it. The last row can add a column, so rows wait on disk."""
    own: dict[str, Any] = {}
    ours: dict[str, Any] = {}
    with tempfile.TemporaryFile(dir=folder) as spool:
        count = 0
        for row in rows:
            own.update(row[0])
            ours.update(row[1])
            pickle.dump(row, spool)
            count += 1
        spool.seek(0)
        reserved = {name.casefold() for name in ours}
        taken = reserved | {name.casefold() for name in own}
        header = [_renamed(name, taken) if name.casefold() in reserved else name for name in own]
        spooled = (pickle.load(spool) for _ in range(count))
        yield [*header, *ours], ([*map(a.get, own), *map(b.get, ours)] for a, b in spooled)


def _write_delimited(
    stream: IO[bytes], delimiter: str, header: list[str], body: Iterable[list[Any]]
) -> None:
    # Without the byte-order mark, Excel garbles accents.
    with io.TextIOWrapper(stream, "utf-8-sig", errors="backslashreplace", newline="") as text:
        writer = csv.writer(text, delimiter=delimiter)
        writer.writerow(map(_defused, header))
        writer.writerows(map(_defused, row) for row in body)


def _defused(cell: Any) -> Any:
    """Text that a spreadsheet would run as a formula, marked as text."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _open(path: Path, zipped: bool) -> IO[bytes]:
    return io.BufferedWriter(gzip.open(path, "wb", compresslevel=6)) if zipped else path.open("wb")
