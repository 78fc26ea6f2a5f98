"""Marking a document's answers: its events, and the words that fill their roles."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from kenmore.corpus.answers import UNTYPED, events_in
from kenmore.corpus.document import Answer, Mention
from kenmore.corpus.names import HOW_CHOSEN, simplified
from kenmore.errors import DataError
from kenmore.extraction.results import Event
from kenmore.project import journal, judgements, pool
from kenmore.project.journal import Kind
from kenmore.project.rounds import Round, Rounds
from kenmore.project.store import Connection, Store

Events = list[dict[str, Any]]
"""As in an `events` field: each has a `type`, and `roles` that list things by their mentions."""

_RESERVED = {"", "label", "checked", "events", HOW_CHOSEN}  # Columns of an export.


class Sheet(NamedTuple):
    """A document to mark. Each mention that is in the text has its span under `at`."""

    item: pool.Item
    events: Events
    suggested: bool  # Whether the events are the model's.
    seen: int


class Marking:
    """`Project.answers`: the events in documents, and the words that fill their roles."""

    def __init__(self, store: Store, rounds: Rounds) -> None:
        self._store, self._rounds = store, rounds

    @property
    def marked(self) -> dict[int, Events]:
        """The events of each marked document, by its number."""
        with self._store.reading() as db:
            return marked(db)

    @property
    def roles(self) -> list[str]:
        """In the order of their first use."""
        events = (event for events in self.marked.values() for event in events)
        return [*dict.fromkeys(role for event in events for role in event["roles"])]

    @property
    def types(self) -> list[str]:
        """The types of event, in the order of their first use."""
        return [*dict.fromkeys(e["type"] for events in self.marked.values() for e in events)]

    def sheet(self, number: int | None = None) -> Sheet | None:
        """A document by its number, or else the unmarked one that most likely has an event."""
        latest = self._rounds.latest()
        with self._store.reading() as db:
            number = next(_unmarked(db, latest), None) if number is None else number
            if number is None:
                return None
            item, found = pool.item(db, number), journal.entry(db, Kind.EVENTS, number)
        events, model, suggested = found and found.value, latest.model, False
        if events is None and model and model.extractor:
            (extraction,) = model.extract([item.text])
            events, suggested = [*map(_suggestion, extraction.events)], True
        for mention in _mentions(events or []):
            mention["at"] = locate(Mention(mention["text"], mention.get("start")), item.text)
        return Sheet(item, events or [], suggested, found.step if found else 0)

    def mark(self, number: int, events: Events | None, *, seen: int | None = None) -> None:
        """Save all of a document's events. An empty list says that it has none; None skips it."""
        with self._store.writing() as db:
            text = pool.item(db, number).text
            if events is not None:
                answers = events_in(events, text, "These answers") or ()
                _check(answers, text)
                events = events_of([answer for answer in answers if answer.roles], text)
            elif journal.entry(db, Kind.EVENTS, number):
                return
            journal.record(db, Kind.EVENTS, number, events, seen=seen)

    def last(self) -> journal.Entry | None:
        """The latest marking, with the step that `undo` takes."""
        with self._store.reading() as db:
            return journal.newest(db, Kind.EVENTS)

    def undo(self, step: int) -> int:
        """Take back a marking, and give the number of its document."""
        with self._store.writing() as db:
            return int(journal.undo(db, Kind.EVENTS, step).subject)


def marked(db: Connection) -> dict[int, Events]:
    return {n: found for n, found in journal.current(db, Kind.EVENTS).items() if found is not None}


def events_of(answers: Iterable[Answer], text: str) -> Events:
    def stored(mention: Mention) -> dict[str, Any]:
        if mention.start is not None and (span := locate(mention, text)):
            return {"text": text[span[0] : span[1]], "start": span[0]}
        return {"text": pool.storable(mention.text)}

    return [
        {
            "type": pool.storable(answer.type or UNTYPED),
            "roles": {
                pool.storable(role): [[*map(stored, thing)] for thing in things]
                for role, things in answer.roles.items()
            },
        }
        for answer in answers
    ]


def locate(mention: Mention, text: str) -> tuple[int, int] | None:
    """The nearest place with its words, since a spreadsheet may have changed the line ends."""
    words = re.compile(r"\s+".join(map(re.escape, mention.text.split())), re.IGNORECASE)
    if mention.start is not None and (exact := words.match(text, max(mention.start, 0))):
        return exact.span()
    spans = (match.span() for match in words.finditer(text))
    return min(spans, key=lambda span: abs(span[0] - (mention.start or 0)), default=None)


def _check(answers: Sequence[Answer], text: str) -> None:
    for role, things in (pair for answer in answers for pair in answer.roles.items()):
        if simplified(role) in _RESERVED:
            raise DataError(f'A role cannot be called "{role}". Choose another name.')
        for words, start in (mention for thing in things for mention in thing):
            if start is not None and not (0 <= start < len(text) and text.startswith(words, start)):
                raise DataError(f'"{words}" is not at offset {start}. Select it again.')


def _unmarked(db: Connection, latest: Round) -> Iterator[int]:
    """Those labelled relevant, and then the likeliest of the unlabelled."""
    classes, labels = judgements.classes(db), judgements.labels(db)
    done = journal.current(db, Kind.EVENTS)
    wanted = classes[1:] if len(classes) == 2 else classes
    yield from (n for n, label in labels.items() if label in wanted and n not in done)
    ranked = np.argsort(-latest.opinions["score"], kind="stable").tolist()
    rest = [*ranked, *range(len(ranked), pool.size(db))]
    yield from (n for n in rest if n not in done and n not in labels)


def _suggestion(event: Event) -> dict[str, Any]:
    roles = {
        role: [[{"text": filler.text, "start": filler.start}] for filler in fillers]
        for role, fillers in event.roles.items()
    }
    return {"type": event.type, "roles": roles}


def _mentions(events: Events) -> Iterator[dict[str, Any]]:
    things = (thing for event in events for role in event["roles"].values() for thing in role)
    return (mention for thing in things for mention in thing)
