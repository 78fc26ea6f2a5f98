"""Results, events, labels and the model as files. Each table can be imported again."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from kenmore.corpus import Columns, Document, check_output, write
from kenmore.corpus.names import ANSWERS_PICKED, HOW_CHOSEN, PICKED, column_for, simplified
from kenmore.errors import DataError
from kenmore.extraction.results import Extraction
from kenmore.model.model import Model
from kenmore.model.tables import Cells, event_cells, prediction_cells
from kenmore.project import judgements, marking, pool
from kenmore.project.auditing import Auditing
from kenmore.project.rounds import Rounds
from kenmore.project.store import Store
from kenmore.project.training import with_close_reader

Target = str | os.PathLike[str]

GIVEN = "given"  # How a label was chosen, if it came in a file and not from the workbench.
CHECKED = "checked"  # Whether an event is a person's.
_OWN = {"id", "text", "label", HOW_CHOSEN, CHECKED, "events"}


class Exporting:
    """`Project.exports`: results, events, labels and the model, as files.

    The extension chooses a table's format. `audit` takes that audit's model for the latest.
    """

    def __init__(self, store: Store, rounds: Rounds, audits: Auditing) -> None:
        self._store, self._rounds, self._audits = store, rounds, audits

    def labels(self, path: Target) -> None:
        """What people have said, ready for `train`."""
        with self._store.reading() as db:
            marked = marking.marked(db)
        rows = [
            (
                _as_taught(document, number in marked),
                [{"events": marked.get(number)} if marked else {}],
            )
            for page in self._pages(others=False)
            for number, document in page.items()
            if document.labels or number in marked
        ]
        if not rows:
            raise DataError("There are no labels to export yet. Label some documents first.")
        self._write(path, rows)

    def results(self, path: Target, audit: int | None = None) -> None:
        """Every document with the model's opinion. A person's label decides over the model's."""
        model = self._model(audit)
        if not model.filter:
            raise DataError("There is no filter yet. Label some documents of each kind first.")
        negative = model.classes.names[0] if model.classes.kind == "binary" else None

        def rows() -> Iterator[tuple[Document, Cells]]:
            for page in self._pages():
                for document, prediction in model.stream([*page.values()], evidence=1):
                    (cells,) = prediction_cells(prediction)
                    for label in document.labels or ():
                        cells["decision"] = "reject" if label == negative else "accept"
                    yield document, [{"suggestion": cells.pop("label"), **cells}]

        self._write(path, rows())

    def events(self, path: Target) -> None:
        """A row for each event: those that were marked, and the model's in the other documents."""
        with self._store.reading() as db:
            marked, classes = marking.marked(db), judgements.classes(db)
        if not any(marked.values()):
            raise DataError("There are no events yet. Mark the answers in some documents first.")
        model, irrelevant = self._model(None), (classes[0],) if len(classes) == 2 else ()
        used = (role for events in marked.values() for event in events for role in event["roles"])
        roles = [*dict.fromkeys([*used, *model.roles])]
        (blank,) = event_cells(Extraction("", []), roles)

        def rows() -> Iterator[tuple[Document, Cells]]:
            for page in self._pages():
                unread = {
                    n: d for n, d in page.items() if n not in marked and d.labels != irrelevant
                }
                texts = [document.text for document in unread.values()]
                found = dict(
                    zip(unread, model.extract(texts) if model.extractor else (), strict=False)
                )
                for number, document in page.items():
                    if number in marked:
                        cells = [*map(_marked_cells, marked[number])] or [{"type": "none"}]
                        yield document, [{CHECKED: "yes", **blank, **row} for row in cells]
                    elif number in found and found[number].events:
                        cells = event_cells(found[number], roles)
                        yield document, [{CHECKED: "no", **row} for row in cells]

        self._write(path, rows())

    def model(self, path: Target, audit: int | None = None) -> None:
        """The model file, ready for `kenmore.load`."""
        check_output(path, [self._store.path])
        self._model(audit).save(path)

    def deep_model(self, path: Target) -> None:
        """Train afresh with a close reader, which takes minutes. No audit covers the result."""
        check_output(path, [self._store.path])
        with_close_reader(self._store).save(path)

    def _model(self, audit: int | None) -> Model:
        model = self._audits.model(audit) if audit else self._rounds.latest().model
        if model is None:
            raise DataError("There is no model yet. Label some documents, and let it train.")
        return model

    def _pages(self, others: bool = True) -> Iterator[dict[int, Document]]:
        with self._store.reading() as db:
            size, said = pool.size(db), judgements.judgements(db)
        # Every row has every column, or those of a later file would come after ours.
        pages = pool.pages(self._store, 0, size if others else 0)
        names = dict.fromkeys(name for page in pages for item in page for name in item.fields)
        for page in pool.pages(self._store, 0, size):
            yield {item.number: _document(item, names, said.get(item.number)) for item in page}

    def _write(self, path: Target, rows: Iterable[tuple[Document, Cells]]) -> None:
        check_output(path, [self._store.path])
        single = ((document, row) for document, cells in rows for row in cells)
        write(path, single, record=lambda row: row, cells=lambda row: [row])


def _document(item: pool.Item, names: Iterable[str], said: judgements.Judgement | None) -> Document:
    fields = {"id": item.id, "text": item.text}
    others = {f"input_{n}" if simplified(n) in _OWN else n: item.fields.get(n) for n in names}
    label = said.label if said else None
    how = GIVEN if said and label and not said.picked else PICKED  # Also of a label typed in later.
    row = {**fields, **others, "label": label, HOW_CHOSEN: how}
    labels = None if label is None else (label,)
    return Document(item.id, item.text, labels, row, columns=Columns(("text",), id="id"))


def _as_taught(document: Document, marked: bool) -> Document:
    """A person chose where to mark answers, even where the label was given."""
    if marked and document.fields[HOW_CHOSEN] == GIVEN:
        return replace(document, fields={**document.fields, HOW_CHOSEN: ANSWERS_PICKED})
    return document


def _marked_cells(event: dict[str, Any]) -> dict[str, Any]:
    return {"type": event["type"]} | {
        column_for(role): "; ".join(" ".join(thing[0]["text"].split()) for thing in things)
        for role, things in event["roles"].items()
    }
