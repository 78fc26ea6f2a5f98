"""Without parsing: which sentences and documents report an event, and of what type."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from kenmore.extraction.key import Key
from kenmore.extraction.learning.blend import logit
from kenmore.extraction.learning.examples import Examples, Many, bags, examples
from kenmore.extraction.learning.fitting import BRISK, Lesson, cross_fit
from kenmore.extraction.learning.scorer import Scorer
from kenmore.extraction.reading import Words, magnitude
from kenmore.kernel.compiler import Array

_UNANSWERED = 0.1  # The weight of a sentence with no answer, in a document that has some.


class Skimmed(NamedTuple):
    """Logits. Column 0 is for any event; each further one is for a type, if there is one."""

    sentences: Array
    documents: Array
    usual: Array  # The types' logits before any word is read.


@dataclass(frozen=True)
class Skimmer:
    sentences: Scorer
    documents: Scorer
    usual: Array

    def skim(self, words: Words) -> Skimmed:
        return Skimmed(
            self.sentences.logits(describe_sentences(words)),
            self.documents.logits(_describe_documents(words)),
            self.usual,
        )


def learn_skimmer(words: Words, key: Key, folds: Array) -> tuple[Skimmer, Skimmed]:
    """The skimmer, and what it makes of each document that it did not see."""
    owners, places = words.batch.sentences["document"], key.places
    types, eventful = np.zeros((len(owners), len(key.types))), key.eventful
    np.add.at(types, (words.sentence[places["anchor"]], places["type"]), key.shares)
    answered = types.sum(axis=1) >= 0.5
    weights = np.where(answered | ~eventful[owners], 1, _UNANSWERED)
    shares = types / np.maximum(types.sum(axis=1, keepdims=True), 1e-9)
    lessons = (
        _lesson(describe_sentences(words), answered, weights, shares, owners),
        _lesson(_describe_documents(words), eventful, 1, key.reported, np.arange(len(eventful))),
    )
    scorers, held_out = [], [np.empty(lesson.targets.shape, np.float32) for lesson in lessons]
    for lesson, logits in zip(lessons, held_out, strict=True):
        whole, by_fold = cross_fit(lesson, folds, False, BRISK)
        scorers.append(whole)
        for fold, scorer in enumerate(by_fold):
            held = folds[lesson.documents] == fold
            logits[held] = scorer.logits(lesson.examples.only(held))
    usual = logit(key.reported[eventful].mean(axis=0))
    return Skimmer(scorers[0], scorers[1], usual), Skimmed(held_out[0], held_out[1], usual)


def _lesson(
    described: Examples, eventful: Array, weights: Array | int, types: Array, documents: Array
) -> Lesson:
    asked = np.column_stack([weights * np.ones(len(eventful)), *[eventful] * types.shape[1]])
    return Lesson(described, np.column_stack([eventful, types]), asked, documents)


def describe_sentences(words: Words) -> Examples:
    owners = words.batch.sentences["document"]
    numbers = np.arange(len(owners))
    position = {"position": magnitude(words.position(numbers))}
    own = bags(len(numbers), _wording(words, words.sentence) | position, 36)
    vectors = words.sentence_vector(numbers), words.document_vector(owners)
    return examples([(own, numbers)], words.vectors, vectors)


def _describe_documents(words: Words) -> Examples:
    numbers = np.arange(len(words.batch.origins) - 1)
    own = bags(len(numbers), _wording(words, words.document), 72)
    return examples([(own, numbers)], words.vectors, [words.document_vector(numbers)])


def _wording(words: Words, owners: Array) -> dict[str, Many]:
    tokens = np.arange(len(owners))
    return {
        "stem": Many(owners, words.stem[:-1]),
        "cluster": Many(owners, words.cluster[:-1]),
        "pair": Many(owners, (words.stem[words.beside(tokens, -1)], words.stem[:-1])),
    }
