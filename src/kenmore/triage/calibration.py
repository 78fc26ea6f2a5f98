"""Set a policy from out-of-fold scores: calibrate them, then place the bands."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import minimize

from kenmore.kernel.compiler import Array
from kenmore.triage.curves import Curve
from kenmore.triage.policy import Policy, Verdicts, is_right, log_loss, sigmoid
from kenmore.triage.support import RISK, supported_precision, vouch

MOST_LOST = 0.05  # The share of relevant documents that the reject band may hold.


@dataclass(frozen=True)
class Shortfall:
    """Why nothing is accepted: the precision that the labels do support, and what might help."""

    supported: float
    more_labels: int


def calibrate(
    scores: Array, targets: Array, exclusive: bool, label_from: float | None, picked: bool = False
) -> Policy:
    """Platt scaling, with one slope for all classes. `label_from` is a raw score, if fixed."""
    positives = targets.sum(axis=0)
    soft = np.where(targets, (positives + 1) / (positives + 2), 1 / (len(targets) - positives + 2))

    def loss(parameters: Array) -> tuple[float, Array]:
        slope, logits = parameters[0], parameters[0] * scores + parameters[1:]
        errors = sigmoid(logits) - soft
        value = log_loss(logits, soft).sum() + 0.1 * (slope - 1) ** 2
        return value, np.append((errors * scores).sum() + 0.2 * (slope - 1), errors.sum(axis=0))

    start = np.append(1.0, np.zeros(scores.shape[1]))
    # The slope stays positive, so that a few unlucky folds cannot turn the ranking upside down.
    # Picked documents are hard ones, on which folds find half the slope that others would show.
    bounds = [(1.0 if picked else 0.25, None)] + [(None, None)] * scores.shape[1]
    slope, *rest = minimize(loss, start, jac=True, bounds=bounds).x.tolist()
    intercepts = np.array(rest)
    if label_from is None:
        return Policy(slope, intercepts, exclusive, np.full(len(rest), 0.0 if exclusive else 0.5))
    return Policy(slope, intercepts, exclusive, sigmoid(slope * (label_from - 1e-9) + intercepts))


def set_bands(
    policy: Policy, verdicts: Verdicts, targets: Array, counted: Array, precision: float
) -> tuple[Policy, Shortfall | None]:
    """Accept as much as a lower confidence bound on precision allows, among `counted` documents."""
    if not policy.exclusive:
        wanted = np.sort(verdicts.probabilities[counted & targets.any(axis=1)].max(axis=1))
        spared = int(MOST_LOST * (len(wanted) + 1))
        policy = replace(policy, reject_below=float(wanted[spared - 1]) if spared else 0.0)
    eligible = counted & (verdicts.probabilities >= policy.label_from).any(axis=1)
    curve = Curve.of(verdicts.confidence[eligible], is_right(verdicts, targets)[eligible])
    threshold, supported = vouch(curve, precision)
    if threshold is not None:
        return replace(policy, accept_from=threshold), None
    more = _more_labels(curve, precision, len(targets), int(targets.any(axis=1).sum()))
    return policy, Shortfall(supported, more)


def _more_labels(curve: Curve, precision: float, labels: int, positives: int) -> int:
    """Roughly how many more labels would let the bound reach the precision."""
    # Half an error more than was seen keeps a short clean run from promising too much.
    right, taken = curve.right, curve.taken + 0.5
    for growth in (1.25, 1.5, 2, 3, 4, 6, 8):
        if (supported_precision(growth * right, growth * taken) >= precision).any():
            break
    else:
        # The ranking itself must improve. Suppose that its top fifth of positives becomes clean.
        growth = max(3, 5 * np.log(RISK) / np.log(precision) / max(positives, 1))
    return int(float(f"{(growth - 1) * labels:.1g}")) or 1
