"""Asking for labels, one document at a time."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from kenmore.model.results import Prediction
from kenmore.project import asking, journal, judgements, pool
from kenmore.project.journal import Kind
from kenmore.project.judgements import Judgement
from kenmore.project.rounds import Round, Rounds
from kenmore.project.store import Connection, Store

_UNASKED = """
    SELECT number FROM documents
    WHERE NOT EXISTS (SELECT 1 FROM journal WHERE kind = 'label' AND subject = +number)
    ORDER BY fingerprint LIMIT 1"""  # Hashes are as good as a shuffle.


class Card(NamedTuple):
    """A document to label. Give `seen` and `drawn` back with the answer."""

    item: pool.Item
    prediction: Prediction | None
    label: str | None
    seen: int
    drawn: bool | None


class Last(NamedTuple):
    """The answer that undo would take back."""

    step: int
    id: str
    judgement: Judgement


class Hit(NamedTuple):
    """A document that a search found."""

    item: pool.Item
    excerpt: list[str]  # Every second piece is a match.
    label: str | None


class Labelling:
    """`Project.labels`: the classes, the next document to ask about, and the answers."""

    def __init__(self, store: Store, rounds: Rounds) -> None:
        self._store, self._rounds = store, rounds

    @property
    def classes(self) -> list[str]:
        """Two are (negative, positive)."""
        with self._store.reading() as db:
            return judgements.classes(db)

    def name_classes(self, names: list[str]) -> None:
        """Set the labels to choose from. Give two as (negative, positive)."""
        with self._store.writing() as db:
            judgements.name_classes(db, names)

    @property
    def tally(self) -> Counter[str]:
        """How many documents have each label."""
        with self._store.reading() as db:
            return judgements.tally(db)

    @property
    def keyword(self) -> str:
        """The words that the first questions are chosen by, if any."""
        with self._store.reading() as db:
            return str(journal.setting(db, "keyword", ""))

    @property
    def starting(self) -> bool:
        """Whether there are still so few positives that a keyword steers the questions."""
        tally = self.tally
        return tally.total() - tally[self.classes[0]] < asking.ENOUGH

    def start_from(self, keyword: str) -> int:
        """Ask first about the documents with these words. Gives how many there are."""
        with self._store.writing() as db:
            found = len(pool.matches(db, keyword))
            if found or not keyword.strip():
                journal.record(db, Kind.SETTING, "keyword", keyword.strip())
        return found

    def search(self, words: str, most: int = 50) -> tuple[int, list[Hit]]:
        """How many documents hold any of the words or "quoted phrases", and the best of them."""
        with self._store.reading() as db:
            best = pool.best_matches(db, words, most)
            hits = [Hit(pool.item(db, n), excerpt, _label(db, n)) for n, excerpt in best]
            return len(pool.matches(db, words)), hits

    def card(self, number: int | None = None) -> Card | None:
        """A document by its number, or else the next to ask about, if any is left."""
        latest, drawn = self._rounds.latest(wait=False), None
        with self._store.reading() as db:
            if number is None:
                fresh = (q for q in _questions(db, latest) if not judgements.judgement(db, q[0]))
                number, drawn = next(fresh, (None, None))
            if number is None:
                return None
            item, seen = pool.item(db, number), journal.step_of(db, Kind.LABEL, number)
            label, usable = _label(db, number), latest.report.classes == judgements.classes(db)
        model = latest.model
        prediction = model.classify([item.text])[0] if usable and model and model.filter else None
        return Card(item, prediction, label, seen, drawn)

    def answer(
        self, number: int, label: str | None, *, seen: int | None = None, drawn: bool | None = None
    ) -> None:
        """Label a document, or with None skip it. It is on disk when this returns."""
        latest = self._rounds.latest(wait=False)
        said = Judgement(label, drawn=drawn)
        if 0 <= number < len(latest.opinions):
            score, place, _ = latest.opinions[number].tolist()
            said = said._replace(score=score, suggested=latest.report.classes[place])
        with self._store.writing() as db:
            pool.item(db, number)
            earlier = judgements.judgement(db, number)
            if earlier and earlier.label is not None:
                if label is None:
                    return
                said = earlier._replace(label=label)  # A correction does not change how it came.
            judgements.judge(db, number, said, seen)

    def last(self) -> Last | None:
        """The latest answer, with the step that `undo` takes."""
        with self._store.reading() as db:
            if found := journal.newest(db, Kind.LABEL):
                return Last(found.step, pool.item(db, found.subject).id, Judgement(**found.value))
        return None

    def undo(self, step: int) -> int:
        """Take back an answer, and give the number of its document."""
        with self._store.writing() as db:
            return int(journal.undo(db, Kind.LABEL, step).subject)


def _questions(db: Connection, latest: Round) -> Iterator[tuple[int, bool | None]]:
    """Training plans the order. Until it has caught up, the keyword and then chance do."""
    keyword = journal.setting(db, "keyword", "")
    if keyword != latest.report.keyword:
        yield from ((number, False) for number in pool.matches(db, keyword, 200))
    yield from latest.report.questions
    yield from ((number, True) for (number,) in db.execute(_UNASKED).fetchall())


def _label(db: Connection, number: int) -> str | None:
    found = judgements.judgement(db, number)
    return found.label if found else None
