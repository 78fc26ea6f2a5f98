"""Who did what: one row for each phrase that fills a slot of another."""

from enum import IntEnum

import numpy as np

from kenmore.circus.phrases import Place, Relation, governs, has_leader, has_preposition, is_verb
from kenmore.english.specialists import Hint
from kenmore.kernel.compiler import NONE, Array, as_int, compiled, inlined


class Slot(IntEnum):
    SUBJECT = 0
    OBJECT = 1
    INDIRECT = 2
    PREDICATE = 3
    PREPOSITIONAL = 4
    TIME = 5  # With no preposition: "yesterday".


# A sentence's links are ordered by `trigger`. All three fields number phrases.
LINK = np.dtype(
    [
        ("trigger", np.int32),
        ("filler", np.int32),
        ("preposition", np.int32),  # The phrase that holds it, or NONE.
        ("slot", np.uint8),
        ("apposed", np.bool_),  # The filler renames another: "Castellar, *the mayor*".
    ],
    align=True,
)


@compiled
def collect_links(phrases: Array, phrase_openings: Array, links: Array, openings: Array) -> int:
    """Write as many links as fit, and return how many there are."""
    count = 0
    for sentence in range(len(openings) - 1):
        first, stop = phrase_openings[sentence], phrase_openings[sentence + 1]
        for trigger in range(first, stop):
            count = _link_trigger(phrases, first, stop, trigger, links, count)
        openings[sentence + 1] = count
    return count


@inlined
def _link_trigger(
    phrases: Array, first: int, stop: int, trigger: int, links: Array, count: int
) -> int:
    phrase = phrases[trigger]
    if is_verb(phrase):
        for slot, filler in enumerate((phrase.subject, phrase.object, phrase.indirect)):
            count = _link(phrases, stop, trigger, slot, as_int(filler), NONE, links, count)
    if phrase.stranded != NONE:
        filler, holder = as_int(phrase.gap), as_int(phrase.stranded)
        count = _link(
            phrases, stop, trigger, Slot.PREPOSITIONAL.value, filler, holder, links, count
        )
    if not (governs(phrase, Relation.ADJUNCT) or governs(phrase, Relation.PREDICATE)):
        return count
    for index in range(first, stop):
        other = phrases[index]
        if other.relation == Relation.CONJUNCT and has_preposition(other):
            other = phrases[other.governor]  # "in Lima and in Cusco"
        if other.governor != trigger or index == phrase.stranded:
            continue
        if other.relation != Relation.ADJUNCT and other.relation != Relation.PREDICATE:
            continue
        if has_preposition(other):
            filler = index
            if other.relative and phrase.antecedent != NONE:
                filler = phrase.antecedent  # "the town in which"
            count = _link(
                phrases, stop, trigger, Slot.PREPOSITIONAL.value, filler, index, links, count
            )
        elif other.relation == Relation.PREDICATE:
            count = _link(phrases, stop, trigger, Slot.PREDICATE.value, index, NONE, links, count)
        elif other.hint == Hint.TIME and is_verb(phrase):
            count = _link(phrases, stop, trigger, Slot.TIME.value, index, NONE, links, count)
    return count


@compiled
def _link(
    phrases: Array,
    stop: int,
    trigger: int,
    slot: int,
    filler: int,
    preposition: int,
    links: Array,
    count: int,
) -> int:
    """Link a filler, and each phrase that is joined to it or renames it."""
    anything = slot == Slot.PREDICATE or slot == Slot.TIME
    if filler == NONE or not (anything or phrases[filler].kind == Place.NOUN):
        return count
    while phrases[filler].relation == Relation.APPOSITIVE and has_leader(phrases, filler):
        filler = phrases[filler].governor
    if not (
        governs(phrases[filler], Relation.CONJUNCT) or governs(phrases[filler], Relation.APPOSITIVE)
    ):
        stop = filler + 1
    for member in range(filler, min(stop, trigger) if filler < trigger else stop):
        leader, apposed = member, False
        while leader > filler and has_leader(phrases, leader):
            apposed |= phrases[leader].relation == Relation.APPOSITIVE
            leader = phrases[leader].governor
        if leader == filler:
            if count < len(links):
                link = links[count]
                link.trigger, link.filler, link.preposition = trigger, member, preposition
                link.slot, link.apposed = slot, apposed
            count += 1
    return count
