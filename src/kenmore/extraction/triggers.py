"""The few words that tell one type of event from another: "burned", "hostage"."""

from typing import NamedTuple

import numpy as np

from kenmore.extraction.learning.examples import distinct, joined
from kenmore.extraction.reading import Words
from kenmore.kernel.compiler import Array

_PRICE = 1.5  # Of a unit of weight. It keeps all but the telling words at 0.
_FEWEST = 2  # The answered sentences of a type that a trigger of it must occur in.


class Triggers(NamedTuple):
    stems: Array
    weights: Array  # For each type, none below 0.
    biases: Array

    def logits(self, words: Words) -> Array:
        """For each sentence and type."""
        tokens = np.flatnonzero(np.isin(words.stem[:-1], self.stems))
        tokens = tokens[distinct(words.sentence[tokens], words.stem[tokens])]
        places, rows = joined(words.stem[tokens], self.stems)
        logits = np.tile(self.biases, (len(words.batch.sentences), 1))
        np.add.at(logits, words.sentence[tokens[places]], self.weights[rows])
        return logits


def learn_triggers(words: Words, counts: Array) -> Triggers:
    """A sparse softmax regression. `counts` weigh each sentence as an example of each type."""
    from scipy import optimize, sparse, special  # Slow to import, and only training needs them.

    tokens = np.flatnonzero(counts.sum(axis=1)[words.sentence])
    tokens = tokens[distinct(words.sentence[tokens], words.stem[tokens])]
    stems, _, columns, _ = np.unique_all(words.stem[tokens])
    sentences, _, rows, _ = np.unique_all(words.sentence[tokens])
    held = sparse.csr_array((np.ones(len(rows)), (rows, columns)), (len(sentences), len(stems)))
    counts, width = counts[sentences], counts.shape[1]
    together, sizes = held.T @ counts, counts.sum(axis=1, keepdims=True)
    rates = (counts.sum(axis=0) + 0.5) / (counts.sum() + 0.5 * width)
    free = (together >= _FEWEST) & (together > together.sum(axis=1, keepdims=True) * rates)
    weights = np.zeros(free.shape)

    def loss(point: Array) -> tuple[float, Array]:
        weights[free] = point[width:]
        logs = special.log_softmax(held @ weights + np.log(rates) + point[:width], axis=1)
        errors, shift = np.exp(logs) * sizes - counts, point[:width]
        value = _PRICE * point[width:].sum() + shift @ shift / 2 - (counts * logs).sum()
        return value, np.append(errors.sum(axis=0) + shift, (held.T @ errors)[free] + _PRICE)

    bounds = optimize.Bounds(np.append([-np.inf] * width, np.zeros(free.sum())), np.inf)
    start, limits = np.zeros(len(bounds.lb)), {"maxiter": 60}
    point = optimize.minimize(loss, start, jac=True, bounds=bounds, options=limits).x
    weights[free] = point[width:]
    kept = weights.any(axis=1)
    return Triggers(stems[kept], weights[kept], np.log(rates) + point[:width])
