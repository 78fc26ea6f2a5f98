"""How much a word or a document has to say to a reader of English."""

import numpy as np

from kenmore.english.batch import Batch
from kenmore.english.tokens import Shape, keys_of
from kenmore.kernel.compiler import NONE, Array

_GRAMMAR = keys_of(
    "a an the this that these those it its he she his her him they them their we our us i you your "
    "who which what of in on at to for from by with as into and or but if than then there so also "
    "be is are was were been being has have had do does did will would can could may 's"
)


def content_words(batch: Batch) -> Array:
    """For each distinct word, whether it is more than grammar or a number."""
    spelled = batch.tokens["shape_"][batch.words["token"]] >= Shape.LOWER
    return np.asarray(spelled & ~np.isin(batch.words["key"], _GRAMMAR))


def unreadable(batch: Batch, learned: Array | bool = False) -> Array:
    """For each document, whether at most a third of its words are English or `learned`."""
    firsts = batch.tokens[batch.words["token"]]
    counted = (firsts["shape_"] >= Shape.LOWER) & (firsts["end"] - firsts["start"] > 1)
    known = (batch.words["entry"] != NONE) | learned
    margins = (counted * (3 * known - 1))[batch.tokens["word"]]
    bounds = batch.tokens["start"].searchsorted(batch.origins)
    return np.asarray(np.diff(np.append(0, np.cumsum(margins))[bounds]) <= 0)
