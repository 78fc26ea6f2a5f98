"""A user's words as the analyzer reads them. It may cut one word into several tokens."""

from collections.abc import Iterator
from typing import NamedTuple, Self

import numpy as np

from kenmore.corpus.words import Words
from kenmore.english.batch import batched
from kenmore.english.tokens import MARGIN, Shape
from kenmore.kernel.compiler import NONE, Array
from kenmore.resolvers.scene import Scene


class Passage(NamedTuple):
    scene: Scene
    span: slice  # Of the words.
    owners: Array  # Each token's word, counted from the first of all.

    @classmethod
    def read(cls, words: Words, sentences: list[slice]) -> Self:
        scene = Scene.of([" ".join(words.words[sentence]) for sentence in sentences])
        span = slice(sentences[0].start, sentences[-1].stop)
        widths = np.array([len(word) + 1 for word in words.words[span]])
        widths[[sentence.stop - 1 - span.start for sentence in sentences]] += MARGIN - 1
        owners = widths.cumsum().searchsorted(scene.batch.tokens["start"], "right") + span.start
        return cls(scene, span, owners)

    @property
    def speakers(self) -> Array:
        """The token that speaks for each word: its last, marks aside. NONE if it has none."""
        tokens = np.argsort(self.scene.batch.tokens["shape_"] != Shape.MARK, kind="stable")
        speakers = np.full(self.span.stop - self.span.start, NONE)
        speakers[self.owners[tokens] - self.span.start] = tokens
        return speakers


def passages(words: Words) -> Iterator[Passage]:
    for sentences, _ in batched((s, " ".join(words.words[s])) for s in words.sentences()):
        yield Passage.read(words, sentences)
