"""What Kenmore knows about words before any training: lemmas, WordNet classes and word pieces."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kenmore.english.characters import Sort, character_at
from kenmore.english.tags import Tag
from kenmore.english.tokens import Shape
from kenmore.kernel.compiler import NONE, Array, Record, as_int, compiled, inlined
from kenmore.kernel.hashing import SEED, Key, extend, find, key_of, table_of

DATA = Path(__file__).parents[1] / "data" / "english"

ENTRY = np.dtype(
    [
        ("key", np.uint64),
        ("noun", np.int32),  # The entries of its lemmas.
        ("verb", np.int32),
        ("adjective", np.int32),
        ("stem", np.int32),  # Its likeliest lemma, for use where its part of speech is not known.
        ("meaning", np.uint16),  # The semantic class of its commonest sense as a noun; 0 for none.
        ("profile", np.uint8),  # One bit for each way that WordNet lets it be used.
    ],
    align=True,
)

MOST_PIECES = 8
WORD = np.dtype(
    [
        ("key", np.uint64),
        ("token", np.int32),  # Its first occurrence in the batch.
        ("entry", np.int32),
        ("initial", np.uint32),  # Its first character, folded.
        ("ending", np.uint16),  # A hash of its last three letters.
        ("piece_count", np.uint16),
        ("pieces", np.uint16, MOST_PIECES),
    ],
    align=True,
)
ENDINGS = 4096
GENERAL_CLASSES = 32  # They come first among the classes.
CONTINUED = key_of("##")  # The seed for the key of a piece that does not begin its word.
_LONGEST_PIECE = 18


class Lexicon(NamedTuple):
    characters: Array
    entries: Array
    entry_table: Array
    piece_table: Array
    broader: Array  # The class above each semantic class; 0 above a general one.
    general: Array  # The top of each class's lineage: person, artifact, act and so on.
    class_keys: Array


@cache
def lexicon() -> Lexicon:
    with np.load(DATA / "lexicon.npz") as stored:
        entries = stored["entries"]
        tables = table_of(entries["key"]), table_of(stored["piece_keys"])
        classes = (stored[name] for name in ("broader", "general", "class_keys"))
        return Lexicon(stored["characters"], entries, *tables, *classes)


@cache
def names(kind: str) -> list[str]:
    """The spelling of each of the lexicon's "entries" or "classes"."""
    with np.load(DATA / "lexicon.npz") as stored:
        text: str = stored[f"names_of_{kind}"].tobytes().decode()
    return text.split("\n")


@compiled
def look_up(known: Lexicon, codes: Array, tokens: Array, words: Array) -> None:
    """Describe each distinct word of a batch."""
    for word in words:
        token = tokens[word.token]
        start, end = _spelling(known, codes, token)
        word.entry = find(known.entry_table, word.key)
        word.initial = character_at(known.characters, codes, start).folded if start < end else 0
        word.ending = (_ending(known, codes, start, end) >> Key(20)) % Key(ENDINGS)
        word.pieces[0] = whole = find(known.piece_table, word.key)
        word.piece_count = 1
        if whole == NONE:
            _cut_into_pieces(known, codes, start, end, word)


@inlined
def _spelling(known: Lexicon, codes: Array, token: Record) -> tuple[int, int]:
    """The part of a token that its key stands for. Any token of a word may speak for the rest."""
    start, end = as_int(token.start), as_int(token.end - token.abbreviated)
    while start < end and character_at(known.characters, codes, start).sort == Sort.SILENT:
        start += 1
    if token.shape_ == Shape.MARK:  # "..." and a row of forty dots are one word.
        mark = character_at(known.characters, codes, start).folded
        if token.key == extend(SEED, mark):
            end = start + 1
        elif token.key == extend(extend(SEED, mark), mark):
            end = start + 2
    return start, end


@inlined
def _ending(known: Lexicon, codes: Array, start: int, end: int) -> Key:
    """The key of the last three letters, without any accents that stand apart."""
    first, letters, key = end, 0, SEED
    while first > start and letters < 3:
        first -= 1
        letters += character_at(known.characters, codes, first).sort != Sort.SILENT
    for position in range(first, end):
        character = character_at(known.characters, codes, position)
        if character.sort != Sort.SILENT:
            key = extend(key, character.folded)
    return key


@inlined
def _cut_into_pieces(known: Lexicon, codes: Array, start: int, end: int, word: Record) -> None:
    """WordPiece: the longest known piece at each point. A word with none gets piece 0."""
    count, seed = 0, SEED
    word.pieces[0] = 0
    while start < end and count < MOST_PIECES:
        key, piece, stop = seed, NONE, start + 1
        for position in range(start, min(end, start + _LONGEST_PIECE)):
            character = character_at(known.characters, codes, position)
            if character.sort != Sort.SILENT:
                key = extend(key, character.folded)
            found = find(known.piece_table, key)
            if found != NONE:
                piece, stop = found, position + 1
        if piece != NONE:
            word.pieces[count] = piece
            count += 1
        start, seed = stop, CONTINUED
    word.piece_count = max(count, 1)


@inlined
def lemma_of(known: Lexicon, word: Record, tag: int) -> int:
    """The entry of a word's lemma, or NONE for a word that the lexicon lacks."""
    entry: int = word.entry
    if entry == NONE:
        return NONE
    if tag == Tag.NOUN:
        entry = known.entries[entry].noun
    elif Tag.VERB.value <= tag <= Tag.MODAL.value:
        entry = known.entries[entry].verb
    elif tag == Tag.ADJECTIVE:
        entry = known.entries[entry].adjective
    return entry


@inlined
def stem_key(known: Lexicon, word: Record) -> Key:
    return Key(
        word.key if word.entry == NONE else known.entries[known.entries[word.entry].stem].key
    )
