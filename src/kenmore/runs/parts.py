"""An output file for each input file, named by a pattern such as "results/*.csv"."""

import os
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from kenmore.corpus import Corpus, check_output
from kenmore.corpus.formats import parquet
from kenmore.corpus.writing import Piece
from kenmore.errors import DataError, OutputError
from kenmore.runs.jobs import Job
from kenmore.runs.progress import kept_for
from kenmore.runs.writer import Outcome, Writer
from kenmore.workers import ALONE, Team


class Part(NamedTuple):
    """The paths are absolute, for workers elsewhere."""

    source: Path
    output: Path

    @property
    def name(self) -> str:
        return str(self.source)


def parts_of(data: Any, pattern: Path, held: list[Path]) -> list[Part]:
    """No output may be one of the inputs, or of the files `held` in use."""
    sources: dict[Path, Path] = {}
    for source, name in _named_files(data if isinstance(data, list | tuple) else [data]):
        output = pattern.with_name(pattern.name.replace("*", name))
        if output in sources:
            raise OutputError(
                f"{sources[output]} and {source} would both be written to {output}. "
                "Rename one, or run them apart."
            )
        sources[output] = source
    inputs = {_identity(path): [path] for path in (*held, *sources.values())}
    for output in sources:
        check_output(output, inputs.get(_identity(output), []) if output.exists() else [])
    return [Part(source.absolute(), output.absolute()) for output, source in sources.items()]


def write_parts(writer: Writer, parts: list[Part], reading: partial[Corpus], pattern: Path) -> None:
    """Workers take whole files, unless those are too few. Then they share each file in turn."""

    def digest(part: Part) -> str:
        versions = [
            (path.stat().st_size, path.stat().st_mtime_ns) for path in part if path.exists()
        ]
        return writer.digest(str((part, versions, reading.keywords)))

    team = writer.team
    whole = team.scheduler or len(parts) >= 2 * team.processes
    outer, inner = (team, ALONE) if whole else (ALONE, team)
    with kept_for(
        pattern.with_name(pattern.name.replace("*", "all") + ".files"), worth=1
    ) as progress:
        finished, undone = progress.all_counts(), []
        for part in parts:
            if counts := finished.get(digest(part)):
                writer.count(counts, resumed=counts["documents"])
            else:
                undone.append(part)
        work = partial(_write_part, writer.job, inner, reading)
        with closing(outer.map(work, ([part] for part in undone), writer.warm_up)) as outcomes:
            for part, outcome in zip(undone, outcomes, strict=True):
                progress.add(digest(part), outcome.counts, Piece(b""))
                writer.count(outcome.counts, outcome.resumed)
                # A file's first note names its columns, which is said again only if they differ.
                said = {note.partition(": ")[2] for note in writer.outcome.notes[:1]}
                writer.outcome.notes += [
                    n for n in outcome.notes if n.partition(": ")[2] not in said
                ]


def _write_part(job: Job, team: Team, reading: partial[Corpus], parts: list[Part]) -> Outcome:
    (part,), writer = parts, Writer(job, team)
    writer.write(Corpus() if parquet.is_empty(part.source) else reading(part.source), part.output)
    return writer.outcome


def _named_files(paths: Any) -> Iterator[tuple[Path, str]]:
    for given in paths:
        path = Path(given) if isinstance(given, str | os.PathLike) else None
        if path and path.is_file():
            yield path, Path(path.name.removesuffix(".gz")).stem
        elif path and path.is_dir() and (files := parquet.partitions(path)):
            yield from ((f, "-".join(f.relative_to(path).with_suffix("").parts)) for f in files)
        else:
            raise DataError(
                f"{given!s:.100} is neither a file nor a folder of Parquet files, which an output "
                "with * needs. Check the path, or name one output file."
            )


def _identity(path: Path) -> tuple[int, int]:
    return path.stat().st_dev, path.stat().st_ino
