"""MayTag's choices as tasks, to be taught one word at a time.

The tagger needs whole tagged sentences. A few answers cannot speak for other words, so here a case
is compared only with uses of the same word, and the context chooses among them (thesis, 5.4).
"""

from collections.abc import Hashable
from functools import cache
from typing import Any

import numpy as np

from kenmore.cases import CaseBase
from kenmore.cases.solver import Method
from kenmore.circus.analysis import Analysis
from kenmore.circus.domains.dictionary import concept_bits
from kenmore.circus.phrases import Place
from kenmore.english.lexicon import lexicon, names
from kenmore.english.tags import Meaning, Tag
from kenmore.kernel.compiler import NONE, Array
from kenmore.resolvers.scene import Scene
from kenmore.resolvers.task import Solved, Task

NO_CONCEPT = "(none)"
_PARTS = {tag.name.lower(): tag.name.lower() for tag in Tag} | {
    "relative": "relative word (who, which)",
    "determiner": "determiner (the, some)",
    "verb": "verb, base form (take)",
    "present": "verb, present (takes)",
    "past": "verb, past (took)",
    "participle": "verb, participle (taken)",
    "gerund": "verb, -ing form (taking)",
    "auxiliary": "auxiliary (has, was)",
    "modal": "modal (can, will)",
    "infinitive": "“to” before a verb",
    "particle": "particle (blow up)",
    "connective": "connective (because, if)",
    "conjunction": "conjunction (and, or)",
}
_WEIGHTS = {"word": 1.0, "prev1-word": 1.0, "fol1-word": 1.0, "prev1-pos": 2.0, "fol1-pos": 2.0}


class WordTask(Task):
    def index(self, scene: Scene, tokens: Array) -> Array:
        return np.asarray(scene.readings["lemma_key"][tokens])

    def solve(self, base: CaseBase, scene: Scene, tokens: Array) -> Solved:
        weights = dict.fromkeys(base.features, 0.02) | _WEIGHTS
        return Solved.by(*Method(weighting=weights).fit(base).solve(self.context(scene, tokens)))

    def adapt(self, scene: Scene, token: int, solution: Hashable) -> Hashable:
        return solution


class PartOfSpeech(WordTask):
    """An answer carries over to the same reading, if both tags and a word beside it match."""

    title = "Parts of speech"
    question = "What part of speech is “{}” here?"
    least_similarity = 6.0

    def arises(self, scene: Scene) -> Array:
        return np.flatnonzero(
            scene.chosen[scene.sentences] & (scene.readings["tag"] != Tag.PUNCTUATION)
        )

    def options(self, scene: Scene, token: int) -> dict[str, str]:
        return _PARTS

    def apply(self, scene: Scene, token: int, solution: str, answers: Array) -> None:
        answers["tag"][token] = Tag[solution.upper()]

    def index(self, scene: Scene, tokens: Array) -> Array:
        tags = scene.readings["tag"][tokens].astype(np.uint64)
        return np.asarray(scene.batch.tokens["key"][tokens] + tags)

    def taken(self, scene: Scene, token: int, analysis: Analysis) -> str:
        return Tag(analysis.readings["tag"][token]).name.lower()

    def doubts(self, scene: Scene, tokens: Array) -> Array:
        """The network keeps no odds for a tag, but a wrong one unsettles its phrase."""
        tags, words = scene.readings["tag"][tokens], scene.batch.tokens["word"][tokens]
        content = (tags <= Tag.NAME) | ((tags >= Tag.ADJECTIVE) & (tags <= Tag.GERUND))
        unknown = (scene.batch.words["entry"][words] == NONE) & (tags != Tag.NAME)
        return np.asarray((content * (1 + unknown) + 2 * super().doubts(scene, tokens)) / 4)


class WordClass(WordTask):
    title = "Word classes"
    question = "What kind of thing is “{}” here?"

    def arises(self, scene: Scene) -> Array:
        phrases = scene.syntax.phrases
        nouns = (phrases["kind"] == Place.NOUN) & np.isin(phrases["tag"], (Tag.NOUN, Tag.NAME))
        return np.asarray(phrases["head"][nouns])

    def options(self, scene: Scene, token: int) -> dict[str, str]:
        return {name: name for name in (*scene.domain.definitions.classes, *_general_classes())}

    def apply(self, scene: Scene, token: int, solution: str, answers: Array) -> None:
        """To confirm that a mayor is a person leaves the narrower class."""
        domain, meaning = scene.domain, int(scene.phrases["meaning"][scene.phrase_of(token)])
        if solution in domain.definitions.classes:
            meaning = domain.class_names.index(solution, len(names("classes")))
        elif solution not in domain.lineages[meaning]:
            meaning = domain.class_names.index(solution)
        answers["meaning"][token] = meaning

    def taken(self, scene: Scene, token: int, analysis: Analysis) -> str | None:
        lineage = scene.domain.lineages[analysis.phrases["meaning"][scene.phrase_of(token)]]
        return next(filter(self.options(scene, token).__contains__, lineage), None)

    def doubts(self, scene: Scene, tokens: Array) -> Array:
        phrases = scene.phrases[scene.phrase_of(tokens)]
        classless = np.isin(phrases["meaning"], (Meaning.UNKNOWN, Meaning.NAME))
        return np.select([classless, phrases["tag"] == Tag.NAME], [1.0, 0.5], 0.2)


class Concept(WordTask):
    title = "Concepts"
    question = "Which concept does “{}” express here?"

    def arises(self, scene: Scene) -> Array:
        phrases = scene.syntax.phrases
        verbs = phrases["head"][np.isin(phrases["kind"], (Place.ACTIVE, Place.PASSIVE))]
        parsed = scene.chosen[scene.sentences]
        others = parsed & np.isin(scene.readings["tag"], (Tag.NOUN, Tag.ADJECTIVE))
        return np.union1d(verbs, np.flatnonzero(others))

    def options(self, scene: Scene, token: int) -> dict[str, str]:
        return {NO_CONCEPT: "none"} | {c: c for c in concept_bits(scene.domain.definitions)}

    def apply(self, scene: Scene, token: int, solution: str, answers: Array) -> None:
        answers["concepts"][token] = concept_bits(scene.domain.definitions).get(solution, 0)

    def taken(self, scene: Scene, token: int, analysis: Analysis) -> Any:
        nodes = analysis.frames["node"][analysis.frames["token"] == token]
        return scene.domain.definitions.nodes[nodes[0]].concept if len(nodes) else NO_CONCEPT

    def doubts(self, scene: Scene, tokens: Array) -> Array:
        """Verbs are the likeliest triggers."""
        return np.where(np.isin(scene.readings["tag"][tokens], (Tag.NOUN, Tag.ADJECTIVE)), 0.2, 0.5)


@cache
def _general_classes() -> list[str]:
    return sorted({names("classes")[row] for row in np.unique(lexicon().general).tolist() if row})
