"""One SQLite file, changed only in whole transactions."""

import io
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np

from kenmore.errors import ProjectError
from kenmore.kernel.compiler import Array
from kenmore.project import schema

Connection = sqlite3.Connection

_PATIENCE = 60  # Seconds to wait for another writer.
_NOT_A_PROJECT = "is not a Kenmore project. Name a project first, as in: kenmore teach news.project"
_REMEDIES = {
    sqlite3.SQLITE_NOTADB: _NOT_A_PROJECT,
    sqlite3.SQLITE_CORRUPT: "is damaged. Restore a copy, or start a new project from an export.",
    sqlite3.SQLITE_BUSY: "is in use by another program. Close that, and try again.",
}
_NOT_SAVED = (
    "cannot be used ({}), so this step was not saved. Earlier work is safe. "
    "Check that the disk has room and that you may write there, and try again."
)


class Store:
    """Threads and processes can share one, since each transaction has its own connection.

    SQLite's rollback journal is kept, and not its write-ahead log: between transactions the
    project is then truly one file, and it can be read on a full disk.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path).absolute()
        try:
            if not self.path.exists():
                self.path.touch(0o600)
        except OSError as error:
            raise ProjectError(
                f"{path} cannot be made: {error.strerror}. Choose a folder that you may write in."
            ) from error
        with self.reading() as db:
            current = self._format(db) == len(schema.STEPS)
        if not current:
            self._migrate()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Writers wait for a reader, so keep it short."""
        with self._transaction("BEGIN") as db:
            yield db

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """When the block ends, all of it is on disk; if it raises, none of it is."""
        with self._transaction("BEGIN IMMEDIATE") as db:
            yield db

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        address = f"{self.path.as_uri()}?mode=rw"
        try:
            db = sqlite3.connect(address, timeout=_PATIENCE, isolation_level=None, uri=True)
            with closing(db):
                db.execute("PRAGMA synchronous = EXTRA")
                db.execute(begin)
                yield db
                db.execute("COMMIT")
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            remedy = _REMEDIES.get(code, _NOT_SAVED.format(error))
            raise ProjectError(f"{self.path.name} {remedy}") from error

    def _format(self, db: Connection) -> int:
        (application,) = db.execute("PRAGMA application_id").fetchone()
        if application != schema.APPLICATION and self.path.stat().st_size:
            raise ProjectError(f"{self.path.name} {_NOT_A_PROJECT}")
        (found,) = db.execute("PRAGMA user_version").fetchone()
        if found > len(schema.STEPS):
            raise ProjectError(
                f"{self.path.name} has project format {found}, and this Kenmore reads up to "
                f"format {len(schema.STEPS)}. Upgrade Kenmore."
            )
        return int(found)

    def _migrate(self) -> None:
        with self.writing() as db:
            for step in schema.STEPS[self._format(db) :]:
                for statement in _statements(step):
                    db.execute(statement)
            db.execute(f"PRAGMA application_id = {schema.APPLICATION}")
            db.execute(f"PRAGMA user_version = {len(schema.STEPS)}")


def packed(array: Array) -> bytes:
    np.save(buffer := io.BytesIO(), array, allow_pickle=False)
    return buffer.getvalue()


def unpacked(blob: bytes) -> Array:
    return np.asarray(np.load(io.BytesIO(blob), allow_pickle=False))


def _statements(script: str) -> Iterator[str]:
    """`executescript` would commit first, and so let go of the lock."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
