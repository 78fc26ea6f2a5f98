"""Everything that the user has said, in order. The last word on a subject is the one that holds."""

import json
from enum import StrEnum
from typing import Any, NamedTuple

from kenmore.errors import ConflictError
from kenmore.project.store import Connection

Subject = int | str

_SELECT = "SELECT step, subject, value FROM journal"


class Kind(StrEnum):
    LABEL = "label"  # Of a document: a `Judgement`.
    EVENTS = "events"  # Of a document: a list, as in an `events` field.
    PATTERN = "pattern"  # By its key: a `Review`.
    LESSON = "lesson"  # By its task and question.
    SETTING = "setting"  # By its name.


class Entry(NamedTuple):
    step: int
    subject: Any
    value: Any


def record(
    db: Connection,
    kind: Kind,
    subject: Subject,
    value: Any,
    *,
    seen: int | None = None,
    imported: bool = False,
) -> int:
    """Add an entry, and give its step. `seen` is the `step_of` the subject when it was shown."""
    if seen is not None and seen != step_of(db, kind, subject):
        raise ConflictError(
            "This was answered in another tab meanwhile, and that answer was kept. "
            "Reload the page to see it or to go on."
        )
    revise(db)
    row = kind, subject, json.dumps(value), imported
    return db.execute("INSERT INTO journal VALUES (NULL, ?, ?, ?, ?)", row).lastrowid or 0


def undo(db: Connection, kind: Kind, step: int) -> Entry:
    """Take back an entry, so that the one before it on that subject holds again."""
    found = _entries(db, "WHERE step = ? AND kind = ? AND NOT imported", step, kind)
    if not found or step_of(db, kind, found[0].subject) != step:
        raise ConflictError("That answer has been changed in another tab. Reload the page.")
    revise(db)
    db.execute("DELETE FROM journal WHERE step = ?", [step])
    return found[0]


def entry(db: Connection, kind: Kind, subject: Subject) -> Entry | None:
    found = _entries(db, "WHERE kind = ? AND subject = ? ORDER BY step DESC LIMIT 1", kind, subject)
    return found[0] if found else None


def step_of(db: Connection, kind: Kind, subject: Subject) -> int:
    """0 if nothing has been said."""
    found = entry(db, kind, subject)
    return found.step if found else 0


def newest(db: Connection, kind: Kind) -> Entry | None:
    """What undo would take back. A skip that a file has answered since is passed over."""
    clause = """
        WHERE +kind = ? AND NOT imported AND NOT EXISTS (
            SELECT 1 FROM journal AS later
            WHERE (later.kind, later.subject) = (journal.kind, journal.subject)
            AND later.step > journal.step
        ) ORDER BY step DESC LIMIT 1"""
    found = _entries(db, clause, kind)
    return found[0] if found else None


def entries(db: Connection, kind: Kind) -> list[Entry]:
    """Oldest first, with those that were corrected later."""
    return _entries(db, "WHERE kind = ? ORDER BY step", kind)


def current(db: Connection, kind: Kind) -> dict[Any, Any]:
    """The value that holds for each subject."""
    return {found.subject: found.value for found in entries(db, kind)}


def setting(db: Connection, name: str, default: Any) -> Any:
    found = entry(db, Kind.SETTING, name)
    return found.value if found else default


def revise(db: Connection) -> None:
    db.execute("UPDATE revision SET number = number + 1")


def revision(db: Connection) -> int:
    return int(db.execute("SELECT number FROM revision").fetchone()[0])


def _entries(db: Connection, clause: str, *values: Any) -> list[Entry]:
    rows = db.execute(f"{_SELECT} {clause}", values)
    return [Entry(step, subject, json.loads(value)) for step, subject, value in rows]
