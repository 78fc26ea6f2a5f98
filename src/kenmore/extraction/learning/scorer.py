"""Logistic regression over examples, with a column for each question."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from kenmore.extraction.learning.examples import Bags, Examples
from kenmore.kernel.compiler import NONE, Array, compiled, inlined
from kenmore.kernel.hashing import find, table_of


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
        logits = np.empty((len(rows.members), len(self.parameters.biases)), np.float32)
        _add_up_all(rows, self.parameters, logits)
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
    _look_up(table, bags, used, np.full(size, NONE, np.int32), result)
    return result


@inlined
def add_up(rows: Rows, example: int, parameters: Parameters, logits: Array) -> None:
    for column in range(len(logits)):
        logits[column] = parameters.biases[column]
    for bag in rows.members[example]:
        if bag != NONE:
            for entry in range(rows.openings[bag], rows.openings[bag + 1]):
                weights = parameters.weights[rows.rows[entry]]
                for column in range(len(logits)):
                    logits[column] += rows.scales[bag] * weights[column]
    for slot, row in enumerate(rows.slots[example]):
        if row != NONE:
            vector = rows.vectors[row]
            for column in range(len(logits)):
                direction, total = parameters.directions[slot, column], np.float32(0)
                for dimension in range(len(vector)):
                    total += vector[dimension] * direction[dimension]
                logits[column] += total


@compiled
def _add_up_all(rows: Rows, parameters: Parameters, logits: Array) -> None:
    for example in range(len(logits)):
        add_up(rows, example, parameters, logits[example])


@compiled
def _look_up(table: Array, bags: Bags, used: Array, holders: Array, out: Rows) -> None:
    count = 0
    for bag in range(len(bags.scales)):
        for entry in range(bags.openings[bag], bags.openings[bag + 1] if used[bag] else 0):
            row = find(table, bags.keys[entry])
            if row != NONE and holders[row] != bag:
                holders[row], out.rows[count] = bag, row
                count += 1
        out.openings[bag + 1] = count


@compiled
def _pick(table: Array, keys: Array, columns: Array, weights: Array, picked: Array) -> None:
    for index in range(len(keys)):
        row = find(table, keys[index])
        if row != NONE:
            picked[index] = weights[row, columns[index]]
