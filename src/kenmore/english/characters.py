"""Characters as the tokenizer sees them: a kind, and a form without case or accents."""

import unicodedata
from enum import IntEnum

import numpy as np

from kenmore.kernel.compiler import Array, Record, inlined


class Sort(IntEnum):
    """Sorts from SILENT up continue a word."""

    SPACE = 0
    LINE_END = 1
    PUNCTUATION = 2
    SILENT = 3  # Accents, joiners and soft hyphens: part of a token's span, but not of its key.
    DIGIT = 4
    LOWER = 5
    UPPER = 6


_CHARACTER = np.dtype([("sort", np.uint8), ("folded", np.uint32)], align=True)
_LIMIT = 0x20001  # All that lies beyond is treated as the last of these, an ideograph.
_PLAIN = str.maketrans("‘’‚‛`´ʼ“”„‟«»‐‑‒−―…", "'''''''\"\"\"\"\"\"----—.")


def character_table() -> Array:
    """Ships in the lexicon, so that keys do not depend on Python's Unicode version."""
    characters = map(chr, range(_LIMIT))
    return np.array([(_sort(c), ord(fold(c) or c)) for c in characters], _CHARACTER)


def fold(word: str) -> str:
    """Lower case, without accents, with straight quotes."""
    kept = (c for c in word.translate(_PLAIN) if _sort(c) != Sort.SILENT)
    return "".join(unicodedata.normalize("NFD", c.lower())[0] if c < "\u2000" else c for c in kept)


def _sort(character: str) -> Sort:
    category = unicodedata.category(character)
    if character in "\n\r\v\f\x85\u2028\u2029":
        return Sort.LINE_END
    if character.isspace() or category == "Cc" or character in "\u200b\ufeff":
        return Sort.SPACE
    if category[0] == "M" or category == "Cf":
        return Sort.SILENT
    if category[0] == "N":
        return Sort.DIGIT
    if category[0] == "L" and character != "ʼ":
        return Sort.UPPER if character.isupper() else Sort.LOWER
    return Sort.PUNCTUATION


@inlined
def character_at(table: Array, codes: Array, position: int) -> Record:
    return table[np.uint64(min(codes[np.uint64(position)], _LIMIT - 1))]
