"""A project's classes, and the labels that its documents have been given."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from kenmore.corpus.labels import meaning
from kenmore.corpus.values import listed
from kenmore.errors import DataError
from kenmore.project import journal
from kenmore.project.journal import Kind
from kenmore.project.store import Connection


class Judgement(NamedTuple):
    label: str | None  # None for a skip.
    picked: bool = True  # Unless it was imported as part of a random sample.
    score: float | None = None  # With `suggested`, the model's opinion before it knew.
    suggested: str | None = None
    drawn: bool | None = None  # Whether the loop drew it at random; None if the loop did not ask.
    audit: int | None = None  # The one that it was a check of.


def classes(db: Connection) -> list[str]:
    """Two are (negative, positive)."""
    return list(journal.setting(db, "classes", ["no", "yes"]))


def name_classes(db: Connection, names: Sequence[str]) -> None:
    if len({*map(meaning, names)}) < max(len(names), 2) or any({*";|"} & {*n} for n in names):
        raise DataError('Give two or more different labels, with no ";" or "|" in them.')
    if lost := [label for label in tally(db) if label not in names]:
        raise DataError(f"Some documents are labelled {listed(lost)}. Keep that in the list.")
    journal.record(db, Kind.SETTING, "classes", list(names))


def judgement(db: Connection, number: int) -> Judgement | None:
    found = journal.entry(db, Kind.LABEL, number)
    return Judgement(**found.value) if found else None


def judgements(db: Connection) -> dict[int, Judgement]:
    return {n: Judgement(**value) for n, value in journal.current(db, Kind.LABEL).items()}


def labels(db: Connection) -> dict[int, str]:
    return {n: found.label for n, found in judgements(db).items() if found.label is not None}


def tally(db: Connection) -> Counter[str]:
    """The documents with each label. SQLite counts them, since every page asks."""
    query = """
        SELECT json_extract(value, '$.label') AS label, count(*)
        FROM (SELECT value, max(step) FROM journal WHERE kind = 'label' GROUP BY subject)
        WHERE label IS NOT NULL GROUP BY label"""
    return Counter(dict(db.execute(query).fetchall()))


def judge(db: Connection, number: int, said: Judgement, seen: int | None = None) -> int:
    if said.label is not None and said.label not in classes(db):
        raise DataError(f'"{said.label}" is not a label here. Choose from {listed(classes(db))}.')
    return journal.record(db, Kind.LABEL, number, said._asdict(), seen=seen)
