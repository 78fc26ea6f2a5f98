"""Exact k-nearest retrieval, with ties.

A query becomes terms, each a bitmap of cases and the credit that they earn. Credits are whole
numbers of a decimal unit, so five matches that weigh 0.2 tie with one that weighs 1.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from kenmore.cases.features import Feature, is_vector
from kenmore.cases.index import Index, look_up, mark, whole
from kenmore.cases.scan import Scan, find_best, new_scan
from kenmore.kernel.compiler import NONE, Array, as_int, compiled, inlined
from kenmore.kernel.hashing import Key
from kenmore.kernel.matrices import TILE_ROWS, add_product, aligned

_HIGHEST = 2e9  # A score fits 32 bits.
_BLOCK = 2 * TILE_ROWS  # The queries whose vectors are multiplied together.
_ROOM = 128  # For each query's neighbours, at first. Untouched memory costs nothing.


@dataclass(frozen=True)
class Neighbours:
    """Query q's neighbours are at openings[q]:openings[q + 1], best first and then oldest first."""

    ids: Array
    similarities: Array
    openings: Array
    among: Array  # A mask of the cases that could have been retrieved.

    def __len__(self) -> int:
        return len(self.openings) - 1

    @property
    def queries(self) -> Array:
        """The query that each neighbour belongs to."""
        return np.repeat(np.arange(len(self)), np.diff(self.openings))

    def of(self, query: int) -> slice:
        """Where a query's neighbours are in `ids` and `similarities`."""
        return slice(self.openings[query], self.openings[query + 1])


class _Queries(NamedTuple):
    symbols: Array
    edges: Array  # Feature f has the columns edges[f]:edges[f + 1] of `symbols`.
    vectors: Array  # Weighted, in units.
    weights: Array
    units: Array  # How many make a similarity of 1.
    nil: Array
    partial: Array


class _Work(NamedTuple):
    scan: Scan
    spare: Array  # A bitmap for each term that the index has none for.
    products: Array  # Its last row stays 0.
    openings: Array


def nearest(
    index: Index,
    features: Sequence[Feature],
    columns: Sequence[Array],
    weights: Array,
    allowed: Array,
    count: int,
    k: int,
    distinct: bool,
) -> Neighbours:
    """The neighbours of `count` queries among the `allowed` cases."""
    symbolic = [column[:, : 0 if is_vector(column) else None] for column in columns]
    weighted = [c * weights[:, [f]] for f, c in enumerate(columns) if is_vector(c)]
    vectors = np.hstack([np.zeros((count, 0)), *weighted])
    reach = weights.sum(axis=1)
    if weighted:
        reach = reach + np.linalg.norm(vectors, axis=1) * index.longest[0]
    units = np.ones(count) * 10 ** np.floor(np.log10(_HIGHEST / np.maximum(reach, 1e-200)))
    queries = _Queries(
        np.ascontiguousarray(np.hstack([np.zeros((count, 0), np.int64), *symbolic])),
        np.cumsum([0, *(column.shape[1] for column in symbolic)]),
        np.zeros((count + _BLOCK, vectors.shape[1]), np.float32),
        weights,
        units,
        np.array([feature.nil for feature in features], float),
        np.array([feature.partial for feature in features], float),
    )
    queries.vectors[:count] = vectors * units[:, None]
    scan = new_scan(allowed, 2 * len(features), k, distinct)
    work = _Work(
        scan,
        spare=np.empty((len(scan.credits), len(scan.allowed)), np.uint64),
        products=aligned((_BLOCK + 1, scan.scores.size if weighted else 0)),
        openings=np.zeros(count + 1, np.int64),
    )
    room, done = len(allowed) + min(count * _ROOM, 1 << 22), 0
    ids, similarities = np.empty(room, np.int64), np.empty(room)
    while done < count:
        done = _search(index, queries, work, done, ids, similarities)
        if done < count:
            ids, similarities = np.tile(ids, 2), np.tile(similarities, 2)
    end = work.openings[-1]
    return Neighbours(ids[:end], similarities[:end], work.openings, allowed)


@compiled
def _search(
    index: Index, queries: _Queries, work: _Work, first: int, ids: Array, similarities: Array
) -> int:
    """Answer queries while there is room for every case to tie, and give the first one left."""
    for query in range(first, len(queries.symbols)):
        found = work.openings[query]
        if found + len(work.scan.ids) > len(ids):
            return query
        row = (query - first) % _BLOCK
        if len(index.vectors) and row == 0:
            height = min(_BLOCK, len(queries.symbols) - query)
            add_product(
                queries.vectors[query:], index.vectors, work.products[-1], work.products, height
            )
        terms, unit = _terms(index, queries, work, query), queries.units[query]
        scores = similarities[found:]
        count = find_best(work.scan, terms, work.products[row], unit, ids[found:], scores)
        work.openings[query + 1] = found + count
    return len(queries.symbols)


@inlined
def _terms(index: Index, queries: _Queries, work: _Work, query: int) -> int:
    """Write down a query's terms, and give their number."""
    weights = queries.weights[min(query, len(queries.weights) - 1)]
    terms = as_int(0)
    for feature in range(len(weights)):
        row = queries.symbols[query, queries.edges[feature] : queries.edges[feature + 1]]
        full = weights[feature] * queries.units[query]
        if full == 0 or len(row) == 0:
            continue
        symbol, size = whole(row)
        equal = as_int(full * (1.0 if size else queries.nil[feature]) + 0.5)
        partial = as_int(full * queries.partial[feature] + 0.5)
        if size == 1:
            terms = _term(index, work, terms, look_up(index, feature, symbol, True), partial)
        elif size > 1:
            union = work.spare[terms]
            _use_spare(work, terms, partial)
            for member in row:
                if member:
                    mark(index, look_up(index, feature, Key(member), False), union)
                    mark(index, look_up(index, feature, Key(member), True), union)
            terms, equal = terms + 1, equal - partial  # An equal set is in the union too.
        terms = _term(index, work, terms, look_up(index, feature, symbol, False), equal)
    return terms


@inlined
def _term(index: Index, work: _Work, term: int, value: int, credit: int) -> int:
    if value == NONE or credit == 0:
        return term
    bitmap = index.values[value].bitmap
    if bitmap == NONE:
        _use_spare(work, term, credit)
        mark(index, value, work.spare[term])
    else:
        _use(work.scan, term, index.bitmaps[bitmap], credit)
    return term + 1


@inlined
def _use_spare(work: _Work, term: int, credit: int) -> None:
    bitmap = work.spare[term]
    bitmap[:] = 0
    _use(work.scan, term, bitmap, credit)


@inlined
def _use(scan: Scan, term: int, bitmap: Array, credit: int) -> None:
    scan.addresses[term], scan.credits[term] = bitmap.ctypes.data, credit
