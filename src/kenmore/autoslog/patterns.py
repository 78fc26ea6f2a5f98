"""AutoSlog's thirteen forms of pattern, and which of them a link proposes."""

from enum import IntEnum

from kenmore.circus.links import Slot
from kenmore.circus.phrases import Mood, Place, Relation, has_preposition, is_verb
from kenmore.english.tags import Tag
from kenmore.kernel.compiler import NONE, Array, Record, as_int, inlined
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


_BE = key_of("be")

Proposal = tuple[int, int, int]  # A form, its trigger (NONE for no pattern), and its other word.


@inlined
def proposals(phrases: Array, link: Record) -> tuple[Proposal, Proposal]:
    return _simple(phrases, link), _infinitival(phrases, link)


@inlined
def _simple(phrases: Array, link: Record) -> Proposal:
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
        elif phrase.mood == Mood.INFINITIVE:
            form = Form.OBJECT_OF_INFINITIVE
        elif phrase.mood == Mood.GERUND:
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
def _infinitival(phrases: Array, link: Record) -> Proposal:
    """The pattern that takes in the governing verb too: "<subject> threatened to attack"."""
    phrase, trigger = phrases[link.trigger], NONE
    if phrase.relation == Relation.CONTROLLED and phrase.kind == Place.ACTIVE:
        if link.slot <= Slot.OBJECT and phrase.lemma_key != _BE:
            if is_verb(phrases[phrase.governor]) and phrase.mood == Mood.INFINITIVE:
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
def pattern_key(phrases: Array, form: int, trigger: int, partner: int) -> Key:
    key = combine(form, phrases[trigger].lemma_key)
    if phrases[trigger].particle != NONE:
        key = combine(key, phrases[phrases[trigger].particle].lemma_key)
    if form >= Form.PREPOSITION_AFTER_NOUN:
        return combine(key, phrases[partner].preposition_key)
    return key if partner == NONE else combine(key, phrases[partner].lemma_key)
