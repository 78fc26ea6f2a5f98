"""Without parsing: which sentences and documents report an event, and of what type."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from kenmore.extraction.key import AnswerKey
from kenmore.extraction.learning.examples import Examples, Many, bags, examples
from kenmore.extraction.learning.fitting import BRISK, Lesson, cross_fit
from kenmore.extraction.learning.scorer import Scorer
from kenmore.extraction.reading import Words, magnitude
from kenmore.extraction.triggers import Triggers, learn_triggers
from kenmore.kernel.compiler import Array
from kenmore.triage.blend import capped_logit

_UNANSWERED = 0.1  # The weight of a sentence with no answer, in a document that has some.
_UNDUE = 0.5  # The part of a type's base rate that cautious scorers lean on too much.
_TRIGGERS = 2.0  # Their say in the type, where the document and a filler's anchor have 1 each.


class Skimmed(NamedTuple):
    """All are logits."""

    sentences: Array  # Of holding an answer.
    documents: Array  # Of reporting an event.
    types: Array  # For each sentence, of each type of event.

    def type_chances(self, sentences: Array, anchors: Array | None = None) -> Array:
        """With what the fillers' anchors say, if there are any."""
        logits = self.types[sentences]
        logits = logits if anchors is None else logits + (anchors - logits) / (_TRIGGERS + 2)
        chances = np.exp(logits - logits.max(axis=1, keepdims=True))
        return np.asarray(chances / chances.sum(axis=1, keepdims=True))


@dataclass(frozen=True)
class Skimmer:
    sentences: Scorer
    documents: Scorer  # Column 0 is for any event; each further one is for a type, if there is one.
    triggers: Triggers
    usual: Array  # The types' logits before any word is read.

    def skim(self, words: Words) -> Skimmed:
        described = describe_sentences(words), _describe_documents(words)
        return self.weigh(words, *described)

    def weigh(self, words: Words, sentences: Examples, documents: Examples) -> Skimmed:
        whole = self.documents.logits(documents)
        types = (
            _TRIGGERS * self.triggers.logits(words) + whole[words.batch.sentences["document"], 1:]
        )
        types = (types - _UNDUE * (_TRIGGERS + 2) * self.usual) / (_TRIGGERS + 1)
        return Skimmed(self.sentences.logits(sentences)[:, 0], whole[:, 0], types)


def learn_skimmer(words: Words, key: AnswerKey, folds: Array) -> tuple[Skimmer, Skimmed]:
    """The skimmer, and what is made of each document by one that has not seen it."""
    owners, places, eventful = words.batch.sentences["document"], key.places, key.eventful
    types = np.zeros((len(owners), len(key.types)))
    np.add.at(types, (words.sentence[places["anchor"]], places["type"]), key.shares)
    answered = types.sum(axis=1, keepdims=True) >= 0.5
    types /= np.maximum(types.sum(axis=1, keepdims=True), 1)
    described = describe_sentences(words), _describe_documents(words)
    weights = np.where(answered | ~eventful[owners, None], 1, _UNANSWERED)
    sentences = cross_fit(Lesson(described[0], answered, weights, owners), folds, False, BRISK)
    targets = np.column_stack([eventful, key.reported])
    weights = np.column_stack([np.ones(len(folds)), *[eventful] * len(key.types)])
    lesson = Lesson(described[1], targets, weights, np.arange(len(folds)))
    documents = cross_fit(lesson, folds, False, BRISK)
    usual = capped_logit(key.reported[eventful].mean(axis=0))

    held_out = Skimmed(np.empty(len(owners)), np.empty(len(folds)), np.empty(types.shape))
    for fold, (sentence, document) in enumerate(
        zip(sentences.by_fold, documents.by_fold, strict=True)
    ):
        own = folds[owners] == fold
        triggers = learn_triggers(words, types * ~own[:, None])
        skimmed = Skimmer(sentence, document, triggers, usual).weigh(words, *described)
        for whole, part, held in zip(held_out, skimmed, (own, folds == fold, own), strict=True):
            whole[held] = part[held]
    skimmer = Skimmer(sentences.scorer, documents.scorer, learn_triggers(words, types), usual)
    return skimmer, held_out


def describe_sentences(words: Words) -> Examples:
    owners = words.batch.sentences["document"]
    numbers = np.arange(len(owners))
    position = {"position": magnitude(words.position(numbers))}
    own = bags(len(numbers), _wording(words, words.sentence) | position, 36)
    vectors = words.sentence_vector(numbers), words.document_vector(owners)
    return examples([(own, numbers)], words.vectors, vectors)


def _describe_documents(words: Words) -> Examples:
    numbers = np.arange(words.batch.document_count)
    own = bags(len(numbers), _wording(words, words.document), 72)
    return examples([(own, numbers)], words.vectors, [words.document_vector(numbers)])


def _wording(words: Words, owners: Array) -> dict[str, Many]:
    tokens = np.arange(len(owners))
    return {
        "stem": Many(owners, words.stem[:-1]),
        "cluster": Many(owners, words.cluster[:-1]),
        "pair": Many(owners, (words.stem[words.beside(tokens, -1)], words.stem[:-1])),
    }
