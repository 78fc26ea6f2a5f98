"""Predictive semantics: words trigger concept nodes, and buffers fill their slots."""

from typing import NamedTuple

import numpy as np

from kenmore.circus.domains.definitions import CLAUSE, SELF, Part
from kenmore.circus.domains.dictionary import (
    ALLOWED,
    NEIGHBOUR_LISTS,
    PREFERRED,
    Dictionary,
    entry_of,
    is_complete,
    longest_phrase,
)
from kenmore.circus.links import Slot
from kenmore.circus.phrases import Place, Relation, clause_of, is_verb, leader_of
from kenmore.english.tags import Tag
from kenmore.kernel.compiler import NONE, Array, Record, as_int, compiled, inlined
from kenmore.kernel.hashing import Key, combine, find, key_of

FRAME = np.dtype(
    [
        ("node", np.int32),
        ("entry", np.int32),  # The trigger as the dictionary lists it, or NONE if it was taught.
        ("sentence", np.int32),
        ("phrase", np.int32),
        ("token", np.int32),
        ("first", np.int32),  # The tokens of the trigger, which may be several.
        ("last", np.int32),
        ("first_fill", np.int32),
        ("stop_fill", np.int32),
    ]
)
FILL = np.dtype([("slot", np.int32), ("filler", np.int32), ("preposition", np.int32)])

_OF = key_of("of")


class Scene(NamedTuple):
    """One sentence, with the batch's columns."""

    tokens: Array
    readings: Array
    phrases: Array
    answers: Array  # Empty, or one for each token.
    links: Array  # The sentence's own.
    first: int  # Its tokens.
    stop: int


class Frames(NamedTuple):
    """A full array has its last row overwritten, and `counts` say how much room it needs."""

    frames: Array
    fills: Array
    counts: Array


@compiled
def trigger_nodes(domain: Dictionary, scene: Scene, sentence: int, index: int, out: Frames) -> None:
    """Add a frame for each node that a word of this phrase triggers and its context enables."""
    phrase = scene.phrases[index]
    for token in range(phrase.body, phrase.stop):
        part = _part(phrase, scene.readings[token].tag, token)
        if part == NONE:
            continue
        entry, end = _trigger(domain, scene, phrase, token, part)
        taught = scene.answers[token].concepts if len(scene.answers) else NONE
        wanted = max(taught, 0)
        if entry != NONE:
            for number in domain.values[domain.openings[entry] : domain.openings[entry + 1]]:
                concept = domain.nodes[number].concept
                if taught == NONE or taught & concept:
                    if _fire(domain, scene, (number, entry, sentence, index, token, end), out):
                        wanted &= ~concept
        # A taught concept that no listed trigger gave takes its first node that is enabled.
        for number in range(len(domain.nodes) if wanted else 0):
            node = domain.nodes[number]
            if wanted & node.concept and node.parts >> part & 1:
                if _fire(domain, scene, (number, NONE, sentence, index, token, token), out):
                    wanted &= ~node.concept


@inlined
def _fire(domain: Dictionary, scene: Scene, trigger: tuple[int, ...], out: Frames) -> bool:
    frame = out.frames[min(out.counts[0], len(out.frames) - 1)]
    frame.node, frame.entry, frame.sentence, frame.phrase, token, end = trigger
    frame.token, frame.first, frame.last = token, min(token, end), max(token, end)
    frame.first_fill = out.counts[1]
    if _is_enabled(domain, scene, frame) and _fill_slots(domain, scene, frame, out):
        frame.stop_fill = out.counts[1]
        out.counts[0] += 1
        return True
    out.counts[1] = frame.first_fill
    return False


@inlined
def _part(phrase: Record, tag: int, token: int) -> int:
    if is_verb(phrase):
        return Part.VERB.value if token == phrase.head else NONE
    if tag == Tag.ADJECTIVE or (token == phrase.head and phrase.kind == Place.ADJECTIVE):
        return Part.ADJECTIVE.value
    if tag == Tag.NOUN or tag == Tag.NAME or (token == phrase.head and phrase.kind == Place.NOUN):
        return Part.NOUN.value
    return Part.ADJECTIVE.value if tag == Tag.PARTICIPLE or tag == Tag.GERUND else NONE


@inlined
def _trigger(
    domain: Dictionary, scene: Scene, phrase: Record, token: int, part: int
) -> tuple[int, int]:
    """The longest trigger at a token, as it is spelled or else by its lemma, and its far end."""
    best, reach = NONE, token
    stop = scene.stop if part == Part.VERB else phrase.body - 1
    for key in (scene.readings[token].lemma_key, scene.tokens[token].key):
        if part == Part.VERB and phrase.particle != NONE:  # "blew it up"
            particle = scene.phrases[phrase.particle]
            entry = find(domain.table, combine(entry_of(domain, part, key)[1], particle.lemma_key))
            if is_complete(domain, entry):
                return entry, token + (particle.head == token + 1)
        entry, end = longest_phrase(domain, part, key, scene.tokens, token, stop)
        if entry != NONE and abs(end - token) >= abs(reach - token):
            best, reach = entry, end
    return best, reach


@inlined
def _is_enabled(domain: Dictionary, scene: Scene, frame: Record) -> bool:
    node, phrases = domain.nodes[frame.node], scene.phrases
    if frame.token != phrases[frame.phrase].head and not node.modifier:
        return False
    clause = clause_of(phrases, as_int(frame.phrase))
    if node.voice != NONE and (clause == NONE or phrases[clause].kind != node.voice):
        return False
    if node.mood != NONE and (clause == NONE or phrases[clause].mood != node.mood):
        return False
    governor = phrases[leader_of(phrases, as_int(frame.phrase))].governor
    head = NONE if governor == NONE else as_int(phrases[governor].head)
    for side, token in enumerate((frame.first - 1, frame.last + 1, head)):
        words = NEIGHBOUR_LISTS + 3 * frame.node + side
        if node.neighbours >> side & 1 and not _is_listed(domain, scene, words, token):
            return False
    return True


@inlined
def _is_listed(domain: Dictionary, scene: Scene, words: int, token: int) -> bool:
    if not scene.first <= token < scene.stop:
        return False
    spelled, lemma = scene.tokens[token].key, scene.readings[token].lemma_key
    return entry_of(domain, words, spelled)[0] != NONE or entry_of(domain, words, lemma)[0] != NONE


@compiled
def _fill_slots(domain: Dictionary, scene: Scene, frame: Record, out: Frames) -> bool:
    """Returns whether every slot that the node needs was filled."""
    node = domain.nodes[frame.node]
    for slot in domain.slots[node.first_slot : node.stop_slot]:
        if not _fill_slot(domain, scene, as_int(frame.phrase), slot, out) and slot.needed:
            return False
    return True


@inlined
def _fill_slot(domain: Dictionary, scene: Scene, trigger: int, slot: Record, out: Frames) -> bool:
    """Take the first buffer whose content is preferred or, failing that, allowed."""
    fits = domain.fits[slot.constraints]
    for level, loosely in (
        (PREFERRED, False),
        (PREFERRED, True),
        (ALLOWED, False),
        (ALLOWED, True),
    ):
        for source in domain.sources[slot.first_source : slot.stop_source]:
            if source.buffer == SELF or source.buffer == CLAUSE:
                filler = trigger if source.buffer == SELF else scene.phrases[trigger].lb
                if filler != NONE and fits[scene.phrases[filler].meaning] >= level:
                    _add_fill(out, slot, filler, NONE)
                    return True
                continue
            for link in scene.links:
                if link.slot != source.buffer or fits[scene.phrases[link.filler].meaning] < level:
                    continue
                if _supplies(scene.phrases, link, source.preposition_key, trigger, loosely):
                    _add_members(scene, link, fits, trigger, slot, out)
                    return True
    return False


@inlined
def _supplies(phrases: Array, link: Record, preposition: Key, trigger: int, loosely: bool) -> bool:
    """Whether a link is in the trigger's buffer.

    As in CIRCUS, a frame can claim a later prepositional phrase that syntax attached lower down,
    and an object can claim its verb's. "Of" always stays where it is.
    """
    clause = clause_of(phrases, trigger)
    if link.slot != Slot.PREPOSITIONAL:
        return bool(link.trigger == clause and link.filler != trigger)
    if phrases[link.preposition].preposition_key != preposition:
        return False
    if link.trigger == trigger or not loosely or preposition == _OF or link.filler < trigger:
        return bool(link.trigger == trigger)
    host = link.trigger
    while host != trigger and not is_verb(phrases[host]) and phrases[host].governor != NONE:
        host = phrases[host].governor
    as_object = phrases[leader_of(phrases, trigger)].relation == Relation.OBJECT
    return bool(host == trigger or (as_object and host == clause))


@inlined
def _add_members(
    scene: Scene, chosen: Record, fits: Array, trigger: int, slot: Record, out: Frames
) -> None:
    """Each joined noun phrase and appositive fills the slot, if the hard constraints allow it."""
    for link in scene.links:
        same = link.trigger == chosen.trigger and link.preposition == chosen.preposition
        if same and link.slot == chosen.slot and link.filler != trigger:
            if fits[scene.phrases[link.filler].meaning]:
                _add_fill(out, slot, link.filler, link.preposition)


@inlined
def _add_fill(out: Frames, slot: Record, filler: int, preposition: int) -> None:
    if slot.name != NONE:
        fill = out.fills[min(out.counts[1], len(out.fills) - 1)]
        fill.slot, fill.filler, fill.preposition = slot.name, filler, preposition
        out.counts[1] += 1
