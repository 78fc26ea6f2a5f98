"""A document's own date, from its dateline or from a cell."""

import re
from datetime import date, datetime

from kenmore.english.specialists.calendar import DAY_OF_YEAR, full_date

_YEAR = re.compile("[0-9][0-9]")  # Most texts that have no date are ruled out by this alone.
# These are left for `re` to compile on first use, which keeps the import quick.
_DATE = rf"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?{DAY_OF_YEAR}"
_TIME = (
    r"(?:(?:t|,? (?:at )?)\d\d?:\d\d[\d:.]*(?: ?[ap]\.?m\.?)?(?: ?[a-z]{1,4})?(?: ?[-+][\d:]+)?)?"
)
_PLACE = r"(?!(?:on|in|at|by|as|since|from|until|after|before) )(?:[^\s\d,]++ ){0,3}[^\s\d,]++, "
_HEADER = rf"(?:date|dated|published|posted|sent) ?: ?{_DATE}"
_DATELINE = rf"(?:{_PLACE}){{0,3}}{_DATE}{_TIME}(?:$| ?[(\[/][^\d]| ?(?:[-–]+ |--|—|[-–]$))"


def dateline_date(text: str) -> date | None:
    """The date in a dateline or header that opens the text, perhaps under a headline."""
    top = text[:400].lstrip("\ufeff")
    if not _YEAR.search(top):
        return None
    lines = [" ".join(line.split()) for line in top.lower().splitlines()[:7]]
    opens_paragraph = True
    for line, following in zip(lines[:6], [*lines[1:], ""], strict=False):
        match = re.match(_HEADER, line)
        if not match and opens_paragraph:
            match = re.match(_DATELINE, line)
            # A wrapped sentence can end its first line with a date too.
            if match and following and match.end() == len(line) and "," in line[: _start(match)]:
                match = match if line.endswith(("-", "–", "—")) else None
        if found := full_date(match):
            return found
        opens_paragraph = not line
        if line.endswith("."):
            break
    return None


def _start(match: re.Match[str]) -> int:
    return max(match.start(group) for group in ("numeric", "day", "first_month"))


def read_date(value: object) -> date | None:
    """A cell or an option as a date, if it is one and can be read in only one way."""
    if isinstance(value, datetime):
        return value.date() if value == value else None  # pandas's NaT is a datetime.
    if isinstance(value, date):
        return value
    if not isinstance(value, str):
        return None
    return full_date(re.fullmatch(_DATE + _TIME, " ".join(value.lower().split())))
