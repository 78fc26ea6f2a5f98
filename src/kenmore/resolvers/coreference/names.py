"""Where a name starts and stops, and which of its words are titles and suffixes."""

from kenmore.english.tags import Tag
from kenmore.english.tokens import Shape, keys_of
from kenmore.kernel.compiler import Record, as_int, compiled, inlined
from kenmore.kernel.hashing import key_of
from kenmore.kernel.sets import among
from kenmore.resolvers.coreference.text import CLOSERS, COMMA, OF, OPENERS, Text, traits_at
from kenmore.resolvers.coreference.words import Gender, Role, Sort

_AND = key_of("and")
_JUNIORS = keys_of("jr sr")
_LONGEST_NAME = 16  # Tokens.


@compiled
def in_name(text: Text, sentence: Record, cased: bool, token: int) -> bool:
    """In a `cased` sentence, capitals show a name where the tagger missed it."""
    tag, spelling = text.readings[token].tag, text.tokens[token]
    if tag == Tag.NAME:
        return bool(spelling.shape_ != Shape.MARK)
    if tag == Tag.NUMBER:
        return bool(cased and spelling.shape_ == Shape.UPPER)
    if tag != Tag.NOUN and tag != Tag.ADJECTIVE and tag != Tag.PARTICIPLE and tag != Tag.GERUND:
        return False
    if spelling.shape_ == Shape.CAPITALISED:
        opens = token + 1 < sentence.stop and text.tokens[token + 1].shape_ >= Shape.CAPITALISED
        return bool(cased and (token > sentence.first or opens))
    strange = tag == Tag.NOUN and not traits_at(text, token).common
    return bool(spelling.shape_ >= Shape.UPPER and (cased or strange))


@compiled
def name_start(text: Text, sentence: Record, cased: bool, body: int, last: int) -> int:
    start, closed = last, False
    for token in range(last - 1, max(body, last - _LONGEST_NAME) - 1, -1):
        closed |= among(text.tokens[token].key, CLOSERS)
        if in_name(text, sentence, cased, token):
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
def name_stop(text: Text, sentence: Record, cased: bool, phrase: Record) -> int:
    """A name can run on past its phrase: "Acme, Inc.", "Bank of Boston", "Smith & Sons"."""
    stop = as_int(phrase.head) + 1
    while stop < min(sentence.stop, phrase.head + _LONGEST_NAME):
        continues = stop != phrase.stop or traits_at(text, stop).role >= Role.BUSINESS
        number = stop < phrase.stop and text.tokens[stop].shape_ == Shape.NUMBER
        if number or (continues and in_name(text, sentence, cased, stop)):
            stop += 1
        elif stop + 3 < sentence.stop and _is_insert(text, stop):
            stop += 4
        elif stop + 1 < sentence.stop and in_name(text, sentence, cased, stop + 1):
            if not _bridges(text, sentence, phrase, stop):
                break
            stop += 2
        else:
            break
    return stop


@inlined
def _is_insert(text: Text, token: int) -> bool:
    """Whether a name goes on as "Acme *(Peru) Ltd*" does."""
    before, after = text.tokens[token].key, text.tokens[token + 2].key
    suffixed = traits_at(text, token + 3).role == Role.SUFFIX
    return bool(suffixed and among(before, OPENERS) and among(after, CLOSERS))


@inlined
def _bridges(text: Text, sentence: Record, phrase: Record, token: int) -> bool:
    """Whether a word between two that belong to names leaves them in the same name."""
    key, last = text.tokens[token].key, traits_at(text, token - 1)
    if key == OF:
        return bool(last.common and last.role != Role.SUFFIX and not phrase.human)
    if key == _AND and last.role != Role.SUFFIX and token + 2 < sentence.stop:
        if traits_at(text, token + 1).common and traits_at(text, token + 2).role == Role.SUFFIX:
            return True  # "Acme Oil and Gas Corp"
    if key in (COMMA, _AND):
        return bool(traits_at(text, token + 1).role == Role.SUFFIX)
    return bool(traits_at(text, token).role == Role.PARTICLE and last.role != Role.SUFFIX)


@compiled
def read_name(text: Text, mention: Record) -> None:
    """Set the titles and suffixes apart from the core."""
    mention.core, mention.end = mention.start, mention.stop
    while mention.end - 1 > mention.start:
        last = mention.end - 1
        if traits_at(text, last).role == Role.SUFFIX:
            mention.suffix = mention.suffix or traits_at(text, last).suffix
            mention.company = not among(text.tokens[last].key, _JUNIORS)
        elif text.tokens[last].shape_ != Shape.MARK:
            break
        mention.end = last
    for token in range(mention.start, mention.end - 1):
        traits = traits_at(text, token)
        titled = traits.role == Role.TITLE or traits.role == Role.OFFICE
        titled |= traits.sort == Sort.PERSON and traits.common and not traits.proper
        if titled and (mention.sort == Sort.PERSON or text.tokens[token].abbreviated):
            mention.core, mention.sort, mention.gender = token + 1, Sort.PERSON, traits.gender
    for token in range(max(mention.core, mention.start + 1), mention.end):
        mention.company |= traits_at(text, token).role == Role.BUSINESS
    if mention.company:
        mention.core, mention.sort, mention.gender = mention.start, Sort.GROUP, Gender.UNKNOWN
    elif mention.sort == Sort.PERSON and mention.end - mention.core > 1:
        mention.given = traits_at(text, mention.core).given
