"""The analyzer's vocabulary: what a word can be in its phrase, and a phrase in its clause."""

from enum import IntEnum

import numpy as np

from kenmore.kernel.compiler import NONE, Array, Record, as_int, inlined


class Place(IntEnum):
    """A word's place in its phrase. From NOUN up it is the head, and gives the phrase its kind."""

    OUTSIDE = 0
    PREPOSITION = 1
    MODIFIER = 2
    TAIL = 3  # After the head: "$5 million", "Acme Inc."
    NOUN = 4
    ACTIVE = 5
    PASSIVE = 6
    ADJECTIVE = 7
    ADVERB = 8
    FUNCTION = 9  # A connective, particle, stray auxiliary or stranded preposition.


class Relation(IntEnum):
    """What a phrase is to the phrase that governs it."""

    SUBJECT = 0
    OBJECT = 1
    INDIRECT = 2
    PREDICATE = 3  # "is a firm", "was found dead"
    ADJUNCT = 4  # Prepositional phrases, adverbs and asides.
    PARTICLE = 5
    MARKER = 6  # A connective, or an auxiliary that stands apart from its verb.
    CONJUNCT = 7
    APPOSITIVE = 8
    GAP = 9  # A fronted phrase whose slot comes later: "the man *that* we spoke to".
    RELATIVE = 10
    REDUCED = 11  # A clause on a noun, with no pronoun: "the firm *formed* in May".
    CONTROLLED = 12  # "agreed *to buy*"
    COMPLEMENT = 13  # "said that it *bought*"
    ADVERBIAL = 14
    ROOT = 15  # Or not attached yet.


class Mood(IntEnum):
    """The form of a verb phrase."""

    PLAIN = 0
    INFINITIVE = 1
    GERUND = 2


class Status(IntEnum):
    ASSERTED = 0
    NEGATED = 1
    UNCERTAIN = 2


# What the analyzer decides about each token.
READING = np.dtype(
    [
        ("lemma_key", np.uint64),
        ("lemma", np.int32),  # An entry of the lexicon, or NONE for the word itself.
        # The parser's state when it reached the word, as phrases or NONE.
        ("lick", np.int32),  # The verb of the innermost open clause.
        ("waiting", np.int32),  # A noun phrase above that verb which has no governor yet.
        ("previous", np.int32),
        ("tag", np.uint8),
        ("place", np.uint8),
    ],
    align=True,
)

# Answers that override the analyzer at its decision points, one for each token. NONE leaves the
# choice to the analyzer. All but `tag` and `concepts` are read at a phrase's head.
ANSWER = np.dtype(
    [
        ("concepts", np.int64),  # A bit for each of the domain's concepts that it activates.
        ("tag", np.int32),
        ("meaning", np.int32),  # A general class, or one of the domain's.
        ("governor", np.int32),  # The head of an earlier phrase to attach to.
        ("relation", np.int32),  # How to attach to it.
        ("antecedent", np.int32),  # For a relative word: a phrase's head, or its own for none.
    ],
    align=True,
)

# Tokens are numbered through the batch, and so are phrases.
PHRASE = np.dtype(
    [
        ("lemma_key", np.uint64),  # The head's.
        ("preposition_key", np.uint64),  # Its words' keys combined, or 0.
        ("first", np.int32),  # Its first token, which is the preposition if it has one.
        ("body", np.int32),  # The first token after the preposition.
        ("head", np.int32),
        ("stop", np.int32),
        ("governor", np.int32),
        # The buffers of the LICK that this phrase runs, if it heads a clause.
        ("subject", np.int32),
        ("object", np.int32),
        ("indirect", np.int32),
        ("predicate", np.int32),
        ("particle", np.int32),
        ("lb", np.int32),  # The child LICK that last returned to this phrase.
        ("antecedent", np.int32),  # The noun phrase that this clause, or relative word, is about.
        ("gap", np.int32),  # An antecedent that has yet to find its slot.
        ("stranded", np.int32),  # A preposition that waits for the gap.
        ("doubt", np.float32),  # How close its least certain move was, from 0 to 1.
        ("meaning", np.uint16),  # The head's semantic class.
        ("governs", np.uint16),  # One bit for each relation that a dependent has.
        ("kind", np.uint8),
        ("tag", np.uint8),
        ("relation", np.uint8),
        ("mood", np.uint8),
        ("status", np.uint8),
        ("hint", np.uint8),  # For the specialists, or 0 if it can have no value.
        ("human", np.bool_),
        ("relative", np.bool_),  # Whether it holds a relative word: "which", "whose son".
    ],
    align=True,
)


@inlined
def is_verb(phrase: Record) -> bool:
    return bool(phrase.kind == Place.ACTIVE or phrase.kind == Place.PASSIVE)


@inlined
def has_preposition(phrase: Record) -> bool:
    return bool(phrase.body > phrase.first)


@inlined
def is_member(phrase: Record, governor: Record) -> bool:
    """Whether a noun phrase shares its governor's slot, as a conjunct or an appositive."""
    listed = phrase.relation == Relation.CONJUNCT or phrase.relation == Relation.APPOSITIVE
    nouns = phrase.kind == Place.NOUN and governor.kind == Place.NOUN
    return bool(listed and nouns and not has_preposition(phrase))


@inlined
def governs(phrase: Record, relation: Relation) -> bool:
    return bool(phrase.governs >> relation.value & 1)


@inlined
def has_leader(phrases: Array, index: int) -> bool:
    """Whether a phrase is a later member of a list, or an appositive."""
    governor = phrases[index].governor
    return bool(0 <= governor < index and is_member(phrases[index], phrases[governor]))


@inlined
def leader_of(phrases: Array, index: int) -> int:
    """The first of the phrases that share a slot with this one."""
    while has_leader(phrases, index):
        index = as_int(phrases[index].governor)
    return index


@inlined
def clause_of(phrases: Array, index: int) -> int:
    """A verb itself, or else the verb that a phrase hangs on directly, or NONE."""
    if not is_verb(phrases[index]):
        index = as_int(phrases[leader_of(phrases, index)].governor)
    return index if index != NONE and is_verb(phrases[index]) else NONE


@inlined
def term_start(phrases: Array, index: int) -> int:
    """Where a term that ends in a phrase can start. "Head of state" starts in the one before."""
    phrase = phrases[index]
    if has_preposition(phrase) and index > 0 and phrase.governor == index - 1:
        if phrases[index - 1].kind == Place.NOUN:
            return as_int(phrases[index - 1].body)
    return as_int(phrase.body)
