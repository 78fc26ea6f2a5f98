"""How a model does on labelled documents."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from kenmore.corpus import Document, Label
from kenmore.kernel.compiler import Array
from kenmore.model.inputs import fingerprints, labelled, with_labels
from kenmore.model.model import Model
from kenmore.model.results import Prediction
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
        return 2 * self.recall.part / max(self.precision.whole + self.recall.whole, 1)

    def to_json(self) -> dict[str, Any]:
        return {
            "label": self.label,
            "precision": self.precision.to_json(),
            "recall": self.recall.to_json(),
            "f1": self.f1,
            "average_precision": self.curve.average_precision,
        }


class Error(NamedTuple):
    document: Document
    truth: Label | list[Label]
    prediction: Prediction


@dataclass(frozen=True)
class Evaluation:
    documents: int
    asked_precision: float
    classes: list[ClassScores]
    outlook: Outlook
    errors: dict[str, list[Error]]  # The worst of each kind, worst first.
    notes: list[str]

    @property
    def average_precision(self) -> float:
        """Averaged over the classes that occur."""
        return _mean([c.curve.average_precision for c in self.classes if c.recall.whole])

    @property
    def macro_f1(self) -> float:
        """Averaged over the classes that occur or are predicted. Of two, only the positive one."""
        return _mean([c.f1 for c in self.classes if c.recall.whole or c.precision.whole])

    def to_json(self) -> dict[str, Any]:
        return {
            "documents": self.documents,
            "average_precision": self.average_precision,
            "macro_f1": self.macro_f1,
            "bands": self.outlook.to_json(),
            "classes": [scores.to_json() for scores in self.classes],
            "notes": self.notes,
        }


def evaluate(
    model: Model,
    data: Any,
    labels: Iterable[Any] | None = None,
    *,
    text: Sequence[str] = (),
    label: Sequence[str] = (),
    id: str | None = None,
    encoding: str | None = None,
) -> Evaluation:
    """Score a model on labelled documents, given as they are to `kenmore.train`."""
    corpus = labelled(
        data, labels, text=text, label=label, id=id, encoding=encoding, usual=model.columns
    )
    documents, notes = with_labels(corpus)
    targets = model.classes.targets(documents)
    verdicts = model.judge([document.text for document in documents])
    if seen := np.isin(fingerprints(documents), model.fingerprints).sum():
        notes.append(
            f"The model was trained on {seen:,} of these texts, which flatters its scores."
        )
    columns = zip(
        model.classes.learned, verdicts.logits.T, verdicts.given.T, targets.T, strict=True
    )
    classes = [
        ClassScores(name, Share.of(truth[given]), Share.of(given[truth]), Curve.of(scores, truth))
        for name, scores, given, truth in columns
    ]
    outlook = Outlook.of(verdicts, targets, slice(None))
    errors = _worst_errors(model, documents, verdicts, targets)
    return Evaluation(
        len(documents), model.require_filter().summary.precision, classes, outlook, errors, notes
    )


def _worst_errors(
    model: Model, documents: list[Document], verdicts: Verdicts, targets: Array
) -> dict[str, list[Error]]:
    wrong = np.where(verdicts.given & ~targets, verdicts.logits, -np.inf).max(axis=1)
    missed = np.where(targets & ~verdicts.given, -verdicts.logits, -np.inf).max(axis=1)
    kinds = {"Wrongly labelled": wrong, "Missed": np.where(wrong > -np.inf, -np.inf, missed)}
    truths, errors = model.classes.labels(targets), {}
    for kind, badness in kinds.items():
        rows = [row for row in np.argsort(-badness)[:WORST] if badness[row] > -np.inf]
        predictions = model.classify([documents[row] for row in rows])
        errors[kind] = [
            Error(documents[row], truths[row], prediction)
            for row, prediction in zip(rows, predictions, strict=True)
        ]
    return errors


def _mean(values: list[float]) -> float:
    return sum(values) / max(len(values), 1)
