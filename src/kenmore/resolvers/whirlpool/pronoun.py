"""When the choice arises and what an answer does, however its cases are represented."""

from abc import abstractmethod
from functools import cache
from typing import Any

import numpy as np

from kenmore.circus.phrases import Place, Relation
from kenmore.english.lexicon import lexicon, names
from kenmore.english.tags import Tag
from kenmore.kernel.compiler import NONE, Array
from kenmore.resolvers.scene import Scene
from kenmore.resolvers.task import DOUBT, Task

_FEATURES = ("person", "group", "location", "artifact", "time")


class RelativePronoun(Task):
    title = "Relative pronouns"
    question = "What does “{}” refer to?"

    @abstractmethod
    def antecedent(self, scene: Scene, token: int, solution: Any) -> int:
        """The first phrase of the antecedent, or NONE. Its conjuncts come with it."""

    def arises(self, scene: Scene) -> Array:
        that = scene.occurrences("that")
        relative = that[scene.readings["tag"][that] == Tag.RELATIVE]
        tokens = np.union1d(scene.occurrences("who whom whose which where"), relative)
        return np.asarray(tokens[scene.phrase_of(tokens) != NONE])

    def apply(self, scene: Scene, token: int, solution: Any, answers: Array) -> None:
        own, phrase = scene.phrase_of(token), self.antecedent(scene, token, solution)
        if phrase == NONE or scene.phrases["kind"][phrase] == Place.NOUN:
            heads = scene.phrases["head"]
            answers["antecedent"][heads[own]] = heads[own if phrase == NONE else phrase]

    def matters(self, scene: Scene, tokens: Array) -> Array:
        return self.doubts(scene, tokens) >= DOUBT

    def doubts(self, scene: Scene, tokens: Array) -> Array:
        """How unsure the network was of where to attach the clause that follows."""
        clauses = np.append(np.flatnonzero(scene.phrases["relation"] == Relation.RELATIVE), NONE)
        following = scene.phrases[clauses[clauses[:-1].searchsorted(scene.phrase_of(tokens))]]
        own = scene.sentences[following["head"]] == scene.sentences[tokens]
        return np.asarray(own * following["doubt"])


def feature_of(meanings: Any) -> Any:
    """Each class as one of a few general semantic features, numbered from 1, or 0 for the rest."""
    return _features()[meanings]


@cache
def _features() -> Array:
    numbers = {names("classes").index(name): number for number, name in enumerate(_FEATURES, 1)}
    return np.array([numbers.get(general, 0) for general in lexicon().general.tolist()])
