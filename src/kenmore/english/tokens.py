"""Split text into tokens, much as the Universal Dependencies treebanks do."""

from enum import IntEnum

import numpy as np

from kenmore.english.characters import Sort, character_at
from kenmore.kernel.compiler import Array, Record, as_int, compiled, inlined
from kenmore.kernel.hashing import SEED, Key, extend, key_of
from kenmore.kernel.sets import among


class Shape(IntEnum):
    MARK = 0
    NUMBER = 1
    LOWER = 2
    CAPITALISED = 3
    UPPER = 4
    MIXED = 5


class Gap(IntEnum):
    """What separates a token from the one before."""

    NOTHING = 0
    SPACE = 1
    LINE = 2
    PARAGRAPH = 3


TOKEN = np.dtype(
    [
        ("key", np.uint64),  # Of the folded word, without an abbreviation's final stop.
        ("start", np.int32),
        ("end", np.int32),
        ("word", np.int32),  # Its row among the batch's distinct words.
        ("shape_", np.uint8),
        ("gap", np.uint8),
        ("abbreviated", np.bool_),
    ],
    align=True,
)


def keys_of(words: str) -> Array:
    return np.array(sorted(map(key_of, words.split())))


TITLES = keys_of(
    "mr mrs ms messrs dr prof gen col maj capt lt sgt cpl cmdr adm gov sen rep rev hon pres msgr "
    "st mt vs v cf e.g i.e approx"
)
_ABBREVIATIONS = keys_of(
    "inc corp co cos ltd bros jr sr etc al dept univ ave blvd rd ft assn intl mfg pty cie "
    "jan feb apr aug sep sept oct nov dec calif fla conn mich minn tenn ariz colo okla spp"
)
_BEFORE_NUMBERS = keys_of("no nos fig figs vol pp art sec ch eq ref ca mar jun jul")
_PREFIXES = keys_of(
    "anti bi co counter cyber de e ex inter intra macro micro mid mini mis multi neo non over post "
    "pre pro re semi sub super trans tri ultra un under vice"
)
_CLITICS = keys_of("s re ve ll d m")
_DOMAINS = keys_of("com org net gov edu io co")
_ADDRESSES = keys_of("http https ftp www mailto")
_CANNOT, _T = key_of("cannot"), key_of("t")

MARGIN = 4  # The spaces that follow each text, so that looking ahead needs no bounds check.


@compiled
def tokenize(table: Array, codes: Array, start: int, end: int, tokens: Array, count: int) -> int:
    """Append the tokens of codes[start:end] to tokens[:count], and return the new count."""
    position, gap = start, Gap.PARAGRAPH.value
    while position < end:
        sort = character_at(table, codes, position).sort
        if sort == Sort.SPACE:
            gap = max(gap, Gap.SPACE.value)
            position += 1
        elif sort == Sort.LINE_END:
            if not (codes[position] == ord("\r") and codes[position + 1] == ord("\n")):
                gap = Gap.LINE.value if gap < Gap.LINE.value else Gap.PARAGRAPH.value
            position += 1
        else:
            token = tokens[count]
            token.start, token.gap, token.abbreviated = position, gap, False
            if sort == Sort.PUNCTUATION:
                _read_mark(table, codes, token)
            else:
                _read_word(table, codes, token)
            position, gap = token.end, Gap.NOTHING.value
            count += 1
    return count


@inlined
def _run(table: Array, codes: Array, position: int, key: Key) -> tuple[int, Key, int]:
    """Read letters and digits. Returns their end, the extended key and how many are capitals."""
    capitals = 0
    while True:
        character = character_at(table, codes, position)
        if character.sort < Sort.SILENT:
            return position, key, capitals
        if character.sort != Sort.SILENT:
            key = extend(key, character.folded)
        capitals += character.sort == Sort.UPPER
        position += 1


@inlined
def _read_word(table: Array, codes: Array, token: Record) -> None:
    end, token.key, capitals = _run(table, codes, token.start, SEED)
    token.end = end
    first = _first_sort(table, codes, token.start, end)
    if first == Sort.DIGIT:
        token.shape_ = Shape.NUMBER
    elif capitals == 0:
        token.shape_ = Shape.LOWER
    elif capitals == 1 and first == Sort.UPPER:
        token.shape_ = Shape.CAPITALISED
    else:
        token.shape_ = Shape.UPPER if capitals == end - token.start else Shape.MIXED
    if token.key == _CANNOT:
        _end_at(table, codes, token, end - len("not"))
    elif character_at(table, codes, end).sort == Sort.PUNCTUATION:
        _read_past_marks(table, codes, token)


@inlined
def _first_sort(table: Array, codes: Array, position: int, end: int) -> int:
    while position + 1 < end and character_at(table, codes, position).sort == Sort.SILENT:
        position += 1
    return as_int(character_at(table, codes, position).sort)


@compiled
def _read_past_marks(table: Array, codes: Array, token: Record) -> None:
    """Extend a word over the marks that belong to it: 3.5, O'Neill, U.S., co-owner, a URL."""
    part, dotted = token.start, False
    while character_at(table, codes, token.end).sort == Sort.PUNCTUATION:
        mark = character_at(table, codes, token.end).folded
        before = character_at(table, codes, token.end - 1)
        after = character_at(table, codes, token.end + 1).sort
        end, following, _ = _run(table, codes, token.end + 1, SEED)
        if (mark == ord(":") or mark == ord(".")) and among(token.key, _ADDRESSES):
            _end_at(table, codes, token, _address_end(table, codes, token.end))
            return
        if after <= Sort.SILENT:
            break
        if before.sort == Sort.DIGIT and after == Sort.DIGIT:
            joins = mark == ord(".") or mark == ord(",") or mark == ord(":") or mark == ord("/")
        elif mark == ord("'"):
            if following == _T and before.folded == ord("n") and token.end - token.start > 1:
                _end_at(table, codes, token, token.end - 1)
                return
            joins = not among(following, _CLITICS)
        elif mark == ord("."):
            initial = token.end - part <= 2 and end - token.end <= 3 and after != Sort.DIGIT
            joins, dotted = initial or among(following, _DOMAINS), initial
        elif mark == ord("-"):
            joins = among(token.key, _PREFIXES)
        else:
            joins = mark == ord("&") or mark == ord("@") or mark == ord("_")
        if not joins:
            break
        part = token.end + 1
        token.end, token.key, _ = _run(table, codes, part, extend(token.key, mark))
    if codes[token.end] == ord(".") and (dotted or _is_abbreviation(table, codes, token)):
        token.end += 1
        token.abbreviated = True


@inlined
def _is_abbreviation(table: Array, codes: Array, token: Record) -> bool:
    if codes[token.end + 1] == ord("."):
        return False
    if token.end - token.start == 1:
        return bool(token.shape_ != Shape.NUMBER and codes[token.start - 1] != ord("/"))
    if character_at(table, codes, token.end + 2).sort == Sort.DIGIT:
        if among(token.key, _BEFORE_NUMBERS):
            return True
    return among(token.key, TITLES) or among(token.key, _ABBREVIATIONS)


@inlined
def _address_end(table: Array, codes: Array, position: int) -> int:
    """Where a web address ends: at a space, less any closing punctuation."""
    end = position
    while character_at(table, codes, position).sort > Sort.LINE_END:
        character = character_at(table, codes, position)
        position += 1
        if character.sort != Sort.PUNCTUATION or character.folded == ord("/"):
            end = position
    return end


@compiled
def _end_at(table: Array, codes: Array, token: Record, end: int) -> None:
    token.end, token.key = end, SEED
    for position in range(token.start, end):
        character = character_at(table, codes, position)
        if character.sort != Sort.SILENT:
            token.key = extend(token.key, character.folded)


@inlined
def _read_mark(table: Array, codes: Array, token: Record) -> None:
    """A mark with its repeats (--, ...), or a clitic ('s)."""
    mark = character_at(table, codes, token.start).folded
    token.key, token.shape_, end = extend(SEED, mark), Shape.MARK, token.start + 1
    if mark == ord("'"):
        clitic_end, following, _ = _run(table, codes, end, SEED)
        if among(following, _CLITICS):
            _end_at(table, codes, token, clitic_end)
            return
    while True:
        character = character_at(table, codes, end)
        if character.sort != Sort.SILENT and character.folded != mark:
            break
        if end == token.start + 1 and character.folded == mark:
            token.key = extend(token.key, mark)
        end += 1
    token.end = end
