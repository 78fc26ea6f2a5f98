"""One round: learn from all that has been said, score every document, and plan what to ask."""

from dataclasses import replace
from sqlite3 import Connection
from typing import Any

import numpy as np

from kenmore.circus.domains.domain import load_domain
from kenmore.corpus import Document
from kenmore.corpus.answers import events_in
from kenmore.corpus.corpus import REPEATED_ID
from kenmore.deep.extras import cached_encoder
from kenmore.english.vectors import DIMENSIONS
from kenmore.errors import DataError, OptionError
from kenmore.kernel.compiler import Array
from kenmore.model.model import Model
from kenmore.model.training import train
from kenmore.project import asking, journal, judgements, marking, pool, reviewing, rounds, tutoring
from kenmore.project.judgements import Judgement
from kenmore.project.rounds import OPINION, Report
from kenmore.project.store import Store, unpacked
from kenmore.resolvers.taught import TASKS
from kenmore.triage.policy import ACCEPT

_QUESTIONS = 200
_CHANGES = 30


class Trainer:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._gists = np.empty((0, DIMENSIONS), np.float32)

    def run(self) -> None:
        with self._store.reading() as db:
            revision, size, classes = journal.revision(db), pool.size(db), judgements.classes(db)
            said, keyword = judgements.judgements(db), journal.setting(db, "keyword", "")
            documents, options = _material(db, said)
            earlier = db.execute("SELECT report, opinions FROM rounds").fetchone()
        load_domain(options["domain"])  # If its file has gone, the last model stays.
        labels = {number: found.label for number, found in said.items() if found.label is not None}
        model, notes = _learn(documents, classes, options)
        opinions = self._opinions(model, classes, size)
        changes = _changes(earlier, opinions, classes, labels)
        questions = self._questions(states(said, classes, size), opinions, keyword)
        report = Report(
            len(labels), classes, keyword, questions, changes[:_CHANGES], len(changes), notes
        )
        rounds.save(self._store, revision, report, opinions, model)

    def _opinions(self, model: Model | None, classes: list[str], size: int) -> Array:
        if not (model and model.filter):
            return np.empty(0, OPINION)
        opinions, filter = np.empty(size, OPINION), model.filter.accepting_from(0)
        for page in pool.pages(self._store, 0, size):
            verdicts = filter.judge([item.text for item in page])
            part = opinions[page[0].number :][: len(page)]
            given = filter.classes.labels(verdicts.given)
            part["label"] = [classes.index(label) for label in given]
            part["confidence"] = verdicts.confidence * (verdicts.decisions == ACCEPT)
            ranked = np.sort(verdicts.probabilities, axis=1)
            margin = ranked[:, -1] - ranked[:, -2] if ranked.shape[1] > 1 else None
            part["score"] = ranked[:, 0] if margin is None else (1 + margin) / 2
        return opinions

    def _questions(self, labels: Array, opinions: Array, keyword: str) -> list[tuple[int, bool]]:
        pages = pool.pages(self._store, len(self._gists), len(labels))
        gists = (asking.gists([item.text for item in page]) for page in pages)
        self._gists = np.concatenate([self._gists, *gists])
        with self._store.reading() as db:
            matches = np.isin(np.arange(len(labels)), pool.matches(db, keyword))
        numbers, drawn = asking.next_questions(
            labels,
            opinions["score"] if len(opinions) else None,
            _QUESTIONS,
            gists=self._gists,
            matches=matches if keyword else None,
        )
        return [*zip(numbers.tolist(), drawn.tolist(), strict=True)]


def states(said: dict[int, Judgement], classes: list[str], size: int) -> Array:
    """Each document's label as `asking` takes it. Of many classes, the first stands for no."""
    found = np.full(size, asking.UNLABELLED)
    codes = {None: asking.SKIPPED, classes[0]: asking.NO}
    found[[*said]] = [codes.get(judgement.label, asking.YES) for judgement in said.values()]
    return found


def with_close_reader(store: Store) -> Model:
    """A model of all that has been said. Its encoder must be on this machine already."""
    with store.reading() as db:
        documents, options = _material(db, judgements.judgements(db))
        classes = judgements.classes(db)
    model, notes = _learn(documents, classes, options | {"encoder": cached_encoder()})
    if model is None:
        raise DataError(
            notes[0] if notes else "There is nothing to learn yet. Label some documents."
        )
    return model


def _material(db: Connection, said: dict[int, Judgement]) -> tuple[list[Document], dict[str, Any]]:
    """What there is to train on, and how. A person chose where to mark, so answers are picked."""
    marked, documents = marking.marked(db), []
    labelled = {number: found for number, found in said.items() if found.label is not None}
    for number in sorted(labelled | marked):
        item, events = pool.item(db, number), marked.get(number)
        answers = None if events is None else events_in(events, item.text, item.id)
        document = Document(
            item.id, item.text, place=f"document {item.id}", answers=answers, answers_picked=True
        )
        if (found := labelled.get(number)) and found.label is not None:
            document = replace(document, labels=(found.label,), picked=found.picked)
        documents.append(document)
    return documents, {
        "domain": journal.setting(db, "domain", None),
        "dropped": reviewing.dropped(db),
        "taught": [answer for answer in tutoring.taught(db) if answer[0] in TASKS],
    }


def _learn(
    documents: list[Document], classes: list[str], options: dict[str, Any]
) -> tuple[Model | None, list[str]]:
    if len({document.labels for document in documents} - {None}) < 2:
        documents = [replace(d, labels=None) for d in documents if d.answers is not None]
        if not any(document.answers for document in documents):
            return None, []
    elif len(classes) == 2:
        options = options | {"positive": classes[1]}
    try:
        model = train(documents, **options)
    except DataError as error:
        return None, [error.cause if isinstance(error, OptionError) else str(error)]
    unaligned = [f'"{text}" ({role}) is not in {place}.' for place, role, text in model.unaligned]
    return model, [note for note in model.notes if REPEATED_ID not in note] + unaligned[:5]


def _changes(
    earlier: tuple[str, bytes] | None, opinions: Array, classes: list[str], labels: dict[int, str]
) -> list[tuple[int, str, str]]:
    """The unlabelled documents whose suggestion has changed, the greatest change first."""
    if earlier is None or rounds.report_of(earlier[0]).classes != classes or not len(opinions):
        return []
    old = unpacked(earlier[1])
    new = opinions[: len(old)]
    order = np.argsort(-np.abs(old["score"] - new["score"]), kind="stable")
    changed = order[(old["label"] != new["label"])[order]].tolist()
    return [
        (n, classes[old["label"][n]], classes[new["label"][n]]) for n in changed if n not in labels
    ]
