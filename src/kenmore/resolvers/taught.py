"""The tasks that a model can be taught, and the form in which it keeps the answers."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any

from kenmore.circus.domains.domain import Domain, Taught
from kenmore.english.batch import read_batch
from kenmore.errors import DataError
from kenmore.resolvers import bundled
from kenmore.resolvers.task import Task
from kenmore.resolvers.word_tasks import Concept, PartOfSpeech, WordClass

# In the order in which they are settled.
TASKS: dict[str, Task] = {
    "part-of-speech": PartOfSpeech(),
    "class": WordClass(),
    "concept": Concept(),
    **{name: task() for name, task in bundled.TASKS.items()},
}


def with_answers(domain: Domain, answers: Iterable[Sequence[Any]]) -> Domain:
    kept = tuple(checked(answer, TASKS) for answer in answers)
    return replace(domain, answers=kept) if kept else domain


def checked(answer: Sequence[Any], tasks: Collection[str]) -> Taught:
    """An answer to one of some tasks. If that is built in, its text is cut to the sentence."""
    match answer:
        case [str(task), str(text), int(start), str(option)] if 0 <= start < len(text):
            require_task(task, tasks)
        case _:
            raise DataError(
                f"{answer!r:.60} is not a taught answer. Give a task, a text, an offset in that "
                "text, and an option as a string."
            )
    if task in TASKS:
        first, end = next((s for s in sentence_spans(text) if s[0] <= start < s[1]), (0, None))
        text, start = text[first:end], start - first
    return Taught(task, text, start, option)


def require_task(name: str, tasks: Collection[str]) -> None:
    if name not in tasks:
        raise DataError(
            f'There is no task "{name}" here. Choose from {", ".join(tasks)}. '
            "A task of your own is code, which a model file cannot hold."
        )


def sentence_spans(text: str) -> list[tuple[int, int]]:
    starts, ends = read_batch([text]).sentence_offsets()
    return list(zip(starts.tolist(), ends.tolist(), strict=True))
