"""Group tokens into sentences, in any letter case and with hard-wrapped lines."""

import numpy as np

from kenmore.english.tokens import TITLES, Gap, Shape, keys_of
from kenmore.kernel.compiler import Array, compiled, inlined
from kenmore.kernel.hashing import key_of
from kenmore.kernel.sets import among

SENTENCE = np.dtype([("document", np.int32), ("first", np.int32), ("stop", np.int32)])

LONGEST = 128  # Tokens. A longer stretch is read in pieces, cut at punctuation where there is any.

_STOPS = keys_of(". .. ! !! ? ?? 。")
_CLOSERS = keys_of("\" ' '' ) ] ! ?")
_DASHES = keys_of("- -- – —")
_OPEN_NOTE, _CLOSE_NOTE, _CLOSE_SOURCE = key_of("["), key_of("]"), key_of(")")
_LONGEST_DATELINE = 24
_BULLETS = keys_of("- * • – ·")
_UNFINISHED = keys_of(", & and or the its their of by with from")
_SUFFIXES = keys_of("inc corp co ltd plc")
_OPENERS = keys_of(
    "the a an it he she they we i you this these those there its his her their our but however "
    "meanwhile although if when"
)
_CASED_OPENERS = keys_of("in on at for as after under both no that with by terms")


@compiled
def split(tokens: Array, first: int, stop: int, document: int, out: Array, count: int) -> int:
    """Append the sentences of tokens[first:stop] to out[:count], and return the new count."""
    while first < stop:
        sentence = out[count]
        sentence.document, sentence.first = document, first
        sentence.stop = first = _sentence_end(tokens, first, stop)
        count += 1
    return count


@inlined
def _sentence_end(tokens: Array, first: int, stop: int) -> int:
    stopped = capitals = False
    pause = first + LONGEST
    for index in range(first + 1, min(stop, first + LONGEST + 1)):
        last, token = tokens[index - 1], tokens[index]
        capitals |= last.shape_ >= Shape.CAPITALISED
        if last.shape_ == Shape.MARK:
            stopped = among(last.key, _STOPS) or (stopped and among(last.key, _CLOSERS))
            if index - first > LONGEST // 2 and token.gap != Gap.NOTHING:
                pause = index
        else:
            stopped = False
        if token.gap == Gap.PARAGRAPH or (
            last.shape_ == Shape.MARK and _ends_preamble(tokens, first, index)
        ):
            return index
        if token.gap == Gap.NOTHING or (capitals and token.shape_ == Shape.LOWER):
            continue
        if stopped and not (index - first == 2 and tokens[first].shape_ == Shape.NUMBER):
            return index
        if last.abbreviated and _opens_sentence(tokens, index):
            return index
        if token.gap == Gap.LINE and _starts_block(tokens, first, index, stop):
            return index
    return stop if stop - first <= LONGEST else pause


@inlined
def _ends_preamble(tokens: Array, first: int, index: int) -> bool:
    """Whether tokens[first:index] are a dateline with its dash, or a note in square brackets."""
    last = tokens[index - 1]
    if last.key == _CLOSE_NOTE:
        return bool(tokens[first].key == _OPEN_NOTE)
    if tokens[first].gap != Gap.PARAGRAPH or not 1 < index - first <= _LONGEST_DATELINE:
        return False
    if last.gap == Gap.NOTHING or not among(last.key, _DASHES):
        return False
    before, shouted = tokens[index - 2], tokens[index].shape_ == Shape.CAPITALISED
    for token in tokens[first : index - 1]:
        if token.shape_ == Shape.LOWER:
            return False
        shouted &= token.shape_ != Shape.CAPITALISED
    dated = before.shape_ == Shape.NUMBER and tokens[index].shape_ != Shape.NUMBER
    return bool(shouted or dated or before.key == _CLOSE_SOURCE)


@inlined
def _opens_sentence(tokens: Array, index: int) -> bool:
    """After "Corp." or "U.S.", only a word that usually opens a sentence shows that one ended."""
    token = tokens[index]
    if token.abbreviated or among(tokens[index - 1].key, TITLES):
        return False
    if token.shape_ == Shape.CAPITALISED and among(token.key, _CASED_OPENERS):
        return True
    return among(token.key, _OPENERS)


@compiled
def _starts_block(tokens: Array, first: int, index: int, stop: int) -> bool:
    """Whether a line break follows a heading or precedes a list item, and is no mere wrap."""
    if among(tokens[index].key, _BULLETS):
        return True
    if among(tokens[index - 1].key, _UNFINISHED) or among(tokens[index].key, _SUFFIXES):
        return False
    before, after, prose = index - 1, index + 1, False
    while tokens[before].gap < Gap.LINE:
        if before == first:
            return False
        prose |= tokens[before].shape_ == Shape.LOWER
        before -= 1
    while after < stop and tokens[after].gap < Gap.LINE:
        after += 1
    wrapped = (
        after < stop and tokens[after].gap == Gap.LINE and tokens[after - 1].shape_ != Shape.MARK
    )
    if wrapped and prose and not _opens_sentence(tokens, index):
        return False  # A first line that has lost its dateline.
    with_next_word = tokens[index].end - tokens[before].start
    return bool(with_next_word < 0.8 * (tokens[after - 1].end - tokens[index].start))
