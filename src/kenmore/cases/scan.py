"""The k cases that earn most from some terms, each a bitmap of cases and a credit.

Words of 64 cases are scored in the order of the fewest terms that any of their cases misses. The
scan stops when missing that many would cost too much.
"""

from typing import NamedTuple

import numpy as np

from kenmore.cases.lanes import LANES, SIEVES, STRIDE, lowest_bit, score_word, sift
from kenmore.kernel.compiler import Array, as_int, inlined
from kenmore.kernel.hashing import Key
from kenmore.kernel.matrices import aligned

_LOWEST = -(2**31)


class Scan(NamedTuple):
    allowed: Array  # A bitmap of the cases.
    distinct: bool
    addresses: Array  # Of each term's bitmap.
    credits: Array
    cheapest: Array  # The lowest credits, negated.
    sieves: Array  # Row m has a bit for each word with a case that misses at most m terms.
    hopeful: Array  # A bit for each word that had a case among the best when it was scored.
    zeros: Array
    scores: Array  # A row for each word.
    best: Array  # The k highest scores so far, in order.
    ids: Array


def new_scan(allowed: Array, terms: int, k: int, distinct: bool) -> Scan:
    words = words_for(len(allowed))
    bitmap = np.zeros(words, np.uint64)
    packed = np.packbits(allowed, bitorder="little")
    bitmap.view(np.uint8)[: len(packed)] = packed
    return Scan(
        bitmap,
        distinct,
        addresses=np.empty(terms, np.intp),
        credits=np.empty(terms, np.int32),
        cheapest=np.empty(SIEVES, np.int32),
        sieves=np.empty((SIEVES + 1, -(-words // LANES)), np.uint64),
        hopeful=np.empty(-(-words // LANES), np.uint64),
        zeros=np.zeros(LANES, np.float32),
        scores=aligned((words, LANES), np.int32),
        best=np.empty(max(1, min(k, len(allowed))), np.int32),
        ids=np.empty(len(allowed), np.int64),
    )


def words_for(cases: int) -> int:
    return -(-cases // (LANES * STRIDE)) * STRIDE


@inlined
def find_best(scan: Scan, terms: int, products: Array, unit: float, ids: Array, out: Array) -> int:
    """Write out the best cases and their scores over `unit`, and give their number.

    Scores start from `products`, unless that is empty.
    """
    _sift(scan, terms)
    reach = as_int(0)
    scan.best[:], scan.cheapest[:], scan.hopeful[:] = _LOWEST, _LOWEST, 0
    for credit in scan.credits[:terms]:
        reach += credit
        _admit(scan.cheapest, -credit, False)
    misses = 0
    _score(scan, terms, products, misses)
    while misses < SIEVES:
        reach += scan.cheapest[misses]
        if reach < scan.best[-1] and len(products) == 0:
            break
        misses += 1
        _score(scan, terms, products, misses)
    return _report(scan, _collect(scan), unit, ids, out)


@inlined
def _sift(scan: Scan, terms: int) -> None:
    for group in range(scan.sieves.shape[1]):
        scan.sieves[:, group] = 0
        first = group * LANES
        for word in range(first, min(first + LANES, len(scan.allowed)), STRIDE):
            for misses, words in enumerate(
                (*sift(scan.addresses, terms, word), Key(2**STRIDE - 1))
            ):
                scan.sieves[misses, group] |= words << Key(word - first)


@inlined
def _score(scan: Scan, terms: int, products: Array, misses: int) -> None:
    """Score the words that first pass at this many misses, and raise the best."""
    for group in range(scan.sieves.shape[1]):
        words = scan.sieves[misses, group] ^ (scan.sieves[misses - 1, group] if misses else Key(0))
        while words:
            word, words = group * LANES + lowest_bit(words), words & (words - Key(1))
            start = products[word * LANES :] if len(products) else scan.zeros
            scores = scan.scores[word]
            better = scan.allowed[word] & score_word(
                scan.addresses, scan.credits, terms, word, start, scores, scan.best[-1]
            )
            if better:
                scan.hopeful[group] |= Key(1) << Key(word % LANES)
            while better := better & _reaching(scan, word, scan.best[-1] + 1):
                _admit(scan.best, scores[lowest_bit(better)], scan.distinct)
                better &= better - Key(1)


@inlined
def _reaching(scan: Scan, word: int, bar: int) -> Key:
    scores = scan.scores[word]
    return Key(score_word(scan.addresses, scan.credits, 0, word, scores, scores, bar))


@inlined
def _admit(best: Array, score: int, distinct: bool) -> None:
    for place in range(len(best) if distinct else 0):
        if best[place] == score:
            return
    lifted = np.int32(score)
    for place in range(len(best)):
        best[place], lifted = max(best[place], lifted), min(best[place], np.int32(score))


@inlined
def _collect(scan: Scan) -> int:
    """List the cases that are as good as the last of the best, and give their number."""
    count = 0
    for group in range(scan.sieves.shape[1]):
        words = scan.hopeful[group]
        while words:
            word, words = group * LANES + lowest_bit(words), words & (words - Key(1))
            cases = scan.allowed[word] & _reaching(scan, word, scan.best[-1])
            while cases:
                scan.ids[count], cases = word * LANES + lowest_bit(cases), cases & (cases - Key(1))
                count += 1
    return count


@inlined
def _report(scan: Scan, count: int, unit: float, ids: Array, out: Array) -> int:
    written = 0
    for rank, score in enumerate(scan.best):
        if rank == 0 or score != scan.best[rank - 1]:
            for id in scan.ids[:count]:
                if scan.scores[id >> 6, id & 63] == score:
                    ids[written], out[written] = id, score / unit
                    written += 1
    return written
