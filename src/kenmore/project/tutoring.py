"""Lessons on words and clauses, drawn from the project's documents and kept in its journal."""

from collections.abc import Mapping
from itertools import chain, islice
from typing import Any, NamedTuple

from kenmore.project import journal, pool
from kenmore.project.journal import Kind
from kenmore.project.lessons import Lessons, Question
from kenmore.project.store import Connection, Store
from kenmore.resolvers.task import Task

_PER_DOCUMENT = 3  # Answers, after which another document has more to teach.
_LOOK_AHEAD = 100  # Documents.


class Lesson(NamedTuple):
    """A question about a word or a clause, in one of the project's documents."""

    item: pool.Item
    question: Question
    others: list[Question]  # All of that document's.


class Tutoring:
    """`Project.lessons`: questions about words and clauses, and their answers."""

    def __init__(self, store: Store, tasks: Mapping[str, Task] | None) -> None:
        self._store, self._tasks = store, tasks

    @property
    def tasks(self) -> dict[str, str]:
        """The title of each, by its name."""
        return self._lessons().tasks

    @property
    def answers(self) -> list[tuple[Any, ...]]:
        """As `train(taught=...)` takes them."""
        with self._store.reading() as db:
            return taught(db)

    def lesson(self, task: str, number: int = 0, start: int | None = None) -> Lesson | None:
        """The question at a place, or else the most doubtful in the next document that has one."""
        lessons = self._lessons()
        with self._store.reading() as db:
            size = pool.size(db)
            first = min(max(number, 0), size)
            ahead = islice(chain(range(first, size), range(first)), _LOOK_AHEAD)
            items = [pool.item(db, n) for n in ahead]
        for item in items:
            questions = lessons.questions(task, item.text)
            chosen = [q for q in questions if (item.number, q.start) == (number, start)]
            if sum(question.answered for question in questions) < _PER_DOCUMENT:
                chosen += [question for question in questions if not question.answered]
            if chosen:
                return Lesson(item, chosen[0], questions)
        return None

    def teach(self, task: str, number: int, start: int, option: str) -> None:
        """Answer the question at an offset of a document, with an option's value."""
        with self._store.reading() as db:
            text = pool.item(db, number).text
        self._lessons().teach(task, text, start, option)
        with self._store.writing() as db:
            subject = f"{task} {number} {start}"
            journal.record(db, Kind.LESSON, subject, [task, number, start, option])

    def last(self) -> journal.Entry | None:
        """The latest answer, with the step that `undo` takes."""
        with self._store.reading() as db:
            return journal.newest(db, Kind.LESSON)

    def undo(self, step: int) -> tuple[str, int, int]:
        """Take back an answer, and give its task, document and offset."""
        with self._store.writing() as db:
            task, number, start, _ = journal.undo(db, Kind.LESSON, step).value
        return task, number, start

    def _lessons(self) -> Lessons:
        with self._store.reading() as db:
            domain, answers = journal.setting(db, "domain", None), taught(db)
        known = Lessons(domain, tasks=self._tasks).tasks
        return Lessons(domain, [answer for answer in answers if answer[0] in known], self._tasks)


def taught(db: Connection) -> list[tuple[Any, ...]]:
    answers = journal.current(db, Kind.LESSON).values()
    return [(task, pool.item(db, n).text, start, option) for task, n, start, option in answers]
