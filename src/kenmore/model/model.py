"""A trained filter."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, overload

import numpy as np

from kenmore.autoslog.export import domain_file, node_of
from kenmore.autoslog.ranking import rank
from kenmore.autoslog.wording import Recipe
from kenmore.corpus import Classes, Columns, Document, Label, atomic
from kenmore.corpus.labels import meaning
from kenmore.english.batch import batched
from kenmore.errors import DataError
from kenmore.kernel.compiler import Array
from kenmore.model import storage
from kenmore.model.inputs import unlabelled
from kenmore.model.results import Explanation, Pattern, Prediction
from kenmore.model.summary import Summary
from kenmore.triage.classic.filter import ClassicFilter
from kenmore.triage.cues import KIND_BITS, Kind
from kenmore.triage.evidence import Findings
from kenmore.triage.policy import DECISIONS, Policy, Verdicts
from kenmore.triage.vote import Vote

EVIDENCE = 3  # Sentences shown for each decision, unless asked otherwise.


@dataclass(frozen=True, repr=False, eq=False)
class Model:
    """Made by `kenmore.train` or `kenmore.load`. It holds sentences of the training documents."""

    classes: Classes
    columns: Columns  # Those that it was trained on, and looks for first.
    method: Vote | ClassicFilter
    policy: Policy
    summary: Summary
    fingerprints: Array  # Of the training texts.

    def __repr__(self) -> str:
        return f"<Model of {list(self.classes.names)} from {self.summary.documents} documents>"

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
        for documents, texts in batched(
            (document, document.text) for document in unlabelled(data, self.columns)
        ):
            findings = self.method.read(texts)
            verdicts = self.policy.judge(findings.scores, findings.unreadable)
            yield from zip(
                documents, self._predict(documents, findings, verdicts, evidence), strict=True
            )

    def judge(self, texts: Sequence[str]) -> Verdicts:
        """Scores and decisions as arrays, with no evidence. The columns are `classes.learned`."""
        found = (self.method.read(batch) for _, batch in batched(enumerate(texts)))
        parts = [(findings.scores, findings.unreadable) for findings in found]
        none = np.empty((0, len(self.classes.learned))), np.empty(0, bool)
        return self.policy.judge(*map(np.concatenate, zip(none, *parts, strict=True)))

    def patterns(self, label: Label | None = None, top: int | None = None) -> list[Pattern]:
        """The learned dictionary, best first: for one label, or for all that were learned."""
        records, learned = self.method.records, self.classes.learned
        wanted = [
            c for c, name in enumerate(learned) if label is None or meaning(name) == meaning(label)
        ]
        if not wanted:
            known = ", ".join(f'"{name}"' for name in learned)
            raise DataError(f'There are no patterns for the label "{label}". Choose from {known}.')
        rows = np.flatnonzero(records.keys & KIND_BITS == Kind.SIGNATURE)
        ranked = []
        for column in wanted:
            rate = self.summary.class_sizes[column] / self.summary.documents
            order, scores = rank(records.counts[rows, column], records.totals[rows], rate)
            ranked += [(score, row, column) for score, row in zip(scores, rows[order], strict=True)]
        ranked.sort(key=lambda entry: -entry[0])
        return [
            Pattern(
                records.wordings[row],
                learned[column],
                int(records.counts[row, column]),
                int(records.totals[row]),
                float(score),
                records.examples(row, column, True, self.method.excerpts),
                node_of(
                    Recipe(*records.recipes[row]),
                    records.wordings[row],
                    learned[column],
                    self.method.domain,
                ),
            )
            for score, row, column in ranked[:top]
        ]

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
        ]
        with atomic(path) as draft:
            draft.write_text(domain_file(self.method.domain, entries), "utf-8", "replace")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write one file, whole or not at all."""
        storage.save(self, path)

    def _predict(
        self, documents: list[Document], findings: Findings, verdicts: Verdicts, most: int
    ) -> Iterator[Prediction]:
        learned, slope = self.classes.learned, self.policy.slope
        asked = verdicts.given | (np.arange(len(learned)) == verdicts.top[:, None])
        rows, columns = np.nonzero(asked)
        order = np.lexsort((-verdicts.logits[rows, columns], rows))
        rows, columns = rows[order], columns[order]
        biases = (slope * self.method.biases + self.policy.intercepts)[columns]
        table = (
            rows.tolist(),
            columns.tolist(),
            verdicts.probabilities[rows, columns].tolist(),
            biases.tolist(),
            (verdicts.logits[rows, columns] - biases).tolist(),
            findings.evidence(rows, columns, verdicts.given[rows, columns], slope, most),
        )
        explained: list[list[Explanation]] = [[] for _ in documents]
        for row, column, score, bias, total, evidence in zip(*table, strict=True):
            remainder = total - sum([item.weight for item in evidence])
            explained[row].append(Explanation(learned[column], score, bias, remainder, evidence))
        outcomes = self.classes.labels(verdicts.given), verdicts.decisions.tolist(), explained
        for document, scores, label, decision, why in zip(
            documents, verdicts.probabilities.tolist(), *outcomes, strict=True
        ):
            by_class = dict(zip(learned, scores, strict=True))
            yield Prediction(document.id, label, why[0].score, DECISIONS[decision], why, by_class)


def load(path: str | os.PathLike[str]) -> Model:
    """Open a saved model. This runs no code from the file."""
    return storage.load(Model, path)
