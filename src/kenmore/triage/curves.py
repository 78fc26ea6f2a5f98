"""Precision and recall at every threshold, and confidence bounds on them."""

from typing import Any, NamedTuple

import numpy as np

from kenmore.kernel.compiler import Array


class Curve(NamedTuple):
    """For each distinct score, from the highest: how many reach it, and how many are right."""

    thresholds: Array
    taken: Array
    right: Array

    @classmethod
    def of(cls, scores: Array, truth: Array) -> "Curve":
        negated, groups, sizes = np.unique(-scores, return_inverse=True, return_counts=True)
        return cls(-negated, np.cumsum(sizes), np.cumsum(np.bincount(groups, truth)))

    @property
    def precision(self) -> Array:
        return np.asarray(self.right / self.taken)

    @property
    def recall(self) -> Array:
        return np.asarray(self.right / max(self.right[-1], 1))

    @property
    def f1(self) -> Array:
        return np.asarray(2 * self.right / (self.taken + self.right[-1]))

    @property
    def average_precision(self) -> float:
        return float(np.diff(self.recall, prepend=0) @ self.precision)

    def best_recall(self, precision: float) -> float:
        return float(self.recall[self.precision >= precision].max(initial=0))


def mean_average_precision(scores: Array, targets: Array) -> float | None:
    pairs = zip(scores.T, targets.T, strict=True)
    curves = [Curve.of(column, truth) for column, truth in pairs if truth.any()]
    return float(np.mean([curve.average_precision for curve in curves])) if curves else None


class Share(NamedTuple):
    """So many out of so many, as a precision or a recall is."""

    part: int
    whole: int

    @classmethod
    def of(cls, truths: Array) -> "Share":
        return cls(int(truths.sum()), len(truths))

    @property
    def value(self) -> float | None:
        """The part over the whole, or None if the whole is 0."""
        return self.part / self.whole if self.whole else None

    @property
    def interval(self) -> tuple[float, float]:
        """The exact 95% interval."""
        low = lower_bound(self.part, self.whole, 0.025)
        return float(low), 1 - float(lower_bound(self.whole - self.part, self.whole, 0.025))

    def __str__(self) -> str:
        if self.value is None:
            return "not measurable (0 of 0)"
        low, high = self.interval
        return (
            f"{self.value:.1%} ({self.part} of {self.whole}; 95% interval {low:.1%} to {high:.1%})"
        )

    def to_json(self) -> dict[str, Any]:
        return {"value": self.value, **self._asdict(), "interval": list(self.interval)}


def lower_bound(part: Any, whole: Any, risk: float) -> Array:
    """The Clopper-Pearson bound that a true share lies below with chance `risk` at most."""
    from scipy.special import betaincinv  # Slow to import, and classifying does not need it.

    return np.where(part > 0, betaincinv(np.maximum(part, 1e-9), whole - part + 1, risk), 0.0)
