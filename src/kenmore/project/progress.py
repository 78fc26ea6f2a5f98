"""How far teaching has come, and when to stop."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kenmore.kernel.compiler import Array
from kenmore.project.asking import ENOUGH, NO, UNLABELLED, YES
from kenmore.triage.curves import Share
from kenmore.triage.policy import logit, sigmoid

_FEWEST_ANSWERS = 40  # For an estimate.
_SAMPLES = 2000
# How scores tend to be off on the documents that were not asked about: a mean and a deviation.
_LOG_SLOPE, _SHIFT = (0.25, 0.4), (-0.3, 0.5)
_SPAN, _SETTLED = 50, 0.1  # A model has settled once so many labels cause so little turnover.


class Asked(NamedTuple):
    """The loop's answered questions, in order. Imported labels and audit checks are not here."""

    scores: Array  # Each document's when it was asked, so before it was learned. NaN for none.
    answers: Array  # True for yes.
    drawn: Array  # As `Questions.drawn` said.


class Point(NamedTuple):
    """How often the suggestion was right, over the questions that lead up to this point."""

    answers: int
    found: int  # The answers so far that were yes.
    drawn: Share  # On random documents, which is an honest measure.
    picked: Share  # On the others, which were chosen for being hard.


class Estimate(NamedTuple):
    value: float
    low: float  # With `high`, a range that holds the truth about nine times in ten.
    high: float


class Advice(NamedTuple):
    stop: bool
    text: str


def learning_curve(asked: Asked, step: int = 20) -> list[Point]:
    """A point for each `step` answers."""
    right, scored = (asked.scores >= 0.5) == asked.answers, ~np.isnan(asked.scores)
    points = []
    for stop in range(step, len(right) + 1, step):
        recent = scored & (np.arange(len(right)) < stop) & (np.arange(len(right)) >= stop // 2)
        shares = (Share.of(right[recent & side]) for side in (asked.drawn, ~asked.drawn))
        points.append(Point(stop, int(asked.answers[:stop].sum()), *shares))
    return points


def missed_positives(scores: Array, asked: Asked) -> Estimate | None:
    """Of the unlabelled documents, which have these scores, the positives that score under 0.5.

    None while there are too few answers to tell.
    """
    scored = ~np.isnan(asked.scores)
    if scored.sum() < _FEWEST_ANSWERS:
        return None
    random, fair = np.random.default_rng(0), scored & asked.drawn
    slopes, shifts = _corrections(asked.scores[fair], asked.answers[fair], random)
    levels, sizes = np.unique(logit(scores[scores < 0.5]).round(1), return_counts=True)
    missed = random.binomial(sizes, sigmoid(slopes * levels + shifts)).sum(axis=1)
    return Estimate(*np.quantile(missed, [0.5, 0.025, 0.975]).tolist())


def _corrections(scores: Array, answers: Array, random: np.random.Generator) -> tuple[Array, Array]:
    """Slopes and shifts of the logits, sampled by how well they explain random answers."""
    slopes = random.lognormal(*_LOG_SLOPE, (_SAMPLES, 1))
    shifts = random.normal(*_SHIFT, (_SAMPLES, 1))
    logits = slopes * logit(scores) + shifts
    losses = np.logaddexp(0, np.where(answers, -logits, logits)).sum(axis=1)
    chances = np.exp(losses.min() - losses)
    chosen = random.choice(_SAMPLES, _SAMPLES, p=chances / chances.sum())
    return slopes[chosen], shifts[chosen]


def turnover(before: Array, after: Array) -> float:
    """Of the documents that either of two models' scores call positive, those where they differ."""
    old, new = before >= 0.5, after >= 0.5
    return float((old != new).sum() / max((old | new).sum(), 1))


def advise(labels: Array, history: Sequence[tuple[int, Array]]) -> Advice:
    """`labels` are as for `next_questions`. `history` has, oldest first, the number of labels that
    each model learned from and its scores of the pool. It needs only the last 100 labels' models.
    """
    if not (labels == UNLABELLED).any():
        return Advice(True, "No document is left to label.")
    for side, name in ((YES, "yes"), (NO, "no")):
        if (count := (labels == side).sum()) < ENOUGH:
            return Advice(False, f'Keep labelling: {count} of the first {ENOUGH} "{name}" are in.')
    earlier = [entry for entry in history if entry[0] <= history[-1][0] - _SPAN]
    if not earlier:
        return Advice(
            False, "Keep labelling: it is too soon to tell whether the model has settled."
        )
    (then, before), (now, after) = earlier[-1], history[-1]
    share = turnover(before, after[: len(before)])
    change = f"the last {now - then} labels changed {share:.0%} of the documents that it finds"
    if share < _SETTLED:
        return Advice(True, f"The model has settled: {change}. This is a good time for an audit.")
    return Advice(False, f"Keep labelling. The model is still learning: {change}.")
