"""A batch as the columns that features are made of. Each has a last row, nil, which NONE finds."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from kenmore.autoslog.keys import NO_KEYS
from kenmore.autoslog.matches import matched_in, proposed
from kenmore.circus.analysis import Analysis
from kenmore.circus.domains.domain import Domain
from kenmore.circus.phrases import Mood, Place, Relation
from kenmore.english.batch import Batch, join, read_batch
from kenmore.english.lexicon import lexicon
from kenmore.english.sentences import LONGEST
from kenmore.english.tags import Tag
from kenmore.english.tokens import Shape, keys_of
from kenmore.english.vectors import Vectors, expect_vector, vectors
from kenmore.extraction.learning.examples import joined, keyed
from kenmore.extraction.results import Span
from kenmore.kernel.compiler import NONE, Array, compiled, inlined
from kenmore.kernel.sets import one_of
from kenmore.kernel.tuples import made
from kenmore.resolvers.coreference.entities import find_entities
from kenmore.resolvers.resolution import analyze
from kenmore.triage.cues import Kind, word_cues

DIMENSIONS = 128  # The leading ones of the word vectors. The rest added nothing.


class Words:
    """A row for each token: all that can be known without parsing."""

    def __init__(self, batch: Batch) -> None:
        self.batch, self.sentence = batch, batch.token_sentences()
        self.document = batch.sentences["document"][self.sentence]
        self.row, cues = padded(batch.tokens["word"], NONE), word_cues(batch)
        self.word, self.stem, self.cluster, self.meaning = (
            self.by_word(cues[:, kind]) for kind in (Kind.WORD, Kind.STEM, Kind.CLUSTER, Kind.CLASS)
        )

    def by_word(self, column: Array) -> Array:
        return np.asarray(padded(column)[self.row])

    def beside(self, tokens: Array, offset: Array | int) -> Array:
        """The tokens so far away in the same sentence, or NONE."""
        others = np.add(tokens, offset, dtype=np.int64)
        _confine(self.sentence, tokens.astype(np.int64, copy=False), others)
        return others

    def position(self, sentences: Array) -> Array:
        """How many sentences of its document come before each."""
        return np.asarray(
            sentences - self.batch.openings[self.batch.sentences["document"][sentences]]
        )

    @cached_property
    def vectors(self) -> Array:
        """Of unit length: for each distinct word, then each sentence, document and phrase."""
        spans, words = self.batch.sentences, self.batch.words
        # A document is the sum of its sentences, whose rows are listed after those of the tokens.
        rows = np.append(self.row, self.sentence_vector(np.arange(len(spans))))
        bounds = len(self.row) + self.batch.openings
        ranges = (spans["first"], spans["stop"]), (bounds[:-1], bounds[1:]), *self._more_ranges()
        firsts, stops = (np.concatenate(ends, dtype=np.int64) for ends in zip(*ranges, strict=True))
        result = np.zeros((len(words) + len(firsts), DIMENSIONS), np.float32)
        _sum_vectors(vectors(), words, rows, firsts, stops, result)
        return result

    def sentence_vector(self, sentences: Array) -> Array:
        return sentences + len(self.batch.words)

    def document_vector(self, documents: Array) -> Array:
        return self.sentence_vector(documents + len(self.batch.sentences))

    def _more_ranges(self) -> list[tuple[Array, Array]]:
        return []


class Phrases:
    """The analyzer's phrases, with the fields of PHRASE."""

    def __init__(self, rows: Array) -> None:
        self.first, self.body, self.head, self.stop = (
            padded(rows[field], NONE) for field in ("first", "body", "head", "stop")
        )
        self.governor, self.subject, self.object, self.lb = (
            padded(rows[field], NONE) for field in ("governor", "subject", "object", "lb")
        )
        self.lemma, self.preposition = padded(rows["lemma_key"]), padded(rows["preposition_key"])
        self.kind, self.tag, self.relation, self.status, self.hint = (
            padded(rows[field]) for field in ("kind", "tag", "relation", "status", "hint")
        )
        self.mood = padded(rows["mood"])
        self.is_verb = (self.kind == Place.ACTIVE) | (self.kind == Place.PASSIVE)
        self.numbers = padded(np.arange(len(rows)), NONE)

    def climb(self, phrases: Array, passed: Array) -> Array:
        """Go up from each phrase until one is reached that `passed` does not mark."""
        steps = np.where(passed, self.governor, self.numbers)
        for _ in range(LONGEST.bit_length()):  # Each round doubles the length of a step.
            steps = steps[steps]
        return np.asarray(steps[phrases])

    @cached_property
    def verb(self) -> Array:
        """The nearest verb at or above each."""
        return self.climb(self.numbers, ~self.is_verb)

    @cached_property
    def stands_alone(self) -> Array:
        """Whether each is a verb that is joined to another, with a subject of its own."""
        joins = (self.relation == Relation.CONJUNCT) | (self.relation == Relation.ADVERBIAL)
        return np.asarray(self.is_verb & joins & (self.governor[self.subject] == self.numbers))

    @cached_property
    def is_purpose(self) -> Array:
        """Whether each is an aim: "a venture *to make* steel"."""
        hangs = (self.relation == Relation.ADVERBIAL) | (self.relation == Relation.REDUCED)
        return np.asarray(hangs & (self.mood == Mood.INFINITIVE))

    @cached_property
    def leader(self) -> Array:
        """The first of the noun phrases that share a slot with each."""
        listed = (self.relation == Relation.CONJUNCT) | (self.relation == Relation.APPOSITIVE)
        follows = (self.governor != NONE) & (self.governor < self.numbers)
        return self.climb(self.numbers, listed & follows & (self.kind == Place.NOUN))


class Reading(Words):
    """The same, parsed: with phrases, patterns, frames and entities."""

    def __init__(
        self,
        texts: Sequence[str],
        domain: Domain,
        dropped: Array = NO_KEYS,
        analysis: Analysis | None = None,
    ) -> None:
        super().__init__(batch := read_batch(texts))
        analysis = analysis or analyze(batch, domain)
        self.text, self.framed = join(texts), matched_in(batch, domain, analysis)
        patterns = proposed(batch, domain, analysis) if domain.definitions.nodes else self.framed
        self.dropped = dropped
        self.patterns = patterns.without(np.isin(patterns.matches["plain"], dropped))
        known, words, tokens = lexicon(), batch.words, batch.tokens
        self.tag, self.place = (padded(analysis.readings[field] + 1) for field in ("tag", "place"))
        self.shape, self.spaced = padded(tokens["shape_"] + 1), padded(tokens["gap"] > 0)
        general = known.general[known.entries["meaning"][words["entry"]]] + 1
        self.general = self.by_word(general * (words["entry"] != NONE))
        self.ending, self.length = self.by_word(words["ending"]), self.by_word(words["piece_count"])
        last = words["pieces"][np.arange(len(words)), words["piece_count"] - 1]
        self.first_piece, self.last_piece = self.by_word(words["pieces"][:, 0]), self.by_word(last)

        self.phrases = phrases = Phrases(analysis.phrases)
        meanings, dictionary = padded(analysis.phrases["meaning"]), domain.dictionary
        self.phrase_class = dictionary.class_keys[meanings]
        self.phrase_feature = dictionary.class_keys[dictionary.features[meanings]]
        numbers = np.arange(len(tokens))
        holders = phrases.first[:-1].searchsorted(numbers, "right") - 1
        self.phrase = padded(np.where(numbers < phrases.stop[holders], holders, NONE), NONE)
        self.entity, self.fullest = (padded(c, NONE) for c in find_entities(batch, analysis))

    def is_head(self, tokens: Array) -> Array:
        return np.asarray(self.phrases.head[self.phrase[tokens]] == tokens)

    def is_name(self, tokens: Array) -> Array:
        capital = (self.shape[tokens] == Shape.CAPITALISED + 1) & (self.beside(tokens, -1) != NONE)
        return np.asarray(capital | (self.tag[tokens] == Tag.NAME + 1))

    def entity_at(self, tokens: Array) -> Array:
        """The entity of the phrase that each token heads, or NONE."""
        return np.where(self.is_head(tokens), self.entity[self.phrase[tokens]], NONE)

    def mentions_of(self, tokens: Array) -> tuple[Array, Array]:
        """The heads of each token's entity, or just itself, after the place that it has."""
        entities = self.entity_at(tokens)
        alone = np.flatnonzero(entities == NONE)
        owners, phrases = joined(entities, self.entity[:-1])
        return np.append(owners, alone), np.append(self.phrases.head[phrases], tokens[alone])

    def phrase_vector(self, phrases: Array) -> Array:
        return self.document_vector(phrases + self.batch.document_count)

    def spelling(self, firsts: Array, stops: Array) -> Array:
        """A key for each span, whatever its letter case, punctuation and articles."""
        return np.asarray(self._running_key[stops] - self._running_key[firsts])

    def spans(self, firsts: Array, stops: Array) -> list[Span]:
        starts, ends = self.batch.offsets(firsts, stops)
        origins, text = self.batch.origins[self.document[firsts]], self.text
        texts = [text[a:b] for a, b in zip(starts.tolist(), ends.tolist(), strict=True)]
        return made(Span, (starts - origins).tolist(), (ends - origins).tolist(), texts)

    def sentence_spans(self, sentences: Array) -> list[Span]:
        rows = self.batch.sentences[sentences]
        return self.spans(rows["first"], rows["stop"])

    @cached_property
    def _running_key(self) -> Array:
        tokens = self.batch.tokens
        spoken = (tokens["shape_"] != Shape.MARK) & ~one_of(tokens["key"], _ARTICLES)
        return np.append(np.uint64(0), (keyed("", tokens["key"]) * spoken).cumsum())

    def _more_ranges(self) -> list[tuple[Array, Array]]:
        return [(self.phrases.body[:-1], self.phrases.stop[:-1])]


_ARTICLES = keys_of("a an the")


def padded(column: Array, nil: int = 0) -> Array:
    result = np.empty(len(column) + 1, column.dtype)
    result[:-1], result[-1] = column, nil
    return result


def magnitude(counts: Array) -> Array:
    """0 for 0, 1 for 1 and 2, 2 for 3 to 6, and so on."""
    return np.asarray(np.log2(counts + 1).astype(np.uint8))


@compiled
def _confine(sentences: Array, tokens: Array, others: Array) -> None:
    for index, other in enumerate(others):
        inside = tokens[index] != NONE and 0 <= other < len(sentences)
        if not (inside and sentences[other] == sentences[tokens[index]]):
            others[index] = NONE


@compiled
def _sum_vectors(
    table: Vectors, words: Array, rows: Array, firsts: Array, stops: Array, out: Array
) -> None:
    for row, word in enumerate(words):
        expect_vector(table, words[min(row + 4, len(words) - 1)])
        for piece in word.pieces[: word.piece_count]:
            _add(out[row], table.rows[piece], table.scales[piece])
    for span in range(len(firsts)):
        for token in range(firsts[span], stops[span]):
            _add(out[len(words) + span], out[rows[token]], np.float32(1))
    for vector in out:
        length = np.float32(1e-9)
        for dimension in range(DIMENSIONS):
            length += vector[dimension] * vector[dimension]
        scale = np.float32(1) / np.sqrt(length)
        for dimension in range(DIMENSIONS):
            vector[dimension] *= scale


@inlined
def _add(total: Array, vector: Array, scale: np.float32) -> None:
    for dimension in range(DIMENSIONS):
        total[dimension] += scale * np.float32(vector[dimension])
