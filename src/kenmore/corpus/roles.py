"""Telling the columns that hold answers from those that describe a document."""

from collections.abc import Mapping, Sequence
from typing import Any

from kenmore.corpus import names
from kenmore.corpus.answers import NO_EVENT, is_placeholder, things_in
from kenmore.corpus.document import Columns
from kenmore.corpus.labels import NO, YES, meaning
from kenmore.corpus.names import simplified
from kenmore.corpus.values import is_blank
from kenmore.errors import DataError

Rows = Sequence[Mapping[str, Any]]

_ENOUGH_CELLS = 200
_FOUND = 0.6  # The least share of a role's things that occur in their texts.
_ANSWER_WORDS = 8  # The most on average.


def as_written(header: list[str]) -> list[str]:
    """The roles' columns, if `extract` wrote this table. Two of its others may be missing."""
    before = [header.index(name) for name in names.BEFORE_ROLES if name in header]
    after = [header.index(name) for name in names.AFTER_ROLES if name in header]
    if len(before + after) < 4 or min(before) == 0:
        return []
    return header[max(before) + 1 : min(after)]


def beside_written(header: list[str]) -> list[str]:
    """The other columns that `extract` adds, if it wrote this table."""
    ours = (*names.BEFORE_ROLES, *names.AFTER_ROLES, names.FOR_REVIEW)
    added = [name for name in header if name in ours or name.startswith(names.SLOT)]
    return added if as_written(header) else []


def is_about(column: str) -> bool:
    """Whether a column's name says that it describes the document, as a source or a date does."""
    return not names.ABOUT_THE_DOCUMENT.isdisjoint(simplified(column).split())


def quoting(rows: Rows, text: Sequence[str], free: list[str]) -> list[str]:
    """The columns whose cells are mostly words of the text."""
    return [
        name
        for name in free
        if simplified(name) not in names.EVENT_TYPE | names.MAYBE_EVENT_TYPE
        and _quotes(_filled(rows, name)[:_ENOUGH_CELLS], name, text)
    ]


def follows_labels(rows: Rows, name: str, labels: Sequence[str]) -> bool:
    """Whether some class mostly leaves a column blank: the irrelevant one, if there is one."""
    classes: dict[str, list[Mapping[str, Any]]] = {}
    for row in rows:
        if len(labels) == 1 and not is_blank(label := row.get(labels[0])):
            classes.setdefault(meaning(str(label)), []).append(row)
    telling = [classes[NO]] if NO in classes else classes.values()
    return len(classes) < 2 or any(2 * len(_filled(each, name)) <= len(each) for each in telling)


def is_no_title(rows: Rows, title: str, body: str) -> bool:
    """Whether a column such as "Subject" holds phrases from inside the text, and so is a role."""
    filled = _filled(rows, title)[:_ENOUGH_CELLS]
    firsts = ((str(row[title]).partition(";")[0], str(row.get(body))) for row in filled)
    inside = sum(simplified(text).find(simplified(cell)) > 0 for cell, text in firsts)
    return 2 * inside > len(filled)


def find_type(rows: Rows, columns: Columns, header: list[str]) -> str | None:
    """A column of event types. One that is just called "type" must be blank where answers are."""
    if not columns.roles:
        return None
    others = [name for name in header if name not in (*columns.text, *columns.roles)]
    blank = [row for row in rows if all(is_placeholder(row.get(name)) for name in columns.roles)]

    def goes_with_answers(name: str) -> bool:
        typed = [row for row in _filled(blank, name) if simplified(str(row[name])) not in NO_EVENT]
        return 2 * len(typed) <= len(blank)

    sure = (name for name in others if simplified(name) in names.EVENT_TYPE)
    likely = (name for name in others if simplified(name) in names.MAYBE_EVENT_TYPE)
    if "type" in beside_written(header):
        return "type"
    return next(sure, None) or next(filter(goes_with_answers, likely), None)


def _quotes(rows: Rows, name: str, text: Sequence[str]) -> bool:
    found, things = 0, []
    for row in rows:
        whole = " ".join(str(row.get(column) or "") for column in text)
        vocabulary = {*simplified(whole).split()}
        try:
            cell = things_in(row[name], whole, "") if vocabulary else ()
        except DataError:
            return False
        for thing in cell:
            things.append(simplified(thing[0].text))
            found += _mostly_in(things[-1].split(), vocabulary)
    return (
        len({*map(meaning, things)} - {YES, NO}) > 1
        and found >= _FOUND * len(things)
        and sum(len(thing.split()) for thing in things) <= _ANSWER_WORDS * len(things)
    )


def _mostly_in(words: list[str], vocabulary: set[str]) -> bool:
    """Half is enough for a typed name, whose suffix or spelling may differ from the text's."""
    words = [word for word in words if len(word) > 3] or words
    return 2 * sum(word in vocabulary for word in words) >= len(words) > 0


def _filled(rows: Rows, name: str) -> Rows:
    return [row for row in rows if not is_placeholder(row.get(name))]
