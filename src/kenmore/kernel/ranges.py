"""Columns whose rows come in runs, as a document's sentences and a sentence's tokens do."""

import numpy as np

from kenmore.kernel.compiler import Array


def spread(firsts: Array, stops: Array) -> tuple[Array, Array]:
    """Each number in each range, after the range that it belongs to."""
    sizes = np.maximum(stops - firsts, 0)
    owners = np.arange(len(sizes)).repeat(sizes)
    return owners, np.arange(len(owners)) + (firsts - sizes.cumsum() + sizes)[owners]


def places_within(owners: Array) -> Array:
    """Each row's place among those of its owner, from 0. The owners are in ascending order."""
    return np.arange(len(owners)) - owners.searchsorted(owners)
