"""Logistic regression over examples, with a column for each question."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from kenmore.extraction.learning.examples import Bags, Examples
from kenmore.kernel.compiler import NONE, Array, compiled, inlined, unsigned
from kenmore.kernel.hashing import AHEAD, expect, find, table_of


class Rows(NamedTuple):
    """Examples whose bags hold rows of a scorer's weights, each once, in the place of keys."""

    openings: Array
    rows: Array
    scales: Array
    members: Array
    vectors: Array
    slots: Array


class Parameters(NamedTuple):
    weights: Array  # By feature and column.
    directions: Array  # By slot and column, the weights of a vector.
    biases: Array


@dataclass(frozen=True)
class Scorer:
    keys: Array
    parameters: Parameters

    def __post_init__(self) -> None:
        # Compiled loops do not check bounds, so a model from a file is checked here.
        weights, directions, biases = self.parameters
        if weights.shape != (len(self.keys), len(biases)) or directions.shape[1] != len(biases):
            raise ValueError("the scorer's arrays do not fit together")

    @cached_property
    def _table(self) -> Array:
        return table_of(self.keys)

    def logits(self, examples: Examples) -> Array:
        shape = examples.slots.shape[1], examples.vectors.shape[1]
        if self.parameters.directions.shape[::2] != shape:
            raise ValueError("the scorer was made for other examples")
        rows = look_up(examples, self._table, len(self.keys))
        logits, parts = (
            np.zeros((height, len(self.parameters.biases)), np.float32)
            for height in (len(rows.members), max(len(rows.scales), len(rows.vectors)))
        )
        _add_up_all(rows, self.parameters, parts, np.full(len(rows.vectors), NONE, np.int8), logits)
        return logits

    def weights_of(self, keys: Array, columns: Array) -> Array:
        weights = np.zeros(len(keys), np.float32)
        _pick(self._table, keys, columns, self.parameters.weights, weights)
        return weights


def look_up(examples: Examples, table: Array, size: int) -> Rows:
    bags, used = examples.bags, np.zeros(len(examples.bags.openings), bool)
    used[examples.members] = True
    openings, rows = np.zeros_like(bags.openings), np.empty(len(bags.keys), np.int32)
    result = Rows(openings, rows, bags.scales, *examples[1:])
    _look_up(table, bags, used, np.full(size + 1, NONE, np.int32), result)
    return result


@inlined
def add_up(rows: Rows, example: int, parameters: Parameters, logits: Array) -> None:
    for column in range(len(logits)):
        logits[column] = parameters.biases[column]
    for bag in rows.members[example]:
        if bag != NONE:
            _add_bag(rows, bag, parameters.weights, logits)
    for slot, row in enumerate(rows.slots[example]):
        if row != NONE:
            _add_vector(rows.vectors[row], parameters.directions[slot], logits)


@inlined
def _add_bag(rows: Rows, bag: int, weights: Array, logits: Array) -> None:
    own = rows.rows[rows.openings[bag] : rows.openings[bag + 1]]
    for column in range(len(logits)):
        total = np.float32(0)
        for entry in range(len(own)):
            total += weights[unsigned(own[entry]), column]
        logits[column] += rows.scales[bag] * total


@inlined
def _add_vector(vector: Array, directions: Array, logits: Array) -> None:
    for column in range(len(logits)):
        direction, total = directions[column], np.float32(0)
        for dimension in range(len(vector)):
            total += vector[dimension] * direction[dimension]
        logits[column] += total


@compiled
def _add_up_all(
    rows: Rows, parameters: Parameters, parts: Array, summed: Array, logits: Array
) -> None:
    """As `add_up`, but a bag or a vector that examples share is summed only once, in `parts`."""
    for bag in range(len(rows.scales)):
        _add_bag(rows, bag, parameters.weights, parts[bag])
    for example in range(len(logits)):
        _add(logits[example], parameters.biases)
        for bag in rows.members[example]:
            if bag != NONE:
                _add(logits[example], parts[bag])
    for slot in range(rows.slots.shape[1]):
        for example, row in enumerate(rows.slots[:, slot]):
            if row != NONE:
                if summed[row] != slot:
                    parts[row][:], summed[row] = 0, slot
                    _add_vector(rows.vectors[row], parameters.directions[slot], parts[row])
                _add(logits[example], parts[row])


@inlined
def _add(logits: Array, part: Array) -> None:
    for column in range(len(logits)):
        logits[column] += part[column]


@compiled
def _look_up(table: Array, bags: Bags, used: Array, holders: Array, out: Rows) -> None:
    count = 0
    for bag in range(len(bags.scales)):
        for entry in range(bags.openings[bag], bags.openings[bag + 1] if used[bag] else 0):
            expect(table, bags.keys[unsigned(min(entry + AHEAD, len(bags.keys) - 1))])
            row = find(table, bags.keys[unsigned(entry)])
            out.rows[unsigned(count)], holder = row, holders[unsigned(row + 1)]
            holders[unsigned(row + 1)] = bag
            count += (row != NONE) & (holder != bag)
        out.openings[bag + 1] = count


@compiled
def _pick(table: Array, keys: Array, columns: Array, weights: Array, picked: Array) -> None:
    for index in range(len(keys)):
        row = find(table, keys[index])
        if row != NONE:
            picked[index] = weights[row, columns[index]]
