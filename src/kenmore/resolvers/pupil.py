"""A resolver made from a person's answers, which speaks only where they do."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from kenmore.circus.domains.domain import Taught
from kenmore.kernel.compiler import Array
from kenmore.resolvers.bundled import bundled_cases
from kenmore.resolvers.scene import Scene
from kenmore.resolvers.task import MOST_COPIES, Resolver, Task


class Opinion(NamedTuple):
    """What the cases say at a token. It is `binding` if the nearest of them was taught."""

    solution: Hashable
    share: float
    binding: bool
    precedents: list[int]  # Places among the answers, nearest first.


class Pupil:
    """An answer always holds in its own sentence. Elsewhere it is a case among any bundled ones."""

    def __init__(self, task: Task, scene: Scene, answers: Sequence[Taught]) -> None:
        """`scene` has the text of each answer, as the resolvers before this one leave it."""
        self.task, self.answers, self.resolver = task, answers, Resolver(task)
        self.unused: list[Taught] = []  # Those whose question or option does not arise.
        self.ends: dict[int, int] = {}  # Of each answer's word.
        self.labels: dict[int, str] = {}  # Of each answer's option.
        self._owners: dict[int, dict[int, int]] = defaultdict(dict)  # By index and case.
        self._exact: dict[int, str] = {}
        tokens, lessons = task.arises(scene), {}
        asked = dict(
            zip(scene.batch.tokens["start"][tokens].tolist(), tokens.tolist(), strict=True)
        )
        spots = _spots(scene)
        for place, answer in enumerate(answers):
            origin = int(scene.batch.origins[place])
            token = asked.get(origin + answer.start) if answer.start < len(answer.text) else None
            if token is None or answer.option not in (named := task.named(scene, token)):
                self.unused.append(answer)
                continue
            self.ends[place] = int(scene.batch.tokens["end"][token]) - origin
            self.labels[place] = task.options(scene, token)[named[answer.option]]
            self._exact[int(spots[token])] = answer.option
            lessons[spots[token]] = token, named[answer.option], place  # The last answer wins.
        self._learn(scene, list(lessons.values()))

    def answer(self, scene: Scene, answers: Array) -> Array:
        solutions = self.solutions(scene, self.task.arises(scene))
        for token, solution in solutions.items():
            self.task.apply(scene, token, solution, answers)
        return np.array(list(solutions), np.int64)

    def solutions(self, scene: Scene, tokens: Array) -> dict[int, Hashable]:
        """At those of the tokens that the answers decide."""
        opinions = self.opinions(scene, tokens)
        bound = {token: opinion.solution for token, opinion in opinions if opinion.binding}
        return bound | self.recalled(scene, tokens)

    def recalled(self, scene: Scene, tokens: Array) -> dict[int, Hashable]:
        """At those of the tokens that were answered in this very sentence."""
        spots = _spots(scene)[tokens]
        known = np.isin(spots, np.fromiter(self._exact, np.uint64))
        return {
            token: named[self._exact[spot]]
            for token, spot in zip(tokens[known].tolist(), spots[known].tolist(), strict=True)
            if self._exact[spot] in (named := self.task.named(scene, token))
        }

    def opinions(self, scene: Scene, tokens: Array) -> Iterator[tuple[int, Opinion]]:
        """At the tokens whose index has been taught."""
        indices = self.task.index(scene, tokens)
        taught = np.isin(indices, np.fromiter(self._owners, indices.dtype))
        for some, index, solved in self.resolver.solve(scene, tokens[taught]):
            solutions, found, votes, deciding = solved
            owners = self._owners[index]
            for token, raw, query in zip(some.tolist(), solutions.tolist(), deciding, strict=True):
                ids, alike = found.ids[found.of(query)], found.similarities[found.of(query)]
                near = ids[alike >= self.task.least_similarity].tolist()
                if precedents := list(dict.fromkeys(owners[id] for id in near if id in owners)):
                    if (solution := self.task.adapt(scene, token, raw)) is not None:
                        binding = not owners.keys().isdisjoint(ids[alike == alike[0]].tolist())
                        share = float(votes.shares[query].max())
                        yield token, Opinion(solution, share, binding, precedents)

    def _learn(self, scene: Scene, lessons: list[tuple[int, Hashable, int]]) -> None:
        """Store each case, and again for as long as bundled ones outvote it."""
        bases = self.resolver.bases
        for _ in range(MOST_COPIES):
            outnumbered = []
            for token, solution, place in lessons:
                index = self.task.index(scene, np.array([token])).item()
                if index not in bases:
                    bases |= bundled_cases(self.task, index).bases
                first = len(bases.get(index, ()))
                self.resolver.learn(scene, np.array([token]), [solution])
                self._owners[index] |= dict.fromkeys(range(first, len(bases[index])), place)
                if len(bases[index]) > len(self._owners[index]):
                    outnumbered.append((token, solution, place))
            if not outnumbered:
                break
            guesses = self.resolver.guesses(scene, np.array([t for t, _, _ in outnumbered]))
            lessons = [lesson for lesson in outnumbered if guesses.get(lesson[0]) != lesson[1]]


def _spots(scene: Scene) -> Array:
    """A number for each token, which stands for its sentence's words and its place among them."""
    firsts, keys = scene.batch.sentences["first"], scene.batch.tokens["key"]
    places = (np.arange(len(keys)) - firsts[scene.sentences]).astype(np.uint64)
    return np.asarray(np.add.reduceat(keys * (2 * places + 1), firsts)[scene.sentences] + places)
