"""Close reading for triage: what a reader is given, when, and how its answer joins the vote."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from kenmore.autoslog.records import Precedent
from kenmore.kernel.compiler import Array


class Sentence(NamedTuple):
    start: int
    text: str
    appeal: float  # Its weight in the vote. The first sentence's is infinite.


Passage = list[Sentence]  # A document's first sentence and its best evidence, in their order.


class Impression(NamedTuple):
    """What a reader made of a passage."""

    logits: Array
    read: list[Sentence]  # As far as each was read.
    vectors: Array  # One for each of those.


class Neighbour(NamedTuple):
    precedent: Precedent
    similarity: float


class ReaderShare(NamedTuple):
    """The reader's part of a logit, apart from the patterns'.

    `read` has the start, end and text of all that it saw, led by the sentence that leans most.
    `neighbours` are the training sentences that it finds most like that one.
    """

    weight: float
    read: list[tuple[int, int, str]]
    neighbours: list[Neighbour]

    def to_json(self) -> dict[str, Any]:
        return {
            "weight": self.weight,
            "read": [{"start": start, "end": end, "text": text} for start, end, text in self.read],
            "neighbours": [
                {**n.precedent._asdict(), "similarity": n.similarity} for n in self.neighbours
            ],
        }


class PassageLesson(NamedTuple):
    """A row for each document. Its passage was picked by a vote that had not seen it."""

    texts: Sequence[str]
    passages: list[Passage]
    targets: Array
    errors: Array  # How far that vote was from the truth, from 0 to 1.
    ids: list[str]
    labels: list[Any]


@dataclass(frozen=True)
class Doubt:
    """Documents whose best raw score lies in the band are read. Then, for each class,

    score = trust * the vote's score + worth * the reader's logit + shift.
    """

    centres: Array  # Each class's raw score at a probability of a half.
    low: float
    high: float
    trusts: Array
    worths: Array
    shifts: Array

    def doubted(self, scores: Array) -> Array:
        best = (scores - self.centres).max(axis=1)
        return np.flatnonzero((self.low <= best) & (best <= self.high))

    def blended(self, scores: Array, doubted: Array, logits: Array) -> Array:
        result = scores.copy()
        result[doubted] = self.trusts * scores[doubted] + self.worths * logits + self.shifts
        return result
