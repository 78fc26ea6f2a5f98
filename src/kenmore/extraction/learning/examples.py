"""Things to be scored, as bags of hashed features and a few word vectors."""

from collections.abc import Mapping, Sequence
from functools import cache
from math import prod
from typing import NamedTuple, TypeAlias

import numpy as np

from kenmore.kernel.compiler import NONE, Array, compiled
from kenmore.kernel.hashing import Key, combine, empty_table, intern, key_of
from kenmore.kernel.ranges import spread

# A column of symbols, or several that count only in combination.
Feature: TypeAlias = Array | tuple[Array, ...]


class Many(NamedTuple):
    """A feature that a bag can hold any number of times."""

    owners: Array
    values: Feature


Features: TypeAlias = Mapping[str, Feature | Many]


class Bags(NamedTuple):
    openings: Array
    keys: Array
    scales: Array


class Examples(NamedTuple):
    """Examples share bags, as the words of a sentence do. NONE stands for no bag or no vector."""

    bags: Bags
    members: Array  # Each example's bags.
    vectors: Array
    slots: Array  # Each example's rows of `vectors`.

    def only(self, chosen: Array) -> "Examples":
        return self._replace(members=self.members[chosen], slots=self.slots[chosen])


def keyed(name: str, feature: Feature) -> Array:
    columns = feature if isinstance(feature, tuple) else (feature,)
    keys = np.empty(len(columns[0]), Key)
    keys.fill(_seed(name))
    for column in columns:
        _extend(keys, column.astype(Key, copy=False))
    return keys


def numbered(*columns: Array) -> Array:
    """A number for each distinct combination, from 0 up in the order in which they come."""
    keys = keyed("", columns)
    numbers = np.empty(len(keys), np.int64)
    _number(keys, empty_table(len(keys)), numbers)
    return numbers


def distinct(*columns: Array) -> Array:
    """The first place of each distinct combination, in order."""
    return np.flatnonzero(np.diff(np.maximum.accumulate(numbered(*columns)), prepend=NONE))


def joined(wanted: Array, held: Array) -> tuple[Array, Array]:
    """Each pair of places at which two columns have the same value."""
    order = np.argsort(held, kind="stable")
    held = held[order]
    owners, places = spread(held.searchsorted(wanted), held.searchsorted(wanted, "right"))
    return owners, order[places]


def highest(groups: Array, values: Array, count: int) -> Array:
    """The greatest value in each of `count` groups, and at least 0."""
    result = np.zeros((count, *values.shape[1:]), values.dtype)
    columns = prod(values.shape[1:])
    _raise(
        groups.astype(np.int64),
        np.ascontiguousarray(values).reshape(len(values), columns),
        result.reshape(count, columns),
    )
    return result


def leaders(groups: Array, values: Array) -> Array:
    """Where each group, in order, has its greatest value: the first such place."""
    places = np.full(groups.max(initial=NONE) + 1, NONE)
    _lead(groups.astype(np.int64), values.astype(float), places)
    return np.asarray(places[places != NONE])


def bags(count: int, features: Features, size: float | None = None) -> Bags:
    """With a `size`, a bag weighs no more than so many features would."""
    everyone = np.arange(count)
    parts = [
        (feature.owners.astype(np.int64, copy=False), keyed(name, feature.values))
        if isinstance(feature, Many)
        else (everyone, keyed(name, feature))
        for name, feature in features.items()
    ]
    sizes = np.zeros(count, np.int64)
    for owners, _ in parts:
        sizes += 1 if owners is everyone else np.bincount(owners, minlength=count)
    openings = np.append(0, sizes.cumsum())
    keys, ends = np.empty(openings[-1], Key), openings.copy()
    for owners, some in parts:
        _deal(owners, some, ends, keys)
    scales = np.sqrt(np.minimum((size or np.inf) / np.maximum(sizes, 1), 1))
    return Bags(openings, keys, scales.astype(np.float32))


def examples(
    parts: Sequence[tuple[Bags, Array]], vectors: Array, slots: Sequence[Array]
) -> Examples:
    """Each part is some bags, and the one of them that each example has."""
    groups = [group for group, _ in parts]
    starts = np.cumsum([0, *(len(group.scales) for group in groups)])
    members = [np.where(own == NONE, NONE, own + starts[n]) for n, (_, own) in enumerate(parts)]
    whole = Bags(
        np.concatenate([[0], *(np.diff(group.openings) for group in groups)]).cumsum(),
        np.concatenate([group.keys for group in groups]),
        np.concatenate([group.scales for group in groups]),
    )
    return Examples(whole, _table(members), vectors, _table(slots))


def _table(columns: Sequence[Array]) -> Array:
    return np.stack(columns, axis=1, dtype=np.int32)


_seed = cache(key_of)


@compiled
def _extend(keys: Array, column: Array) -> None:
    for index in range(len(keys)):
        keys[index] = combine(keys[index], column[index])


@compiled
def _deal(owners: Array, some: Array, ends: Array, keys: Array) -> None:
    for index in range(len(owners)):
        keys[ends[owners[index]]] = some[index]
        ends[owners[index]] += 1


@compiled
def _number(keys: Array, table: Array, numbers: Array) -> None:
    count = 0
    for index in range(len(keys)):
        numbers[index] = intern(table, keys[index], count)
        count += numbers[index] == count


@compiled
def _raise(groups: Array, values: Array, result: Array) -> None:
    for index, group in enumerate(groups):
        for column in range(values.shape[1]):
            result[group, column] = max(result[group, column], values[index, column])


@compiled
def _lead(groups: Array, values: Array, places: Array) -> None:
    for index, group in enumerate(groups):
        if places[group] == NONE or values[index] > values[places[group]]:
            places[group] = index
