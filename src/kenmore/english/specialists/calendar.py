"""Dates that are spelled out: a day, a month or both, with or without the year."""

import re
from datetime import date

MONTHS = {
    name: number
    for number, month in enumerate(
        "january february march april may june july august september october november "
        "december".split(),
        start=1,
    )
    for name in (month, month[:3])
} | {"sept": 9}
WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()

MONTH = rf"(?=[jfmasond])(?:{'|'.join(MONTHS)})\b"
YEAR = r"(?:1[5-9]|20)\d\d"
_DAY = r"[0-3]?\d(?:st|nd|rd|th)?"
_ENDS = r"(?![\w%]|[-–/.,:]\d)"
DAY_OF_YEAR = (
    r"(?<![\w$/.:])(?<!\d[-–,])(?:"
    rf"(?P<numeric>{YEAR}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]{YEAR}|\d\d?/\d\d?/\d\d)"
    rf"(?:(?=t\d)|{_ENDS})"
    rf"|(?:(?P<day>{_DAY})(?: of |[- ])(?P<month>{MONTH})"
    rf"|(?P<first_month>{MONTH})\.? (?:the )?(?P<second_day>{_DAY}){_ENDS})"
    rf"(?:(?:\.?,? (?:of )?|[-,])(?P<year>{YEAR}){_ENDS}"
    rf"|[- ](?P<short_year>\d\d){_ENDS})?)"
)


def fields_of(match: re.Match[str]) -> tuple[int | None, int, int]:
    """The year, month and day in a match of DAY_OF_YEAR. Raises ValueError if they are unclear."""
    if match["numeric"]:
        first, second, third = re.split("[-/.]", match["numeric"])
        if len(first) == 4:
            return int(first), int(second), int(third)
        month, day = sorted((int(first), int(second)))
        if month != day and day <= 12:
            raise ValueError("Either number could be the month.")
        return _year(third), month, day
    year = match["year"] or match["short_year"]
    day = int((match["day"] or match["second_day"]).rstrip("stndrh"))
    return _year(year) if year else None, MONTHS[match["month"] or match["first_month"]], day


def full_date(match: re.Match[str] | None) -> date | None:
    if not match:
        return None
    try:
        year, month, day = fields_of(match)
        return date(year, month, day) if year else None
    except ValueError:
        return None


def _year(digits: str) -> int:
    year = int(digits)
    return year if year > 99 else year + (1900 if year >= 50 else 2000)
