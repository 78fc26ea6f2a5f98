"""`kenmore.run`: from a command's arguments to a writer."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from kenmore.circus.domains.domain import files_of, is_domain
from kenmore.corpus import Corpus, check_output, read
from kenmore.model.model import EVIDENCE
from kenmore.model.parsing import Date
from kenmore.runs.jobs import Source, job_for
from kenmore.runs.parts import parts_of, write_parts
from kenmore.runs.writer import Outcome, Writer
from kenmore.workers import Team


def run(
    command: str,
    model: Source,
    data: Any,
    output: str | os.PathLike[str],
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    evidence: int = EVIDENCE,
    date: Date = None,
    text: Sequence[str] = (),
    id: str | None = None,
    encoding: str | None = None,
    progress: Callable[[int], None] | None = None,
) -> Outcome:
    """Run "classify", "extract" or "parse" as the command line does, in memory that stays flat.

    `model` is a `Model`, its file, or a domain. `data` is what `kenmore.read` takes or returns. A
    `*` in the output's name gives a file for each input file. `jobs` is a number of processes, or
    0 for all cores, and `scheduler` the address of a Dask cluster. After an interruption, the same
    call goes on from where it stopped. `progress` is called with the count of documents done.
    """
    job, team = job_for(command, model, evidence, date), Team(jobs, scheduler)
    reading = partial(read, text=text, id=id, encoding=encoding, usual=job.columns)
    writer, held = Writer(job, team, progress), _files_of(command, model)
    if "*" in Path(output).name:
        write_parts(writer, parts_of(data, Path(output), held), reading, Path(output))
    else:
        corpus = data if isinstance(data, Corpus) else reading(data)
        check_output(output, [*corpus.paths, *held])
        writer.write(corpus, Path(output))
    return writer.outcome


def _files_of(command: str, model: Source) -> list[Path]:
    if not isinstance(model, str | os.PathLike):
        return []
    return files_of(model) if command == "parse" or is_domain(str(model)) else [Path(model)]
