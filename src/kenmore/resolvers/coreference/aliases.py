"""Join names: repeated ones, and each short form or acronym to the only name that it fits."""

from enum import IntEnum

import numpy as np

from kenmore.english.tokens import Shape, keys_of
from kenmore.kernel.compiler import NONE, Array, Record, as_int, compiled, inlined
from kenmore.kernel.hashing import SEED, Key, combine, empty_table, extend, intern
from kenmore.kernel.sets import among
from kenmore.resolvers.coreference.mentions import Form, holds_in_order
from kenmore.resolvers.coreference.partition import genders_agree, join, root_of
from kenmore.resolvers.coreference.text import OF, Text, traits_at
from kenmore.resolvers.coreference.words import Role, Sort

_REACH = 48  # Distinct names to look over, on each side.
_UNSPOKEN = keys_of("of and the for de")
_SPELLING = np.dtype([("mention", np.int64), ("initials", np.uint64, 2)])


class _Fit(IntEnum):
    NONE = 0
    PART = 1
    WHOLE = 2  # All but a suffix or a title.


def join_aliases(text: Text, mentions: Array) -> None:
    spellings = np.empty(len(mentions), _SPELLING)
    count = _join_repeats(text, mentions, empty_table(len(mentions)), spellings)
    _join_short_forms(text, mentions, spellings[:count])
    # Only now, because "Rosa Chavez" may have been short for "Gregorio Rosa Chavez".
    mentions["gender"] = np.where(mentions["gender"], mentions["gender"], mentions["given"])


@compiled
def _join_repeats(text: Text, mentions: Array, table: Array, spellings: Array) -> int:
    """List the first use of each name, and give their number."""
    count = 0
    for index, mention in enumerate(mentions):
        if traits_at(text, mention.core).role == Role.SUFFIX and mention.end == mention.core + 1:
            continue  # A "Ltd" that the parser cut from its name.
        name, first = mention.form == Form.NAME, index
        if name or _is_term(mention):
            marks = combine(combine(mention.opening, name), combine(mention.suffix, mention.gender))
            first = intern(table, combine(marks, mention.key), index)
        if first != index:
            join(mentions, first, index)
            mentions[first].article |= mention.article
            mentions[first].acts |= mention.acts
        elif name or _may_be_name(text, mention):
            spellings[count].mention = index
            spellings[count].initials[0] = _initials(text, mention.core, mention.end)
            spellings[count].initials[1] = _initials(text, mention.core, mention.stop)
            count += 1
    return count


@inlined
def _is_term(mention: Record) -> bool:
    """A substance, an illness or the like, which its words name wherever they occur."""
    general = mention.form == Form.BARE and mention.sort == Sort.THING
    return bool(general and not mention.plural and not mention.restricted)


@inlined
def _may_be_name(text: Text, mention: Record) -> bool:
    """A capital that opens a sentence hides a name: "*Users* said it would sell"."""
    capital = text.tokens[mention.stop - 1].shape_ >= Shape.CAPITALISED
    return bool(mention.form == Form.BARE and mention.subject and capital)


@inlined
def _initials(text: Text, start: int, stop: int) -> Key:
    """The key of a name's acronym, or 0 if it is too short to have one."""
    key, letters = SEED, 0
    for token in text.tokens[start:stop]:
        if token.shape_ != Shape.MARK and not among(token.key, _UNSPOKEN):
            key, letters = extend(key, text.words[token.word].initial), letters + 1
    return key if letters > 1 else Key(0)


@compiled
def _join_short_forms(text: Text, mentions: Array, spellings: Array) -> None:
    opening = stop = 0
    for place in range(len(spellings)):
        index = spellings[place].mention
        if place == stop:
            opening, document = place, mentions[index].opening
            while stop < len(spellings) and mentions[spellings[stop].mention].opening == document:
                stop += 1
        near = spellings[max(opening, place - _REACH) : min(stop, place + _REACH)]
        full = _only_full_form(text, mentions, index, near)
        if full != NONE:
            join(mentions, full, index)


@inlined
def _only_full_form(text: Text, mentions: Array, index: int, near: Array) -> int:
    """The fullest of the names that fit best, unless two of those are of different things."""
    short, found, best = mentions[index], NONE, _Fit.PART.value
    for spelling in near:
        other = spelling.mention
        if other == index or mentions[other].form != Form.NAME:
            continue
        fit = _fit(text, mentions, short, mentions[other])
        if not fit and _abbreviates(text, short, mentions[other], spelling):
            fit = _Fit.PART.value
        if fit > best or (fit == best and found == NONE):
            found, best = other, fit
        elif fit == best and root_of(mentions, found) != root_of(mentions, other):
            if _fit(text, mentions, mentions[found], mentions[other]):
                found = other
            elif not _fit(text, mentions, mentions[other], mentions[found]):
                found, best = NONE, best + 1
    return found


@inlined
def _abbreviates(text: Text, short: Record, full: Record, spelling: Record) -> bool:
    word, traits = text.tokens[short.core], traits_at(text, short.core)
    if full.sort == Sort.PERSON or (traits.sort == Sort.PLACE and full.sort != Sort.PLACE):
        return False
    capitals = short.end - short.core == 1 and word.shape_ == Shape.UPPER
    return bool(capitals and (word.key == spelling.initials[0] or word.key == spelling.initials[1]))


@inlined
def _fit(text: Text, mentions: Array, short: Record, full: Record) -> int:
    if short.words & ~full.words or not genders_agree(short, full):
        return _Fit.NONE.value
    if short.gender and full.given and short.gender != full.given:
        return _Fit.NONE.value
    if short.form != Form.NAME and not full.company:
        return _Fit.NONE.value
    if short.key != full.key:
        opens = short.sentence == mentions[short.opening].sentence
        return as_int(not short.suffix and _is_part(text, short, full, opens))
    if short.sort == Sort.PERSON and not full.company:
        return as_int(full.suffix > 0 or full.gender > 0) if not short.suffix else 0
    return _Fit.WHOLE.value * (full.suffix > 0 and not short.suffix and not _is_place(text, short))


@compiled
def _is_part(text: Text, short: Record, full: Record, opens: bool) -> bool:
    """Whether some words of a name can stand for it. If one `opens` the text, it is a headline."""
    if _is_place(text, short) or full.sort == Sort.PLACE:
        return False
    if full.sort == Sort.PERSON and not short.company:
        surname = text.tokens[short.end - 1].key == text.tokens[full.end - 1].key
        personal = short.sort == Sort.PERSON or (surname and not short.article)
        return bool(personal and holds_in_order(text, short, full))
    if short.start < full.start and not (opens and short.sentence < full.sentence):
        return False
    length, word = short.end - short.start, traits_at(text, short.start)
    if length >= full.end - full.start or _is_parent(text, short, full):
        return False
    distinctive = length == 1 and not word.common and not short.article
    if _same_words(text, as_int(short.start), as_int(full.start), length):
        acts = short.acts and not short.article and full.sort == Sort.GROUP
        return bool(full.company or acts or distinctive)
    ending = _same_words(text, as_int(short.start), full.end - length, length)
    return bool(ending and (distinctive or (length > 1 and short.article)))


@inlined
def _is_parent(text: Text, short: Record, full: Record) -> bool:
    """As in "Acme Finance Corp, a unit of *Acme*"."""
    if short.sentence != full.sentence or short.start < full.stop + 2:
        return False
    part = traits_at(text, short.start - 2)
    return bool(text.tokens[short.start - 1].key == OF and part.sort == Sort.GROUP)


@inlined
def _is_place(text: Text, mention: Record) -> bool:
    """The analyzer takes many a short company name for a place, but places seldom act."""
    word = traits_at(text, mention.end - 1)
    return bool(mention.sort == Sort.PLACE and (word.proper or not mention.acts))


@inlined
def _same_words(text: Text, one: int, other: int, length: int) -> bool:
    same = True
    for offset in range(length):
        same &= text.tokens[one + offset].key == text.tokens[other + offset].key
    return same
