"""Prove a frozen model's precision, from checks of its accepted documents in a random order.

The bound is a confidence sequence: it holds at every check at once, so the user may stop whenever
they like. See "The teaching loop" in docs/how-it-works.md.
"""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from kenmore.kernel.compiler import Array
from kenmore.triage.curves import Curve

BUDGET = 0.05  # The chance that any bound of any of a project's audits is ever wrong.
MOST_CHECKS = 400  # An audit that seems to need more is not worth going on with.
_FIRST_SHARE = 0.6  # Of the budget.
FEWEST_ACCEPTED = 20  # A proof about fewer says too little of the threshold.
# Shares of the allowed errors: what a threshold's scores may predict, and what it tends to make.
_AIM, _USUAL = 0.7, 0.3

# Each bet is that errors are only this share as common as a doubter claims.
_BETS = np.array([0.0, 0.2, 0.4, 0.6, 0.8])
_STAKES = np.array([0.3, 0.3, 0.25, 0.1, 0.05])


class Standing(NamedTuple):
    """Where an audit stands."""

    checked: int
    right: int
    bound: float  # Precision is at least this.
    remaining: int  # Checks to go at the present rate of errors, at worst all that are left.
    verdict: Literal["proved", "open", "hopeless"]  # The last is advice: going on stays valid.


def risk_of(earlier: int) -> float:
    """An audit's part of the budget, after so many earlier ones, finished or abandoned."""
    if not earlier:
        return BUDGET * _FIRST_SHARE
    return BUDGET * (1 - _FIRST_SHARE) / (earlier * (earlier + 1))


def choose_threshold(scores: Array, precision: float) -> float | None:
    """The score to accept from, given those of the unlabelled documents. None if none is ready.

    This is a guess that claims nothing: a poor one costs checks, and never a false proof.
    """
    expected = Curve.of(scores[scores >= 0.5], scores[scores >= 0.5])
    safe = (1 - expected.precision <= _AIM * (1 - precision)) & (expected.taken >= FEWEST_ACCEPTED)
    return float(expected.thresholds[safe][-1]) if safe.any() else None


def checking_order(accepted: Array, seed: int) -> Array:
    """The order in which to check the accepted documents. Fix it when the audit starts."""
    return np.random.default_rng(seed).permutation(accepted)


def standing(
    checks: Sequence[bool] | Array, accepted: int, precision: float, risk: float
) -> Standing:
    """`checks` say whether each was right, in order. One that was skipped counts as wrong."""
    wrong = ~np.asarray(checks, bool)
    checked, errors = len(wrong), int(wrong.sum())
    bound = precision_bound(checks, accepted, risk)
    if bound >= precision:
        return Standing(checked, checked - errors, bound, 0, "proved")

    too_many = _too_many(accepted, precision)
    present = (errors + 0.5) / (checked + 0.5 / (_USUAL * (1 - precision)))
    hoped = max(errors - np.sqrt(errors), 0) / max(checked, 1)  # If luck has been bad.
    likely, fewest = (_remaining(wrong, r, accepted, too_many, risk) for r in (present, hoped))
    hopeless = errors >= too_many or (errors > 2 and not 0 < fewest <= MOST_CHECKS)
    remaining = likely or accepted - checked
    return Standing(checked, checked - errors, bound, remaining, "hopeless" if hopeless else "open")


def precision_bound(checks: Sequence[bool] | Array, accepted: int, risk: float) -> float:
    """The precision that `accepted` documents have at least, by checks of some of them."""
    wrong = ~np.asarray(checks, bool)
    if not len(wrong):
        return 0.0
    possible = range(accepted - int((~wrong).sum()) + 1)
    refuted = bisect_left(possible, True, key=lambda n: wealth(wrong, accepted, n)[-1] >= 1 / risk)
    return (accepted - (refuted - 1)) / accepted


def _too_many(accepted: int, precision: float) -> int:
    """The fewest errors that fall short of the precision."""
    return bisect_left(range(accepted), True, key=lambda n: (accepted - n) / accepted < precision)


def wealth(wrong: Array, accepted: int, claimed: int) -> Array:
    """After each check, the winnings from 1 staked against there being `claimed` errors or more.

    If there are, each bet is at best fair, so the winnings ever reach 1 / risk with chance `risk`
    at most (Ville's inequality).
    """
    left = accepted - np.arange(len(wrong))
    chances = np.clip((claimed - (wrong.cumsum() - wrong)) / left, 0, 1 - 1e-12)[:, None]
    payoffs = np.where(wrong[:, None], _BETS, (1 - _BETS * chances) / (1 - chances))
    logs = np.log(np.maximum(payoffs, 1e-300)).cumsum(axis=0)
    return np.asarray(np.exp(np.minimum(logs, 100)) @ _STAKES)


def _remaining(wrong: Array, rate: float, accepted: int, claimed: int, risk: float) -> int:
    """The checks until `claimed` errors are refuted, if more come evenly at a rate; 0 if never."""
    left = accepted - len(wrong)
    coming = np.diff(np.round(rate * np.arange(min(left, 10 * MOST_CHECKS) + 1))) > 0
    won = wealth(np.append(wrong, coming), accepted, claimed)[len(wrong) :] >= 1 / risk
    return int(won.argmax()) + 1 if won.any() else 0
