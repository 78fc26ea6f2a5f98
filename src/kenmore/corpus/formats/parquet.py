"""Parquet."""

import glob
from collections.abc import Iterator
from itertools import chain, takewhile
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from kenmore.corpus import limits
from kenmore.corpus.formats.plaintext import files_under
from kenmore.corpus.formats.table import Row, Table
from kenmore.corpus.source import Source
from kenmore.corpus.values import plain
from kenmore.errors import DataError

SUFFIXES = (".parquet", ".pq")
_NO_KEY = ("NULL", "__HIVE_DEFAULT_PARTITION__")
_BATCH = 64
_LARGEST_CHUNK = "SELECT max(total_uncompressed_size) FROM parquet_metadata(?)"
_FILE = "read_parquet(?, hive_partitioning = false)"
_SETTINGS: dict[str, Any] = {"autoinstall_known_extensions": False, "threads": 1}


def partitions(folder: Path) -> list[Path]:
    """The files of a dataset, without those that its writer keeps for itself."""
    files = (path for path in files_under(folder) if path.suffix.lower() in SUFFIXES)
    return [path for path in files if not any(p[0] == "_" for p in path.relative_to(folder).parts)]


def read(source: Source) -> Table:
    return Table(source.name, lambda: _rows(source))


def is_empty(path: Path) -> bool:
    """Programs that write partitions often leave some with no rows."""
    return path.suffix.lower() in SUFFIXES and not any(_rows(Source(path)))


def read_all(name: str, sources: list[Source]) -> Table:
    return Table(name, lambda: chain.from_iterable(map(_rows, sources)))


def _rows(source: Source) -> Iterator[Row]:
    import duckdb

    # DuckDB takes a name for a pattern, and would download extensions if it were allowed to.
    pattern = [glob.escape(str(source.path.resolve()))]
    try:
        with duckdb.connect(config=_SETTINGS) as database:
            sizes = database.execute(_LARGEST_CHUNK, pattern).fetchall()[0]
            limits.check_expansion(source.name, source.path.stat().st_size, sizes[0] or 0)
            described = database.execute(f"DESCRIBE SELECT * FROM {_FILE}", pattern).fetchall()
            types = {column: kind for column, kind, *_ in described}
            keys = {name: key for name, key in _partition_keys(source.path) if name not in types}
            selection = ", ".join(map(_selection, types, types.values()))
            result = database.execute(f"SELECT {selection} FROM {_FILE}", pattern)
            records = chain.from_iterable(iter(lambda: result.fetchmany(_BATCH), []))
            for number, record in enumerate(records, 1):
                row = dict(zip(types, map(plain, record), strict=True))
                yield f"{source.name}, row {number}", row | keys
    except duckdb.Error as error:
        cause = str(error).partition("\n")[0]
        raise DataError(f"{source.name} is not valid Parquet ({cause}). Export it again.") from None


def _partition_keys(path: Path) -> list[tuple[str, str | None]]:
    """The columns that folders such as year=2024 stand for."""
    folders = takewhile(lambda name: "=" in name, reversed(path.absolute().parent.parts))
    pairs = [unquote(folder).split("=", 1) for folder in folders][::-1]
    return [(name, None if key in _NO_KEY else key) for name, key in pairs]


def _selection(column: str, kind: str) -> str:
    quoted = '"{}"'.format(column.replace('"', '""'))
    # DuckDB needs pytz to hand over a time with a zone, except as text.
    return f"{quoted}::VARCHAR" if kind.endswith("TIME ZONE") else quoted
