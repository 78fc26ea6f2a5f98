"""Learn from held-out scores how far to believe the reader, and which documents to give it."""

import numpy as np

from kenmore.kernel.compiler import Array
from kenmore.triage.blend import fit_blend
from kenmore.triage.calibration import calibrate
from kenmore.triage.close import Doubt
from kenmore.triage.policy import log_loss, sigmoid

KEPT_GAIN = 0.96  # The band is the narrowest that keeps this share of what reading all would gain.
# The held-out readers saw less than the final one, so the blend starts in the reader's favour.
_PRIOR, _STIFFNESS = (0.33, 0.9, 0.0), 60.0
_LEAST_GAIN = 0.003  # In log loss, for each document.
_CHANCE = 3.0  # Standard errors.
_ANY = 1e9


def learn_doubt(scores: Array, reader_logits: Array, targets: Array) -> Doubt | None:
    """None if the reader is no better than chance, would change little, or plainly does harm."""
    if _evidence(reader_logits, targets) < _CHANCE:
        return None
    vote, reader = (calibrate(part, targets, False, None) for part in (scores, reader_logits))
    own = vote.slope * scores + vote.intercepts
    traits = np.stack(
        [own, reader.slope * reader_logits + reader.intercepts, np.ones_like(own)], axis=2
    )
    columns, prior = np.indices(targets.shape)[1].ravel(), np.tile(_PRIOR, (targets.shape[1], 1))
    weights = fit_blend(
        traits.reshape(-1, 3), columns, targets.ravel(), prior, _STIFFNESS, np.ones(targets.size)
    )
    weights[:, :2] = np.maximum(weights[:, :2], 0.05)
    blended = (traits * weights).sum(axis=2)
    actual = (log_loss(own, targets) - log_loss(blended, targets)).sum(axis=1)
    # What the blend itself expects to gain is far steadier than what it happened to gain.
    gains = (log_loss(own, sigmoid(blended)) - log_loss(blended, sigmoid(blended))).sum(axis=1)
    harms = actual.mean() + 2 * actual.std() / np.sqrt(len(actual)) < 0
    if harms or gains.mean() < _LEAST_GAIN:
        return None
    low, high = _narrowest(own.max(axis=1) / vote.slope, gains)
    trusts, worths, shifts = weights.T
    shifts = shifts + (trusts - 1) * vote.intercepts + worths * reader.intercepts
    centres, worths = -vote.intercepts / vote.slope, worths * reader.slope / vote.slope
    return Doubt(centres, low, high, trusts, worths, shifts / vote.slope)


def _evidence(logits: Array, truths: Array) -> float:
    """By how many standard errors the logits go with the truth."""
    products = (logits - logits.mean(axis=0)) * (truths - truths.mean(axis=0))
    spread = np.sqrt((logits.var(axis=0) * truths.var(axis=0)).sum() * len(truths))
    return float(products.sum() / (spread + 1e-12))


def _narrowest(scores: Array, gains: Array) -> tuple[float, float]:
    order = np.argsort(scores)
    totals = np.append(0, gains[order].cumsum())
    stops = totals.searchsorted(totals[:-1] + KEPT_GAIN * totals[-1])
    first = int(np.where(stops <= len(order), stops - np.arange(len(order)), np.inf).argmin())
    edges = np.concatenate([[-_ANY], (scores[order][1:] + scores[order][:-1]) / 2, [_ANY]])
    return float(edges[first]), float(edges[min(stops[first], len(order))])
