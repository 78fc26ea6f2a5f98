"""The date that a phrase names, which may depend on the document's own date."""

import re
from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from typing import NamedTuple

from kenmore.english.specialists.calendar import (
    DAY_OF_YEAR,
    MONTH,
    MONTHS,
    WEEKDAYS,
    YEAR,
    fields_of,
)
from kenmore.english.specialists.numerals import NUMERAL, number_of
from kenmore.english.specialists.passage import Passage


class Mention(NamedTuple):
    """What the words say alone, and how to finish that from today's date and the tense."""

    alone: str | None = None
    resolve: Callable[[date, bool], str] | None = None
    needs_tense: bool = False


_UNCLEAR = Mention()
_ALSO_WORDS = ("may", "march")
_ABBREVIATIONS = {name for name in MONTHS if len(name) == 3} - {"may"}
_PREPOSITIONS = "on in of for since until by from to through early late mid".split()
_STEPS = {"last": -1, "this past": -1, "this": 0, "next": 1, "this coming": 1}
_DAYS = {
    **dict.fromkeys(("today", "tonight", "this morning", "this afternoon", "this evening"), 0),
    **{"yesterday": -1, "last night": -1, "last evening": -1, "tomorrow": 1},
    **{"day before yesterday": -2, "day after tomorrow": 2},
}
_FILLERS = {
    *"the on of in early earlier late later mid end only just about almost nearly some morning "
    "afternoon evening night midnight noon fiscal year".split(),
    *WEEKDAYS,
}
_BEFORE_A_YEAR = (
    "in since during until till before after through early late mid fiscal year".split()
)
_BEFORE_AN_ODD_YEAR = "of for by from".split()
_STEP, _UNIT = "|".join(_STEPS), "day|week|month|year"
_WEEKDAY = "|".join(WEEKDAYS)
_WHICH_YEAR = r"(?:,? (?:of )?(?P<which_year>last|this|next) year)?"

_DAY_OF_YEAR = re.compile(rf"\b(?=\w)(?:(?:{_WEEKDAY}),? )?{DAY_OF_YEAR}{_WHICH_YEAR}")
_OTHER = re.compile(
    rf"(?<![\w$./])(?:(?P<named>{'|'.join(_DAYS)})"
    rf"|(?:(?P<step>{_STEP}) )?(?:(?P<unit>week|month|year)(?! \d)"
    rf"|(?P<weekday>{_WEEKDAY})(?: (?:of )?(?P<which_week>last|this|next) week)?"
    rf"|(?P<month>{MONTH})(?:\.?,? (?:of )?(?P<month_year>{YEAR}))?{_WHICH_YEAR})"
    rf"|(?P<count>{NUMERAL}|a) (?P<units>{_UNIT})s? ago|(?P<year>{YEAR}))(?![\w%]|[-–/.,:]\d)"
)
_KEYWORDS = {*MONTHS, *WEEKDAYS, *"ago today tonight yesterday tomorrow last this next".split()}
_SUSPECT = re.compile(r"\d(?:\d\d\d|[-/.]\d\d?[-/.]\d|-[a-z]{3}\b)")

NEIGHBOURS = {
    *(*_KEYWORDS, *_BEFORE_A_YEAR, *_BEFORE_AN_ODD_YEAR),
    *"a the on every each day days week weeks month months years".split(),
}


def date_in(passage: Passage) -> Mention | None:
    """None if the phrase is no date; an empty mention if it is one that cannot be read safely."""
    text, start, _, end = passage
    if _KEYWORDS.isdisjoint(text.replace(",", " ").replace(".", " ").replace("-", " ").split()):
        if not _SUSPECT.search(text, start, end):
            return None
    for pattern, read in ((_DAY_OF_YEAR, _day_of_year), (_OTHER, _other)):
        for match in pattern.finditer(text):
            if match.start() < end and match.end() > start:
                try:
                    if mention := read(match, passage):
                        return mention
                except ValueError:
                    return _UNCLEAR
    return None


def _day_of_year(match: re.Match[str], passage: Passage) -> Mention | None:
    text, start, head, end = passage
    year, month, day = fields_of(match)
    before = text[: match.start()]
    if match["short_year"] and match.end() != end and match["month"] not in _ABBREVIATIONS:
        if match.start("short_year") <= start:  # "On 3 January 90 people".
            return None
        year = None
    if not year and match["second_day"]:  # "In January 12 people".
        if start == match.start("second_day") < head or f" {before}".endswith(" in "):
            return None
    if not (match.start() <= head < match.end() or _fills(match, passage)):
        return _UNCLEAR  # "The 19 April Movement".
    if year:
        return Mention(date(year, month, day).isoformat())
    if match["month"] in _ALSO_WORDS and match.start("month") > end:  # "5 may die".
        if before.rstrip().rpartition(" ")[2] not in _PREPOSITIONS:
            return _UNCLEAR
    alone = "-" + date(2000, month, day).isoformat()[4:]
    step = _STEPS["last"] if before.endswith("last ") else 1 if before.endswith("next ") else 0
    return _in_some_year(month, day, step, match["which_year"])._replace(alone=alone)


def _other(match: re.Match[str], passage: Passage) -> Mention | None:
    before = passage.text[: match.start()].replace("-", " ").split()
    previous, step = before[-1] if before else "", _STEPS.get(match["step"], 0)
    if match["month_year"]:
        named = match.start() <= passage.head < match.end() or _fills(match, passage)
        return Mention(f"{match['month_year']}-{MONTHS[match['month']]:02}") if named else _UNCLEAR
    if not _fills(match, passage):
        return None
    if year := match["year"]:
        odd = previous in _BEFORE_AN_ODD_YEAR and year > "19" and not year.endswith("00")
        return Mention(year) if odd or previous in _BEFORE_A_YEAR else None
    if match["named"]:
        return Mention(None, partial(_shift, "day", _DAYS[match["named"]]))
    if match["units"]:
        count = number_of(match["count"])
        if count is None or count % 1 or previous in ("than", "over", "least", "or", "to", "half"):
            return _UNCLEAR
        return Mention(None, partial(_shift, match["units"], -int(count)))
    if previous in ("the", "a", "every", "each"):
        return None  # "The last year" is a stretch of time, and "the next week" is not from today.
    if match["unit"]:
        return Mention(None, partial(_shift, match["unit"], step)) if match["step"] else None
    if match["month"]:
        if match[0] in _ALSO_WORDS and previous not in _PREPOSITIONS:
            return None
        return _in_some_year(MONTHS[match["month"]], None, step, match["which_year"])
    weekday = WEEKDAYS.index(match["weekday"])
    if match["which_week"]:
        return Mention(None, partial(_day_of_week, weekday, _STEPS[match["which_week"]]))
    return Mention(None, partial(_nearest_weekday, weekday, step), not step)


def _fills(match: re.Match[str], passage: Passage) -> bool:
    """Whether the rest of the phrase only narrows the date: "late Friday", not "Good Friday"."""
    rest = (
        f"{passage.text[passage.start : match.start()]} {passage.text[match.end() : passage.end]}"
    )
    return _FILLERS.issuperset(re.split(r"[-,. ]+", f"the {rest} the"))


def _in_some_year(month: int, day: int | None, step: int, which_year: str | None) -> Mention:
    def resolve(today: date, future: bool) -> str:
        ahead = (month - today.month) + ((day - today.day) / 32 if day else 0)
        if which_year:
            years = _STEPS[which_year]
        elif step:
            years = 0 if ahead * step > 0 else step
        else:
            months_ahead = 10 if future else 3
            years = int((months_ahead - ahead) // 12)
        return date(today.year + years, month, day or 1).isoformat()[: 10 if day else 7]

    return Mention(None, resolve, not step and not which_year)


def _nearest_weekday(weekday: int, step: int, today: date, future: bool) -> str:
    direction = step or (1 if future else -1)
    days = direction * (weekday - today.weekday()) % 7 or 7 * abs(step)
    return (today + timedelta(direction * days)).isoformat()


def _day_of_week(weekday: int, weeks: int, today: date, _future: bool) -> str:
    return (today + timedelta(7 * weeks + weekday - today.weekday())).isoformat()


def _shift(unit: str, count: int, today: date, _future: bool) -> str:
    if unit == "day":
        return (today + timedelta(count)).isoformat()
    if unit == "week":
        year, week, _ = (today + timedelta(7 * count)).isocalendar()
        return f"{year:04}-W{week:02}"
    months = 12 * today.year + today.month - 1 + (count if unit == "month" else 12 * count)
    return date(months // 12, months % 12 + 1, 1).isoformat()[: 7 if unit == "month" else 4]
