"""Skim, then parse: only a sentence that holds a trigger word is worth the analyzer's time."""

import numpy as np

from kenmore.english.batch import Batch
from kenmore.kernel.compiler import NONE, Array, compiled
from kenmore.kernel.hashing import find
from kenmore.triage.cues import Kind

PARSED_SHARE = 0.25  # Of the training text.


def word_rows(table: Array, words: Array) -> Array:
    """The row of each distinct word's stem among a model's cues, or NONE."""
    rows = np.empty(len(words), np.int64)
    _find_stems(table, words, rows)
    return rows


def sentence_appeal(batch: Batch, rows: Array, appeals: Array) -> Array:
    """For each sentence, the appeal of its most appealing stem."""
    result = np.zeros(len(batch.sentences), np.float32)
    _highest(batch, rows, appeals, result)
    return result


def stem_appeals(totals: Array, counts: Array, rates: Array) -> Array:
    """By how many standard errors each cue favours the class that it favours most."""
    expected = totals[:, None] * rates
    excess = (counts - expected) / np.sqrt(expected * (1 - rates) + 1)
    return np.asarray(excess.max(axis=1), np.float32)


def threshold(batch: Batch, appeal: Array, training: Array) -> float:
    """The appeal from which a share of the `training` sentences' tokens is parsed."""
    lengths = (batch.sentences["stop"] - batch.sentences["first"])[training]
    if not len(lengths):
        return 0.0
    level = np.quantile(appeal[training], 1 - PARSED_SHARE, weights=lengths, method="inverted_cdf")
    return float(level)


@compiled
def _find_stems(table: Array, words: Array, rows: Array) -> None:
    for word in range(len(words)):
        rows[word] = find(table, words[word, Kind.STEM.value])


@compiled
def _highest(batch: Batch, rows: Array, appeals: Array, result: Array) -> None:
    for number, sentence in enumerate(batch.sentences):
        for token in batch.tokens[sentence.first : sentence.stop]:
            if rows[token.word] != NONE:
                result[number] = max(result[number], appeals[rows[token.word]])
