"""What a model returns."""

from typing import Any, NamedTuple

from kenmore.autoslog.records import Precedent
from kenmore.corpus import Label
from kenmore.triage.close import ReaderShare
from kenmore.triage.evidence import Evidence


class Explanation(NamedTuple):
    """Why a class has its score: logit(score) = bias + the evidence's weights + remainder.

    If a close reader read the document, its weight is added too.
    """

    label: Label
    score: float
    bias: float
    remainder: float
    evidence: list[Evidence]
    reader: ReaderShare | None = None

    def to_json(self) -> dict[str, Any]:
        """As an item of a prediction's `further_labels`."""
        result = {**self._asdict(), "evidence": [item.to_json() for item in self.evidence]}
        reader = result.pop("reader")
        return result | {"reader": reader.to_json()} if reader else result


class Prediction(NamedTuple):
    """A document's label and decision. `score` is the probability of `explanations[0].label`.

    With two classes that is the positive one. Otherwise it is the likeliest, and each further
    label that a document is given has an explanation of its own.
    """

    id: str
    label: Label | list[Label]
    score: float
    decision: str
    explanations: list[Explanation]
    scores: dict[Label, float]

    @property
    def evidence(self) -> list[Evidence]:
        """The sentences that weigh most for or against `explanations[0].label`."""
        return self.explanations[0].evidence

    @property
    def bias(self) -> float:
        """The logit before any of the text is read."""
        return self.explanations[0].bias

    @property
    def remainder(self) -> float:
        """What the sentences that are not shown add to the logit."""
        return self.explanations[0].remainder

    @property
    def reader(self) -> ReaderShare | None:
        """The close reader's part of the logit, if it read this document."""
        return self.explanations[0].reader

    def to_json(self) -> dict[str, Any]:
        """As a line of `kenmore classify`'s JSON output."""
        first, *others = self.explanations
        result: dict[str, Any] = {
            "id": self.id,
            "label": self.label,
            "score": self.score,
            "decision": self.decision,
            "evidence": [item.to_json() for item in first.evidence],
            "bias": first.bias,
            "remainder": first.remainder,
        }
        if first.reader:
            result["reader"] = first.reader.to_json()
        if len(self.scores) > 1:
            result["scores"] = {str(label): score for label, score in self.scores.items()}
        if others:
            result["further_labels"] = [other.to_json() for other in others]
        return result


class Pattern(NamedTuple):
    """An entry of the dictionary: `relevant` of the `total` texts that hold it have the label."""

    pattern: str
    label: Label
    relevant: int
    total: int
    score: float
    examples: list[Precedent]
    node: dict[str, Any]  # The same pattern, as a concept node of a domain file.
    key: str  # The same after any retraining. `train` takes those to drop.

    def to_json(self) -> dict[str, Any]:
        """As a line of `kenmore patterns`'s JSON output."""
        return {**self._asdict(), "examples": [example._asdict() for example in self.examples]}
