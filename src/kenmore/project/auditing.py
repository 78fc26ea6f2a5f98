"""Audits as the project keeps them: a frozen model, its random draw, and the checks so far."""

import secrets
from typing import NamedTuple

import numpy as np

from kenmore.errors import ConflictError, DataError
from kenmore.kernel.compiler import Array
from kenmore.model.model import Model
from kenmore.model.summary import Proof
from kenmore.project import audit, journal, judgements, pool
from kenmore.project.journal import Kind
from kenmore.project.judgements import Judgement
from kenmore.project.rounds import Rounds, frozen, thawed
from kenmore.project.store import Connection, Store, packed, unpacked


class Audit(NamedTuple):
    """Random checks of the documents that a frozen model accepts."""

    number: int
    precision: float  # The aim.
    risk: float  # Its part of the project's error budget.
    threshold: float
    accepted: int
    standing: audit.Standing
    next: pool.Item | None  # To check, unless all have been.
    claim: str | None  # The label that the model gives it.

    @property
    def proved(self) -> bool:
        """Whether the checks so far prove the precision that it aims for."""
        return self.standing.verdict == "proved"

    @property
    def proof(self) -> Proof:
        """What the checks so far show, as `Model.with_proof` takes it."""
        checked, right, bound, *_ = self.standing
        return Proof(self.threshold, bound, self.accepted, checked, right)


class Auditing:
    """`Project.audits`: proving a model's precision by random checks."""

    def __init__(self, store: Store, rounds: Rounds) -> None:
        self._store, self._rounds = store, rounds

    def all(self) -> list[Audit]:
        """Oldest first. Only the last can go on."""
        with self._store.reading() as db:
            return _audits(db)

    def reach(self, precision: float) -> int:
        """How many documents an audit that started now would accept."""
        opinions = self._rounds.latest().opinions
        with self._store.reading() as db:
            return len(_band(db, opinions, precision)[1])

    def start(self, precision: float = 0.9, *, seen: int | None = None) -> None:
        """Freeze the latest model, and draw from the unlabelled documents that it would accept.

        `seen` is how many audits there were when the user chose to start one.
        """
        if not 0.5 <= precision < 1:
            raise DataError(f"An audit cannot aim for {precision:.0%}. Choose from 50% to 99%.")
        latest = self._rounds.latest()
        if not (latest.model and latest.model.filter):
            raise DataError("There is no filter to audit yet. Label some documents first.")
        model, opinions = frozen(latest.model), latest.opinions
        with self._store.writing() as db:
            (earlier,) = db.execute("SELECT count(*) FROM audits").fetchone()
            if seen not in (None, earlier):
                raise ConflictError("An audit was started in another tab. Reload the page.")
            if latest.report.classes != judgements.classes(db):
                raise DataError("The labels have changed. Let the model learn them, and try again.")
            threshold, accepted = _band(db, opinions, precision)
            if threshold is None:
                raise DataError(
                    f"The model is not sure of enough unlabelled documents to aim for "
                    f"{precision:.0%}. Label more, add documents, or aim lower."
                )
            order = audit.checking_order(accepted, secrets.randbits(64))
            claims = np.array(latest.report.classes)[opinions["label"][order]]
            draw = np.rec.fromarrays([order, claims], names=["number", "claim"])  # type: ignore[call-overload]
            row = earlier + 1, precision, audit.risk_of(earlier), threshold, packed(draw), model
            db.execute("INSERT INTO audits VALUES (?, ?, ?, ?, ?, ?)", row)

    def check(self, number: int, label: str) -> None:
        """Label the document that the last audit drew next. It cannot be skipped."""
        with self._store.writing() as db:
            last = next(reversed(_audits(db)), None)
            if not (last and last.next and last.next.number == number):
                raise ConflictError("That check was made in another tab. Reload the page.")
            judgements.judge(db, number, Judgement(label, audit=last.number))

    def model(self, number: int) -> Model:
        """The frozen model of an audit that succeeded, accepting just what was proved."""
        proofs = {found.number: found.proof for found in self.all() if found.proved}
        if number not in proofs:
            raise DataError(f"Audit {number} has proved nothing. Choose another model.")
        with self._store.reading() as db:
            (blob,) = db.execute("SELECT model FROM audits WHERE number = ?", [number]).fetchone()
        return thawed(blob).with_proof(proofs[number])


def _band(db: Connection, opinions: Array, precision: float) -> tuple[float | None, Array]:
    """The score to accept from, and the unlabelled documents that reach it."""
    confidence = opinions["confidence"].copy()
    confidence[[n for n in judgements.labels(db) if n < len(opinions)]] = 0
    threshold = audit.choose_threshold(confidence, precision)
    return threshold, np.flatnonzero(confidence >= (threshold or np.inf))


def _audits(db: Connection) -> list[Audit]:
    rows = db.execute("SELECT number, precision, risk, threshold, draw FROM audits").fetchall()
    entries = journal.entries(db, Kind.LABEL) if rows else []
    labels = {entry.subject: entry.value["label"] for entry in entries}  # With later corrections.
    checked = {(entry.value["audit"], entry.subject) for entry in entries}
    found = []
    for number, precision, risk, threshold, blob in rows:
        draw: Array = unpacked(blob)
        checks, item, claim = [], None, None
        for document, said in draw.tolist():
            if (number, document) not in checked:
                item, claim = pool.item(db, document), said
                break
            checks.append(labels[document] == said)
        standing = audit.standing(checks, len(draw), precision, risk)
        found.append(Audit(number, precision, risk, threshold, len(draw), standing, item, claim))
    return found
