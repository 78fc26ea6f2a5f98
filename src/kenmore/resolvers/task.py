"""A task defines an ambiguity. A resolver is a task with the cases that it has been taught."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from kenmore.cases import CaseBase, Neighbour, Neighbours, Votes
from kenmore.cases.features import Cases, Feature
from kenmore.cases.solver import Method
from kenmore.circus.analysis import Analysis
from kenmore.errors import DataError
from kenmore.kernel.compiler import Array
from kenmore.resolvers.scene import Scene

# The bundled case bases are asked where the network's second choice had at least these odds. From
# there up they were right more often than it was, on development data.
DOUBT = 0.2
MOST_COPIES = 50  # Of a taught case. It is more than any bundled task has neighbours.


class Solved(NamedTuple):
    """A solution for each token, and which query of a retrieval decided it."""

    solutions: Array
    found: Neighbours
    votes: Votes
    deciding: Array

    @classmethod
    def by(cls, found: Neighbours, votes: Votes) -> "Solved":
        return cls(votes.winners, found, votes, np.arange(len(found)))


class Task(ABC):
    """The first three methods define an ambiguity. The others have defaults."""

    credits = Feature()
    title = ""
    question = "Which fits “{}” here?"
    least_similarity = 0.0  # At which a taught answer carries over to another sentence.

    @abstractmethod
    def arises(self, scene: Scene) -> Array:
        """The tokens at which there is a choice."""

    @abstractmethod
    def options(self, scene: Scene, token: int) -> Mapping[Any, str]:
        """Each possible solution, with the words that offer it to a person."""

    @abstractmethod
    def apply(self, scene: Scene, token: int, solution: Any, answers: Array) -> None:
        """Say how a solution changes the parse. `answers` has an ANSWER for each token."""

    def context(self, scene: Scene, tokens: Array) -> Cases:
        """The case at each token. By default it has the 33 features of the parser's state."""
        return scene.describe(tokens)

    def index(self, scene: Scene, tokens: Array) -> Array:
        """Only cases with the same index are compared."""
        return np.zeros(len(tokens), np.uint64)

    def learn(self, base: CaseBase, scene: Scene, tokens: Array, solutions: list[Any]) -> None:
        """Add the cases at some tokens to a case base, with their solutions."""
        base.extend(self.context(scene, tokens), solutions)

    def solve(self, base: CaseBase, scene: Scene, tokens: Array) -> Solved:
        """Choose at each token. By default the nearest cases vote, with equal weights."""
        return Solved.by(*Method().fit(base).solve(self.context(scene, tokens)))

    def adapt(self, scene: Scene, token: int, solution: Hashable) -> Hashable:
        """The option that a retrieved solution comes to here, or None if there is none."""
        return solution if solution in self.options(scene, token) else None

    def matters(self, scene: Scene, tokens: Array) -> Array:
        """Which of the choices are worth a bundled case base's time."""
        return np.ones(len(tokens), bool)

    def prompt(self, scene: Scene, token: int) -> str:
        """The question to put to a person."""
        start, end = scene.batch.tokens[["start", "end"]][token].tolist()
        return self.question.format(scene.text[start:end])

    def named(self, scene: Scene, token: int) -> dict[str, Any]:
        """Each solution by a name that can be stored, and keeps its meaning in another parse."""
        return {str(solution): solution for solution in self.options(scene, token)}

    def taken(self, scene: Scene, token: int, analysis: Analysis) -> Hashable:
        """The solution that a finished analysis shows, or None if it shows none."""
        return None

    def doubts(self, scene: Scene, tokens: Array) -> Array:
        """How unsure the network was of each choice, from 0 to 1."""
        return np.asarray(scene.phrases["doubt"][scene.phrase_of(tokens)])

    def token_at(self, scene: Scene, start: int) -> int:
        """The token of the question at an offset."""
        tokens = self.arises(scene)
        starts = scene.batch.tokens["start"][tokens].tolist()
        if start not in starts:
            raise DataError(f"No question starts at offset {start}. Choose from {starts}.")
        return int(tokens[starts.index(start)])


class Question(NamedTuple):
    """A choice in a text. `guess` is None until there are cases to go by."""

    start: int
    end: int
    options: Mapping[Any, str]
    guess: Hashable
    neighbours: list[Neighbour]


@dataclass
class Resolver:
    """A task with the cases that it has been taught. Give it to `kenmore.parse`."""

    task: Task
    bases: dict[int, CaseBase] = field(default_factory=dict)  # By index.

    def questions(self, text: str) -> list[Question]:
        """The choices that arise in a text, each with its guess and the cases behind that."""
        scene = Scene.of([text])
        tokens, guesses = self.task.arises(scene), {}
        for some, index, (solutions, found, votes, deciding) in self.solve(scene, tokens):
            answers = self.bases[index].answers(found, votes)
            for token, solution, query in zip(
                some.tolist(), solutions.tolist(), deciding, strict=True
            ):
                guesses[token] = self.task.adapt(scene, token, solution), answers[query].neighbours
        spans = scene.batch.tokens[["start", "end"]][tokens].tolist()
        return [
            Question(start, end, self.task.options(scene, token), *guesses.get(token, (None, [])))
            for token, (start, end) in zip(tokens.tolist(), spans, strict=True)
        ]

    def teach(self, text: str, start: int, solution: Hashable) -> None:
        """Answer the question at an offset of a text. The case is stored until it wins there."""
        scene = Scene.of([text])
        token = self.task.token_at(scene, start)
        if solution not in (options := self.task.options(scene, token)):
            raise DataError(f"{solution!r} is not an option there. Choose from {list(options)}.")
        for _ in range(MOST_COPIES):
            self.learn(scene, np.array([token]), [solution])
            if self.guesses(scene, np.array([token])).get(token) == solution:
                break

    def learn(self, scene: Scene, tokens: Array, solutions: Sequence[Hashable]) -> None:
        """Store the case at each token, with its solution."""
        for index, places in groups(self.task.index(scene, tokens)):
            base = self.bases.setdefault(index, CaseBase(default=self.task.credits))
            self.task.learn(base, scene, tokens[places], [solutions[p] for p in places])

    def guesses(self, scene: Scene, tokens: Array) -> dict[int, Hashable]:
        """The solution at each token that has one."""
        return {
            token: adapted
            for some, _, solved in self.solve(scene, tokens)
            for token, solution in zip(some.tolist(), solved.solutions.tolist(), strict=True)
            if (adapted := self.task.adapt(scene, token, solution)) is not None
        }

    def answer(self, scene: Scene, answers: Array, tokens: Array | None = None) -> Array:
        """Settle the choices at some tokens, or all of them."""
        guesses = self.guesses(scene, self.task.arises(scene) if tokens is None else tokens)
        for token, solution in guesses.items():
            self.task.apply(scene, token, solution, answers)
        return np.array(list(guesses), np.int64)

    def to_arrays(self) -> dict[str, Array]:
        """The cases, in a form that `np.savez` stores without pickle."""
        stored = {index: base.to_arrays() for index, base in self.bases.items()}
        return {f"{index}/{name}": a for index in stored for name, a in stored[index].items()}

    @classmethod
    def from_arrays(cls, task: Task, arrays: Mapping[str, Array]) -> "Resolver":
        """A resolver of a task, with the cases that `to_arrays` stored."""
        parts: dict[int, dict[str, Array]] = {}
        for path, array in arrays.items():
            index, name = path.split("/")
            parts.setdefault(int(index), {})[name] = array
        return cls(task, {index: CaseBase.from_arrays(part) for index, part in parts.items()})

    def solve(self, scene: Scene, tokens: Array) -> Iterator[tuple[Array, int, Solved]]:
        """For each index that has cases: its tokens, the index, and their solutions."""
        for index, places in groups(self.task.index(scene, tokens)):
            if base := self.bases.get(index):
                yield tokens[places], index, self.task.solve(base, scene, tokens[places])


def sharpened(found: Neighbours) -> Neighbours:
    """For a vote in which a neighbour counts as e to its similarity."""
    return replace(found, similarities=np.exp(found.similarities))


def groups(indices: Array) -> Iterator[tuple[int, Array]]:
    return ((index, np.flatnonzero(indices == index)) for index in np.unique(indices).tolist())
