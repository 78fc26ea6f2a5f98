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
    rows, words = scene.batch.tokens[tokens], scene.batch.words
    sentences = np.diff(scene.sentences[tokens], prepend=NONE).astype(bool).cumsum() - 1
    opens = np.diff(sentences, prepend=NONE).astype(bool)

    def beside(column: Array, offset: int, nothing: int = 0) -> Array:
        return np.where(np.roll(sentences, -offset) == sentences, np.roll(column, -offset), nothing)

    word, key, shape = rows["word"], rows["key"], rows["shape_"] + 1
    lengthy = _vectors_of(words)
    unit, (uses, specific, general) = _unit(lengthy), (c[word] for c in _entries_of(words))
    ending, looks = words["ending"][word], 8 * shape + beside(shape, -1)
    symbols = [key, ending, uses, specific, general, 2 * shape + opens, words["piece_count"][word]]
    symbols += [beside(column, side) for column in (key, uses) for side in (-1, 1)]
    symbols += [beside(looks, offset) for offset in (-2, -1, 1, 2)]
    views = [(unit, beside(word, offset, NONE)) for offset in (0, -1, 1)]
    if not analyzer:
        pairs = [uses.astype(np.uint64) + beside(key, side) for side in (-1, 1)]
        return Traits([*symbols, *pairs, beside(key, -2)], views, [], sentences)

    tag, place = scene.readings["tag"][tokens], scene.readings["place"][tokens]
    glued = (rows["gap"] == Gap.NOTHING) | beside(rows["gap"] == Gap.NOTHING, 1).astype(bool)
    glued &= (rows["shape_"] != Shape.MARK) | (key == keys_of("-"))
    named = ((rows["shape_"] >= Shape.CAPITALISED) & ~opens) | (tag == Tag.NAME)
    nominal = named | np.isin(tag, (Tag.NOUN, Tag.ADJECTIVE, Tag.NUMBER))
    nominal |= (place == Place.MODIFIER) & np.isin(tag, (Tag.PARTICIPLE, Tag.GERUND))
    link = np.isin(key, _LINKS)
    for one, other in ((1, -1), (-1, 1)):  # "Academy of Sciences", "Institute for the Blind"
        reaches = beside(named, one) | (beside(link, one) & beside(named, 2 * one))
        named = named | (link & (beside(named, other) & reaches).astype(bool))
    inner = glued & beside(glued, -1).astype(bool) | glued & beside(glued, 1).astype(bool)
    nominal, named = nominal | inner, named | inner
    term, name = ((~(m & np.roll(m, 1)) | opens).cumsum() - 1 for m in (nominal, named))
    for group, inside in ((term, nominal), (name, named), (sentences, nominal)):
        kept, numbers = np.unique(group[inside], return_inverse=True)
        table = _unit(_sums(group, word, len(words))[kept] @ lengthy)
        views.append((table, np.full(len(tokens), NONE)))
        views[-1][1][inside] = numbers
    first, last = term.searchsorted(term), term.searchsorted(term, "right") - 1
    views.append((unit, np.where(nominal, word[last], NONE)))
    phrases = scene.phrases[scene.phrase_of(tokens)]
    governor = pick(scene.readings["lemma_key"], scene.phrases["head"][phrases["governor"]])
    symbols += [beside(tag + 1, offset) for offset in range(-2, 3)]
    symbols += [place, phrases["meaning"], phrases["relation"], 2 * named + nominal]
    around = beside(key, -1)[first], beside(key, 1)[last], governor
    whole = key[last], ending[last], general[last], 8 * shape[last] + shape[first]
    symbols += [column * nominal for column in (*around, *whole, 1 + (last - first).clip(max=4))]
    return Traits(symbols, views, [term, name], sentences)


def _entries_of(words: Array) -> tuple[Array, Array, Array]:
    """The ways that each word can be used and is inflected, and its two WordNet classes."""
    known, listed = lexicon(), words["entry"] != NONE
    entries = known.entries[words["entry"]]
    uses = entries["profile"].astype(np.int64) + 1
    for lemma in ("noun", "verb", "adjective"):
        uses = 2 * uses + (entries[lemma] != words["entry"])
    meanings = entries["meaning"] * listed
    return uses * listed, meanings, known.general[meanings]


def _vectors_of(words: Array) -> Array:
    table, held = vectors(), np.arange(MOST_PIECES) < words["piece_count"][:, None]
    pieces = words["pieces"][held]
    scaled = table.rows[pieces] * table.scales[pieces, None].astype(np.float32)
    return np.asarray(_sums(held.nonzero()[0], np.arange(len(pieces)), len(pieces)) @ scaled)


def _sums(groups: Array, rows: Array, width: int) -> csr_array:
    """The matrix that adds up each group's rows."""
    return csr_array((np.ones(len(rows), np.float32), (groups, rows)), (groups[-1] + 1, width))


def _unit(rows: Array) -> Array:
    lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows))
    return np.asarray(rows / lengths.clip(1e-9)[:, None])
