"""Documents as the vote sees them: a sparse row of cues, and a sum of word vectors."""

from typing import NamedTuple

import numpy as np

from kenmore.english.batch import Batch
from kenmore.english.vectors import DIMENSIONS, Vectors, add_vector, expect_vector, vectors
from kenmore.kernel.compiler import NONE, Array, compiled, inlined, unsigned
from kenmore.triage.cues import Cues, Kind, kind_of


class Tally(NamedTuple):
    """Compressed rows: an entry for each distinct cue of each document."""

    openings: Array
    rows: Array
    counts: Array  # Of occurrences, each by its sentence's prominence.
    firsts: Array  # The first of those occurrences.


@inlined
def prominence(position: int) -> float:
    """A document's opening counts for more: 4 for the first sentence, then 2.5, 2, and on to 1."""
    return 1 + 3 / (1 + position)


def tally(batch: Batch, found: Cues, parsed: Array, size: int) -> Tally:
    """Count cues with `size` possible rows. Patterns count only in the `parsed` sentences."""
    rows, firsts = np.empty((2, len(found.cues)), np.int32)
    result = Tally(np.zeros_like(batch.openings), rows, np.empty(len(rows), np.float32), firsts)
    _count(batch.openings, found, parsed, np.full(size, NONE, np.int32), result)
    return Tally(result.openings, *(column[: result.openings[-1]] for column in result[1:]))


def weigh(counted: Tally, scales: Array) -> Array:
    """Each entry's value: its damped count times its cue's scale, in rows of unit length."""
    values = np.log(counted.counts)
    _scale_rows(counted, scales, values)
    return values


def vector_sums(batch: Batch) -> tuple[Array, Array]:
    """Each document's sum of word vectors, and the factor that gives it unit length."""
    sums = np.zeros((batch.document_count, DIMENSIONS), np.float32)
    factors = np.zeros(len(sums))
    _sum_vectors(vectors(), batch, sums, factors)
    return sums, factors


@compiled
def _count(openings: Array, found: Cues, parsed: Array, entries: Array, out: Tally) -> None:
    count = 0
    for document in range(len(openings) - 1):
        start = count
        for sentence in range(openings[document], openings[document + 1]):
            weight = prominence(sentence - openings[document])
            for index in range(found.openings[sentence], found.openings[sentence + 1]):
                cue = found.cues[unsigned(index)]
                if kind_of(cue.key) >= Kind.SIGNATURE and not parsed[sentence]:
                    break
                if cue.row == NONE:
                    continue
                # Written whether the cue is new or not, since that branch cannot be predicted.
                last, row = unsigned(count), unsigned(cue.row)
                out.rows[last], out.counts[last], out.firsts[last] = cue.row, 0, index
                new = entries[row] < start
                entries[row] = entry = entries[row] + new * (count - entries[row])
                out.counts[unsigned(entry)] += weight
                count += new
        out.openings[document + 1] = count


@compiled
def _scale_rows(counted: Tally, scales: Array, values: Array) -> None:
    for document in range(len(counted.openings) - 1):
        first, stop = counted.openings[document], counted.openings[document + 1]
        own, rows, total = values[first:stop], counted.rows[first:stop], 1e-12
        for entry in range(len(own)):
            own[entry] = (np.float32(1) + own[entry]) * scales[unsigned(rows[entry])]
            total += own[entry] * own[entry]
        factor = np.float32(1 / np.sqrt(total))
        for entry in range(len(own)):
            own[entry] *= factor


@compiled
def _sum_vectors(table: Vectors, batch: Batch, sums: Array, factors: Array) -> None:
    for document in range(len(sums)):
        total, opening = sums[document], batch.openings[document]
        for position, sentence in enumerate(
            batch.sentences[opening : batch.openings[document + 1]]
        ):
            weight = prominence(position)
            for index in range(sentence.first, sentence.stop):
                coming = batch.tokens[min(index + 4, len(batch.tokens) - 1)]
                expect_vector(table, batch.words[coming.word])
                add_vector(table, batch.words[batch.tokens[index].word], weight, total)
        length = 1e-12
        for column in range(DIMENSIONS):
            length += total[column] ** 2
        factors[document] = 1 / np.sqrt(length)
