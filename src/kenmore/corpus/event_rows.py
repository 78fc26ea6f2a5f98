"""Tables with a row for each event, whose rows are gathered into documents."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from kenmore.corpus.answers import NO_EVENT, UNTYPED, answer_of
from kenmore.corpus.columns import Layout
from kenmore.corpus.document import Answer, Document
from kenmore.corpus.labels import NO, meaning
from kenmore.corpus.names import FOR_REVIEW, role_in, simplified
from kenmore.corpus.values import is_blank

_DOUBT = re.compile(r": (.+) \(\d[.,]\d+\)")  # "buyer: Acme (0.41)"


def gathered(rows: Iterable[Document], layout: Layout) -> list[Document]:
    """Rows with one text become one document. A row with no text continues an earlier one."""
    documents: list[Document] = []
    by_text: dict[str, int] = {}
    by_id: dict[str, int] = {}
    home = None
    for row in _with_answers(list(rows), layout):
        text = " ".join(row.text.split())
        if text:
            home = by_text.get(text)
        elif layout.columns.id and not is_blank(row.fields.get(layout.columns.id)):
            home = by_id.get(row.id)
        if home is not None and _continues(documents[home], row):
            documents[home] = _joined(documents[home], row)
        else:
            home = by_text[text] = len(documents)
            documents.append(row)
        by_id[row.id] = home
    return documents


def _with_answers(rows: list[Document], layout: Layout) -> Iterable[Document]:
    """A blank type is the table's commonest, and the type "none" strikes the event out."""
    events = [_event(row, layout) for row in rows]
    types = Counter(event.type for event in events if event.roles and _is_typed(event))
    usual = max(types, key=types.__getitem__, default=UNTYPED)
    for row, event in zip(rows, events, strict=True):
        if simplified(str(row.fields.get(layout.event_type or "") or "")) in NO_EVENT:
            yield replace(row, answers=())
        elif event.roles:
            yield replace(row, answers=(event if _is_typed(event) else event._replace(type=usual),))
        else:
            yield row


def _event(row: Document, layout: Layout) -> Answer:
    cells = {role_in(column): row.fields.get(column) for column in layout.columns.roles}
    answer = answer_of(row.fields.get(layout.event_type or ""), cells, row.text, row.place)
    return answer._replace(doubts=(*_DOUBT.findall(str(row.fields.get(FOR_REVIEW) or "")),))


def _is_typed(event: Answer) -> bool:
    return event.type != UNTYPED and simplified(event.type) not in NO_EVENT


def _continues(document: Document, row: Document) -> bool:
    """Copies that have no answers stay apart, and so do those whose labels contradict."""
    labels = {meaning(label) for label in (*(document.labels or ()), *(row.labels or ()))}
    contradict = len(labels) > 1 and (NO in labels or any(f"not {k}" in labels for k in labels))
    return not contradict and bool(document.id == row.id or document.answers or row.answers)


def _joined(document: Document, row: Document) -> Document:
    labels, answers = document.labels, document.answers
    if row.labels is not None:
        labels = (*{meaning(x): x for x in (*row.labels, *(labels or ()))}.values(),)
    if row.answers is not None:
        answers = (*(answers or ()), *(new for new in row.answers if new not in (answers or ())))
    place = f"{document.place} and {row.place.rpartition(', ')[2]}"
    return replace(
        document,
        labels=labels,
        answers=answers,
        place=place,
        picked=document.picked or row.picked,
        answers_picked=document.answers_picked or row.answers_picked,
    )
