"""Money, percentages and counts."""

import re

from kenmore.english.specialists.currencies import CODES, HOMONYMS, HUNDREDTHS, NAMES, SIGNS
from kenmore.english.specialists.numerals import NUMERAL, SCALES, SMALL, SMALL_WORD, number_of
from kenmore.english.specialists.passage import Passage, Value

_BOUNDS = {
    words.replace("_", " "): bound
    for bound, phrases in {
        "about": "about around approximately roughly some nearly almost estimated close_to",
        "at least": "at_least more_than over above in_excess_of no_less_than no_fewer_than "
        "not_less_than",
        "at most": "at_most up_to less_than fewer_than under below no_more_than not_more_than "
        "as_many_as as_much_as",
    }.items()
    for words in phrases.split()
}
_BOUND_ENDS = tuple({f"{words.split()[-1]} " for words in _BOUNDS})
_BOUND = re.compile(rf"\b({'|'.join(_BOUNDS)}) $")
# Any other word before a number, as in "Boeing 747", makes it a label.
_COUNT_OPENERS = frozenset(
    "the these those its his her their our my your all both any another other only just exactly "
    "first last past next top remaining additional further extra same total record net initial "
    "previous following full least than".split()
) | {word for words in _BOUNDS for word in words.split()}
_LABELS = "no. number # article chapter section page rule flight route room".split()
_LABEL_ENDS = ("#", *(f"{label} " for label in _LABELS))
_NOT_COUNTED = (
    "am pm a.m p.m gmt utc est edt local o'clock another half third thirds quarter fifth fifths "
    "tenth tenths pound pounds"
).split()
_STREETS = ("street", "avenue", "road", "boulevard")
_PERCENT = ("%", "percent", "pct", "per cent", "per-cent")

_AMOUNT = re.compile(
    r"(?<![\w.,/:$#])(?<!\w-)(?P<minus>[-−]|minus )?"
    rf"(?:(?P<sign>[a-z.]{{0,4}}[$€£¥₹₩₽]|(?=... ?\d)(?:{'|'.join(CODES).lower()})) ?)?"
    rf"(?P<numeral>{NUMERAL})(?P<scale>(?:[- ]?(?:{'|'.join(SCALES)})\b){{0,2}})(?![\d/]|[.,:]\d)"
    r"(?:[- ]?(?P<unit>%|[a-z][a-z.']*(?:(?<=per)-cent)?(?: [a-z][a-z.]*){0,2}))?"
)
_RANGE = re.compile(rf"(?: (?:to|or|and) | ?[-–] ?)[$€£]?(?:\d|{SMALL_WORD})")

NEIGHBOURS = {
    *(*SMALL, *SCALES, *SIGNS, *_LABELS, *_NOT_COUNTED, *"% percent pct per to or and no".split()),
    *(word for words in (*_BOUNDS, *NAMES) for word in words.split()),
}


def amount_in(passage: Passage) -> Value | None:
    text, start, _, end = passage
    match = _AMOUNT.search(text, text.rfind(" ", 0, start) + 1)
    if not match or match.start() >= end:
        return None
    minus, sign, numeral, scales, following = match.groups("")
    number = number_of(numeral)
    if number is None:
        return None
    for scale in scales.replace("-", " ").split():
        if len(scale) == 1 and not sign:  # "5m" may be metres.
            return None
        number *= SCALES[scale]
    number = -number if minus else number
    before, unit = text[: match.start()], _unit(following)
    if not unit and not (sign and scales) and _RANGE.match(text, match.end("scale")):
        return None
    if numeral == "a" and before.endswith(" of "):  # "A quarter of a million".
        return None

    value: Value
    if unit in _PERCENT:
        value = {"type": "percent", "percent": _tidy(number)}
    elif sign or (unit and (unit not in HOMONYMS or number >= 100 or "." in numeral)):
        currency = NAMES.get(unit) if unit or not sign else SIGNS.get(sign)
        number /= 100 if unit.rpartition(" ")[2] in HUNDREDTHS else 1
        value = {"type": "money", "amount": _tidy(number), "currency": currency}
    elif _is_count(passage, match):
        value = {"type": "count", "count": _tidy(number)}
    else:
        return None
    if before.endswith(_BOUND_ENDS) and (bound := _BOUND.search(before)):
        # Outside the phrase these are prepositions: "over three years", "under two laws".
        if bound.end(1) > start or value["type"] != "count" or bound[1] not in ("over", "under"):
            value["bound"] = _BOUNDS[bound[1]]
    return value


def _unit(following: str) -> str:
    """The longest name of a currency or of percent that opens these words."""
    words = following
    while words:
        name = words.rstrip(".")
        if name in _PERCENT or (name in NAMES and name not in ("pound", "pounds")):
            return name
        if name.endswith(("an dollars", "an dlrs", "an pesos")) and name.count(" ") == 1:
            return name
        words = words.rpartition(" ")[0]
    return ""


def _is_count(passage: Passage, match: re.Match[str]) -> bool:
    text, start, head, end = passage
    numeral, stop = match["numeral"], match.end("scale")
    before, openers = text[: match.start()], text[start : match.start()].split()
    noun = (match["unit"] or "").partition(" ")[0].rstrip(".")
    if match["minus"] or match.start() < start or match.start() > head:
        return False
    if text[stop : stop + 1].isalpha() or text.startswith(("-", "°"), stop):  # "5th", "12-foot".
        return False
    if noun in _NOT_COUNTED and not text.startswith(" pounds of", stop):
        return False
    if (before.endswith(_LABEL_ENDS) and head < stop) or text[head:end] in _STREETS:
        return False
    if numeral.isdigit() and not match["scale"]:
        if numeral[0] == "0" and len(numeral) > 1:
            return False
        if len(numeral) == 4 and numeral < "2400":  # A year or a time of day, unless it is rough.
            return head > stop and before.endswith(_BOUND_ENDS)
    if openers[:1] in (["a"], ["an"]):  # "A further 50", but not "a 12 foot ladder".
        return len(openers) > 1 and openers[-1] in _COUNT_OPENERS
    if numeral == "one" and end == stop:  # The pronoun.
        return text.startswith(" of", stop) or before.endswith(("least ", "than "))
    return not openers or openers[-1] in _COUNT_OPENERS or openers[-1].endswith(("'s", "’s"))


def _tidy(number: float) -> float:
    """Without the noise of binary fractions, and an integer where it is whole."""
    if number % 1:
        number = float(f"{number:.15g}")
    return number if number % 1 else int(number)
