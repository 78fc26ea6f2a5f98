"""Static word vectors. A word's vector is the sum of its pieces' vectors."""

from functools import cache
from typing import NamedTuple

import numpy as np

from kenmore.english.lexicon import DATA
from kenmore.kernel.compiler import Array, Record, as_int, inlined
from kenmore.kernel.memory import LINE, prefetch

DIMENSIONS = 256


class Vectors(NamedTuple):
    rows: Array  # int8, times `scales`. Longer vectors belong to more telling pieces.
    scales: Array
    clusters: Array  # Pieces of like meaning share a number.


@cache
def vectors() -> Vectors:
    with np.load(DATA / "vectors.npz") as stored:
        return Vectors(*(stored[name] for name in Vectors._fields))


@inlined
def add_vector(table: Vectors, word: Record, weight: float, total: Array) -> None:
    for index in range(word.piece_count):
        piece = word.pieces[index]
        row, scale = table.rows[piece], np.float32(weight * table.scales[piece])
        for column in range(DIMENSIONS):
            total[column] += scale * np.float32(row[column])


@inlined
def expect_vector(table: Vectors, word: Record) -> None:
    for offset in range(0, DIMENSIONS, LINE):
        prefetch(table.rows, as_int(word.pieces[0]) * DIMENSIONS + offset)


@inlined
def cluster_of(table: Vectors, word: Record) -> int:
    """The cluster of a word's most telling piece."""
    best = word.pieces[0]
    for index in range(1, word.piece_count):
        if table.scales[word.pieces[index]] > table.scales[best]:
            best = word.pieces[index]
    return as_int(table.clusters[best])
