"""Close reading for extraction: a reader's second opinion on the words of promising sentences."""

from collections.abc import Sequence
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple, Protocol

import numpy as np

from kenmore.extraction.reading import Reading
from kenmore.kernel.compiler import NONE, Array
from kenmore.kernel.ranges import spread

PROMISING = 0.1  # A sentence is read if an anchor in it has this chance.
_STRETCH = 96  # Tokens. A document's promising sentences are read together, up to about this many.


class Question(IntEnum):
    """What is asked of each word. Each has a column for each role, but the last for each type."""

    ANCHOR = 0
    START = 1
    END = 2
    TYPE = 3


class Stretch(NamedTuple):
    text: str
    starts: Array  # Of its words.


class WordReader(Protocol):
    def tag(self, stretches: Sequence[Stretch]) -> Array:
        """A row of logits for each word of each stretch, or of NaN for one beyond its reach."""


class WordLesson(NamedTuple):
    texts: list[str]  # Each stretch's whole document.
    stretches: list[Stretch]
    targets: Array  # A row for each word. A weight of 0 leaves a question out.
    weights: Array


class Opinion(NamedTuple):
    """What a reader said of some tokens, and how it is weighed against the scorers."""

    tokens: Array
    logits: Array
    width: int  # The number of roles.
    trusts: Array  # For each question: the weights of the scorer's logit, the reader's, and 1.

    def rows(self, tokens: Array) -> Array:
        """Where each token is among those that were read, or NONE."""
        rows = self.tokens.searchsorted(tokens)
        return np.where(np.append(self.tokens, NONE)[rows] == tokens, rows, NONE)

    def on(self, question: Question, rows: Array) -> Array:
        stop = None if question == Question.TYPE else self.width * (question + 1)
        return self.logits[rows, self.width * question : stop]

    def joined(self, question: Question, tokens: Array, logits: Array) -> Array:
        """A scorer's logits, with the reader's say where it has one."""
        if not len(self.tokens):
            return logits
        rows, (own, other, shift) = self.rows(tokens), self.trusts[question]
        read, logits = rows != NONE, logits.copy()
        logits[read] = own * logits[read] + other * self.on(question, rows[read]) + shift
        return logits


NO_OPINION = Opinion(np.zeros(0, np.int64), np.zeros((0, 0)), 0, np.zeros((len(Question), 3)))


def promising(reading: Reading, tokens: Array, chances: Array) -> Array:
    """The sentences that are worth reading, from the anchors' chances."""
    return np.unique(reading.sentence[tokens[chances.max(axis=1) >= PROMISING]])


def stretches_of(reading: Reading, sentences: Array) -> tuple[Array, Array, list[Stretch]]:
    """The sentences' tokens, and the document and text of each stretch that they make."""
    rows = reading.batch.sentences[sentences]
    owners, tokens = spread(rows["first"], rows["stop"])
    spans, sizes = reading.sentence_spans(sentences), (rows["stop"] - rows["first"]).tolist()
    documents, bounds, size = rows["document"].tolist(), [], 0
    for number, document in enumerate(documents):
        size += sizes[number]
        if not number or document != documents[number - 1] or size > _STRETCH:
            bounds.append(number)
            size = sizes[number]
    offsets = np.cumsum([0, *(len(span.text) + 1 for span in spans)])
    starts = reading.batch.tokens["start"]
    starts = starts[tokens] - starts[rows["first"]][owners] + offsets[owners]
    stretches = [
        Stretch(
            " ".join(span.text for span in spans[first:stop]),
            starts[slice(*owners.searchsorted([first, stop]))] - offsets[first],
        )
        for first, stop in pairwise([*bounds, len(spans)])
    ]
    return tokens, rows["document"][bounds], stretches
