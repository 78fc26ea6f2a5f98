"""Which documents to ask about next."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kenmore.english.batch import batched, read_batch
from kenmore.english.vectors import DIMENSIONS
from kenmore.kernel.compiler import Array
from kenmore.triage.tally import vector_sums

SKIPPED, UNLABELLED, NO, YES = -2, -1, 0, 1
_DRAWN_SHARE = 0.1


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
    drawn = order[: random.binomial(min(count, len(order)), _DRAWN_SHARE)]
    order = order[len(drawn) :]
    if scores is not None:
        order = order[np.argsort(np.abs(scores[order] - 0.5), kind="stable")]
    elif matches is not None:
        order = order[np.argsort(matches[order] == (labels == YES).any(), kind="stable")]
    documents = np.append(order[: count - len(drawn)], drawn)
    return Questions(documents, np.isin(documents, drawn))
