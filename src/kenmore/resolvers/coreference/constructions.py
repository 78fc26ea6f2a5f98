"""Join the mentions that a sentence itself equates: by apposition, brackets, "is" or "known as"."""

from kenmore.circus.phrases import (
    Place,
    Relation,
    Status,
    governs,
    has_leader,
    has_preposition,
)
from kenmore.english.tags import Tag
from kenmore.english.tokens import Shape, keys_of
from kenmore.kernel.compiler import NONE, Array, Record, as_int, compiled, inlined
from kenmore.kernel.hashing import key_of
from kenmore.kernel.sets import among
from kenmore.resolvers.coreference.mentions import Form
from kenmore.resolvers.coreference.partition import entity_of, join, join_unless_both_named
from kenmore.resolvers.coreference.text import CLOSERS, OF, OPENERS, Text, traits_at
from kenmore.resolvers.coreference.words import Role, Sort

_HEADINGS = keys_of(": ]")
_NAMING = keys_of("known called named dubbed nicknamed renamed identified")
_BE, _AS = key_of("be"), key_of("as")


@compiled
def join_constructions(text: Text, mentions: Array) -> None:
    for index, mention in enumerate(mentions):
        if mention.phrase == NONE or mention.form == Form.PRONOUN:
            continue
        phrase = text.phrases[mention.phrase]
        if index > mention.opening and _glosses(text, mention, mentions[index - 1]):
            if _is_acronym(text, mention):
                _join_acronym(text, mentions, index, _glossed(text, mentions, index))
                continue
            if _is_acronym(text, mentions[index - 1]):
                _join_acronym(text, mentions, index - 1, index)
                continue
        if phrase.governor == NONE or governs(phrase, Relation.CONJUNCT):
            continue
        if phrase.relation == Relation.APPOSITIVE and has_leader(text.phrases, mention.phrase):
            _join_appositive(text, mentions, _mention(text, as_int(phrase.governor)), index)
        elif text.phrases[phrase.governor].status == Status.ASSERTED:
            _join_complement(text, mentions, text.phrases[phrase.governor], index)


@inlined
def _mention(text: Text, phrase: int) -> int:
    return NONE if phrase == NONE else as_int(text.mention_of[phrase])


@inlined
def _glosses(text: Text, mention: Record, last: Record) -> bool:
    """Whether a mention stands alone in brackets, straight after another."""
    if last.stop != mention.start - 1 or mention.stop == len(text.tokens):
        return False
    before, after = text.tokens[last.stop].key, text.tokens[mention.stop].key
    return among(before, OPENERS) and among(after, CLOSERS)


@inlined
def _is_acronym(text: Text, mention: Record) -> bool:
    capitals = text.tokens[mention.start].shape_ >= Shape.UPPER
    return bool(capitals and mention.stop - mention.start == 1)


@inlined
def _glossed(text: Text, mentions: Array, index: int) -> int:
    """What an acronym follows. "Loss of vision (LV)" starts a phrase earlier."""
    short, last = mentions[index], mentions[index - 1]
    if index - 1 == short.opening or _shares_initial(text, short, last):
        return index - 1
    before = mentions[index - 2]
    joined = before.stop < last.start and text.tokens[before.stop].key == OF
    return index - 1 - (joined and _shares_initial(text, short, before))


@compiled
def _join_acronym(text: Text, mentions: Array, short: int, full: int) -> None:
    """An organisation's acronym may come from another language, so its letters need not match."""
    name, word = mentions[full], traits_at(text, mentions[short].start)
    if name.form == Form.NAME and (name.sort == Sort.PERSON or name.sort == Sort.PLACE):
        return
    organisation = name.form == Form.NAME and name.sort == Sort.GROUP
    foreign = organisation and not (word.proper and word.sort == Sort.PLACE)
    if foreign or _shares_initial(text, mentions[short], name):
        join(mentions, full, short)
        name.form = Form.NAME


@inlined
def _shares_initial(text: Text, short: Record, full: Record) -> bool:
    initial, shared = text.words[text.tokens[short.start].word].initial, False
    for token in text.tokens[full.start : full.stop]:
        shared |= text.words[token.word].initial == initial
    return shared


@compiled
def _join_appositive(text: Text, mentions: Array, host: int, index: int) -> None:
    before = text.phrases[mentions[index].phrase].first - 1
    if host == NONE or among(text.tokens[before].key, _HEADINGS):
        return
    phrase = text.phrases[mentions[host].phrase]
    describes = mentions[index].form != Form.NAME and text.tokens[phrase.first].key == OF
    if describes and not _can_equate(mentions, host, index):
        host = _mention(text, as_int(phrase.governor))  # "Acme of Ohio, a maker of tools"
    if host != NONE and _can_equate(mentions, host, index):
        _equate(mentions, host, index)


@compiled
def _join_complement(text: Text, mentions: Array, verb: Record, index: int) -> None:
    phrase = text.phrases[mentions[index].phrase]
    host = _mention(text, as_int(verb.subject))
    if host == NONE or host >= index:
        return
    if verb.lemma_key == _BE:
        stated = phrase.relation == Relation.PREDICATE and not has_preposition(phrase)
        known = entity_of(mentions, host)
        particular = known.named or known.sort == Sort.PERSON or mentions[index].form == Form.NAME
        stated &= mentions[host].form != Form.PRONOUN or known.sort == Sort.PERSON
        if stated and particular and _can_equate(mentions, host, index):
            if not governs(text.phrases[verb.subject], Relation.CONJUNCT):
                _equate(mentions, host, index)
    elif among(text.tokens[verb.head].key, _NAMING) and _is_passive(verb):
        direct = not has_preposition(phrase) or text.tokens[phrase.first].key == _AS
        if direct and mentions[index].form == Form.NAME and not mentions[host].plural:
            join(mentions, host, index)


@inlined
def _is_passive(verb: Record) -> bool:
    reduced = verb.relation == Relation.REDUCED and verb.tag == Tag.PARTICIPLE
    return bool(verb.kind == Place.PASSIVE or reduced)


@inlined
def _can_equate(mentions: Array, one: int, other: int) -> bool:
    """A description's sort is only that of its noun's commonest sense, so few are ruled out."""
    if mentions[one].form != Form.NAME:
        one, other = other, one
    name, entity, description = mentions[one], entity_of(mentions, one), mentions[other]
    sort, said, form = entity.sort, description.sort, description.form
    if name.plural != description.plural:
        return False
    if name.form != Form.NAME:
        return bool(sort == said and (name.form != Form.BARE or form != Form.BARE))
    if sort == Sort.PERSON:
        return bool(said == Sort.PERSON)
    if sort == Sort.PLACE:
        return bool(said == Sort.PLACE or (said == Sort.THING and form != Form.BARE))
    if sort == Sort.GROUP and said == Sort.THING:
        return bool(
            form == Form.INDEFINITE or (form == Form.DEFINITE and not description.restricted)
        )
    post = description.role == Role.OFFICE or (said == Sort.PERSON and form == Form.BARE)
    return bool(not (entity.company and post))  # A company can be "a maker", but not "chairman".


@inlined
def _equate(mentions: Array, one: int, other: int) -> None:
    if mentions[other].form == Form.NAME:
        one, other = other, one
    join_unless_both_named(mentions, one, other)
