"""Describe each noun phrase as a mention: its form, what it could refer to, and its name."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from kenmore.circus.analysis import Analysis
from kenmore.circus.phrases import Place, Relation, governs
from kenmore.english.batch import Batch
from kenmore.english.specialists import Hint
from kenmore.english.tags import Tag
from kenmore.english.tokens import Shape, among, keys_of
from kenmore.kernel.compiler import NONE, Array, Record, as_int, compiled, inlined
from kenmore.kernel.hashing import Key, combine, key_of
from kenmore.resolvers.coreference.words import Role, Sort, traits_of


class Form(IntEnum):
    PRONOUN = 0
    DEFINITE = 1  # "the company"
    INDEFINITE = 2
    BARE = 3  # "aspirin", "soldiers"
    NAME = 4


# The last four fields describe the whole entity, and hold at its earliest mention.
MENTION = np.dtype(
    [
        ("key", np.uint64),  # Of its core.
        ("words", np.uint64),  # A bit for each word of the core, to rule out matches quickly.
        ("lemma_key", np.uint64),  # The head's.
        ("phrase", np.int32),  # NONE for a name inside a phrase: "*Acme*'s unit".
        ("sentence", np.int32),
        ("opening", np.int32),  # The first mention of its document.
        ("start", np.int32),  # Its tokens, without any determiner or owner.
        ("core", np.int32),  # The same without titles
        ("end", np.int32),  # and suffixes.
        ("stop", np.int32),
        ("parent", np.int32),  # An earlier mention of its entity, or itself.
        ("form", np.uint8),
        ("role", np.uint8),  # The head's.
        ("suffix", np.uint8),
        ("plural", np.bool_),
        ("subject", np.bool_),
        ("article", np.bool_),
        ("restricted", np.bool_),  # Its own words pick it out: "the head of Acme".
        ("sort", np.uint8),
        ("gender", np.uint8),
        ("named", np.bool_),
        ("company", np.bool_),
    ],
    align=True,
)

OF, _AND, _COMMA = key_of("of"), key_of("and"), key_of(",")
OPENERS, CLOSERS = keys_of("( ["), keys_of(") ]")
_PLURALS = keys_of("they them themselves people police personnel")
_JUNIORS = keys_of("jr sr")
_LONGEST_NAME = 16  # Tokens.


class Text(NamedTuple):
    """A parsed batch, as the compiled loops of this package read it."""

    tokens: Array
    words: Array
    traits: Array
    readings: Array
    phrases: Array
    mention_of: Array  # For each phrase, or NONE.


def find_mentions(batch: Batch, analysis: Analysis) -> tuple[Text, Array]:
    """The mentions are in the order of the text, and each is an entity by itself."""
    mention_of = np.full(len(analysis.phrases), NONE, np.int32)
    words = batch.tokens, batch.words, traits_of(batch.words)
    text = Text(*words, analysis.readings, analysis.phrases, mention_of)
    mentions = np.zeros(len(batch.tokens), MENTION)
    return text, mentions[: _collect(text, batch.sentences, analysis.phrase_openings, mentions)]


@inlined
def traits_at(text: Text, token: int) -> Record:
    return text.traits[text.tokens[token].word]


@inlined
def is_listed(text: Text, mention: Record) -> bool:
    """Whether a mention leads a list: "*Acme* and Brill"."""
    if mention.phrase == NONE:
        return False
    phrase = text.phrases[mention.phrase]
    return bool(governs(phrase, Relation.CONJUNCT) and mention.stop <= phrase.stop)


@compiled
def _collect(text: Text, sentences: Array, openings: Array, mentions: Array) -> int:
    count = opening = reached = as_int(0)
    for number, sentence in enumerate(sentences):
        if number and sentence.document != sentences[number - 1].document:
            opening = count
        cased, first = False, count
        for token in range(sentence.first, sentence.stop):
            cased |= text.tokens[token].shape_ == Shape.LOWER
        for index in range(openings[number], openings[number + 1]):
            phrase = text.phrases[index]
            if phrase.kind != Place.NOUN or phrase.head < reached:
                continue
            count = _add_inner_names(text, sentence, cased, phrase, mentions, count)
            if _describe(text, sentence, cased, phrase, mentions[count]):
                mentions[count].phrase, text.mention_of[index] = index, count
                # The "Boston Corp" of "Bank of Boston Corp" is no mention.
                reached = as_int(mentions[count].stop)
                count += 1
        for index in range(first, count):
            mention = mentions[index]
            mention.sentence, mention.opening, mention.parent = number, opening, index
            _fingerprint(text, mention)
    return count


@compiled
def _add_inner_names(
    text: Text, sentence: Record, cased: bool, phrase: Record, mentions: Array, count: int
) -> int:
    """Names among the modifiers: "*Acme*'s", "its *Acme Inc* unit", "the *UN* (United Nations)"."""
    for token in range(phrase.body, phrase.head):
        following = text.tokens[token + 1].key
        if text.readings[token + 1].tag == Tag.POSSESSIVE:
            ends = traits_at(text, min(token + 2, phrase.head)).role != Role.SUFFIX
        elif among(following, OPENERS):
            ends = text.tokens[token].shape_ == Shape.UPPER
        else:
            ends = traits_at(text, token).role == Role.SUFFIX and following != _COMMA
            ends = ends and not _in_name(text, sentence, cased, token + 1)
        if ends and _in_name(text, sentence, cased, token):
            mention = mentions[count]
            mention.phrase, mention.stop = NONE, token + 1
            mention.start = _name_start(text, sentence, cased, as_int(phrase.body), token)
            mention.sort = _sort_by_words(text, mention)
            _read_name(text, mention)
            count += 1
    return count


@compiled
def _describe(text: Text, sentence: Record, cased: bool, phrase: Record, mention: Record) -> bool:
    """Fill in a mention, unless the phrase is none: a time, an amount, "we", "which"."""
    head, body = as_int(phrase.head), as_int(phrase.body)
    traits, named = traits_at(text, head), _in_name(text, sentence, cased, head)
    if traits.role != Role.PRONOUN:
        if phrase.tag != Tag.NOUN and phrase.tag != Tag.NAME:
            return False
        if phrase.hint == Hint.TIME or (traits.sort == Sort.MEASURE and not named):
            return False
    mention.lemma_key, mention.role, mention.stop = phrase.lemma_key, traits.role, head + 1
    mention.subject = phrase.relation == Relation.SUBJECT
    mention.article = body < head and traits_at(text, body).role == Role.DEFINITE
    if named and traits.role != Role.OFFICE and not _is_generic(text, phrase):
        mention.start = _name_start(text, sentence, cased, body, head)
        mention.stop = _name_stop(text, sentence, cased, phrase)
        mention.sort = Sort.PLACE if phrase.hint == Hint.PLACE else Sort.GROUP
        if phrase.tag != Tag.NAME:
            mention.sort = Sort.THING
        elif phrase.human:
            mention.sort = Sort.PERSON
        _read_name(text, mention)
    else:
        _read_description(text, sentence, phrase, mention)
    return True


@inlined
def _is_generic(text: Text, phrase: Record) -> bool:
    """Whether a phrase is such as "the Company"."""
    short = phrase.head == phrase.body + 1 and traits_at(text, phrase.body).role == Role.DEFINITE
    return bool(short and traits_at(text, phrase.head).role == Role.SUFFIX)


@inlined
def _read_description(text: Text, sentence: Record, phrase: Record, mention: Record) -> None:
    traits, key = traits_at(text, phrase.head), text.tokens[phrase.head].key
    mention.sort, mention.gender, mention.form = traits.sort, traits.gender, Form.BARE
    mention.plural = among(key, _PLURALS) or (phrase.tag == Tag.NOUN and phrase.lemma_key != key)
    mention.start, mention.end = phrase.body, mention.stop
    mention.restricted = governs(phrase, Relation.RELATIVE) or (
        phrase.stop < sentence.stop and text.tokens[phrase.stop].key == OF
    )
    for token in range(phrase.body, phrase.head):
        tag = text.readings[token].tag
        mention.restricted |= traits_at(text, token).role == Role.CONTRAST
        if tag == Tag.POSSESSIVE or tag == Tag.PRONOUN:
            mention.start, mention.form = token + 1, Form.INDEFINITE
        elif tag == Tag.DETERMINER:
            definite = traits_at(text, token).role == Role.DEFINITE
            mention.start, mention.form = token + 1, Form.DEFINITE if definite else Form.INDEFINITE
    mention.core = mention.start
    if traits.role == Role.PRONOUN:
        mention.form = Form.PRONOUN


@compiled
def _in_name(text: Text, sentence: Record, cased: bool, token: int) -> bool:
    tag, spelling = text.readings[token].tag, text.tokens[token]
    if tag == Tag.NAME:
        return bool(spelling.shape_ != Shape.MARK)
    if tag != Tag.NOUN and tag != Tag.ADJECTIVE and tag != Tag.PARTICIPLE and tag != Tag.GERUND:
        return False
    if spelling.shape_ == Shape.CAPITALISED:
        opens = token + 1 < sentence.stop and text.tokens[token + 1].shape_ >= Shape.CAPITALISED
        return bool(cased and (token > sentence.first or opens))
    return bool(cased and spelling.shape_ >= Shape.UPPER)


@compiled
def _name_start(text: Text, sentence: Record, cased: bool, body: int, last: int) -> int:
    start, closed = last, False
    for token in range(last - 1, max(body, last - _LONGEST_NAME) - 1, -1):
        closed |= among(text.tokens[token].key, CLOSERS)
        if _in_name(text, sentence, cased, token):
            start = token
        elif text.readings[token].tag == Tag.POSSESSIVE:
            if traits_at(text, token + 1).role != Role.SUFFIX:  # "Macy's Inc" is one name.
                break
        elif among(text.tokens[token].key, OPENERS) and not closed:
            break
        elif text.tokens[token].shape_ > Shape.NUMBER:
            if traits_at(text, token).role != Role.PARTICLE:
                break
    return start


@compiled
def _name_stop(text: Text, sentence: Record, cased: bool, phrase: Record) -> int:
    """A name can run on past its phrase: "Acme, Inc.", "Bank of Boston", "Smith & Sons"."""
    stop = as_int(phrase.head) + 1
    while stop < min(sentence.stop, phrase.head + _LONGEST_NAME):
        continues = stop != phrase.stop or traits_at(text, stop).role >= Role.BUSINESS
        number = stop < phrase.stop and text.tokens[stop].shape_ == Shape.NUMBER
        if number or (continues and _in_name(text, sentence, cased, stop)):
            stop += 1
        elif stop + 1 < sentence.stop and _in_name(text, sentence, cased, stop + 1):
            if not _bridges(text, sentence, phrase, stop):
                break
            stop += 2
        else:
            break
    return stop


@inlined
def _bridges(text: Text, sentence: Record, phrase: Record, token: int) -> bool:
    """Whether a word between two that belong to names leaves them in the same name."""
    key, last = text.tokens[token].key, traits_at(text, token - 1)
    if key == OF:
        return bool(last.common and last.role != Role.SUFFIX and not phrase.human)
    if key == _AND and last.role != Role.SUFFIX and token + 2 < sentence.stop:
        if traits_at(text, token + 1).common and traits_at(text, token + 2).role == Role.SUFFIX:
            return True  # "Acme Oil and Gas Corp"
    if key == _COMMA or key == _AND:
        return bool(traits_at(text, token + 1).role == Role.SUFFIX)
    return bool(traits_at(text, token).role == Role.PARTICLE and last.role != Role.SUFFIX)


@inlined
def _sort_by_words(text: Text, mention: Record) -> int:
    """For a name that heads no phrase, to which the analyzer has given no class."""
    last = traits_at(text, mention.stop - 1)
    if last.sort == Sort.PLACE or (last.sort == Sort.PERSON and last.proper):
        return as_int(last.sort)
    return Sort.THING.value


@compiled
def _read_name(text: Text, mention: Record) -> None:
    """Set the titles and suffixes apart from the core."""
    mention.form, mention.named = Form.NAME, True
    mention.core, mention.end = mention.start, mention.stop
    while mention.end - 1 > mention.start:
        last = mention.end - 1
        if traits_at(text, last).role == Role.SUFFIX:
            mention.suffix = mention.suffix or traits_at(text, last).suffix
            mention.company = not among(text.tokens[last].key, _JUNIORS)
        elif text.tokens[last].shape_ != Shape.MARK:
            break
        mention.end = last
    for token in range(mention.start + 1, mention.end):
        mention.company |= traits_at(text, token).role == Role.BUSINESS
    for token in range(mention.start, mention.end - 1):
        traits = traits_at(text, token)
        titled = traits.role == Role.TITLE or traits.role == Role.OFFICE
        titled |= traits.sort == Sort.PERSON and traits.common and not traits.proper
        if titled and (mention.sort == Sort.PERSON or text.tokens[token].abbreviated):
            mention.core, mention.sort = token + 1, Sort.PERSON
            mention.gender, mention.company = traits.gender, mention.company and mention.suffix > 0
    if mention.company:
        mention.core, mention.sort, mention.gender = mention.start, Sort.GROUP, 0


@inlined
def _fingerprint(text: Text, mention: Record) -> None:
    for token in text.tokens[mention.core : mention.end]:
        if token.shape_ != Shape.MARK:
            mention.key = combine(mention.key, token.key)
            mention.words |= Key(1) << (combine(token.key, 0) >> Key(58))
