"""Folds for cross-validation, with near-duplicates kept together."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from kenmore.english.batch import Batch
from kenmore.english.tokens import Shape
from kenmore.kernel.compiler import Array, compiled
from kenmore.kernel.hashing import Key, combine

FOLDS = 5
_BANDS, _BAND_WIDTH = 32, 3
_OVERLAP = 0.5  # Near-duplicates share about this much of their pairs of words.


def duplicate_groups(batch: Batch) -> Array:
    """A group number for each document, by MinHash."""
    count, width = batch.document_count, _BANDS * _BAND_WIDTH
    sketches = np.full((count, width), np.iinfo(np.uint32).max, np.uint32)
    multipliers = np.random.default_rng(0).integers(1 << 32, size=width, dtype=np.uint32) | 1
    _sketch(batch, multipliers, sketches)
    pairs = []
    for band in np.split(sketches, _BANDS, axis=1):
        keys = band.astype(np.uint64) @ (multipliers[:_BAND_WIDTH].astype(np.uint64) ** 2)
        _, firsts, buckets = np.unique(keys, return_index=True, return_inverse=True)
        alike = np.flatnonzero((sketches == sketches[firsts[buckets]]).mean(axis=1) >= _OVERLAP)
        pairs.append(np.stack([alike, firsts[buckets[alike]]]))
    ends = np.concatenate(pairs, axis=1)
    graph = sparse.coo_array((np.ones(ends.shape[1]), tuple(ends)), shape=(count, count))
    groups: Array = connected_components(graph, directed=False)[1]
    return groups


def assign_folds(groups: Array, targets: Array, count: int = FOLDS) -> Array:
    """Deal the groups out, class by class, so that every fold gets its share of the rare ones."""
    if groups.max() + 1 < count:  # A few texts and their copies cannot fill the folds.
        groups = np.arange(len(groups))
    sizes = targets.sum(axis=0) + np.arange(targets.shape[1]) / targets.shape[1]
    rarest = np.full(groups.max() + 1, np.inf)
    np.minimum.at(rarest, groups, np.where(targets, sizes, np.inf).min(axis=1))
    shuffled = np.random.default_rng(0).permutation(len(rarest))
    order = np.lexsort((shuffled, -np.bincount(groups), rarest))
    return np.asarray((np.argsort(order) % count)[groups])


@compiled
def _sketch(batch: Batch, multipliers: Array, sketches: Array) -> None:
    for sentence in batch.sentences:
        sketch, previous = sketches[sentence.document], Key(0)
        for token in batch.tokens[sentence.first : sentence.stop]:
            if token.shape_ != Shape.MARK:
                pair = np.uint32(combine(previous, token.key) >> Key(32))
                for index in range(len(sketch)):
                    sketch[index] = min(sketch[index], np.uint32(pair * multipliers[index]))
                previous = token.key
