"""Parquet."""

import glob
from collections.abc import Iterator
from itertools import chain

from kenmore.corpus.formats.table import Row, Table
from kenmore.corpus.source import Source
from kenmore.corpus.values import plain
from kenmore.errors import DataError

_BATCH = 1024
_FILE = "read_parquet(?, hive_partitioning = false)"


def read(source: Source) -> Table:
    return Table(source.name, lambda: _rows(source))


def _rows(source: Source) -> Iterator[Row]:
    import duckdb

    # DuckDB takes a name for a pattern, and would download extensions if it were allowed to.
    pattern = [glob.escape(str(source.path.resolve()))]
    try:
        with duckdb.connect(config={"autoinstall_known_extensions": False}) as database:
            described = database.execute(f"DESCRIBE SELECT * FROM {_FILE}", pattern).fetchall()
            types = {column: kind for column, kind, *_ in described}
            selection = ", ".join(map(_selection, types, types.values()))
            result = database.execute(f"SELECT {selection} FROM {_FILE}", pattern)
            records = chain.from_iterable(iter(lambda: result.fetchmany(_BATCH), []))
            for number, record in enumerate(records, 1):
                row = dict(zip(types, map(plain, record), strict=True))
                yield f"{source.name}, row {number}", row
    except duckdb.Error as error:
        cause = str(error).partition("\n")[0]
        raise DataError(f"{source.name} is not valid Parquet ({cause}). Export it again.") from None


def _selection(column: str, kind: str) -> str:
    quoted = '"{}"'.format(column.replace('"', '""'))
    # DuckDB needs pytz to hand over a time with a zone, except as text.
    return f"{quoted}::VARCHAR" if kind.endswith("TIME ZONE") else quoted
