"""An output file for each input file, named by a pattern such as "results/*.csv"."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from kenmore.corpus import check_output
from kenmore.corpus.formats.parquet import partitions
from kenmore.errors import DataError, OutputError


class Part(NamedTuple):
    """The paths are absolute, for workers elsewhere."""

    source: Path
    output: Path
    version: tuple[int, int]  # The source's size and time, so that resuming notices a change.

    @property
    def name(self) -> str:
        return str(self.source)


def parts_of(data: Any, pattern: Path, held: list[Path]) -> list[Part]:
    """No output may be one of the inputs, or of the files `held` in use."""
    parts: dict[Path, Part] = {}
    for source, name in _named_files(data if isinstance(data, list | tuple) else [data]):
        output = pattern.with_name(pattern.name.replace("*", name)).absolute()
        if output in parts:
            raise OutputError(
                f"{parts[output].source} and {source} would both be written to {output}. "
                "Rename one, or run them apart."
            )
        check_output(output)
        parts[output] = Part(
            source.absolute(), output, (source.stat().st_size, source.stat().st_mtime_ns)
        )
    inputs = {_identity(path): path for path in (*held, *(p.source for p in parts.values()))}
    for output in filter(Path.exists, parts):
        if clash := inputs.get(_identity(output)):
            check_output(output, [clash])
    return list(parts.values())


def _named_files(paths: Any) -> Iterator[tuple[Path, str]]:
    for given in paths:
        path = Path(given) if isinstance(given, str | os.PathLike) else None
        if path and path.is_file():
            yield path, Path(path.name.removesuffix(".gz")).stem
        elif path and path.is_dir() and (files := partitions(path)):
            yield from ((f, "-".join(f.relative_to(path).with_suffix("").parts)) for f in files)
        else:
            raise DataError(
                f"{given!s:.100} is neither a file nor a folder of Parquet files, which an output "
                "with * needs. Check the path, or name one output file."
            )


def _identity(path: Path) -> tuple[int, int]:
    return path.stat().st_dev, path.stat().st_ino
