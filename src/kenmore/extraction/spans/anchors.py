"""Describe each content word as the possible head of a filler, which is called its anchor."""

import numpy as np

from kenmore.english.tags import Tag
from kenmore.extraction.learning.examples import (
    Examples,
    Feature,
    Features,
    Many,
    bags,
    distinct,
    examples,
    joined,
    numbered,
)
from kenmore.extraction.reading import Reading, magnitude, padded
from kenmore.kernel.compiler import NONE, Array
from kenmore.kernel.hashing import key_of
from kenmore.kernel.ranges import spread

_CONTENT = np.zeros(len(Tag) + 1, bool)
_CONTENT[1:][[Tag.NOUN, Tag.NAME, Tag.OTHER, *range(Tag.NUMBER, Tag.AUXILIARY)]] = True
# Of a phrase's context, what its other words have too. They weigh it apart from the head.
_SHARED = "governor before after slot verb verb-before verb-after opening next pattern".split()


def can_anchor(reading: Reading, tokens: Array) -> Array:
    return np.asarray(_CONTENT[reading.tag[tokens]])


def content_tokens(reading: Reading) -> Array:
    return np.flatnonzero(_CONTENT[reading.tag])


def plain_features(reading: Reading, tokens: Array) -> dict[str, Feature]:
    """Those that a person can read in the place of a pattern."""
    far_left, left, right, far_right = (reading.beside(tokens, n) for n in (-2, -1, 1, 2))
    return {
        "word": reading.word[tokens],
        "word-1": reading.word[left],
        "word+1": reading.word[right],
        "pair-2": (reading.stem[far_left], reading.stem[left]),
        "pair+2": (reading.stem[right], reading.stem[far_right]),
        "anything": 0 * tokens,
    }


def describe_anchors(reading: Reading, tokens: Array) -> Examples:
    """By the word, its phrase, its entity, its other uses, its sentence and its document."""
    phrase, heads, count = reading.phrase[tokens], reading.is_head(tokens), len(reading.entity)
    uses = numbered(reading.document[tokens], reading.word[tokens])
    context, matches = _phrase_context(reading), reading.patterns.matches
    shared = {f"modifier's {name}": context[name] for name in _SHARED}
    sentences, entities = reading.sentence[tokens], _entity_context(reading, context)
    stems = {"in sentence": Many(sentences, reading.stem[tokens])}
    users, held = joined(phrase, matches["filler"])
    elsewhere = {
        "use's pattern": Many(uses[users], matches["plain"][held]),
        "use-1": Many(uses, reading.stem[reading.beside(tokens, -1)]),
        "use+1": Many(uses, reading.stem[reading.beside(tokens, 1)]),
    }
    parts = [
        (bags(len(tokens), _word_features(reading, tokens, uses)), np.arange(len(tokens))),
        (bags(count, context), np.where(heads, phrase, NONE)),
        (bags(count, shared), np.where(heads, NONE, phrase)),
        (bags(count, entities, 6), reading.entity_at(tokens)),
        (bags(uses.max(initial=0) + 1, elsewhere, 1), uses),
        (bags(len(reading.batch.sentences), stems, 1.5), sentences),
    ]
    triggers = np.full((2, count), NONE)
    trigger_heads = reading.phrases.head[matches["trigger"]]
    triggers[np.minimum(matches["slot"], 1), matches["filler"]] = reading.row[trigger_heads]
    vectors = [
        *(reading.row[reading.beside(tokens, offset)] for offset in (-1, 0, 1)),
        *triggers[:, phrase],
        np.where(heads, reading.phrase_vector(phrase), NONE),
        reading.sentence_vector(sentences),
        reading.document_vector(reading.document[tokens]),
    ]
    return examples(parts, reading.vectors, vectors)


def _word_features(reading: Reading, tokens: Array, uses: Array) -> Features:
    word, stem, cluster, tag = reading.word, reading.stem, reading.cluster, reading.tag
    phrases, phrase, heads = reading.phrases, reading.phrase[tokens], reading.is_head(tokens)
    far_left, left, right, far_right = (reading.beside(tokens, n) for n in (-2, -1, 1, 2))
    head, shape, entity = phrases.head[phrase], reading.shape, reading.entity[phrase]
    flags = heads << 1 | (phrases.tag[phrase] == Tag.NAME)
    sort = (reading.phrase_feature[phrase] << 2) + flags.astype(np.uint64)
    position = reading.position(reading.sentence[tokens])
    first_use = distinct(uses)[uses] == np.arange(len(tokens))
    opening = reading.batch.sentences["first"][reading.sentence[tokens] - position]
    start = np.maximum(phrases.body[phrase], tokens - 5)
    owners, others = spread(start, np.minimum(phrases.stop[phrase], tokens + 4) * heads)
    owners, others = (column[others != tokens[owners]] for column in (owners, others))
    mentions = np.bincount(reading.entity[:-1], minlength=len(reading.entity))[entity]
    return plain_features(reading, tokens) | {
        "stem": (stem[tokens], heads),
        "cluster": cluster[tokens],
        "meaning": reading.meaning[tokens],
        "general": (reading.general[tokens], tag[tokens]),
        "ending": reading.ending[tokens],
        "first piece": reading.first_piece[tokens],
        "last piece": reading.last_piece[tokens],
        "place": (tag[tokens], reading.place[tokens]),
        "shape": (shape[tokens], reading.length[tokens], tag[tokens]),
        "word-2": word[far_left],
        "word+2": word[far_right],
        "cluster-1": cluster[left],
        "cluster+1": cluster[right],
        "pair-1": (word[left], word[tokens]),
        "pair+1": (word[tokens], word[right]),
        "tags": (tag[left], tag[tokens], tag[right]),
        "shapes": (shape[left], shape[tokens], shape[right], reading.spaced[right]),
        "sort": sort,
        "class": (reading.phrase_class[phrase], heads),
        "hint": (phrases.hint[phrase], heads),
        "head": (stem[head], np.sign(tokens - head)),
        "head's cluster": (cluster[head], heads),
        "modifier": Many(owners, stem[others]),
        "modifier's cluster": Many(owners, cluster[others]),
        "preposition": (phrases.preposition[phrase], sort),
        "relation": (phrases.relation[phrase], sort),
        "position": (magnitude(position), sort),
        "offset": (magnitude(tokens - opening), sort),
        "first use": (np.minimum(position, 3), first_use, heads),
        "uses": (magnitude(np.bincount(uses)[uses]), first_use, tag[tokens]),
        "mentions": (
            magnitude(mentions),
            entity == phrase,
            reading.fullest[phrase] == phrase,
            sort,
        ),
    }


def _phrase_context(reading: Reading) -> Features:
    phrases, stem, feature = reading.phrases, reading.stem, reading.phrase_feature
    own, leader, lemma, kind = phrases.numbers, phrases.leader, phrases.lemma, phrases.kind
    governor = phrases.governor[leader]
    verb = phrases.verb[governor]
    slot = phrases.relation[leader], phrases.preposition[leader], kind[governor]
    before, far_before = (stem[reading.beside(phrases.first, n)] for n in (-1, -2))
    after, far_after = (stem[reading.beside(np.maximum(phrases.stop - 1, NONE), n)] for n in (1, 2))
    sentence = padded(reading.sentence, NONE)[phrases.head]
    verbs = padded(np.flatnonzero(phrases.is_verb), NONE)
    previous, following, verb_before, verb_after = (
        np.where(sentence[others] == sentence, others, NONE)
        for others in (
            np.maximum(own - 1, NONE),
            own + 1,
            verbs[verbs[:-1].searchsorted(own) - 1],
            verbs[verbs[:-1].searchsorted(own, "right")],
        )
    )
    matches, frames = reading.patterns.matches, reading.framed.matches
    fillers, trigger = matches["filler"], reading.cluster[phrases.head[matches["trigger"]]]
    frames = frames[(frames["form"] == NONE) & (frames["filler"] != NONE)]
    parts = np.flatnonzero(phrases.preposition == key_of("of"))
    inner, outer = joined(phrases.governor[parts], fillers)
    return {
        "pattern": Many(fillers, matches["plain"]),
        "pattern and class": Many(fillers, (matches["plain"], matches["feature"])),
        "like pattern": Many(
            fillers, (matches["form"], trigger, phrases.preposition[matches["partner"]])
        ),
        "whole's pattern": Many(parts[inner], matches["plain"][outer]),  # "killed two of <phrase>"
        "frame": Many(frames["filler"], (frames["key"], frames["slot"])),
        "frame's slot": Many(frames["filler"], frames["slot"]),
        "opening": stem[phrases.body],
        "before": (before, phrases.preposition),
        "two before": (far_before, before, phrases.preposition),
        "after": after,
        "two after": (after, far_after),
        "slot": slot,
        "governor": (*slot, lemma[governor]),
        "governor's cluster": (*slot, reading.cluster[phrases.head[governor]]),
        "governor's class": (*slot, feature[governor]),
        "governor's lemma": lemma[governor],
        "governor's governor": (
            *slot,
            phrases.relation[governor],
            phrases.preposition[governor],
            lemma[phrases.governor[governor]],
        ),
        "leader": (lemma[leader] * (leader != own), phrases.relation),
        "status": phrases.status,
        "verb": (lemma[verb], kind[verb], verb < own),
        "verb's status": phrases.status[verb],
        "verb's subject": (lemma[phrases.subject[verb]], phrases.subject[verb] == leader),
        "verb's object": (lemma[phrases.object[verb]], phrases.object[verb] == leader),
        "verb-before": lemma[verb_before],
        "verb-after": (lemma[verb_after], kind[verb_after]),
        "previous": (lemma[previous], phrases.preposition),
        "next": (lemma[following], phrases.preposition[following]),
        "next's class": (
            feature[following],
            phrases.preposition[following],
            phrases.relation[following],
        ),
        "subject": lemma[phrases.subject],
        "object": lemma[phrases.object],
        "clause": lemma[phrases.lb],
    }


def _entity_context(reading: Reading, context: Features) -> Features:
    """What holds of any mention holds of the entity: "Acme said *it* will buy"."""
    entity, matches = reading.entity, reading.patterns.matches
    repeated = np.bincount(entity[:-1], minlength=len(entity))[entity] > 1
    mentions, matches = np.flatnonzero(repeated), matches[repeated[matches["filler"]]]
    pooled = {
        f"mention's {name}": Many(entity[mentions], tuple(c[mentions] for c in context[name]))
        for name in ("governor", "verb")
    }
    return pooled | {
        "mention's pattern": Many(entity[matches["filler"]], matches["plain"]),
        "mention's head": Many(entity[mentions], reading.phrases.lemma[mentions]),
    }
