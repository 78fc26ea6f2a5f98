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
from kenmore.cases.lanes import LANES, lowest_bit, score_word
from kenmore.kernel.compiler import NONE, Array, as_int, compiled, inlined
from kenmore.kernel.hashing import Key
from kenmore.kernel.matrices import TILE_ROWS, add_product

_HIGHEST = 2e9  # A score fits 32 bits.
_LOWEST = -(2**31)
_BLOCK = 4 * TILE_ROWS  # The queries whose vectors are multiplied together.
_ROOM = 1 << 16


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
        return slice(self.openings[query], self.openings[query + 1])


class _Queries(NamedTuple):
    symbols: Array
    edges: Array  # Feature f has the columns edges[f]:edges[f + 1] of `symbols`.
    vectors: Array  # Weighted, in units.
    weights: Array
    units: Array  # How many make a similarity of 1.
    nil: Array
    partial: Array
    allowed: Array  # A bitmap.
    k: int
    distinct: bool


class _Work(NamedTuple):
    addresses: Array  # Of each term's bitmap.
    credits: Array
    spare: Array  # A bitmap for each term that the index has none for.
    products: Array
    start: Array
    lanes: Array
    best: Array  # The k highest scores so far, in order.
    ids: Array
    scores: Array
    found_ids: Array
    found_similarities: Array
    counts: Array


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
    words = -(-len(allowed) // LANES)
    queries = _Queries(
        np.ascontiguousarray(np.hstack([np.zeros((count, 0), np.int64), *symbolic])),
        np.cumsum([0, *(column.shape[1] for column in symbolic)]),
        np.zeros((count + _BLOCK, vectors.shape[1]), np.float32),
        weights,
        units,
        np.array([feature.nil for feature in features], float),
        np.array([feature.partial for feature in features], float),
        np.frombuffer(
            np.packbits(allowed, bitorder="little").tobytes().ljust(8 * words, b"\0"), Key
        ),
        max(1, min(k, len(allowed))),
        distinct,
    )
    queries.vectors[:count] = vectors * units[:, None]
    work = _workspace(index, queries, len(allowed))
    ids, similarities, done = [work.found_ids[:0]], [work.found_similarities[:0]], 0
    while done < count:
        done, found = _search(index, queries, work, done)
        ids.append(work.found_ids[:found].copy())
        similarities.append(work.found_similarities[:found].copy())
    openings = np.cumsum(work.counts)
    return Neighbours(np.concatenate(ids), np.concatenate(similarities), openings, allowed)


def _workspace(index: Index, queries: _Queries, size: int) -> _Work:
    terms = 2 * len(queries.nil)
    return _Work(
        addresses=np.empty(terms, np.intp),
        credits=np.empty(terms, np.int32),
        spare=np.empty((terms, len(queries.allowed)), np.uint64),
        products=np.empty((_BLOCK * bool(len(index.vectors)), index.vectors.shape[1]), np.float32),
        start=np.zeros(LANES, np.int32),
        lanes=np.empty(LANES, np.int32),
        best=np.empty(queries.k, np.int32),
        ids=np.empty(size, np.int32),
        scores=np.empty(size, np.int32),
        found_ids=np.empty(size + _ROOM, np.int64),
        found_similarities=np.empty(size + _ROOM),
        counts=np.zeros(len(queries.symbols) + 1, np.int64),
    )


@compiled
def _search(index: Index, queries: _Queries, work: _Work, first: int) -> tuple[int, int]:
    """Answer queries while there is room. Gives the next query and the neighbours written."""
    found = 0
    for query in range(first, len(queries.symbols)):
        if found > _ROOM:
            return query, found
        row = (query - first) % _BLOCK
        if len(index.vectors) and row == 0:
            height = min(_BLOCK, len(queries.symbols) - query)
            work.products[: height + TILE_ROWS] = 0
            add_product(queries.vectors[query:], index.vectors, work.products, height)
        candidates = _scan(queries, work, _terms(index, queries, work, query), row)
        work.counts[query + 1] = _report(work, candidates, queries.units[query], found)
        found += work.counts[query + 1]
    return len(queries.symbols), found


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
        work.addresses[term], work.credits[term] = index.bitmaps[bitmap].ctypes.data, credit
    return term + 1


@inlined
def _use_spare(work: _Work, term: int, credit: int) -> None:
    bitmap = work.spare[term]
    bitmap[:] = 0
    work.addresses[term], work.credits[term] = bitmap.ctypes.data, credit


@inlined
def _scan(queries: _Queries, work: _Work, terms: int, row: int) -> int:
    """Note each case that is among the k best when it is reached, and give their number."""
    best, count = work.best, 0
    best[:] = _LOWEST
    for word in range(len(queries.allowed)):
        if len(work.products):
            products = work.products[row, word * LANES :]
            for lane in range(LANES):
                work.start[lane] = products[lane]
        hits = queries.allowed[word] & score_word(
            work.addresses, work.credits, terms, word, work.start, work.lanes, best[-1]
        )
        while hits:
            lane = lowest_bit(hits)
            hits &= hits - Key(1)
            score = work.lanes[lane]
            work.ids[count], work.scores[count] = word * LANES + lane, score
            count += 1
            if score > best[-1]:
                _admit(best, score, queries.distinct)
    return count


@inlined
def _admit(best: Array, score: int, distinct: bool) -> None:
    for place in range(len(best) if distinct else 0):
        if best[place] == score:
            return
    for place in range(len(best)):
        best[place], score = max(best[place], score), min(best[place], score)


@inlined
def _report(work: _Work, candidates: int, unit: float, start: int) -> int:
    """Write out the candidates that stayed among the best, and give their number."""
    kept, end = 0, start
    for place in range(candidates):
        work.ids[kept], work.scores[kept] = work.ids[place], work.scores[place]
        kept += work.scores[place] >= work.best[-1]
    for rank, score in enumerate(work.best):
        if rank == 0 or score != work.best[rank - 1]:
            for place in range(kept):
                if work.scores[place] == score:
                    work.found_ids[end], work.found_similarities[end] = (
                        work.ids[place],
                        score / unit,
                    )
                    end += 1
    return end - start
