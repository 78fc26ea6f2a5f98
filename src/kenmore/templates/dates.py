"""When an event happened."""

import calendar
import re
from collections.abc import Sequence
from datetime import date, timedelta

from kenmore.templates.story import Story


def date_of(story: Story, sentences: Sequence[int], format: str) -> str:
    """A day, a range, or "- day" for on or before the story's own date. Empty if none is known."""
    for number in sentences:
        start, end, _ = story.sentence(number)
        for noun in story.nouns_in(start, end):
            days = _days(noun.get("value", {}).get("date", ""))
            if days and (story.today is None or days[0] <= story.today):
                first, last = days[0], min(days[1], story.today or days[1])
                return " - ".join(day.strftime(format) for day in dict.fromkeys([first, last]))
    return f"- {story.today.strftime(format)}" if story.today else ""


def _days(value: str) -> tuple[date, date] | None:
    """The first and last day of an ISO day, week or month."""
    if re.fullmatch(r"\d{4}-\d\d", value):
        first = date.fromisoformat(f"{value}-01")
        return first, first.replace(day=calendar.monthrange(first.year, first.month)[1])
    if re.fullmatch(r"\d{4}-(\d\d-|W)\d\d", value):
        first = date.fromisoformat(value)
        return first, first + timedelta(6 * ("W" in value))
    return None
