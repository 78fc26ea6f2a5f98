"""Keeping or dropping patterns. A decision goes by the pattern's key, so it outlasts retraining."""

from typing import NamedTuple

from kenmore.errors import DataError
from kenmore.model.results import Pattern
from kenmore.project import journal
from kenmore.project.journal import Kind
from kenmore.project.rounds import Rounds
from kenmore.project.store import Connection, Store

_MOST = 300  # For a label or a role.


class Review(NamedTuple):
    """A pattern with its record. A dropped one is not learned again, so its record is kept here."""

    key: str
    pattern: str
    label: str
    relevant: int
    total: int
    examples: list[tuple[str, str]]  # Each with its document's id.
    keep: bool | None = None


class Reviewing:
    """`Project.patterns`: keeping or dropping what the model has learned."""

    def __init__(self, store: Store, rounds: Rounds) -> None:
        self._store, self._rounds = store, rounds

    @property
    def subjects(self) -> list[str]:
        """The labels and roles that have patterns."""
        model = self._rounds.latest().model
        labels = model.classes.learned if model and model.filter else ()
        return [*map(str, labels), *(model.roles if model else ())]

    def undecided(self, subject: str) -> list[Review]:
        """A label's or a role's, best first."""
        model, decided = self._rounds.latest().model, {review.key for review in self.decided()}
        patterns = model.patterns(subject, _MOST) if model and subject in self.subjects else []
        return [_review(pattern) for pattern in patterns if pattern.key not in decided]

    def decided(self) -> list[Review]:
        """The latest first."""
        with self._store.reading() as db:
            return _decided(db)

    def decide(self, subject: str, key: str, keep: bool | None) -> None:
        """None opens the question again."""
        known = (r for r in (*self.decided(), *self.undecided(subject)) if r.key == key)
        if (review := next(known, None)) is None:
            raise DataError("The model no longer has that pattern. Reload the page.")
        with self._store.writing() as db:
            journal.record(db, Kind.PATTERN, key, review._replace(keep=keep)._asdict())


def dropped(db: Connection) -> list[str]:
    return [review.key for review in _decided(db) if not review.keep]


def _decided(db: Connection) -> list[Review]:
    reviews: dict[str, Review] = {}
    for entry in reversed(journal.entries(db, Kind.PATTERN)):
        reviews.setdefault(entry.subject, Review(**entry.value))
    return [review for review in reviews.values() if review.keep is not None]


def _review(entry: Pattern) -> Review:
    examples = [(example.id, example.text) for example in entry.examples]
    return Review(entry.key, entry.pattern, str(entry.label), entry.relevant, entry.total, examples)
