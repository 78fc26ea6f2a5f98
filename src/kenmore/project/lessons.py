"""Teaching words and clauses: the questions of any task, and what the answers do. No storage."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from kenmore.circus.columns import Columns
from kenmore.circus.domains.domain import DomainName, Taught, load_domain
from kenmore.circus.rows import Rows
from kenmore.circus.views import Parse
from kenmore.english.batch import join, read_batch
from kenmore.errors import DataError
from kenmore.kernel.compiler import Array
from kenmore.resolvers.bundled import bundled_opinions
from kenmore.resolvers.pupil import Pupil
from kenmore.resolvers.resolution import Resolving, analysis_by, resolvers_of, settle
from kenmore.resolvers.scene import Scene
from kenmore.resolvers.task import Task
from kenmore.resolvers.taught import TASKS, checked, require_task, sentence_spans

_PRECEDENTS = 3


class Option(NamedTuple):
    """A possible answer, and the words that offer it to a person."""

    value: str  # What `teach` takes.
    label: str


class Precedent(NamedTuple):
    """An earlier answer about text[start:end]."""

    text: str
    start: int
    end: int
    label: str


class Question(NamedTuple):
    """A choice about text[start:end]. `guess` is an option's value, if there is one yet."""

    task: str
    start: int
    end: int
    sentence: tuple[int, int]
    prompt: str
    options: list[Option]
    guess: str | None
    doubt: float  # From 0 to 1. It ranks questions, and is not a probability.
    answered: bool
    precedents: list[Precedent]


class Lessons:
    """All that it knows is `answers`: give them to a new one, or to `train(taught=...)`.

    Each is (task, text, start, option), and survives JSON. `tasks` adds tasks of your own.
    """

    def __init__(
        self,
        domain: DomainName = None,
        answers: Iterable[Sequence[Any]] = (),
        tasks: Mapping[str, Task] | None = None,
    ) -> None:
        if taken := TASKS.keys() & (tasks or {}):
            raise DataError(f'The task "{min(taken)}" is built in. Give yours another name.')
        self._domain, self._tasks = load_domain(domain), TASKS | dict(tasks or {})
        self.answers: list[Taught] = [checked(answer, self._tasks) for answer in answers]

    @property
    def tasks(self) -> dict[str, str]:
        """The title of each task, by its name. Concepts need a domain that has some."""
        return {
            name: task.title or name
            for name, task in self._tasks.items()
            if name != "concept" or self._domain.definitions.concepts
        }

    @property
    def unused(self) -> list[Taught]:
        """The answers that no longer fit, since the domain or another answer changed the parse."""
        return [a for r in self._resolvers().values() if isinstance(r, Pupil) for a in r.unused]

    def questions(self, task: str, text: str) -> list[Question]:
        """The most doubtful first, and those that are answered last."""
        scene, own = self._scene(task, text), self._tasks[task]
        tokens, resolvers = own.arises(scene), self._resolvers()
        if not len(tokens):
            return []
        guesses, doubts = self._untaught(own, scene, tokens, resolvers.values())
        answered: dict[int, Hashable] = {}
        precedents: dict[int, list[Precedent]] = {}
        if isinstance(pupil := resolvers.get(task), Pupil):
            for token, opinion in pupil.opinions(scene, tokens):
                precedents[token] = [_precedent(pupil, p) for p in opinion.precedents[:_PRECEDENTS]]
                if opinion.binding:
                    guesses[token], doubts[token] = opinion.solution, 1 - opinion.share
            answered = pupil.recalled(scene, tokens)
        guesses, sentences, questions = guesses | answered, sentence_spans(text), []
        for token in tokens.tolist():
            start, end = scene.batch.tokens[["start", "end"]][token].tolist()
            named, labels = own.named(scene, token), own.options(scene, token)
            question = Question(
                task,
                start,
                end,
                sentences[scene.sentences[token]],
                own.prompt(scene, token),
                [Option(value, labels[solution]) for value, solution in named.items()],
                next((value for value in named if named[value] == guesses[token]), None),
                0.0 if token in answered else doubts[token],
                token in answered,
                precedents.get(token, []),
            )
            questions.append(question)
        return sorted(questions, key=lambda question: (question.answered, -question.doubt))

    def teach(self, task: str, text: str, start: int, option: str) -> Taught:
        """Answer a question, and give the answer to store. It replaces an earlier one there."""
        scene, own = self._scene(task, text), self._tasks[task]
        values = own.named(scene, own.token_at(scene, start))
        if option not in values:
            raise DataError(f"{option!r} is not an option there. Choose from {list(values)}.")
        self.answers.append(answer := checked((task, text, start, option), self._tasks))
        return answer

    def parse(self, text: str) -> Parse:
        """A text as the parser now reads it."""
        batch, domain = read_batch([text]), self._domain
        analysis = analysis_by(self._resolvers().values(), batch, domain, text=join([text]))
        return Parse("1", Rows(Columns(batch, analysis, domain), 0, text, None))

    def _resolvers(self, before: str | None = None) -> dict[str, Resolving]:
        return resolvers_of(self._domain, self.answers, self._tasks, before)

    def _scene(self, task: str, text: str) -> Scene:
        """As it stands when the task's turn comes."""
        require_task(task, self.tasks)
        earlier = self._resolvers(before=task).values()
        return settle(read_batch([text]), self._domain, earlier, text=join([text]))[0]

    def _untaught(
        self, task: Task, scene: Scene, tokens: Array, resolvers: Iterable[Resolving]
    ) -> tuple[dict[int, Hashable], dict[int, float]]:
        """The parser's choices, or else those of the bundled cases, and the doubt about each."""
        analysis = analysis_by(resolvers, scene.batch, self._domain, text=scene.text)
        cases, guesses, doubts = bundled_opinions(task, scene, tokens), {}, {}
        for token, doubt in zip(tokens.tolist(), task.doubts(scene, tokens).tolist(), strict=True):
            taken = task.taken(scene, token, analysis)
            guess = guesses[token] = cases.get(token) if taken is None else taken
            disputed = cases.get(token, guess) != guess
            doubts[token] = 1.0 if guess is None else float(np.clip((doubt + disputed) / 2, 0, 1))
        return guesses, doubts


def _precedent(pupil: Pupil, place: int) -> Precedent:
    answer = pupil.answers[place]
    return Precedent(answer.text, answer.start, pupil.ends[place], pupil.labels[place])
