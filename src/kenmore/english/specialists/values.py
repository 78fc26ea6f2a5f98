"""Hands a phrase, with the neighbours that matter, to the specialist that can read it."""

import re
from datetime import date
from enum import IntEnum
from functools import lru_cache

from kenmore.english.specialists import amounts, dates
from kenmore.english.specialists.passage import Passage, Value
from kenmore.english.specialists.places import place_at


class Hint(IntEnum):
    NUMBER = 1  # The phrase holds a number or a currency sign.
    TIME = 2  # Its head is a time word.
    PLACE = 3  # Its head is a name that seems to be a place's.
    NAME = 4  # Its head is any other name.


_PLACE, _NAME = Hint.PLACE, Hint.NAME  # Reading an enum's member costs as much as a cached answer.
_LONGEST_PHRASE = 200
_REACH = 40
_MARKS = ",.;:()[]\"'"
_NEIGHBOURS = frozenset(word.strip(_MARKS) for word in {*amounts.NEIGHBOURS, *dates.NEIGHBOURS, ""})
_FUTURE = re.compile(
    r" (?:will|shall|due(?! to)|scheduled|expect(?:s|ed)|plans|expires?|payable|(?:is|are) to)\b"
    r"(?:(?!\w{4}\. | said | was | were | had ).)*$"
)


def value_of(
    text: str, start: int, head: int, end: int, hint: int, today: date | None
) -> Value | None:
    """The canonical value of `text[start:end]`, whose head word starts at `head`."""
    if end - start > _LONGEST_PHRASE:
        return None
    if hint >= _PLACE:
        return place_at(text, start, end, hint == _NAME)
    found = _read(_before(text, start), text[start:end], head - start, _after(text, end))
    if not isinstance(found, dates.Mention):
        return found.copy() if found else None
    day = found.alone
    if today and found.resolve:
        try:
            day = found.resolve(today, found.needs_tense and _looks_ahead(text, start))
        except (ValueError, OverflowError):  # 29 February, or a billion years ago.
            day = found.alone
    return {"type": "date", "date": day} if day else None


@lru_cache(maxsize=1 << 15)
def _read(before: str, phrase: str, head: int, after: str) -> dates.Mention | Value | None:
    passage = Passage.of(before, phrase, head, after)
    return dates.date_in(passage) or amounts.amount_in(passage)


# Only neighbours that could change the value are kept, so that most phrases have been seen before.
def _before(text: str, start: int) -> str:
    window = text[start - _REACH if start > _REACH else 0 : start].lower()
    kept = ""
    for word in window.rpartition("\n\n")[2].rsplit(None, 3)[:-4:-1]:
        if word.strip(_MARKS) not in _NEIGHBOURS and not word[0].isdigit() and word[-1] not in "-$":
            break
        kept = f"{word} {kept}"
    return kept if window[-1:].isspace() else kept[:-1]


def _after(text: str, end: int) -> str:
    window = text[end : end + _REACH].lower()
    kept = ""
    for word in window.partition("\n\n")[0].split(None, 4)[:4]:
        if word.strip(_MARKS) not in _NEIGHBOURS and word[0] not in "0123456789-–/:$€£°":
            break
        kept = f"{kept} {word}"
    return kept if window[:1].isspace() else kept[1:]


def _looks_ahead(text: str, start: int) -> bool:
    return bool(_FUTURE.search(text[max(start - 100, 0) : start].lower().replace("\n", " ")))
