"""A teaching project: all that the workbench can do, in Python."""

import os
from collections.abc import Mapping
from pathlib import Path

from kenmore.circus.domains.domain import load_domain
from kenmore.model.model import Model
from kenmore.project import journal, pool
from kenmore.project.auditing import Auditing
from kenmore.project.background import Background
from kenmore.project.exporting import Exporting
from kenmore.project.importing import Importing
from kenmore.project.labelling import Labelling
from kenmore.project.marking import Marking
from kenmore.project.overview import Overview, overview
from kenmore.project.reviewing import Reviewing
from kenmore.project.rounds import Rounds, is_stale
from kenmore.project.store import Store
from kenmore.project.training import Trainer
from kenmore.project.tutoring import Tutoring
from kenmore.resolvers.task import Task


class Project:
    """Opens a project file, or makes one. There is nothing to save or close.

    `domain` is a bundled domain's name or a TOML file, and is remembered. `tasks` adds tasks of
    your own to the lessons.
    """

    def __init__(
        self,
        path: str | os.PathLike[str],
        *,
        domain: str | os.PathLike[str] | None = None,
        tasks: Mapping[str, Task] | None = None,
    ) -> None:
        if domain:
            load_domain(domain)
        store = self._store = Store(path)
        rounds = self._rounds = Rounds(store)
        self._trainer = Trainer(store)
        self.path = store.path
        self.imports = Importing(store)
        self.labels = Labelling(store, rounds)
        self.answers = Marking(store, rounds)
        self.patterns = Reviewing(store, rounds)
        self.lessons = Tutoring(store, tasks)
        self.audits = Auditing(store, rounds)
        self.exports = Exporting(store, rounds, self.audits)
        if domain:
            self._use_domain(str(Path(domain).absolute() if Path(domain).is_file() else domain))

    def __repr__(self) -> str:
        return f"<Project {self.path.name} of {self.size} documents>"

    @property
    def size(self) -> int:
        """How many documents it holds."""
        with self._store.reading() as db:
            return pool.size(db)

    @property
    def model(self) -> Model | None:
        """That of the last round of training."""
        return self._rounds.latest().model

    @property
    def stale(self) -> bool:
        """Whether the model has yet to learn something."""
        with self._store.reading() as db:
            return is_stale(db)

    def retrain(self) -> None:
        """Learn from all that has been said, here and now."""
        self._trainer.run()
        self._rounds.latest()

    def retraining(self) -> Background:
        """For a `with` block, during which another process retrains whenever there is news."""
        return Background(self._store, self._rounds)

    def progress(self) -> Overview:
        """The learning curve, the positives that may be missed, and whether to stop."""
        return overview(self._store, self._rounds.latest())

    def _use_domain(self, name: str) -> None:
        with self._store.writing() as db:
            if journal.setting(db, "domain", None) != name:
                journal.record(db, journal.Kind.SETTING, "domain", name)
