"""What a taught tag does to a word's place in its phrase.

The network chose the place along with its own tag, and would mostly keep it under another. So a
word whose tag is overruled may take only the places that such words have in the treebanks.
"""

import numpy as np

from kenmore.circus.phrases import Place
from kenmore.english.tags import Tag
from kenmore.kernel.compiler import NONE, Array, as_int, inlined

ANY_PLACE = (1 << len(Place)) - 1
_HEAD = 1 << Place.NOUN | 1 << Place.TAIL
_USUAL = {
    "NOUN NAME NUMBER": "MODIFIER TAIL NOUN",
    "PRONOUN DETERMINER": "MODIFIER NOUN",
    "RELATIVE": "MODIFIER NOUN ADVERB",
    "ADJECTIVE": "MODIFIER NOUN ADJECTIVE",
    "ADVERB": "PREPOSITION MODIFIER TAIL ADVERB",
    "VERB PRESENT PAST": "ACTIVE",
    "PARTICIPLE GERUND": "MODIFIER ACTIVE PASSIVE",
    "POSSESSIVE AUXILIARY MODAL": "MODIFIER FUNCTION",
    "INFINITIVE": "MODIFIER",
    "PREPOSITION CONNECTIVE": "PREPOSITION FUNCTION",
    "PARTICLE": "FUNCTION",
    "CONJUNCTION PUNCTUATION": "OUTSIDE MODIFIER",
}
_MASKS = {
    Tag[tag]: sum(1 << Place[place] for place in places.split())
    for tags, places in _USUAL.items()
    for tag in tags.split()
}
_ALLOWED = np.array([_MASKS.get(tag, ANY_PLACE) for tag in Tag])


@inlined
def overrule(answers: Array, token: int, tag: int) -> tuple[int, int]:
    """The tag that stands, given the network's, and a bit for each place that the word may take."""
    taught, allowed = as_int(answers[token].tag), ANY_PLACE
    if taught != NONE and taught != tag:
        tag, allowed = taught, _ALLOWED[taught]
    following = answers[token + 1].tag if token + 1 < len(answers) else NONE
    if tag <= Tag.PRONOUN.value and Tag.VERB.value <= following <= Tag.PAST.value:
        allowed = _HEAD  # "The army *patrols*": a noun cannot modify a verb.
    return tag, allowed
