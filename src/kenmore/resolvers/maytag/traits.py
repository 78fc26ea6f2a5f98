"""What the general lexicon, the word vectors and the analyzer know of each word (5.5.4)."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from kenmore.circus.phrases import Place
from kenmore.english.lexicon import MOST_PIECES, lexicon
from kenmore.english.tags import Tag
from kenmore.english.tokens import Gap, Shape, keys_of
from kenmore.english.vectors import vectors
from kenmore.kernel.compiler import NONE, Array
from kenmore.kernel.sets import one_of
from kenmore.resolvers.scene import Scene, pick

_LINKS = keys_of("of for and on the in de")  # They can stand inside a name.


class Traits(NamedTuple):
    """Each array has an item for each token, but for the tables of vectors."""

    symbols: list[Array]
    views: list[tuple[Array, Array]]  # A table of unit vectors, and each token's row or NONE.
    groups: list[Array]  # Numbers for the term and the name that a token is in, if analysed.
    sentences: Array


def traits_of(scene: Scene, tokens: Array, analyzer: bool) -> Traits:
    """`tokens` are whole sentences. Without `analyzer`, no trait rests on a pretrained tagger."""
    words = _Words(scene, tokens)
    if not analyzer:
        return Traits(words.symbols() + words.pairs(), words.views(), [], words.sentences)
    tags = scene.readings["tag"][tokens]
    term, name = words.spans(tags, scene.readings["place"][tokens])
    phrases = scene.phrases[scene.phrase_of(tokens)]
    governors = pick(scene.readings["lemma_key"], scene.phrases["head"][phrases["governor"]])
    symbols = [words.beside(tags + 1, offset) for offset in range(-2, 3)]
    symbols += [scene.readings["place"][tokens], phrases["meaning"], phrases["relation"]]
    symbols += [2 * name.inside + term.inside, governors * term.inside]
    symbols += [*words.outline(term), *words.outline(name)]
    heads = (words.ending, words.cluster, words.rarity, *words.classes)
    symbols += [column[term.last] * term.inside for column in heads]
    views = [words.summed(span.number, span.inside) for span in (term, name)]
    views.append(words.summed(words.sentences, term.inside))
    views.append((words.unit, np.where(term.inside, words.word[term.last], NONE)))
    groups = [term.number, name.number]
    return Traits(words.symbols() + symbols, words.views() + views, groups, words.sentences)


class _Spans:
    """Runs of the tokens that are `inside`. Any other token is a span by itself."""

    def __init__(self, inside: Array, opens: Array) -> None:
        starts = ~(inside & np.roll(inside, 1)) | opens
        edges = np.append(np.flatnonzero(starts), len(starts))
        self.inside, self.number = inside, starts.cumsum() - 1
        self.first, self.last = edges[self.number], edges[self.number + 1] - 1


class _Words:
    """The columns that need no analysis."""

    def __init__(self, scene: Scene, tokens: Array) -> None:
        rows, distinct, known = scene.batch.tokens[tokens], scene.batch.words, lexicon()
        self.word, self.key, self.shape, self.gap = (
            rows[field].copy() for field in ("word", "key", "shape_", "gap")
        )
        self.opens = np.diff(scene.sentences[tokens], prepend=NONE).astype(bool)
        whole, places = _Spans(np.ones_like(self.opens), self.opens), np.arange(len(tokens))
        self.sentences = whole.number
        self.before, self.after = places - whole.first, whole.last - places
        self.vectors = _vectors_of(distinct)
        self.unit = _unit(self.vectors)
        words = distinct[self.word]
        self.ending, self.pieces = words["ending"], words["piece_count"]
        self.cluster = vectors().clusters[words["pieces"][np.arange(len(words)), self.pieces - 1]]
        self.rarity = (2 * np.log2(1 + _lengths(self.vectors))).astype(int)[self.word]
        entries, listed = known.entries[words["entry"]], words["entry"] != NONE
        uses = entries["profile"].astype(np.uint64) + 1
        for lemma in ("noun", "verb", "adjective"):
            uses = 2 * uses + (entries[lemma] != words["entry"])
        self.uses = uses * listed  # The ways that WordNet lets it be used, and its inflections.
        meanings = entries["meaning"] * listed
        self.classes = meanings, known.broader[meanings], known.general[meanings]

    def beside(self, column: Array, offset: int, nothing: int = 0) -> Array:
        """The column's value so far away in the same sentence."""
        within = self.before >= -offset if offset < 0 else self.after >= offset
        return np.where(within, np.roll(column, -offset), column.dtype.type(nothing))

    def symbols(self) -> list[Array]:
        looks = 8 * (self.shape + 1) + self.beside(self.shape + 1, -1)
        return [
            *(self.key, self.ending, self.pieces, self.cluster, self.rarity, self.uses),
            *(*self.classes, 8 * self.classes[0] + self.shape, 2 * self.shape + self.opens),
            *(self.beside(column, side) for column in (self.key, self.uses) for side in (-1, 1)),
            *(self.beside(looks, offset) for offset in (-2, -1, 1, 2)),
        ]

    def pairs(self) -> list[Array]:
        """What stands in for the analyzer's tags."""
        pairs = [self.uses + self.beside(self.key, side) for side in (-1, 1)]
        return [*pairs, self.beside(self.key, -2)]

    def views(self) -> list[tuple[Array, Array]]:
        return [(self.unit, self.beside(self.word, offset, NONE)) for offset in (0, -1, 1)]

    def spans(self, tags: Array, places: Array) -> tuple[_Spans, _Spans]:
        """Terms, which are runs of nouns and their modifiers, and names."""
        named = ((self.shape >= Shape.CAPITALISED) & ~self.opens) | (tags == Tag.NAME)
        nominal = named | one_of(tags, (Tag.NOUN, Tag.ADJECTIVE, Tag.NUMBER))
        nominal |= (places == Place.MODIFIER) & one_of(tags, (Tag.PARTICIPLE, Tag.GERUND))
        link = one_of(self.key, _LINKS)
        for side in (1, -1):  # "Academy of Sciences", "Institute for the Blind"
            further = self.beside(link, side) & self.beside(named, 2 * side)
            named = named | link & self.beside(named, -side) & (self.beside(named, side) | further)
        tight = self.gap == Gap.NOTHING
        hyphen = (self.key == keys_of("-")) & tight & self.beside(tight, 1)
        joined = hyphen | self.beside(hyphen, -1) | self.beside(hyphen, 1)
        return _Spans(nominal | joined, self.opens), _Spans(named | joined, self.opens)

    def outline(self, spans: _Spans) -> list[Array]:
        """A span's ends, the words around it, its length and its look."""
        first, last = spans.first, spans.last
        around = self.beside(self.key, -1)[first], self.beside(self.key, 1)[last]
        form = 1 + (last - first).clip(max=4), 1 + 8 * self.shape[first] + self.shape[last]
        return [c * spans.inside for c in (self.key[first], self.key[last], *around, *form)]

    def summed(self, groups: Array, wanted: Array) -> tuple[Array, Array]:
        """A view of the vector of each wanted token's group."""
        kept = np.unique(groups[wanted])
        table = _unit(_sums(groups, self.word, len(self.vectors))[kept] @ self.vectors)
        return table, np.where(wanted, kept.searchsorted(groups), NONE)


def _vectors_of(words: Array) -> Array:
    table, held = vectors(), np.arange(MOST_PIECES) < words["piece_count"][:, None]
    pieces = words["pieces"][held]
    scaled = table.rows[pieces] * table.scales[pieces, None].astype(np.float32)
    return np.asarray(_sums(held.nonzero()[0], np.arange(len(pieces)), len(pieces)) @ scaled)


def _sums(groups: Array, rows: Array, width: int) -> csr_array:
    """The matrix that adds up each group's rows."""
    return csr_array((np.ones(len(rows), np.float32), (groups, rows)), (groups[-1] + 1, width))


def _lengths(rows: Array) -> Array:
    return np.asarray(np.sqrt(np.einsum("ij,ij->i", rows, rows)))


def _unit(rows: Array) -> Array:
    return np.asarray(rows / _lengths(rows).clip(1e-9)[:, None])
