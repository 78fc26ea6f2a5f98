"""How much a word or a document has to say to a reader of English."""

import numpy as np

from kenmore.english.batch import Batch
from kenmore.english.tokens import Shape, keys_of
from kenmore.kernel.compiler import NONE, Array, compiled
from kenmore.kernel.hashing import SEED, extend
from kenmore.kernel.sets import one_of

_GRAMMAR = keys_of(
    "a an the this that these those it its he she his her him they them their we our us i you your "
    "who which what of in on at to for from by with as into and or but if than then there so also "
    "be is are was were been being has have had do does did will would can could may 's"
)
# WordNet lists many of these, as "la" or "die", so they would pass for English.
_FOREIGN = keys_of(
    "le la les de des du un une et est en ne pas que qui au el los las del por una con se al su "
    "der die das den und ist ein eine mit von im il di che da os um uma em het een van"
)


def content_words(batch: Batch) -> Array:
    """For each distinct word, whether it is more than grammar or a number."""
    spelled = batch.tokens["shape_"][batch.words["token"]] >= Shape.LOWER
    return np.asarray(spelled & ~one_of(batch.words["key"], _GRAMMAR))


def unreadable(batch: Batch, learned: Array | bool = False) -> Array:
    """For each document, whether at most a third of its words are English or `learned`."""
    margins = np.zeros(batch.document_count, np.int64)
    known = ((batch.words["entry"] != NONE) | learned) & ~one_of(batch.words["key"], _FOREIGN)
    _add_margins(batch, known, np.empty(len(known), np.int8), margins)
    return margins <= 0


@compiled
def _add_margins(batch: Batch, known: Array, by_word: Array, margins: Array) -> None:
    """A known word adds 2, and an unknown one takes 1 away."""
    for row, word in enumerate(batch.words):
        spelled = batch.tokens[word.token].shape_ >= Shape.LOWER
        counted = spelled & (word.key != extend(SEED, word.initial))  # A lone letter says nothing.
        by_word[row] = counted * (3 * known[row] - 1)
    for sentence in batch.sentences:
        for token in batch.tokens[sentence.first : sentence.stop]:
            margins[sentence.document] += by_word[token.word]
