"""From a method's raw scores to probabilities, labels and decisions."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from kenmore.kernel.compiler import Array

DECISIONS = ("reject", "review", "accept")
REJECT, REVIEW, ACCEPT = range(3)


class Verdicts(NamedTuple):
    """A row for each document."""

    logits: Array
    probabilities: Array
    given: Array  # The classes that it is labelled with.
    top: Array  # Its likeliest class.
    confidence: Array  # The probability of its weakest label, or of the top class if it has none.
    decisions: Array

    @property
    def claimed(self) -> Array:
        """What accepting it would claim: all its labels, or else its top class."""
        return np.asarray(self.given | (np.arange(self.given.shape[1]) == self.top[:, None]))


@dataclass(frozen=True)
class Policy:
    """Thresholds are probabilities. `accept_from` is None when no band can be vouched for."""

    slope: float
    intercepts: Array
    exclusive: bool  # Whether each document has exactly one of the learned classes.
    label_from: Array
    accept_from: float | None = None
    reject_below: float = 0.0

    def judge(self, scores: Array, unreadable: Array) -> Verdicts:
        """An `unreadable` document has too few known words to judge it by, so a person must."""
        logits = self.slope * scores + self.intercepts
        probabilities, top = sigmoid(logits), logits.argmax(axis=1)
        highest, given = probabilities.max(axis=1), probabilities >= self.label_from
        labelled = given.any(axis=1)
        if self.exclusive:
            given = np.arange(scores.shape[1]) == top[:, None]
        confidence = np.where(given, probabilities, highest[:, None]).min(axis=1)
        decisions = np.where(~labelled & (highest < self.reject_below), REJECT, REVIEW)
        if self.accept_from is not None:
            decisions[labelled & (confidence >= self.accept_from)] = ACCEPT
        decisions[unreadable] = REVIEW
        return Verdicts(logits, probabilities, given, top, confidence, decisions)


def sigmoid(logits: Array) -> Array:
    with np.errstate(over="ignore"):
        return np.asarray(1 / (1 + np.exp(-logits)))


def logit(probabilities: Array) -> Array:
    safe = np.clip(probabilities.astype(float), 1e-9, 1 - 1e-9)
    return np.asarray(np.log(safe / (1 - safe)))


def log_loss(logits: Array, truths: Array) -> Array:
    """Of each logit. A truth may be a probability."""
    return np.asarray(np.logaddexp(0, logits) - truths * logits)


def is_right(verdicts: Verdicts, targets: Array) -> Array:
    """Whether accepting each document would be right."""
    return np.asarray((targets | ~verdicts.claimed).all(axis=1))
