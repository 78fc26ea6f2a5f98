"""A stream of documents, and what the user should know about how they were read."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from kenmore.corpus.answers import events_in
from kenmore.corpus.columns import Layout
from kenmore.corpus.document import Document
from kenmore.corpus.event_rows import gathered
from kenmore.corpus.formats.table import Table
from kenmore.corpus.labels import labels_in_row
from kenmore.corpus.names import ANSWERS_PICKED, PICKED, simplified
from kenmore.corpus.values import as_typed, is_blank
from kenmore.errors import OptionError

Part = Callable[[Iterator[int]], Iterable[Document]]
"""The documents of one input, given the numbers for rows that have no id."""

REPEATED_ID = "with an id used before"


class Corpus:
    """Documents, read as they are asked for. Files can be gone through more than once."""

    def __init__(self, labelled: bool = False, answered: bool = True) -> None:
        self.notes: list[str] = []
        """Which columns were taken and what was skipped. Iterating can add more."""
        self.warnings: list[str] = []
        """The notes that tell more than the documents and their columns show."""
        self.paths: list[Path] = []
        """The files that are read."""
        self.labelled = labelled
        self._answered = answered
        self._parts: list[Part] = []

    def note(self, sentence: str, *, warning: bool = True) -> None:
        if sentence not in self.notes:
            self.notes.append(sentence)
            if warning:
                self.warnings.append(sentence)

    def add(self, documents: Callable[[], Iterable[Document]]) -> None:
        self._parts.append(lambda _: documents())

    def add_table(self, table: Table, layout: Layout) -> None:
        def part(numbers: Iterator[int]) -> Iterable[Document]:
            documents = _documents(table, layout, numbers)
            return gathered(documents, layout) if layout.columns.roles else documents

        self._parts.append(part)

    def __iter__(self) -> Iterator[Document]:
        numbers = count(1)
        empty, repeated = _Tally("with no text"), _Tally(REPEATED_ID)
        ids: set[str] = set()
        for part in self._parts:
            for document in part(numbers):
                if not document.text or document.text.isspace():
                    empty.add(document)
                if self.labelled:  # Unlabelled streams can be too long to remember.
                    if document.id in ids:
                        repeated.add(document)
                    ids.add(document.id)
                yield document if self._answered else replace(document, answers=None)
        for tally in (empty, repeated):
            if tally.count:
                self.note(str(tally), warning=False)


class _Tally:
    def __init__(self, fault: str) -> None:
        self.fault, self.count, self.first = fault, 0, ""

    def add(self, document: Document) -> None:
        self.count += 1
        self.first = self.first or document.place or document.id

    def __str__(self) -> str:
        if self.count == 1:
            return f"Kept 1 document {self.fault} ({self.first})."
        return f"Kept {self.count} documents {self.fault} (the first: {self.first})."


def _documents(table: Table, layout: Layout, numbers: Iterator[int]) -> Iterator[Document]:
    columns = layout.columns
    for (place, row), number in zip(table.rows(), numbers, strict=False):
        texts = [_string(row.get(name), name, place, "--text") for name in columns.text]
        text = texts[0] if len(texts) == 1 else "\n\n".join(t for t in texts if not is_blank(t))
        if columns.id is None:
            id = str(number)
        else:  # A bare number could be another row's id.
            id = _string(row.get(columns.id), columns.id, place, "--id").strip() or f"row {number}"
        labels = labels_in_row(row, columns.labels, place) if columns.labels else None
        answers = events_in(row.get(layout.events), text, place) if layout.events else None
        how = simplified(str(row.get(layout.how_chosen))) if layout.how_chosen else ""
        picked = how == PICKED, how == ANSWERS_PICKED
        yield Document(id, text, labels, row, place, columns, answers, *picked)


def _string(value: Any, column: str, place: str, option: str) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list | dict | bytes):
        raise OptionError(
            f'{place}: "{column}" holds a {type(value).__name__}, not text.',
            f"Correct it, or choose another column with {option}.",
        )
    return "" if value is None else str(as_typed(value))
