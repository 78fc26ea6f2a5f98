"""Parts of speech, and the semantic classes that the analyzer itself assigns."""

from enum import IntEnum


class Tag(IntEnum):
    NOUN = 0
    NAME = 1
    PRONOUN = 2
    RELATIVE = 3
    DETERMINER = 4
    POSSESSIVE = 5
    NUMBER = 6
    ADJECTIVE = 7
    ADVERB = 8
    VERB = 9  # The base form. Tags from here to MODAL take a verb's lemma.
    PRESENT = 10
    PAST = 11
    PARTICIPLE = 12
    GERUND = 13
    AUXILIARY = 14
    MODAL = 15
    INFINITIVE = 16  # "to"
    PREPOSITION = 17
    PARTICLE = 18
    CONNECTIVE = 19
    CONJUNCTION = 20
    PUNCTUATION = 21
    SYMBOL = 22
    OTHER = 23


class Meaning(IntEnum):
    """The first rows of the lexicon's classes. PERSON to NAME are the types of name."""

    UNKNOWN = 0
    PERSON = 1
    ORGANIZATION = 2
    PLACE = 3
    NAME = 4
    QUANTITY = 5
    TIME = 6
