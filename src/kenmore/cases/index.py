"""The inverted index: from a feature's value to the cases that have it.

Every value has a chain of cases, which a new case joins at once. The values that were frequent when
the index was built have bitmaps as well.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kenmore.cases.features import NIL, is_vector
from kenmore.cases.lanes import LANES
from kenmore.cases.scan import words_for
from kenmore.kernel.compiler import NONE, Array, compiled, inlined
from kenmore.kernel.hashing import Key, combine, empty_table, find, intern
from kenmore.kernel.matrices import aligned

_VALUE = np.dtype([("last", np.int32), ("count", np.int32), ("bitmap", np.int32)])
_LINK = np.dtype([("case", np.int32), ("previous", np.int32)])
_FEW = 8
_BITMAP_WORDS = 1 << 21  # 16 MB.
_VALUES, _LINKS = range(2)


class Index(NamedTuple):
    table: Array  # From a key to its place in `values`.
    values: Array
    links: Array
    used: Array  # How many values and links there are.
    bitmaps: Array
    vectors: Array  # All vector features end to end, with a column for each case.
    longest: Array  # The greatest length of any of those columns.


def build(columns: Sequence[Array], size: int, capacity: int) -> Index:
    """Index the first `size` rows, with room for `capacity` rows that are no wider."""
    words = words_for(capacity)
    # A set is posted whole and under each of its members.
    width = sum(c.shape[1] + (c.shape[1] > 1) for c in columns if not is_vector(c))
    dimensions = sum(c.shape[1] for c in columns if is_vector(c))
    index = Index(
        empty_table(_FEW),
        np.empty(capacity * width, _VALUE),
        np.empty(capacity * width, _LINK),
        np.zeros(2, np.int64),
        np.zeros((0, words), np.uint64),
        aligned((dimensions, words * LANES + 16)),  # The 16 spreads rows over the cache's sets.
        np.zeros(1),
    )
    index = post(index, columns, 0, size)
    counts = index.values["count"][: index.used[_VALUES]]
    frequent = np.flatnonzero(counts >= _FEW)
    frequent = frequent[np.argsort(-counts[frequent])][: _BITMAP_WORDS // max(words, 1)]
    index = index._replace(bitmaps=np.zeros((len(frequent), words), np.uint64))
    _draw(index, frequent)
    return index


def post(index: Index, columns: Sequence[Array], start: int, stop: int) -> Index:
    """Add some rows. The result shares all but its table with the given index."""
    for feature, column in enumerate(columns):
        case = stop if is_vector(column) else start
        while case < stop and (case := _post(index, feature, column, case, stop)) < stop:
            table = empty_table(len(index.table))
            _rehash(index.table, table)
            index = index._replace(table=table)
    if len(index.vectors) and stop > start:
        vectors = np.hstack([column[start:stop] for column in columns if is_vector(column)])
        index.vectors[:, start:stop] = vectors.T
        index.longest[0] = max(index.longest[0], np.linalg.norm(vectors, axis=1).max())
    return index


@inlined
def is_member(row: Array, place: int) -> bool:
    """Whether a place in a set holds a symbol for the first time."""
    new = row[place] != NIL
    for earlier in range(place):
        new &= row[earlier] != row[place]
    return bool(new)


@inlined
def whole(row: Array) -> tuple[Key, int]:
    """One symbol for a set in any order, and the set's size. A set of one is its member."""
    only, mixed, size = Key(NIL), Key(0), 0
    for place in range(len(row)):
        if is_member(row, place):
            only = Key(row[place])
            mixed += _scrambled(only)
            size += 1
    return (mixed if size > 1 else only), size


@inlined
def _scrambled(symbol: Key) -> Key:
    key = combine(symbol, symbol)
    return key ^ (key >> Key(31))


@inlined
def _key(feature: int, symbol: Key, inside: bool) -> Key:
    return combine(2 * feature + inside, symbol)


@inlined
def look_up(index: Index, feature: int, symbol: Key, inside: bool) -> int:
    """The value that is this symbol or, with `inside`, any larger set that holds it; or NONE."""
    return find(index.table, _key(feature, symbol, inside))


@inlined
def set_bit(bitmap: Array, case: int) -> None:
    bitmap[case >> 6] |= Key(1) << Key(case & 63)


@inlined
def mark(index: Index, value: int, bitmap: Array) -> None:
    """Set the bits of the cases that have a value."""
    if value == NONE:
        return
    if index.values[value].bitmap != NONE:
        ready = index.bitmaps[index.values[value].bitmap]
        for word in range(len(bitmap)):
            bitmap[word] |= ready[word]
        return
    link = index.values[value].last
    while link != NONE:
        set_bit(bitmap, index.links[link].case)
        link = index.links[link].previous


@inlined
def _link(index: Index, key: Key, case: int) -> None:
    place = intern(index.table, key, index.used[_VALUES])
    value, link = index.values[place], index.links[index.used[_LINKS]]
    if place == index.used[_VALUES]:
        value.last, value.count, value.bitmap = NONE, 0, NONE
        index.used[_VALUES] += 1
    link.case, link.previous = case, value.last
    value.last, value.count = index.used[_LINKS], value.count + 1
    index.used[_LINKS] += 1
    if value.bitmap != NONE:
        set_bit(index.bitmaps[value.bitmap], case)


@compiled
def _post(index: Index, feature: int, column: Array, start: int, stop: int) -> int:
    """Post cases until the table is half full, and give the first one left."""
    for case in range(start, stop):
        row = column[case]
        if 2 * (index.used[_VALUES] + len(row) + 1) > len(index.table):
            return case
        symbol, size = whole(row)
        _link(index, _key(feature, symbol, False), case)
        for place in range(len(row) if size > 1 else 0):
            if is_member(row, place):
                _link(index, _key(feature, Key(row[place]), True), case)
    return stop


@compiled
def _rehash(old: Array, new: Array) -> None:
    for slot in range(len(old)):
        if old[slot].value != NONE:
            intern(new, old[slot].key, old[slot].value)


@compiled
def _draw(index: Index, frequent: Array) -> None:
    for bitmap in range(len(frequent)):
        mark(index, frequent[bitmap], index.bitmaps[bitmap])
        index.values[frequent[bitmap]].bitmap = bitmap
