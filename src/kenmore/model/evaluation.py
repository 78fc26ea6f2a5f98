"""How a model does on documents with labels or answers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from kenmore.corpus import Corpus, Document, Label
from kenmore.corpus.answers import UNTYPED, in_one_spelling
from kenmore.corpus.classes import NO_LABELS
from kenmore.corpus.names import role_in, simplified
from kenmore.corpus.values import listed
from kenmore.errors import DataError
from kenmore.extraction.results import Event
from kenmore.extraction.scoring import Comparison, Scores, compare, unmatchable
from kenmore.kernel.compiler import Array
from kenmore.model.inputs import annotated, fingerprints, labelled, supervised
from kenmore.model.model import Model
from kenmore.model.results import Prediction
from kenmore.templates.keys import recast
from kenmore.triage.curves import Curve, Share
from kenmore.triage.outlook import Outlook
from kenmore.triage.policy import Verdicts

WORST = 10  # Errors kept of each kind.


class ClassScores(NamedTuple):
    """Precision and recall are those of the labels given, whatever the decision."""

    label: Label
    precision: Share
    recall: Share
    curve: Curve

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall."""
        return 2 * self.recall.part / max(self.precision.whole + self.recall.whole, 1)

    def to_json(self) -> dict[str, Any]:
        return {
            "label": self.label,
            "precision": self.precision.to_json(),
            "recall": self.recall.to_json(),
            "f1": self.f1,
            "average_precision": self.curve.average_precision,
        }


class Mistake(NamedTuple):
    """A document that was given a wrong label, or was not given a right one."""

    document: Document
    truth: Label | list[Label]
    prediction: Prediction


class Miss(NamedTuple):
    """A document's extracted events, and how they differ from its answers."""

    document: Document
    events: list[Event]
    comparison: Comparison


@dataclass(frozen=True)
class Evaluation:
    """The filter is measured on the `labelled` documents, and the extractor on the `annotated`."""

    documents: int
    notes: list[str]
    labelled: int = 0
    asked_precision: float | None = None
    classes: list[ClassScores] = field(default_factory=list)
    outlook: Outlook | None = None
    errors: dict[str, list[Mistake]] = field(default_factory=dict)  # The worst first, by kind.
    annotated: int = 0
    extraction: Scores | None = None
    misses: list[Miss] = field(default_factory=list)  # The documents with most wrong and missed.

    @property
    def average_precision(self) -> float:
        """Averaged over the classes that occur."""
        return _mean([c.curve.average_precision for c in self.classes if c.recall.whole])

    @property
    def macro_f1(self) -> float:
        """Averaged over the classes that occur or are predicted. Of two, only the positive one."""
        return _mean([c.f1 for c in self.classes if c.recall.whole or c.precision.whole])

    def to_json(self) -> dict[str, Any]:
        """The figures, as `kenmore evaluate --json` prints them."""
        result: dict[str, Any] = {"documents": self.documents}
        if self.outlook:
            result |= {
                "average_precision": self.average_precision,
                "macro_f1": self.macro_f1,
                "bands": self.outlook.to_json(),
                "classes": [scores.to_json() for scores in self.classes],
            }
        if self.extraction:
            result |= {"annotated": self.annotated, **self.extraction.to_json()}
        return result | {"notes": self.notes}


def evaluate(
    model: Model,
    data: Any,
    labels: Iterable[Any] | None = None,
    *,
    text: Sequence[str] = (),
    label: Sequence[str] = (),
    role: Sequence[str] = (),
    id: str | None = None,
    encoding: str | None = None,
) -> Evaluation:
    """Score a model on documents with labels or answers, given as they are to `kenmore.train`."""
    columns = {"label": label, "role": role}
    if not isinstance(data, Corpus):
        columns = columns_for(model, label, role)
    documents, notes = supervised(
        labelled(data, labels, text=text, id=id, encoding=encoding, **columns)
    )
    documents = _without_picked(documents, notes)
    with_labels = [d for d in documents if d.labels is not None]
    with_answers = annotated(documents, model.classes if model.filter else None)
    if model.clerk:
        with_answers = [recast(document, model.clerk.domain) for document in with_answers]
    evaluation = Evaluation(len(documents), notes)
    if model.filter and with_labels:
        evaluation = _with_filter(evaluation, model, with_labels)
    elif model.filter:
        notes.append("The filter was not measured: the documents have no labels.")
    if model.extractor and with_answers:
        evaluation = _with_extractor(evaluation, model, with_answers)
    elif model.extractor:
        notes.append("The extractor was not measured: the documents have no answers.")
    if not evaluation.labelled and not evaluation.annotated:
        raise DataError(
            NO_LABELS
            if model.filter
            else "The model is an extractor, and no document has answers. Name their columns "
            f"with --role: it has learned {listed(model.roles)}."
        )
    if seen := np.isin(fingerprints(documents), model.fingerprints).sum():
        notes.append(
            f"The model was trained on {seen:,} of these texts, which flatters its scores."
        )
    return evaluation


def columns_for(model: Model, label: Sequence[str], role: Sequence[str]) -> dict[str, Any]:
    """The options with which `kenmore.read` finds what a model can be measured on."""
    usual = replace(model.columns, roles=tuple(model.roles))
    return {"label": label, "role": role if model.extractor else "none", "usual": usual}


def _without_picked(documents: list[Document], notes: list[str]) -> list[Document]:
    random = [document for document in documents if not document.picked]
    if not random:
        raise DataError(
            "All these labels were picked while teaching, so they cannot measure a model. "
            "Label some documents at random, or run an audit in `kenmore teach`."
        )
    if picked := len(documents) - len(random):
        notes.append(f"Left out for having been picked, which would skew the figures: {picked:,}.")
    return random


def _with_filter(evaluation: Evaluation, model: Model, documents: list[Document]) -> Evaluation:
    targets = model.classes.targets(documents)
    verdicts = model.judge([document.text for document in documents])
    columns = zip(
        model.classes.learned, verdicts.logits.T, verdicts.given.T, targets.T, strict=True
    )
    classes = [
        ClassScores(name, Share.of(truth[given]), Share.of(given[truth]), Curve.of(scores, truth))
        for name, scores, given, truth in columns
    ]
    return replace(
        evaluation,
        labelled=len(documents),
        asked_precision=model.require_filter().summary.precision,
        classes=classes,
        outlook=Outlook.of(verdicts, targets, slice(None)),
        errors=_worst_errors(model, documents, verdicts, targets),
    )


def _with_extractor(evaluation: Evaluation, model: Model, documents: list[Document]) -> Evaluation:
    documents = in_one_spelling(documents, model.roles)
    typed = any(answer.type != UNTYPED for d in documents for answer in d.answers or ())
    typed &= model.require_extractor().types != [UNTYPED]
    columns = {
        simplified(role_in(name)) for d in documents if d.columns for name in d.columns.roles
    }
    absent = [role for role in model.roles if columns and simplified(role) not in columns]
    if absent:
        evaluation.notes.append(f"Not measured, for want of a column: {listed(absent)}.")
    results = []
    for document, (_, events) in model.stream_events(documents):
        answers = [a if typed else a._replace(type=UNTYPED) for a in document.answers or ()]
        compared = [
            event._replace(
                type=event.type if typed else UNTYPED,
                roles={role: found for role, found in event.roles.items() if role not in absent},
            )
            for event in events
        ]
        results.append(Miss(document, events, compare(answers, compared)))
    if loose := sum(unmatchable(d.answers or (), d.text) for d in documents):
        evaluation.notes.append(
            f"Answers that are not written as in their texts, and so count as missed: {loose:,}."
        )
    scores = Scores.of([result.comparison for result in results])
    misses = [result for result in results if result.comparison.mistakes]
    misses.sort(key=lambda miss: -miss.comparison.mistakes)
    return replace(evaluation, annotated=len(documents), extraction=scores, misses=misses[:WORST])


def _worst_errors(
    model: Model, documents: list[Document], verdicts: Verdicts, targets: Array
) -> dict[str, list[Mistake]]:
    wrong = np.where(verdicts.given & ~targets, verdicts.logits, -np.inf).max(axis=1)
    missed = np.where(targets & ~verdicts.given, -verdicts.logits, -np.inf).max(axis=1)
    kinds = {"Wrongly labelled": wrong, "Missed": np.where(wrong > -np.inf, -np.inf, missed)}
    truths, errors = model.classes.labels(targets), {}
    for kind, badness in kinds.items():
        rows = [row for row in np.argsort(-badness)[:WORST] if badness[row] > -np.inf]
        predictions = model.classify([documents[row] for row in rows])
        errors[kind] = [
            Mistake(documents[row], truths[row], prediction)
            for row, prediction in zip(rows, predictions, strict=True)
        ]
    return errors


def _mean(values: list[float]) -> float:
    return sum(values) / max(len(values), 1)
