"""Words trigger concept nodes, and a node whose enabling conditions hold becomes a frame."""

from kenmore.circus.domains.definitions import Part
from kenmore.circus.domains.dictionary import (
    NEIGHBOUR_LISTS,
    Dictionary,
    entry_of,
    is_complete,
    longest_phrase,
    value_range,
)
from kenmore.circus.frames import Frames, Site, fill_slots
from kenmore.circus.phrases import Place, clause_of, is_verb, leader_of, term_start
from kenmore.english.tags import Tag
from kenmore.kernel.compiler import NONE, Record, as_int, compiled, inlined
from kenmore.kernel.hashing import Key, combine, find

Trigger = tuple[int, int, int]  # An entry of the dictionary, its far end, and its length.


@compiled
def trigger_nodes(domain: Dictionary, site: Site, sentence: int, index: int, out: Frames) -> None:
    """Add a frame for each node that a word of this phrase triggers and its context enables."""
    phrase = site.phrases[index]
    for token in range(phrase.body, phrase.stop):
        part = _part(phrase, site.readings[token].tag, token)
        if part == NONE:
            continue
        taught = site.answers[token].concepts if len(site.answers) else NONE
        wanted, first_frame = max(taught, 0), out.counts[0]
        for entry, end, _ in _longest_triggers(domain, site, index, token, part):
            for value in value_range(domain, entry):
                number = as_int(domain.values[value])
                concept = domain.nodes[number].concept
                if (taught == NONE or taught & concept) and not _has_fired(
                    out, first_frame, number
                ):
                    if _fire(domain, site, (number, entry, sentence, index, token, end), out):
                        wanted &= ~concept
        # A taught concept that no listed trigger gave takes its first node that is enabled.
        for number in range(len(domain.nodes) if wanted else 0):
            node = domain.nodes[number]
            if wanted & node.concept and node.parts >> part & 1:
                if _fire(domain, site, (number, NONE, sentence, index, token, token), out):
                    wanted &= ~node.concept


@inlined
def _longest_triggers(
    domain: Dictionary, site: Site, index: int, token: int, part: int
) -> tuple[Trigger, Trigger]:
    """By the word's lemma and by its spelling. The shorter one, if there is one, has no entry."""
    lemma, spelling = site.readings[token].lemma_key, site.tokens[token].key
    nothing = NONE, token, 0
    first = _trigger(domain, site, index, token, part, lemma)
    second = nothing if spelling == lemma else _trigger(domain, site, index, token, part, spelling)
    return first if first[2] >= second[2] else nothing, second if second[2] >= first[2] else nothing


@inlined
def _has_fired(out: Frames, first_frame: int, node: int) -> bool:
    fired = False
    for frame in out.frames[first_frame : out.counts[0]]:
        fired |= frame.node == node
    return fired


@inlined
def _fire(domain: Dictionary, site: Site, trigger: tuple[int, ...], out: Frames) -> bool:
    frame = out.frames[min(out.counts[0], len(out.frames) - 1)]
    frame.node, frame.entry, frame.sentence, index, token, end = trigger
    frame.token, frame.first, frame.last = token, min(token, end), max(token, end)
    frame.phrase = index - (end < site.phrases[index].first)  # "breach of contract"
    frame.first_fill = out.counts[1]
    placed = token == site.phrases[index].head or domain.nodes[frame.node].modifier
    if placed and _is_enabled(domain, site, frame) and fill_slots(domain, site, frame, out):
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
    domain: Dictionary, site: Site, index: int, token: int, part: int, key: Key
) -> Trigger:
    """The longest trigger at a token that is read as `key`."""
    phrase = site.phrases[index]
    stop = site.stop if part == Part.VERB else term_start(site.phrases, index) - 1
    entry, end = longest_phrase(domain, part, key, site.tokens, token, stop)
    if part == Part.VERB and phrase.particle != NONE and end == token:  # "blew it up"
        particle = site.phrases[phrase.particle].lemma_key
        split = find(domain.table, combine(entry_of(domain, part, key)[1], particle))
        if is_complete(domain, split):
            return split, token, 2
    return entry, end, 0 if entry == NONE else abs(end - token) + 1


@inlined
def _is_enabled(domain: Dictionary, site: Site, frame: Record) -> bool:
    node, phrases = domain.nodes[frame.node], site.phrases
    clause = clause_of(phrases, as_int(frame.phrase))
    if node.voice != NONE and (clause == NONE or phrases[clause].kind != node.voice):
        return False
    if node.mood != NONE and (clause == NONE or phrases[clause].mood != node.mood):
        return False
    governor = phrases[leader_of(phrases, as_int(frame.phrase))].governor
    head = NONE if governor == NONE else as_int(phrases[governor].head)
    for side, token in enumerate((frame.first - 1, frame.last + 1, head)):
        words = NEIGHBOUR_LISTS + 3 * frame.node + side
        if node.neighbours >> side & 1 and not _is_among(domain, site, words, token):
            return False
    return True


@inlined
def _is_among(domain: Dictionary, site: Site, words: int, token: int) -> bool:
    if not site.first <= token < site.stop:
        return False
    spelled, lemma = site.tokens[token].key, site.readings[token].lemma_key
    return entry_of(domain, words, spelled)[0] != NONE or entry_of(domain, words, lemma)[0] != NONE
