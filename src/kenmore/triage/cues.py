"""Cues: everything in a sentence that can vote."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from kenmore.autoslog.matches import Matched
from kenmore.english.batch import Batch
from kenmore.english.lexicon import Lexicon, lexicon, stem_key
from kenmore.english.tokens import Shape
from kenmore.english.vectors import Vectors, cluster_of, vectors
from kenmore.kernel.compiler import NONE, Array, as_int, compiled, inlined, unsigned
from kenmore.kernel.hashing import AHEAD, Key, combine, expect, find, find_all, intern, key_of


class Kind(IntEnum):
    """The low bits of a cue's key. Kinds from STEM up can be shown, with precedents."""

    WORD = 0
    CLASS = 1  # The word's WordNet class.
    CLUSTER = 2  # Its neighbours among the word vectors.
    STEM = 3
    PAIR = 4  # Its stem after the one before.
    SIGNATURE = 5
    INDEX = 6  # A signature with its filler's class.


KIND_BITS = Key(7)
_WORD_KINDS = Kind.PAIR.value
_NUMBER = key_of("0")

# `source` is a token or, for a pattern, a match. `row` is among the model's cues, or NONE.
CUE = np.dtype([("key", np.uint64), ("source", np.int32), ("row", np.int32)])


class Cues(NamedTuple):
    cues: Array
    openings: Array  # Each sentence's first cue.


@inlined
def keyed(kind: Kind, key: Key) -> Key:
    return Key(combine(kind.value, key) & ~KIND_BITS | Key(kind.value))


@inlined
def kind_of(key: Key) -> int:
    return as_int(key & KIND_BITS)


def word_cues(batch: Batch) -> Array:
    """For each distinct word, the keys of its cues up to STEM; 0 where it has none."""
    keys = np.zeros((len(batch.words), _WORD_KINDS), np.uint64)
    _describe_words(lexicon(), vectors(), batch, keys)
    return keys


def word_rows(table: Array, words: Array) -> Array:
    """The row that a model's table has for each of the words' cues, or NONE."""
    rows = np.empty(words.shape, np.int32)
    find_all(table, words.ravel(), rows.ravel())
    return rows


def find_cues(matched: Matched, words: Array, rows: Array, table: Array) -> Cues:
    """The cues that have a row in a model's table, where the `words` have these `rows`."""
    cues, openings = _listed(matched, words, rows)
    return Cues(cues[: _keep_known(table, cues, openings)], openings)


def all_cues(matched: Matched, words: Array) -> Cues:
    """Every cue, for `number_cues` to give a row."""
    return _listed(matched, words, np.where(words, 0, NONE).astype(np.int32))


def _listed(matched: Matched, words: Array, rows: Array) -> Cues:
    batch, matches = matched.batch, matched.matches
    cues = np.empty((_WORD_KINDS + 1) * len(batch.tokens) + 2 * len(matches), CUE)
    openings = np.zeros(len(batch.sentences) + 1, np.int64)
    _list_cues(batch, words, rows, matches, cues, openings)
    return Cues(cues[: openings[-1]], openings)


@compiled
def _describe_words(known: Lexicon, table: Vectors, batch: Batch, keys: Array) -> None:
    for row, word in enumerate(batch.words):
        number = batch.tokens[word.token].shape_ == Shape.NUMBER
        meaning = 0 if word.entry == NONE else known.entries[word.entry].meaning
        keys[row, Kind.WORD.value] = keyed(Kind.WORD, word.key)
        keys[row, Kind.STEM.value] = keyed(Kind.STEM, _NUMBER if number else stem_key(known, word))
        keys[row, Kind.CLUSTER.value] = keyed(Kind.CLUSTER, Key(cluster_of(table, word)))
        if meaning:
            keys[row, Kind.CLASS.value] = keyed(Kind.CLASS, known.class_keys[meaning])


@compiled
def _list_cues(
    batch: Batch, words: Array, rows: Array, matches: Array, cues: Array, openings: Array
) -> None:
    count = match = 0
    for number, sentence in enumerate(batch.sentences):
        previous = Key(0)
        for index in range(sentence.first, sentence.stop):
            token = batch.tokens[index]
            if token.shape_ != Shape.MARK:
                for kind in range(_WORD_KINDS):
                    row = rows[token.word, kind]
                    count = _append(cues, count, words[token.word, kind], index, row)
            stem = words[token.word, Kind.STEM.value]
            if previous:
                count = _append(cues, count, keyed(Kind.PAIR, combine(previous, stem)), index, 0)
            previous = stem
        while match < len(matches) and matches[match].sentence == number:
            found = matches[match]
            if match == 0 or matches[match - 1].instance != found.instance:
                count = _append(cues, count, keyed(Kind.SIGNATURE, found.key), match, 0)
            if found.filler != NONE:
                index_key = combine(found.key, combine(found.slot, found.feature))
                count = _append(cues, count, keyed(Kind.INDEX, index_key), match, 0)
            match += 1
        openings[number + 1] = count


@inlined
def _append(cues: Array, count: int, key: Key, source: int, row: int) -> int:
    cue = cues[unsigned(count)]
    cue.key, cue.source, cue.row = key, source, row
    return count + (row != NONE)


@compiled
def _keep_known(table: Array, cues: Array, openings: Array) -> int:
    """Look up the pairs and patterns, and drop those that the table lacks."""
    count = first = 0
    for sentence in range(1, len(openings)):
        for index in range(first, openings[sentence]):
            expect(table, cues[unsigned(min(index + 2 * AHEAD, len(cues) - 1))].key)
            cue = cues[unsigned(index)]
            row = find(table, cue.key) if kind_of(cue.key) >= Kind.PAIR else cue.row
            count = _append(cues, count, cue.key, cue.source, row)
        first, openings[sentence] = openings[sentence], count
    return count


@compiled
def number_cues(table: Array, cues: Array, keys: Array) -> int:
    """Give each distinct cue a row, and return how many there are, or NONE if `keys` is full."""
    count = 0
    for cue in cues:
        if count == len(keys):
            return NONE
        cue.row = intern(table, cue.key, count)
        keys[cue.row] = cue.key
        count += cue.row == count
    return count


def signature_keys(matches: Array) -> Array:
    keys = np.empty(len(matches), np.uint64)
    _key_signatures(matches, keys)
    return keys


@compiled
def _key_signatures(matches: Array, keys: Array) -> None:
    for index in range(len(matches)):
        keys[index] = keyed(Kind.SIGNATURE, matches[index].key)


def spans_of(cues: Array, matched: Matched) -> tuple[Array, Array]:
    """Where each cue starts and ends."""
    starts, ends = np.empty((2, len(cues)), np.int32)
    kinds = cues["key"] & KIND_BITS
    batch, words, sources = matched.batch, kinds < Kind.SIGNATURE, cues["source"]
    starts[words] = batch.tokens["start"][(sources - (kinds == Kind.PAIR))[words]]
    ends[words] = batch.tokens["end"][sources[words]]
    starts[~words], ends[~words] = matched.spans(matched.matches[sources[~words]])
    return starts, ends
