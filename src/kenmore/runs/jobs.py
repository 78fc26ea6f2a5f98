"""The three commands that read new documents, in a form that workers can be given."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

from kenmore.circus.domains.domain import Domain, is_domain, load_domain
from kenmore.circus.views import Parse
from kenmore.corpus import Columns, Document
from kenmore.errors import DataError
from kenmore.extraction.results import Extraction
from kenmore.model import tables
from kenmore.model.model import EVIDENCE, Model, load
from kenmore.model.parsing import Date, stream_parses
from kenmore.model.results import Prediction
from kenmore.model.templates import DomainExtractor

Source: TypeAlias = Model | str | os.PathLike[str] | None  # Or a domain's name or file.


@dataclass(frozen=True)
class Classifying:
    model: Model
    evidence: int

    COUNTS = "accept", "review", "reject"

    @property
    def columns(self) -> Columns | None:
        return self.model.columns

    def results(self, documents: Iterable[Document]) -> Iterator[tuple[Document, Prediction]]:
        return self.model.stream(documents, evidence=self.evidence)

    def cells(self, prediction: Prediction) -> tables.Cells:
        return tables.prediction_cells(prediction)

    def count(self, prediction: Prediction, counts: Counter[str]) -> None:
        counts[prediction.decision] += 1


@dataclass(frozen=True)
class Extracting:
    model: Model | DomainExtractor

    COUNTS = "events", "eventless"

    @property
    def columns(self) -> Columns | None:
        return self.model.columns

    def results(self, documents: Iterable[Document]) -> Iterator[tuple[Document, Extraction]]:
        return self.model.stream_events(documents)

    def cells(self, extraction: Extraction) -> tables.Cells:
        return tables.event_cells(extraction, self.model.roles, self.model.slots)

    def count(self, extraction: Extraction, counts: Counter[str]) -> None:
        counts["events"] += len(extraction.events)
        counts["eventless"] += not extraction.events


@dataclass(frozen=True)
class Parsing:
    domain: Domain
    date: Date
    columns: Columns | None = None

    COUNTS = ()

    def results(self, documents: Iterable[Document]) -> Iterator[tuple[Document, Parse]]:
        return stream_parses(documents, self.domain, self.date)

    def cells(self, parse: Parse) -> tables.Cells:
        return (tables.frame_cells if self.domain.source else tables.clause_cells)(parse)

    def count(self, parse: Parse, counts: Counter[str]) -> None: ...


Job: TypeAlias = Classifying | Extracting | Parsing


def job_for(command: str, source: Source, evidence: int = EVIDENCE, date: Date = None) -> Job:
    if command == "parse":
        if isinstance(source, Model):
            return Parsing(source.domain, date, source.columns)
        return Parsing(load_domain(source), date)
    if command not in ("classify", "extract"):
        raise DataError(f'There is no command "{command}". Use "classify", "extract" or "parse".')
    if source is None:
        raise DataError(f"There is no model to {command} with. Give one, or the path of one.")
    if command == "extract" and not isinstance(source, Model) and is_domain(str(source)):
        return Extracting(DomainExtractor.load(source))
    model = source if isinstance(source, Model) else load(source)
    if command == "classify":
        model.require_filter()
        return Classifying(model, evidence)
    model.require_extractor()
    return Extracting(model)
