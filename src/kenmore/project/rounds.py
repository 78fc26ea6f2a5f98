"""What the last round of training left in the project."""

import io
import json
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from kenmore.kernel.compiler import Array
from kenmore.model import storage
from kenmore.model.model import Model
from kenmore.project import journal
from kenmore.project.store import Connection, Store, packed, unpacked

OPINION = np.dtype(
    [
        ("score", np.float32),  # Of the positive class; with many, 0.5 is a tie for first place.
        ("label", np.int16),  # Its place among the classes.
        ("confidence", np.float64),  # In that label; 0 if no threshold could accept it.
    ]
)
_HISTORY, _HISTORY_STEP = 100, 10  # In labels.


class Report(NamedTuple):
    labels: int = 0  # That the model learned from.
    classes: Sequence[str] = ()
    keyword: str = ""
    questions: Sequence[tuple[int, bool]] = ()  # Each with whether it was drawn at random.
    changes: Sequence[tuple[int, str, str]] = ()  # Each with its old and new label.
    changed: int = 0  # Only the first few are listed.
    notes: Sequence[str] = ()


@dataclass(frozen=True, eq=False)
class Round:
    number: int = 0
    report: Report = field(default_factory=Report)
    opinions: Array = field(default_factory=lambda: np.empty(0, OPINION))  # Empty with no filter.
    model: Model | None = None


class Rounds:
    """The latest round, kept in memory."""

    def __init__(self, store: Store) -> None:
        self._store, self._round, self._loading = store, Round(), threading.Lock()

    def latest(self, wait: bool = True) -> Round:
        """Without `wait`, an earlier model will do while another thread loads a newer one."""
        if self._loading.acquire(blocking=wait or not self._round.model):
            try:
                self._round = self._newer() or self._round
            finally:
                self._loading.release()
        return self._round

    def _newer(self) -> Round | None:
        query = "SELECT number, report, opinions, model FROM rounds WHERE number > ?"
        with self._store.reading() as db:
            row = db.execute(query, [self._round.number]).fetchone()
        if row is None:
            return None
        number, report, opinions, blob = row
        model = blob and thawed(blob)
        if model and model.filter:
            model.classify("Compiled code is loaded on first use.")
        return Round(number, report_of(report), unpacked(opinions), model)


def report_of(stored: str) -> Report:
    return Report(**json.loads(stored))


def is_stale(db: Connection) -> bool:
    """Whether anything has been said or added since the last round began."""
    (learned,) = db.execute("SELECT coalesce(max(revision), 0) FROM rounds").fetchone()
    return bool(learned < journal.revision(db))


def save(store: Store, revision: int, report: Report, opinions: Array, model: Model | None) -> None:
    row: Any = revision, json.dumps(report._asdict()), packed(opinions), model and frozen(model)
    with store.writing() as db:
        if db.execute("SELECT 1 FROM rounds WHERE revision > ?", [revision]).fetchone():
            return
        db.execute("DELETE FROM rounds")
        db.execute("INSERT INTO rounds VALUES (NULL, ?, ?, ?, ?)", row)
        if len(opinions):
            _remember(db, report.labels, opinions["score"])


def history(db: Connection) -> list[tuple[int, Array]]:
    """Recent models' numbers of labels and their scores, oldest first."""
    rows = db.execute("SELECT labels, scores FROM history ORDER BY labels")
    return [(labels, unpacked(scores)) for labels, scores in rows]


def frozen(model: Model) -> bytes:
    storage.write(model, buffer := io.BytesIO())
    return buffer.getvalue()


def thawed(blob: bytes) -> Model:
    return storage.load(Model, io.BytesIO(blob))


def _remember(db: Connection, labels: int, scores: Array) -> None:
    db.execute(
        "DELETE FROM history WHERE labels >= ?1 "
        "OR labels < (SELECT max(labels) FROM history WHERE labels <= ?2)",
        (labels - labels % _HISTORY_STEP, labels - _HISTORY),
    )
    db.execute("INSERT INTO history VALUES (?, ?)", (labels, packed(scores)))
