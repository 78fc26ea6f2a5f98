"""A trained model: a filter, an extractor, or both."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, overload

import numpy as np

from kenmore.autoslog.export import domain_file
from kenmore.circus.domains.domain import Domain
from kenmore.circus.views import Parse
from kenmore.corpus import Classes, Columns, Document, Label, atomic
from kenmore.corpus.labels import meaning
from kenmore.deep.reader import Reader
from kenmore.english.batch import batches_of
from kenmore.errors import DataError
from kenmore.extraction.extractor import Extractor
from kenmore.extraction.key import Unaligned
from kenmore.extraction.report import Report
from kenmore.extraction.results import Extraction
from kenmore.kernel.compiler import Array
from kenmore.model import storage
from kenmore.model.filter import Filter
from kenmore.model.inputs import unlabelled
from kenmore.model.parsing import Date, stream_parses
from kenmore.model.results import Pattern, Prediction
from kenmore.model.role_patterns import role_patterns
from kenmore.model.summary import Account, Proof
from kenmore.model.templates import with_templates
from kenmore.templates.filling import Clerk
from kenmore.triage.policy import ACCEPT, Verdicts

EVIDENCE = 3  # Sentences shown for each decision, unless asked otherwise.


@dataclass(frozen=True, repr=False, eq=False)
class Model:
    """Made by `kenmore.train` or `kenmore.load`. It holds sentences of the training documents."""

    columns: Columns  # Those that it was trained on, and looks for first.
    fingerprints: Array  # Of the training texts.
    notes: list[str]  # On how they were read.
    filter: Filter | None = None
    extractor: Extractor | None = None
    report: Report | None = None  # The extractor's.
    clerk: Clerk | None = None  # For an extractor whose domain has a template.
    reader: Reader | None = None  # The close reader, if the extractor uses one.

    def __repr__(self) -> str:
        names = [*(self.filter.classes.names if self.filter else ()), *self.roles]
        return f"<Model of {names} from {self.summary.documents} documents>"

    @property
    def summary(self) -> Account:
        """What training found. Print it for the expected figures."""
        return Account(self.notes, self.filter.summary if self.filter else None, self.report)

    @property
    def classes(self) -> Classes:
        """The labels that the filter chooses among."""
        return self.require_filter().classes

    @property
    def domain(self) -> Domain:
        """The domain that it was trained with, which is empty if none was given."""
        return self.filter.method.domain if self.filter else self.require_extractor().domain

    @property
    def roles(self) -> list[str]:
        """Those that the extractor fills. There are none without an extractor."""
        return self.extractor.roles if self.extractor else []

    @property
    def slots(self) -> list[str]:
        """Those of the template that each event has, if the domain defines one."""
        return self.clerk.slots if self.clerk else []

    @property
    def unaligned(self) -> list[Unaligned]:
        """The answers that were not found in their texts, and so taught nothing."""
        return self.report.unaligned if self.report else []

    def require_filter(self) -> Filter:
        """The filter, or a `DataError` if the model has none."""
        if self.filter is None:
            raise DataError(
                "This model was trained on answers with no labels, so it can extract but not "
                "classify. To classify, train it on documents that have labels too."
            )
        return self.filter

    def require_extractor(self) -> Extractor:
        """The extractor, or a `DataError` if the model has none."""
        if self.extractor is None:
            raise DataError(
                "This model was trained on labels with no answers, so it can classify but not "
                "extract. To extract, train it with answers, and name their columns with --role."
            )
        return self.extractor

    @overload
    def classify(self, data: str, *, evidence: int = ...) -> Prediction: ...
    @overload
    def classify(self, data: Any, *, evidence: int = ...) -> list[Prediction]: ...
    def classify(self, data: Any, *, evidence: int = EVIDENCE) -> Prediction | list[Prediction]:
        """Classify one text, or many: texts, rows, a data frame, a `Path` or `kenmore.read(...)`.

        `evidence` is the most sentences to show for a decision.
        """
        predictions = [prediction for _, prediction in self.stream(data, evidence=evidence)]
        return predictions[0] if isinstance(data, str) else predictions

    def stream(
        self, data: Any, *, evidence: int = EVIDENCE
    ) -> Iterator[tuple[Document, Prediction]]:
        """Each document with its prediction, a batch at a time."""
        filter = self.require_filter()
        for documents in self._batches(data):
            yield from zip(documents, filter.predict(documents, evidence), strict=True)

    def judge(self, texts: Sequence[str]) -> Verdicts:
        """Scores and decisions as arrays, with no evidence. The columns are `classes.learned`."""
        return self.require_filter().judge(texts)

    @overload
    def extract(self, data: str) -> Extraction: ...
    @overload
    def extract(self, data: Any) -> list[Extraction]: ...
    def extract(self, data: Any) -> Extraction | list[Extraction]:
        """The events in one text, or in each of many, given as they are to `classify`."""
        extractions = [extraction for _, extraction in self.stream_events(data)]
        return extractions[0] if isinstance(data, str) else extractions

    def stream_events(self, data: Any) -> Iterator[tuple[Document, Extraction]]:
        """Each document with its events, a batch at a time."""
        extractor = self.require_extractor()
        for documents in self._batches(data):
            found = extractor.read([document.text for document in documents], self.reader)
            found = with_templates(self.clerk, documents, found) if self.clerk else found
            for document, events in zip(documents, found, strict=True):
                yield document, Extraction(document.id, events)

    @overload
    def parse(self, data: str, *, date: Date = ...) -> Parse: ...
    @overload
    def parse(self, data: Any, *, date: Date = ...) -> list[Parse]: ...
    def parse(self, data: Any, *, date: Date = None) -> Parse | list[Parse]:
        """As `kenmore.parse`, with the model's domain and the answers that it was taught."""
        parses = [parse for _, parse in self.stream_parses(data, date=date)]
        return parses[0] if isinstance(data, str) else parses

    def stream_parses(self, data: Any, *, date: Date = None) -> Iterator[tuple[Document, Parse]]:
        """Each document with its parse, a batch at a time."""
        return stream_parses(unlabelled(data, self.columns), self.domain, date)

    def patterns(self, label: Label | None = None, top: int | None = None) -> list[Pattern]:
        """The learned dictionary, best first: for one label or role, or else for all labels.

        A model with no filter gives those of all roles.
        """
        learned = self.filter.classes.learned if self.filter else ()
        classes, roles = _places_of(label, learned), _places_of(label, self.roles)
        if self.filter and classes:
            return self.filter.patterns(classes, top)
        if self.extractor and roles:
            return role_patterns(self.extractor, roles, top)
        known = ", ".join(f'"{name}"' for name in (*learned, *self.roles))
        raise DataError(f'There are no patterns for the label "{label}". Choose from {known}.')

    def export_patterns(
        self, path: str | os.PathLike[str], label: Label | None = None, top: int | None = None
    ) -> None:
        """Write the dictionary as a domain file, for a person to prune."""
        entries = [
            (
                entry.node,
                f"{entry.relevant} of {entry.total} are {entry.label}: {entry.examples[0].text}",
            )
            for entry in self.patterns(label, top)
            if entry.node
        ]
        with atomic(path) as draft:
            draft.write_text(domain_file(self.domain, entries), "utf-8", "replace")

    def would_accept(self, texts: Sequence[str], threshold: float) -> Array:
        """Which texts a proof at this score would accept: those that its audit must draw from."""
        verdicts = self.require_filter().accepting_from(threshold).judge(texts)
        return np.asarray(verdicts.decisions == ACCEPT)

    def with_proof(self, proof: Proof) -> "Model":
        """A copy that accepts what an audit of this very model proved. Retraining voids a proof."""
        return replace(self, filter=self.require_filter().accepting_from(proof.threshold, proof))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write one file, whole or not at all."""
        storage.save(self, path)

    def _batches(self, data: Any) -> Iterator[list[Document]]:
        return batches_of(unlabelled(data, self.columns))


def load(path: str | os.PathLike[str]) -> Model:
    """Open a saved model. This runs no code from the file."""
    return storage.load(Model, path)


def _places_of(label: Label | None, names: Sequence[Label]) -> list[int]:
    """Of the names that mean the label, or of all if there is none."""
    return [n for n, name in enumerate(names) if label is None or meaning(name) == meaning(label)]
