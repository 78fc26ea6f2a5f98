"""Many texts as integer columns: the form that every compiled loop works on."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import attrgetter, itemgetter
from typing import Any, NamedTuple, TypeVar

import numpy as np

from kenmore.corpus.document import Document
from kenmore.english.lexicon import WORD, lexicon, look_up
from kenmore.english.sentences import SENTENCE, split
from kenmore.english.tokens import MARGIN, TOKEN, tokenize
from kenmore.kernel.compiler import Array, compiled
from kenmore.kernel.hashing import empty_table, intern

Item = TypeVar("Item")

BATCH_CHARACTERS = 250_000


class Batch(NamedTuple):
    """Token offsets count from the start of the batch; `origins` has each document's own."""

    origins: Array
    openings: Array  # Each document's first sentence, and one past the last document's.
    sentences: Array
    tokens: Array
    words: Array

    @property
    def document_count(self) -> int:
        return len(self.origins) - 1

    def token_sentences(self) -> Array:
        """Each token's sentence."""
        lengths = self.sentences["stop"] - self.sentences["first"]
        return np.arange(len(lengths)).repeat(lengths)

    def offsets(self, firsts: Array, stops: Array) -> tuple[Array, Array]:
        """Where each run of tokens starts and ends in the batch's text."""
        return self.tokens["start"][firsts], self.tokens["end"][stops - 1]

    def sentence_offsets(self, chosen: Array | slice = slice(None)) -> tuple[Array, Array]:
        rows = self.sentences[chosen]
        return self.offsets(rows["first"], rows["stop"])


def join(texts: Sequence[str]) -> str:
    """The text that a batch's offsets index."""
    return (" " * MARGIN).join([*texts, ""])


def read_batch(texts: Sequence[str]) -> Batch:
    known = lexicon()
    codes = np.frombuffer(join(texts).encode("utf-32-le", "surrogatepass"), np.uint32)
    origins = np.cumsum([0, *(len(text) + MARGIN for text in texts)])
    openings = np.zeros(len(origins), np.int64)
    tokens, sentences = np.empty(len(codes), TOKEN), np.empty(len(codes), SENTENCE)
    tokens = tokens[: _segment(known.characters, codes, origins, tokens, sentences, openings)]
    words = np.empty(len(tokens), WORD)
    words = words[: _number_words(tokens, empty_table(len(tokens)), words)]
    look_up(known, codes, tokens, words)
    return Batch(origins, openings, sentences[: openings[-1]], tokens, words)


def batched(items: Iterable[tuple[Item, str]]) -> Iterator[tuple[list[Item], list[str]]]:
    """Group (item, text) pairs, and give each group's items and its texts."""
    for group in _groups(items, itemgetter(1)):
        yield [item for item, _ in group], [text for _, text in group]


def batches_of(documents: Iterable[Document]) -> Iterator[list[Document]]:
    return _groups(documents, attrgetter("text"))


def _groups(items: Iterable[Item], text_of: Callable[[Any], str]) -> Iterator[list[Item]]:
    """Small enough that a batch's columns stay in the processor's cache."""
    group: list[Item] = []
    size = 0
    for item in items:
        group.append(item)
        size += len(text_of(item)) + 50
        if size >= BATCH_CHARACTERS:
            yield group
            group, size = [], 0
    if group:
        yield group


@compiled
def _segment(
    table: Array, codes: Array, origins: Array, tokens: Array, sentences: Array, openings: Array
) -> int:
    count = 0
    for document in range(len(origins) - 1):
        first, end = count, origins[document + 1] - MARGIN
        count = tokenize(table, codes, origins[document], end, tokens, count)
        openings[document + 1] = split(
            tokens, first, count, document, sentences, openings[document]
        )
    return count


@compiled
def _number_words(tokens: Array, table: Array, words: Array) -> int:
    count = 0
    for index in range(len(tokens)):
        token = tokens[index]
        token.word = intern(table, token.key, count)
        if token.word == count:
            words[count].key, words[count].token = token.key, index
            count += 1
    return count
