"""The precision that held-out results can vouch for, of documents and of fillers alike."""

import numpy as np

from kenmore.kernel.compiler import Array
from kenmore.triage.curves import Curve, lower_bound

RISK = 0.025  # That true precision lies below the bound that a threshold must clear.
SPARE = 3 / 8  # The share of the allowed errors that is kept back for the luck of the next batch.


def independent_trials(groups: Array, random: Array) -> Array:
    """A mask of the `random` documents, with only the first of each group of near-duplicates."""
    counted = np.zeros(len(groups), bool)
    counted[random[np.unique(groups[random], return_index=True)[1]]] = True
    return counted


def supported_precision(right: Array, taken: Array) -> Array:
    """The precision that a record can vouch for. The bound limits short ones, the spare long."""
    spared = 1 - (1 - right / taken) / (1 - SPARE)
    return np.asarray(np.minimum(lower_bound(right, taken, RISK), spared))


def vouch(curve: Curve, precision: float) -> tuple[float | None, float]:
    """The lowest score that supports a precision, if any does, and the most that any supports."""
    bounds = supported_precision(curve.right, curve.taken)
    enough = curve.thresholds[bounds >= precision]
    return float(enough[-1]) if len(enough) else None, float(bounds.max(initial=0))


def lower_offer(supported: float) -> str:
    """A further sentence for a refusal, with the precision to ask for, if that is worth having."""
    floor = int(100 * supported)
    return f" They do support --precision {floor / 100}." if floor >= 50 else ""
