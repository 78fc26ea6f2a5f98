"""Run a job from its inputs to its output."""

import hashlib
import os
import pickle
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from kenmore.circus.domains.domain import files_of, is_domain
from kenmore.corpus import Corpus, Document, atomic, check_output, read
from kenmore.corpus.saving import reporting_errors
from kenmore.corpus.writing import Format, Piece, print_piece
from kenmore.english.batch import batches_of
from kenmore.model import storage
from kenmore.model.model import EVIDENCE
from kenmore.model.parsing import Date
from kenmore.runs.jobs import Extracting, Job, Source, job_for
from kenmore.runs.parts import Part, parts_of
from kenmore.runs.progress import Progress, folder_of, kept_in
from kenmore.templates.responses import check_slots, responses
from kenmore.workers import ALONE, Team

_MUC = Format(".muc")


@dataclass
class Outcome:
    """`resumed` counts the documents that an interrupted run had already done."""

    counts: Counter[str]
    resumed: int = 0
    notes: list[str] = field(default_factory=list)  # On how the data was read.

    @property
    def documents(self) -> int:
        return self.counts["documents"]


class Done(NamedTuple):
    piece: Piece
    counts: Counter[str]
    notes: Sequence[str] = ()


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
    runner, held = _Runner(job, team, progress or _ignore), _files_of(command, model)
    if "*" in Path(output).name:
        runner.write_parts(parts_of(data, Path(output), held), reading, Path(output))
    else:
        corpus = data if isinstance(data, Corpus) else reading(data)
        check_output(output, [*corpus.paths, *held])
        runner.write(corpus, Path(output))
    return runner.outcome


class _Runner:
    def __init__(self, job: Job, team: Team, report: Callable[[int], None]) -> None:
        self.job, self.team, self.report = job, team, report
        self.outcome = Outcome(Counter(dict.fromkeys(("documents", *job.COUNTS), 0)))

    def write(self, corpus: Corpus, output: Path) -> None:
        job, suffix = self.job, output.suffix.lower()
        if isinstance(job, Extracting) and suffix in (".html", ".htm"):
            self._write_page(job, corpus, output)
        elif str(output) == "-":
            for done in self.team.map(partial(_encode, job, Format.of("-")), batches_of(corpus)):
                print_piece(done.piece)
                self._count(done.counts)
        elif isinstance(job, Extracting) and suffix == _MUC.suffix:
            check_slots(output, job.model.slots)
            self._write_file(corpus, output, _MUC)
        else:
            self._write_file(corpus, output, Format.of(output))
        self.outcome.notes += corpus.notes

    def write_parts(self, parts: list[Part], reading: partial[Corpus], pattern: Path) -> None:
        """A cluster's workers each take whole files. Here, the cores share each file in turn."""
        outer, inner = (self.team, ALONE) if self.team.scheduler else (ALONE, self.team)
        work = partial(_write_part, self.job, inner, reading)
        folder = folder_of(pattern.with_name(pattern.name.replace("*", "all")))
        with reporting_errors(pattern), kept_in(folder) as progress:
            self._resume(
                progress,
                outer,
                work,
                ([part] for part in parts),
                (reading.keywords),
                lambda batch: batch[0].output.exists(),
            )

    def _write_file(self, corpus: Corpus, output: Path, format: Format) -> None:
        with reporting_errors(output), kept_in(folder_of(output)) as progress:
            work = partial(_encode, self.job, format)
            self._resume(progress, self.team, work, batches_of(corpus), format)
            with atomic(output) as draft:
                if format.is_table:
                    format.assemble(draft, (s.header for s in progress.steps()), progress.pieces())
                else:
                    progress.move(draft)

    def _resume(
        self,
        progress: Progress,
        team: Team,
        work: Any,
        batches: Iterable[Any],
        settings: Any,
        still_done: Callable[[Any], bool] = bool,
    ) -> None:
        """Do the batches that `progress` does not have yet."""
        seed = f"{version('kenmore')} {storage.digest(self.job)} {settings}".encode()
        digests = deque[str]()

        def undone() -> Iterator[Any]:
            for batch in batches:
                digest = hashlib.sha256(seed + pickle.dumps(batch)).hexdigest()
                if counts := progress.take_over(digest if still_done(batch) else ""):
                    self.outcome.resumed += counts["documents"]
                    self._count(counts)
                else:
                    digests.append(digest)
                    yield batch

        with closing(team.map(work, undone())) as results:
            for done in results:
                progress.add(digests.popleft(), done.counts, done.piece)
                self._count(done.counts)
                self.outcome.notes += done.notes
        progress.cut()

    def _write_page(self, job: Extracting, corpus: Corpus, output: Path) -> None:
        from kenmore.web.events import write_events

        def results() -> Iterator[Any]:
            for pairs, counts in self.team.map(partial(_counted, job), batches_of(corpus)):
                self._count(counts)
                yield from pairs

        write_events(results(), job.model.roles, output)

    def _count(self, counts: dict[str, int]) -> None:
        self.outcome.counts.update(counts)
        self.report(self.outcome.documents)


def _counted(
    job: Job, documents: list[Document]
) -> tuple[list[tuple[Document, Any]], Counter[str]]:
    results: list[Any] = list(job.results(documents))
    counts = Counter(documents=len(results))
    for _, result in results:
        job.count(result, counts)
    return results, counts


def _encode(job: Job, format: Format, documents: list[Document]) -> Done:
    results, counts = _counted(job, documents)
    if isinstance(job, Extracting) and format == _MUC:
        return Done(Piece(responses((found for _, found in results), job.model.slots)), counts)
    return Done(format.encode(results, lambda result: result.to_json(), job.cells), counts)


def _write_part(job: Job, team: Team, reading: Callable[..., Corpus], parts: list[Part]) -> Done:
    (part,), runner = parts, _Runner(job, team, _ignore)
    runner.write(reading(part.source), part.output)
    return Done(Piece(b""), runner.outcome.counts, runner.outcome.notes)


def _files_of(command: str, model: Source) -> list[Path]:
    if not isinstance(model, str | os.PathLike):
        return []
    return files_of(model) if command == "parse" or is_domain(str(model)) else [Path(model)]


def _ignore(_: int) -> None: ...
