"""Describe each noun phrase as a mention: its form, what it could refer to, and its name."""

from enum import IntEnum

import numpy as np

from kenmore.circus.analysis import Analysis
from kenmore.circus.phrases import Place, Relation, governs
from kenmore.english.batch import Batch
from kenmore.english.specialists import Hint
from kenmore.english.tags import Tag
from kenmore.english.tokens import Shape, keys_of
from kenmore.kernel.compiler import NONE, Array, Record, as_int, compiled, inlined
from kenmore.kernel.hashing import Key, combine, key_of
from kenmore.kernel.sets import among
from kenmore.resolvers.coreference.names import in_name, name_start, name_stop, read_name
from kenmore.resolvers.coreference.text import COMMA, OF, OPENERS, Text, traits_at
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
        ("given", np.uint8),  # The gender that its first name suggests.
        ("plural", np.bool_),
        ("subject", np.bool_),
        ("restricted", np.bool_),  # Its own words pick it out: "the head of Acme".
        ("article", np.bool_),  # These two hold for any use of a name, at its first use.
        ("acts", np.bool_),
        ("sort", np.uint8),
        ("gender", np.uint8),
        ("named", np.bool_),
        ("company", np.bool_),
    ],
    align=True,
)

_AMPERSAND = key_of("&")
_PLURALS = keys_of("they them themselves people police personnel")


def find_mentions(batch: Batch, analysis: Analysis) -> tuple[Text, Array]:
    """The mentions are in the order of the text, and each is an entity by itself."""
    mention_of = np.full(len(analysis.phrases), NONE, np.int32)
    words = batch.tokens, batch.words, traits_of(batch.words)
    text = Text(*words, analysis.readings, analysis.phrases, mention_of)
    mentions = np.zeros(len(batch.tokens), MENTION)
    return text, mentions[: _collect(text, batch.sentences, analysis.phrase_openings, mentions)]


@inlined
def holds_in_order(text: Text, short: Record, full: Record) -> bool:
    """Whether one mention has all the words of another, and is no pair: "Lee & Novak"."""
    wanted = short.core
    for token in text.tokens[full.core : full.end]:
        if token.key == _AMPERSAND:
            return False
        wanted += wanted < short.end and token.key == text.tokens[wanted].key
    return bool(wanted == short.end)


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
            ends = traits_at(text, token).role == Role.SUFFIX and following != COMMA
            ends = ends and not in_name(text, sentence, cased, token + 1)
        if ends and in_name(text, sentence, cased, token):
            mention = mentions[count]
            mention.phrase, mention.stop = NONE, token + 1
            mention.start = name_start(text, sentence, cased, as_int(phrase.body), token)
            mention.sort = _sort_by_words(text, mention)
            _name(text, mention)
            count += 1
    return count


@compiled
def _describe(text: Text, sentence: Record, cased: bool, phrase: Record, mention: Record) -> bool:
    """Fill in a mention, unless the phrase is none: a time, an amount, "we", "which"."""
    head, body = as_int(phrase.head), as_int(phrase.body)
    traits, named = traits_at(text, head), in_name(text, sentence, cased, head)
    if traits.role != Role.PRONOUN:
        if phrase.tag != Tag.NOUN and not named:
            return False
        if phrase.hint == Hint.TIME or (traits.sort == Sort.MEASURE and not named):
            return False
    mention.lemma_key, mention.role = phrase.lemma_key, traits.role
    mention.subject = mention.acts = phrase.relation == Relation.SUBJECT
    mention.article = body < head and traits_at(text, body).role == Role.DEFINITE
    if named and traits.role != Role.OFFICE and not _is_generic(text, phrase):
        mention.start = name_start(text, sentence, cased, body, head)
        mention.stop = name_stop(text, sentence, cased, phrase)
        mention.sort = Sort.PLACE if phrase.hint == Hint.PLACE else Sort.GROUP
        if phrase.tag != Tag.NAME:
            mention.sort = Sort.THING
        elif phrase.human:
            mention.sort = Sort.PERSON
        _name(text, mention)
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
    mention.start, mention.end, mention.stop = phrase.body, phrase.stop, phrase.stop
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


@inlined
def _name(text: Text, mention: Record) -> None:
    mention.form, mention.named = Form.NAME, True
    read_name(text, mention)


@inlined
def _sort_by_words(text: Text, mention: Record) -> int:
    """For a name that heads no phrase, to which the analyzer has given no class."""
    last = traits_at(text, mention.stop - 1)
    if last.sort == Sort.PLACE or (last.sort == Sort.PERSON and last.proper):
        return as_int(last.sort)
    return Sort.THING.value


@inlined
def _fingerprint(text: Text, mention: Record) -> None:
    for token in text.tokens[mention.core : mention.end]:
        if token.shape_ != Shape.MARK:
            mention.key = combine(mention.key, token.key)
            mention.words |= Key(1) << (combine(token.key, 0) >> Key(58))
