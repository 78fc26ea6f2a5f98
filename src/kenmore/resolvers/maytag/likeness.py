"""A learned similarity: a linear map from a word's traits to a short vector for each solution.

A hundred sentences are too few to compare thousands of traits directly. The map is fitted so that
words with one tag lie together, and cases are retrieved by the dot product of what it gives.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from kenmore.english.vectors import DIMENSIONS
from kenmore.kernel.compiler import NONE, Array, compiled
from kenmore.kernel.hashing import combine, find_all, table_of
from kenmore.resolvers.maytag.traits import Traits

_SYMBOL = 0.4  # A symbol's length, beside a word vector's 1.
_STEPS, _RATE, _MOMENTUM, _DECAY = 150, 8.0, 0.9, 1e-4


@dataclass(frozen=True)
class Likeness:
    keys: Array  # Of the symbols that were seen in training.
    weights: Array  # Rows for each view's dimensions, then for each key. A column for each tag.

    @classmethod
    def fit(cls, traits: Traits, solutions: list[Array]) -> Self:
        """Each solution has a column for each tag, and a row of 0 and 1 for each token."""
        keys = np.unique(_keys_of(traits))
        design = _Design(traits, keys)
        return cls(keys, np.hstack([design.fit(solution) for solution in solutions]))

    def shares(self, traits: Traits, sizes: list[int]) -> list[Array]:
        """For each solution, how much each token resembles the words of each tag."""
        scores = _Design(traits, self.keys).apply(self.weights)
        return [_softmax(block) for block in np.split(scores, np.cumsum(sizes)[:-1], axis=1)]


def pooled(shares: Array, traits: Traits) -> Array:
    """The words of a term or a name tend to share a class, and so do the names in a sentence."""
    shares = np.mean([shares, *(_means(shares, group) for group in traits.groups)], axis=0)
    classes = shares[:, 1:] * np.sqrt(_means(shares[:, 1:], traits.sentences) + 1e-4)
    shares[:, 1:] = classes * (1 - shares[:, :1]) / classes.sum(axis=1, keepdims=True).clip(1e-30)
    return np.asarray(shares.clip(0))


class _Design:
    """The traits as a matrix, kept in factors so that each distinct vector is multiplied once."""

    def __init__(self, traits: Traits, keys: Array) -> None:
        self.tables = [table for table, _ in traits.views]
        self.edges = np.cumsum([0, *map(len, self.tables)])
        symbols = _keys_of(traits)
        numbers = np.empty(symbols.shape, np.int32)
        find_all(table_of(keys), symbols.ravel(), numbers.ravel())
        rows = np.hstack(
            [np.stack([rows for _, rows in traits.views], axis=1), numbers], dtype=np.int32
        )
        views, count = len(self.tables), symbols.shape[1]
        values = (rows != NONE) * np.array([1] * views + [_SYMBOL] * count, np.float32)
        rows = rows.clip(0) + np.pad(self.edges, (0, count - 1), "edge")
        parts = values.ravel(), rows.ravel(), np.arange(0, rows.size + 1, rows.shape[1])
        self.choices = csr_array(parts, (len(rows), self.edges[-1] + len(keys)))
        self.height = DIMENSIONS * views + len(keys)

    def apply(self, weights: Array) -> Array:
        *dense, symbolic = np.split(weights, DIMENSIONS * np.arange(1, len(self.tables) + 1))
        products = [table @ part for table, part in zip(self.tables, dense, strict=True)]
        return np.asarray(self.choices @ np.vstack([*products, symbolic]))

    def fit(self, targets: Array) -> Array:
        """Softmax regression by gradient descent, in which a rare tag's words count for more."""
        voices = targets @ targets.sum(axis=0).clip(1) ** -0.5
        voices = voices[:, None] / voices.sum().clip(1e-9)
        weights, velocity = np.zeros((2, self.height, targets.shape[1]), np.float32)
        for _ in range(_STEPS):
            errors = (_softmax(self.apply(weights)) - targets) * voices
            *dense, symbolic = np.split(self.choices.T @ errors, self.edges[1:])
            slopes = [table.T @ part for table, part in zip(self.tables, dense, strict=True)]
            velocity = _MOMENTUM * velocity + np.vstack([*slopes, symbolic]) + _DECAY * weights
            weights -= _RATE * velocity
        return np.asarray(weights)


def _keys_of(traits: Traits) -> Array:
    keys = np.stack(traits.symbols, axis=1, dtype=np.uint64, casting="unsafe")
    _mix(keys)
    return keys


def _softmax(scores: Array) -> Array:
    powers = np.exp((scores - scores.max(axis=1, keepdims=True)).clip(-30))
    return np.asarray(powers / powers.sum(axis=1, keepdims=True))


def _means(rows: Array, groups: Array) -> Array:
    sums = np.add.reduceat(rows, np.flatnonzero(np.diff(groups, prepend=NONE)))
    return np.asarray((sums / np.bincount(groups).astype(np.float32)[:, None])[groups])


@compiled
def _mix(symbols: Array) -> None:
    for row in symbols:
        for trait in range(len(row)):
            row[trait] = combine(trait, row[trait])
