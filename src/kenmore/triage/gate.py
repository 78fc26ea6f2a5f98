"""Skim, then parse: only a sentence that holds a trigger word is worth the analyzer's time."""

import numpy as np

from kenmore.english.batch import Batch
from kenmore.kernel.compiler import NONE, Array, compiled, unsigned
from kenmore.kernel.ranges import places_within

APPEALING_SHARE = 0.25  # Of the training text.
NARROW, WIDE = 0.05, 1.0  # Breadths: the share of a document's sentences that may be parsed.


def sentence_appeal(batch: Batch, stems: Array, appeals: Array) -> Array:
    """For each sentence, the appeal of its most appealing stem. `stems` has each word's row."""
    by_word, result = np.zeros(len(stems), np.float32), np.empty(len(batch.sentences), np.float32)
    by_word[stems != NONE] = appeals[stems[stems != NONE]]
    _highest(batch, by_word, result)
    return result


def stem_appeals(totals: Array, counts: Array, rates: Array) -> Array:
    """By how many standard errors each cue favours the class that it favours most."""
    expected = totals[:, None] * rates
    excess = (counts - expected) / np.sqrt(expected * (1 - rates) + 1)
    return np.asarray(excess.max(axis=1), np.float32)


def threshold(batch: Batch, appeal: Array, training: Array) -> float:
    """The appeal from which a share of the `training` sentences' tokens is worth parsing."""
    lengths = (batch.sentences["stop"] - batch.sentences["first"])[training]
    if not len(lengths):
        return 0.0
    level = np.quantile(
        appeal[training], 1 - APPEALING_SHARE, weights=lengths, method="inverted_cdf"
    )
    return float(level)


def passing(batch: Batch, appeal: Array, level: float, breadth: float) -> Array:
    """Which sentences to parse: each document's most appealing, of those that reach the level."""
    appealing = np.flatnonzero(appeal >= level)
    owners = batch.sentences["document"][appealing]
    ranked = appealing[np.lexsort((-appeal[appealing], owners))]
    passed = np.zeros(len(appeal), bool)
    passed[ranked[places_within(owners) < breadth * np.diff(batch.openings)[owners]]] = True
    return passed


@compiled
def _highest(batch: Batch, appeals: Array, result: Array) -> None:
    for number, sentence in enumerate(batch.sentences):
        highest = np.float32(0)
        for token in batch.tokens[sentence.first : sentence.stop]:
            highest = max(highest, appeals[unsigned(token.word)])
        result[number] = highest
