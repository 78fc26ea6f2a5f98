"""Learn scorers by AdaGrad: one for each fold, and their average for use."""

from typing import NamedTuple

import numpy as np

from kenmore.autoslog.keys import NO_KEYS
from kenmore.extraction.learning.examples import Examples
from kenmore.extraction.learning.scorer import Parameters, Rows, Scorer, add_up, look_up
from kenmore.kernel.compiler import NONE, Array, compiled, inlined
from kenmore.kernel.hashing import empty_table, intern, table_of

# Chosen together by cross-validation on three fields.
PASSES = 6
RATE, VECTOR_RATE, BIAS_RATE = 0.05, 0.4, 0.01
BRISK = 0.1  # The rate for lessons that have fewer features to an example.
CAUTION = 0.3  # The squared gradient that every weight is taken to have seen already.
SMALLEST = 0.02  # A feature with no weight of this size is dropped.
FEW_DOCUMENTS = 30  # Below this, even a feature of one document is kept.
_RARELY = 0.1  # The chance of going back to an example that is already right.
_STEPS = 2_000  # The fewest that a small set of examples is given, in further passes.


class Lesson(NamedTuple):
    """A row for each example. A weight of 0 leaves a question out."""

    examples: Examples
    targets: Array
    weights: Array
    documents: Array  # In ascending order.
    dropped: Array = NO_KEYS  # Features that get no weight.

    def only(self, rows: Array) -> "Lesson":
        columns = self.targets[rows], self.weights[rows], self.documents[rows]
        return Lesson(self.examples.only(rows), *columns, self.dropped)


class Fitted(NamedTuple):
    scorer: Scorer
    by_fold: list[Scorer]  # Each has not seen its fold.

    def held_out(self, examples: Examples, folds: Array) -> Array:
        """The logits of examples, each by the scorer of its fold."""
        logits = np.empty((len(folds), len(self.scorer.parameters.biases)), np.float32)
        for fold, scorer in enumerate(self.by_fold):
            logits[folds == fold] = scorer.logits(examples.only(folds == fold))
        return logits


def cross_fit(lesson: Lesson, folds: Array, related: bool, rate: float = RATE) -> Fitted:
    """`folds` has one for each document. `related` columns also learn what they have in common."""
    keys = _common_keys(lesson, 1 if len(folds) < FEW_DOCUMENTS else 2)
    keys = keys[~np.isin(keys, lesson.dropped)]
    rows, folds_of = look_up(lesson.examples, table_of(keys), len(keys)), folds[lesson.documents]
    targets = np.ascontiguousarray(lesson.targets, np.float32)
    weights = np.ascontiguousarray(lesson.weights, np.float32)
    fits = []
    for fold in range(folds.max() + 1):
        training = np.flatnonzero(((folds_of != fold) | (folds.max() == 0)) & weights.any(axis=1))
        fits.append(_fit(rows, training, targets, weights, len(keys), related, rate))

    mean = Parameters(*(np.mean(parts, axis=0) for parts in zip(*fits, strict=True)))
    return Fitted(_pruned(keys, mean), [_pruned(keys, fit) for fit in fits])


def _pruned(keys: Array, parameters: Parameters) -> Scorer:
    kept = np.abs(parameters.weights).max(axis=1) >= SMALLEST
    return Scorer(keys[kept], parameters._replace(weights=parameters.weights[kept]))


def _common_keys(lesson: Lesson, fewest: int) -> Array:
    """The features that enough documents hold."""
    count, room = NONE, len(lesson.examples.bags.keys) // 8 + 1
    while count == NONE:
        keys = np.empty(room, np.uint64)
        holders, latest = np.zeros((2, room), np.int32)
        count = _count(lesson.examples, lesson.documents, empty_table(room), keys, holders, latest)
        room *= 2
    return np.asarray(keys[holders >= fewest])


def _fit(
    rows: Rows,
    training: Array,
    targets: Array,
    weights: Array,
    size: int,
    related: bool,
    rate: float,
) -> Parameters:
    """The last column is the one in common. Examples that are right are seldom visited again."""
    width, random = targets.shape[1] + 1, np.random.default_rng(0)
    positive, asked = (targets * weights)[training].sum(axis=0), weights[training].sum(axis=0)
    biases = np.append(np.log((positive + 0.5) / (asked - positive + 0.5)), 0)
    shapes = (size, width), (rows.slots.shape[1], width, rows.vectors.shape[1])
    learned = Parameters._make([*(np.zeros(s, np.float32) for s in shapes), np.float32(biases)])
    squares = tuple(np.full(shape[:2], CAUTION, np.float32) for shape in shapes)
    errors, gradient = np.ones(len(targets), np.float32), np.empty(width, np.float32)
    for _ in range(np.clip(_STEPS // (len(training) + 1), PASSES, 5 * PASSES)):
        chances = np.clip(30 * errors, _RARELY, 1)
        order = random.permutation(training[random.random(len(training)) < chances[training]])
        answers = targets, weights, chances
        _descend(
            rows, order, answers, (related, np.float32(rate)), learned, squares, gradient, errors
        )
    return Parameters(*(_without_common(part) for part in learned))


def _without_common(part: Array) -> Array:
    own, common = np.split(part, [-1], axis=min(part.ndim - 1, 1))
    return np.asarray(own + common)


@compiled
def _descend(
    rows: Rows,
    order: Array,
    answers: tuple[Array, Array, Array],
    settings: tuple[bool, np.float32],
    learned: Parameters,
    squares: tuple[Array, ...],
    gradient: Array,
    errors: Array,
) -> None:
    (targets, weights, chances), (related, rate) = answers, settings
    for example in order:
        add_up(rows, example, learned, gradient)
        error = np.float32(0)
        for column in range(targets.shape[1]):
            chance = 1 / (1 + np.exp(-gradient[column] - gradient[-1]))
            gradient[column] = (chance - targets[example, column]) * weights[example, column]
            error += abs(gradient[column])
        errors[example], gradient[-1] = error, 0
        for column in range(targets.shape[1]):  # One visit stands for those that were skipped.
            gradient[column] /= min(max(chances[example], error), 1)
            gradient[-1] += related * gradient[column]
            learned.biases[column] -= BIAS_RATE * gradient[column]
        if error > 0.002:
            _step(rows, example, gradient, rate, learned, squares)


@inlined
def _step(
    rows: Rows,
    example: int,
    gradient: Array,
    rate: np.float32,
    learned: Parameters,
    squares: tuple[Array, ...],
) -> None:
    for bag in rows.members[example]:
        if bag != NONE:
            for entry in range(rows.openings[bag], rows.openings[bag + 1]):
                weights, seen = learned.weights[rows.rows[entry]], squares[0][rows.rows[entry]]
                for column in range(len(gradient)):
                    slope = gradient[column] * rows.scales[bag]
                    seen[column] += slope * slope
                    weights[column] -= rate * slope / np.sqrt(seen[column])
    for slot, row in enumerate(rows.slots[example]):
        for column in range(len(gradient) if row != NONE else 0):
            squares[1][slot, column] += gradient[column] ** 2
            step = np.float32(VECTOR_RATE) * gradient[column] / np.sqrt(squares[1][slot, column])
            direction, vector = learned.directions[slot, column], rows.vectors[row]
            for dimension in range(len(vector)):
                direction[dimension] -= step * vector[dimension]


@compiled
def _count(
    examples: Examples, documents: Array, table: Array, keys: Array, holders: Array, latest: Array
) -> int:
    """Count each key's documents. Returns how many keys there are, or NONE if `keys` is full."""
    bags, count = examples.bags, 0
    for example in range(len(documents)):
        for part, bag in enumerate(examples.members[example]):
            if bag == NONE or (example and examples.members[example - 1, part] == bag):
                continue
            for key in bags.keys[bags.openings[bag] : bags.openings[bag + 1]]:
                if count == len(keys):
                    return NONE
                row = intern(table, key, count)
                count += row == count
                keys[row] = key
                holders[row] += latest[row] != documents[example] + 1
                latest[row] = documents[example] + 1
    return count
