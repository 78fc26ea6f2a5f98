"""Adding a file's documents, labels and answers. What the project already knows is kept."""

import json
import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Any, NamedTuple

from kenmore.corpus import Classes, Columns, Document, read
from kenmore.corpus.columns import NONE
from kenmore.corpus.labels import NO, YES, meaning
from kenmore.corpus.names import ANSWERS_PICKED, EVENTS, HOW_CHOSEN, simplified
from kenmore.corpus.reading import header_of
from kenmore.corpus.values import listed
from kenmore.corpus.writing import undefused
from kenmore.errors import DataError, OptionError
from kenmore.project import exporting, journal, judgements, marking, pool
from kenmore.project.journal import Kind
from kenmore.project.judgements import Judgement
from kenmore.project.store import Connection, Store


class Row(NamedTuple):
    id: str
    text: str
    fields: dict[str, Any]
    label: str | None
    picked: bool
    events: list[Any] | None
    number: int | None  # If the project has the document already.


@dataclass
class Preview:
    """What a file would add. Each problem is a place and what was done about it."""

    columns: Columns
    classes: list[str]
    notes: list[str]
    rows: list[Row] = field(default_factory=list)
    problems: list[tuple[str, str]] = field(default_factory=list)
    seen: int = 0  # Documents that the project has already.
    duplicates: int = 0  # Within the file.
    has_answers: bool = False  # Whether the file has any, new or not.

    @property
    def documents(self) -> int:
        """How many are new."""
        return sum(row.number is None for row in self.rows)

    @property
    def labels(self) -> Counter[str]:
        """How many of each would be added."""
        return Counter(row.label for row in self.rows if row.label is not None)

    @property
    def answered(self) -> int:
        """How many documents would gain answers."""
        return sum(row.events is not None for row in self.rows)


class Importing:
    """`Project.imports`: adding documents, with any labels and answers that they have."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def preview(self, data: Any, *, positive: str | None = None, **columns: Any) -> Preview:
        """`data` and `columns` are as for `kenmore.read`. Nothing is changed."""
        header = _header(data)
        documents, notes = _read(data, header, self._choice(header, columns))
        with self._store.reading() as db:
            return _plan(db, documents, notes, positive)

    def add(self, data: Any, *, positive: str | None = None, **columns: Any) -> Preview:
        """Add what `preview` shows: all of it, or if anything fails, none."""
        header = _header(data)
        choice = self._choice(header, columns)
        documents, notes = _read(data, header, choice)
        with self._store.writing() as db:
            if header and choice != journal.setting(db, _choice_name(header), {}):
                journal.record(db, Kind.SETTING, _choice_name(header), choice)
            plan = _plan(db, documents, notes, positive)
            if plan.classes != judgements.classes(db):
                judgements.name_classes(db, plan.classes)
            for row in plan.rows:
                number = row.number
                if number is None:
                    number = pool.add(db, row.id, row.fields, row.text)
                if row.label is not None:
                    said = Judgement(row.label, row.picked)._asdict()
                    journal.record(db, Kind.LABEL, number, said, imported=True)
                if row.events is not None:
                    journal.record(db, Kind.EVENTS, number, row.events, imported=True)
            if plan.rows:
                journal.revise(db)
        return plan

    def _choice(self, header: list[str], columns: dict[str, Any]) -> dict[str, Any]:
        """Those given, or else the last for this header: other columns would make other texts."""
        given = {name: value for name, value in columns.items() if value}
        with self._store.reading() as db:
            return given or dict(journal.setting(db, _choice_name(header), {}))


def _header(data: Any) -> list[str]:
    return header_of(data) if isinstance(data, str | os.PathLike) else []


def _choice_name(header: list[str]) -> str:
    return f"columns {json.dumps(sorted(header))}"


def _read(data: Any, header: list[str], choice: dict[str, Any]) -> tuple[list[Document], list[str]]:
    ours = {"id", "text", "label", HOW_CHOSEN} <= {*header}
    asked = dict(choice)
    if asked.get("role") == [EVENTS]:  # It holds whole events, which the reader finds itself.
        del asked["role"]
    if ours:
        roles = [] if {EVENTS, exporting.CHECKED} & {*header} else NONE
        asked = {"id": "id", "text": ["text"], "label": ["label"], "role": roles} | asked
    doubts = []
    try:
        corpus = read(data, labelled=True, **asked)
    except DataError as error:  # A file need not have labels.
        if "label" in asked and tuple(asked["label"]) != NONE:
            raise
        if isinstance(error, OptionError):
            doubts = [f"{error.cause} None was taken, so choose one."]
        asked["label"] = NONE
        corpus = read(data, labelled=bool(header), **asked)
    documents = [_as_exported(document) if ours else document for document in corpus]
    return documents, doubts + corpus.warnings


def _as_exported(document: Document) -> Document:
    """Only what a person said comes back from an export, and not the model's results."""
    fields = document.fields
    checked = meaning(fields.get(exporting.CHECKED, YES) or NO) == YES
    return replace(
        document,
        id=undefused(document.id),
        text=undefused(document.text),
        fields={name: fields[name] for name in takewhile(lambda name: name != "label", fields)},
        answers=document.answers if checked else None,
        picked=simplified(fields.get(HOW_CHOSEN)) not in (exporting.GIVEN, ANSWERS_PICKED),
    )


def _plan(
    db: Connection, documents: list[Document], notes: list[str], positive: str | None
) -> Preview:
    numbers, labels = pool.numbers(db), judgements.labels(db)
    marked, classes = marking.marked(db), judgements.classes(db)
    # Once some of the project's documents have been picked, the rest are no random sample.
    sifted = any(said.picked and said.label for said in judgements.judgements(db).values())
    if not labels and (found := _classes(documents, positive)):
        classes = classes if not positive and {*found} <= {*classes} else found
    columns = documents[0].columns if documents else None
    plan = Preview(columns or Columns(()), classes, notes)
    plan.has_answers = any(document.answers is not None for document in documents)
    rows: dict[bytes, Row] = {}
    for document in documents:
        text, place = pool.storable(document.text), document.place or document.id
        if not any(map(str.isalnum, text)):
            plan.problems.append((place, "It has no text, so it is left out."))
            continue
        label = _label(document, place, plan)
        events = None if document.answers is None else marking.events_of(document.answers, text)
        number = numbers.get(key := pool.fingerprint(text))
        if first := rows.get(key):
            plan.duplicates += 1
            plan.problems.append((place, f'It repeats the text of "{first.id}", and counts once.'))
        else:
            plan.seen += number is not None
            id = pool.storable(document.id)
            if document.columns and document.columns.id is None:  # Rows are numbered across files.
                id = str(len(numbers) + len(rows) + 1 - plan.seen)
            first = Row(id, text, _other_fields(document), None, False, None, number)
        earlier = labels.get(number, first.label) if number is not None else first.label
        if label is not None and earlier is None:
            picked = document.picked or (sifted and number is not None)
            first = first._replace(label=label, picked=picked)
        elif label not in (None, earlier):
            plan.problems.append((place, f'It says "{label}", but the earlier "{earlier}" stays.'))
        if first.events is None and number not in marked:
            first = first._replace(events=events)
        rows[key] = first
    plan.rows = [r for r in rows.values() if r.number is None or r.label or r.events is not None]
    return plan


def _classes(documents: Sequence[Document], positive: str | None) -> list[str]:
    """Strays beside a yes and a no are left out, and one class alone gets its opposite."""
    single = [document for document in documents if len(document.labels or ()) == 1]
    spelled = [pool.storable(str(label)) for d in single for label in d.labels or ()]
    if not spelled:
        return []
    try:
        names = [pool.storable(str(name)) for name in Classes.infer(single).names]
    except DataError:
        commonest = {meaning(name): name for name, _ in Counter(spelled).most_common()[::-1]}
        key = Counter(map(meaning, spelled)).most_common(1)[0][0].removeprefix("not ")
        yes = commonest.get(key, key)
        names = [commonest.get(f"not {key}", "no" if key == YES else f"not {yes}"), yes]
    if positive and len(names) == 2 and meaning(positive) == meaning(names[0]):
        names.reverse()
    return names


def _label(document: Document, place: str, plan: Preview) -> str | None:
    if not document.labels:
        return None
    if len(document.labels) > 1:
        fault = "It has several labels, and the workbench takes one"
    else:
        said = meaning(document.labels[0])
        if same := [name for name in plan.classes if meaning(name) == said]:
            return same[0]
        fault = f"Its label {listed(document.labels)} is not one of {listed(plan.classes)}"
    plan.problems.append((place, f"{fault}, so it counts as unlabelled."))
    return None


def _other_fields(document: Document) -> dict[str, Any]:
    columns = document.columns or Columns(())
    taken = {*columns.text, *columns.labels, *columns.roles, columns.id, EVENTS, HOW_CHOSEN}
    return {name: value for name, value in document.fields.items() if name not in taken}
