"""Which documents to ask about next."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kenmore.english.batch import batched, read_batch
from kenmore.english.vectors import DIMENSIONS
from kenmore.kernel.compiler import Array
from kenmore.triage.policy import logit
from kenmore.triage.tally import vector_sums

SKIPPED, UNLABELLED, NO, YES = -2, -1, 0, 1
ENOUGH = 10  # With fewer positives than this, finding more is all that matters.
_DRAWN_SHARE = 0.1
_SOUGHT = 0.55  # The score of the documents that teach most.
_AVERSION = 0.7  # To what resembles the negatives.
_KEYWORD = 3.0  # What holding the keyword is worth, in standard deviations of the other signs.
_SPARE = 200  # Further candidates, to stand in for near-duplicates.
_ALIKE = 0.96  # The cosine from which two gists are near-duplicates.


class Questions(NamedTuple):
    documents: Array  # Places in the pool, in the order to ask them.
    drawn: Array  # Whether each was drawn at random from the unlabelled.


def gists(texts: Sequence[str]) -> Array:
    """A unit vector for each text. It depends on that text alone, so it can be kept."""
    sums = (vector_sums(read_batch(batch)) for _, batch in batched(enumerate(texts)))
    units = [vectors * factors[:, None] for vectors, factors in sums]
    return np.concatenate([np.empty((0, DIMENSIONS)), *units], dtype=np.float32)


def next_questions(
    labels: Array,
    scores: Array | None,
    count: int,
    *,
    gists: Array | None = None,
    matches: Array | None = None,
    seed: int = 0,
) -> Questions:
    """Up to `count` unlabelled documents. The arrays have a row for each document of the pool.

    `labels` are YES, NO, UNLABELLED or SKIPPED. `scores` are the latest model's, or None while
    there is none. `matches` marks the documents that hold the user's keyword.
    """
    random = np.random.default_rng([seed, int((labels != UNLABELLED).sum())])
    order = random.permutation(np.flatnonzero(labels == UNLABELLED))
    count, starting = min(count, len(order)), (labels == YES).sum() < ENOUGH
    drawn = (random.random(count) < _DRAWN_SHARE) & ~starting
    documents = np.empty(count, np.int64)
    documents[drawn], order = np.split(order, [drawn.sum()])

    if (labels == YES).any() and not (labels == NO).any():
        merits = -_promise(labels, None, gists, matches)
    elif starting or scores is None:
        merits = _promise(labels, scores, gists, matches)
    else:
        merits = -np.abs(scores - _SOUGHT)
    order = order[np.argsort(-merits[order], kind="stable")[: count + _SPARE]]
    if gists is not None and count:
        order = order[np.argsort(_repeats(gists, order, labels != UNLABELLED), kind="stable")]
    documents[~drawn] = order[: (~drawn).sum()]
    return Questions(documents, drawn)


def _promise(
    labels: Array, scores: Array | None, gists: Array | None, matches: Array | None
) -> Array:
    """How likely each document is to be positive, by what little is known at the start."""
    matches = np.zeros(len(labels), bool) if matches is None else matches
    promise = _KEYWORD * matches
    if scores is not None:
        promise += _standardised(logit(scores))
    # The first questions are a fair sample of the matches.
    if gists is not None and (labels >= NO).any() and (matches | (labels == YES)).any():
        promise += _standardised(gists @ _direction(labels, gists, matches))
    return np.asarray(promise)


def _direction(labels: Array, gists: Array, matches: Array) -> Array:
    """Towards the positives and away from the negatives (Rocchio). All matches weigh as two."""
    wanted, unwanted = (labels == YES) + 2 * matches / max(matches.sum(), 1), labels == NO
    weights = wanted / wanted.sum() - _AVERSION * unwanted / (unwanted.sum() + 2)
    return np.asarray((weights - weights.mean()).astype(gists.dtype) @ gists)


def _standardised(values: Array) -> Array:
    return np.asarray((values - values.mean()) / (values.std() + 1e-9))


def _repeats(gists: Array, candidates: Array, seen: Array) -> Array:
    """Whether each candidate is a near-duplicate of an earlier one, or of one that was seen."""
    own = gists[candidates]
    earlier, others = np.tril(own @ own.T, -1), own @ gists[seen].T
    return np.asarray((np.hstack([earlier, others]) >= _ALIKE).any(axis=1))
