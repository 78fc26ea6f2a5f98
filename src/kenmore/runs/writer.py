"""A job's results for a stream of documents, written to one output."""

import hashlib
import pickle
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from functools import cached_property, partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from kenmore.corpus import Corpus, Document, atomic
from kenmore.corpus.writing import Format, Piece, print_piece
from kenmore.english.batch import batches_of
from kenmore.model import storage
from kenmore.resolvers.spreading import SAMPLE
from kenmore.runs.jobs import Extracting, Job
from kenmore.runs.progress import kept_for
from kenmore.templates.responses import check_slots, responses
from kenmore.workers import Team

_MUC = Format(".muc")


@dataclass
class Outcome:
    """What a run did. `resumed` counts the documents that an interrupted run had already done."""

    counts: Counter[str]
    resumed: int = 0
    notes: list[str] = field(default_factory=list)  # On how the data was read.

    @property
    def documents(self) -> int:
        """How many were read."""
        return self.counts["documents"]


class Writer:
    def __init__(self, job: Job, team: Team, report: Callable[[int], None] | None = None) -> None:
        self.job, self.team, self.report = job, team, report
        self.outcome = Outcome(Counter(dict.fromkeys(("documents", *job.COUNTS), 0)))

    def write(self, corpus: Corpus, output: Path) -> None:
        job, suffix, batches = self.job, output.suffix.lower(), batches_of(corpus)
        if isinstance(job, Extracting) and suffix in (".html", ".htm"):
            from kenmore.web.events import write_events

            pairs = (pair for some in self._map(partial(counted, job), batches) for pair in some)
            write_events(pairs, job.model.roles, output)
        elif isinstance(job, Extracting) and suffix == _MUC.suffix:
            check_slots(output, job.model.slots)
            self._write_file(batches, output, _MUC)
        elif str(output) == "-":
            for piece in self._map(partial(_encode, job, Format.of(output)), batches):
                print_piece(piece)
        else:
            self._write_file(batches, output, Format.of(output))
        self.outcome.notes += corpus.notes

    def count(self, counts: Mapping[str, int], resumed: int = 0) -> None:
        self.outcome.counts.update(counts)
        self.outcome.resumed += resumed
        if self.report:
            self.report(self.outcome.documents)

    def digest(self, *inputs: Any) -> str:
        """Of all that decides a step's result."""
        return hashlib.sha256(self._identity + pickle.dumps(inputs)).hexdigest()

    def warm_up(self) -> None:
        counted(self.job, [SAMPLE])

    @cached_property
    def _identity(self) -> bytes:
        return f"{version('kenmore')} {storage.digest(self.job)}".encode()

    def _map(self, work: Callable[[Any], Any], batches: Iterable[Any]) -> Iterator[Any]:
        for result, counts in self.team.map(work, batches, self.warm_up):
            yield result
            self.count(counts)

    def _write_file(self, batches: Iterable[Any], output: Path, format: Format) -> None:
        digests = deque[str]()

        def undone() -> Iterator[Any]:
            for batch in batches:
                digest = self.digest(format, batch)
                if counts := progress.take_over(digest):
                    self.count(counts, resumed=counts["documents"])
                else:
                    digests.append(digest)
                    yield batch

        results = self.team.map(partial(_encode, self.job, format), undone(), self.warm_up)
        with kept_for(output, worth=2) as progress, closing(results):
            for piece, counts in results:
                progress.add(digests.popleft(), counts, piece)
                self.count(counts)
            progress.cut()
            with atomic(output) as draft:
                if format.is_table:
                    format.assemble(draft, (s.header for s in progress.steps()), progress.pieces())
                else:
                    progress.move(draft)


def counted(job: Job, documents: list[Document]) -> tuple[list[Any], Counter[str]]:
    """Each document with its result."""
    results: list[Any] = list(job.results(documents))
    counts = Counter(documents=len(results))
    for _, result in results:
        job.count(result, counts)
    return results, counts


def _encode(job: Job, format: Format, documents: list[Document]) -> tuple[Piece, Counter[str]]:
    results, counts = counted(job, documents)
    if isinstance(job, Extracting) and format == _MUC:
        return Piece(responses((found for _, found in results), job.model.slots)), counts
    return format.encode(results, lambda result: result.to_json(), job.cells), counts
