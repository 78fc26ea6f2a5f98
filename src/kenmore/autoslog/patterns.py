"""AutoSlog's thirteen forms of pattern, and where each occurs in an analysed batch."""

from enum import IntEnum

import numpy as np

from kenmore.circus.analysis import Analysis
from kenmore.circus.links import Slot
from kenmore.circus.phrases import Place, Relation, has_preposition, is_verb
from kenmore.english.batch import Batch
from kenmore.english.tags import Tag
from kenmore.kernel.compiler import NONE, Array, Record, as_int, compiled, inlined
from kenmore.kernel.hashing import Key, combine, key_of


class Form(IntEnum):
    SUBJECT_OF_PASSIVE = 0
    SUBJECT_OF_ACTIVE = 1
    SUBJECT_OF_VERB_INFINITIVE = 2
    SUBJECT_OF_AUXILIARY_NOUN = 3
    OBJECT_OF_PASSIVE = 4
    OBJECT_OF_ACTIVE = 5
    OBJECT_OF_INFINITIVE = 6
    OBJECT_OF_VERB_INFINITIVE = 7
    OBJECT_OF_GERUND = 8
    OBJECT_OF_NOUN_AUXILIARY = 9
    PREPOSITION_AFTER_NOUN = 10
    PREPOSITION_AFTER_ACTIVE = 11
    PREPOSITION_AFTER_PASSIVE = 12


# `trigger`, `partner` and `filler` number phrases. The partner is the pattern's other word: the
# verb before an infinitive, or the preposition.
MATCH = np.dtype(
    [
        ("key", np.uint64),
        ("sentence", np.int32),
        ("trigger", np.int32),
        ("partner", np.int32),
        ("filler", np.int32),
        ("form", np.uint8),
        ("slot", np.uint8),
    ],
    align=True,
)

_BE, _TO = key_of("be"), key_of("to")


def find_matches(analysis: Analysis) -> Array:
    matches = np.empty(2 * len(analysis.links), MATCH)
    return matches[: _match_links(analysis, matches)]


def pattern_spans(matches: Array, batch: Batch, phrases: Array) -> tuple[Array, Array]:
    """Where each match starts and ends: it runs from its trigger to its filler."""
    parts = np.stack([matches["trigger"], matches["filler"]])
    first, stop = phrases["body"][parts].min(axis=0), phrases["stop"][parts].max(axis=0)
    return batch.tokens["start"][first], batch.tokens["end"][stop - 1]


@compiled
def _match_links(analysis: Analysis, matches: Array) -> int:
    count = 0
    for sentence in range(len(analysis.link_openings) - 1):
        first, stop = analysis.link_openings[sentence], analysis.link_openings[sentence + 1]
        for link in analysis.links[first:stop]:
            for form, trigger, partner in (_simple(analysis, link), _infinitival(analysis, link)):
                if trigger != NONE:
                    match = matches[count]
                    match.sentence, match.filler, match.slot = sentence, link.filler, link.slot
                    match.form, match.trigger, match.partner = form, trigger, partner
                    match.key = _key(analysis.phrases, match)
                    count += 1
    return count


@inlined
def _simple(analysis: Analysis, link: Record) -> tuple[int, int, int]:
    """The form, trigger and partner of the link's own pattern. The trigger is NONE for none."""
    phrases = analysis.phrases
    trigger, phrase = as_int(link.trigger), phrases[link.trigger]
    passive, form = phrase.kind == Place.PASSIVE, Form.SUBJECT_OF_ACTIVE
    if phrase.lemma_key == _BE and link.slot == Slot.SUBJECT:
        form, trigger = Form.SUBJECT_OF_AUXILIARY_NOUN, _content(phrases, phrase.predicate)
    elif phrase.lemma_key == _BE and link.slot == Slot.PREDICATE:
        form, trigger = Form.OBJECT_OF_NOUN_AUXILIARY, _content(phrases, phrase.subject)
        if phrases[link.filler].kind != Place.NOUN:
            trigger = NONE
    elif link.slot == Slot.SUBJECT:
        form = Form.SUBJECT_OF_PASSIVE if passive else Form.SUBJECT_OF_ACTIVE
    elif link.slot == Slot.OBJECT:
        if passive:
            form = Form.OBJECT_OF_PASSIVE
        elif _is_infinitive(analysis, phrase):
            form = Form.OBJECT_OF_INFINITIVE
        elif phrase.tag == Tag.GERUND and not _holds(analysis, phrase, _BE):
            form = Form.OBJECT_OF_GERUND
        else:
            form = Form.OBJECT_OF_ACTIVE
    elif link.slot != Slot.PREPOSITIONAL:
        trigger = NONE
    elif is_verb(phrase):
        form = Form.PREPOSITION_AFTER_PASSIVE if passive else Form.PREPOSITION_AFTER_ACTIVE
    else:
        form = Form.PREPOSITION_AFTER_NOUN
        trigger = trigger if phrase.tag == Tag.NOUN else NONE
    return form.value, trigger, as_int(link.preposition)


@inlined
def _infinitival(analysis: Analysis, link: Record) -> tuple[int, int, int]:
    """The pattern that takes in the governing verb too: "<subject> threatened to attack"."""
    phrase, trigger = analysis.phrases[link.trigger], NONE
    if phrase.relation == Relation.CONTROLLED and phrase.kind == Place.ACTIVE:
        if link.slot <= Slot.OBJECT and phrase.lemma_key != _BE:
            if is_verb(analysis.phrases[phrase.governor]) and _is_infinitive(analysis, phrase):
                trigger = as_int(link.trigger)
    subject = link.slot == Slot.SUBJECT
    form = Form.SUBJECT_OF_VERB_INFINITIVE if subject else Form.OBJECT_OF_VERB_INFINITIVE
    return form.value, trigger, as_int(phrase.governor)


@inlined
def _content(phrases: Array, index: int) -> int:
    """The phrase, if it is a bare common noun or adjective; otherwise NONE."""
    if index == NONE or has_preposition(phrases[index]):
        return NONE
    tag = phrases[index].tag
    return as_int(index) if tag == Tag.NOUN or tag == Tag.ADJECTIVE else NONE


@inlined
def _is_infinitive(analysis: Analysis, phrase: Record) -> bool:
    return bool(phrase.tag == Tag.VERB and _holds(analysis, phrase, _TO))


@inlined
def _holds(analysis: Analysis, phrase: Record, lemma: Key) -> bool:
    found = False
    for token in range(phrase.body, phrase.head):
        found |= analysis.readings[token].lemma_key == lemma
    return found


@inlined
def _key(phrases: Array, match: Record) -> Key:
    trigger = phrases[match.trigger]
    key = combine(match.form, trigger.lemma_key)
    if trigger.particle != NONE:
        key = combine(key, phrases[trigger.particle].lemma_key)
    if match.slot == Slot.PREPOSITIONAL:
        key = combine(key, phrases[match.partner].preposition_key)
    elif match.partner != NONE:
        key = combine(key, phrases[match.partner].lemma_key)
    return key
