"""The function-word lexicon (section 5.5), with the closed classes of table 5.4."""

import numpy as np

from kenmore.english.tokens import Shape
from kenmore.kernel.compiler import Array
from kenmore.kernel.hashing import key_of

_CLASSES = {
    "prep": "of in on at by for with from into onto about over under between among through during "
    "without within against toward towards across along around behind near per via upon as than",
    "aux": "has have had having do does did 've",
    "cop": "am is are was were be been being 're 'm",
    "art": "a an the this these those some any each every no its his her their our my your 's",
    "rel": "who whom whose which that what where",
    "modal": "will would can could may might must shall should ca wo 'll 'd",
    "inf": "to",
    "conj": "and or but nor",
    "neg": "not n't never",
    "conn": "if because although though while when after before since until unless whether",
    "ptcl": "up down out off",
    "noun": "i me you he him she it we us they them",
}
PARTS = {int(key_of(word)): part for part, words in _CLASSES.items() for word in words.split()}


def is_function_word(tokens: Array) -> Array:
    """Punctuation counts too."""
    listed = np.isin(tokens["key"], np.array(list(PARTS), np.uint64))
    return np.asarray(listed | (tokens["shape_"] == Shape.MARK))
