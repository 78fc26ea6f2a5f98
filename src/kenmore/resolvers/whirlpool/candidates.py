"""The default WHirlpool: one case for each candidate, and the one with the best vote wins.

The thesis's single case must match a whole clause to be of use. A case about one candidate carries
over to any position, so the same few examples go much further.
"""

from typing import Any, NamedTuple

import numpy as np

from kenmore.cases import CaseBase
from kenmore.circus.analysis import Analysis
from kenmore.circus.phrases import Place, Relation
from kenmore.english.tags import Tag
from kenmore.english.tokens import keys_of
from kenmore.kernel.compiler import NONE, Array
from kenmore.kernel.hashing import key_of
from kenmore.kernel.ranges import places_within
from kenmore.kernel.sets import one_of
from kenmore.resolvers.scene import Context, Scene, pick
from kenmore.resolvers.task import Solved, sharpened
from kenmore.resolvers.whirlpool.pronoun import RelativePronoun, feature_of

REACH = 9  # Phrases to look back over.
_NEIGHBOURS = 30
_SINGULAR, _PLURAL = keys_of("is was has does"), keys_of("are were have do")
_MANY = keys_of("people those these us them many some")
# Fitted on held-out training cases. A neighbour counts as e to its similarity.
_WEIGHTS = {
    "word": 1.7, "rank": 0.5, "verbs": 1.5, "lemma": 3.6, "class": 1.0, "fits": 1.5, "open": 2.9,
    "opening": 2.1, "opening-comma": 1.0, "preposition": 0.5, "next-preposition": 1.0,
    "agrees": 1.4, "last-agrees": 1.8, "last-class": 0.9, "last-opening": 1.1,
    "none-tag": 3.6, "none-after": 2.0, "none-lemma": 2.3, "none-class": 1.3, "none-asks": 2.6,
}  # fmt: skip


class _Candidates(NamedTuple):
    """A row for each. A solution is a `distance` in phrases, and 0 is the candidate "none"."""

    question: Array
    distance: Array
    phrase: Array


class Whirlpool(RelativePronoun):
    def options(self, scene: Scene, token: int) -> dict[int, str]:
        _, distances, phrases = _candidates(scene, np.array([token]))
        pairs = zip(distances.tolist(), phrases.tolist(), strict=True)
        return {distance: scene.spell(phrase) if distance else "none" for distance, phrase in pairs}

    def antecedent(self, scene: Scene, token: int, solution: int) -> int:
        return int(scene.phrase_of(token)) - solution if solution else NONE

    def adapt(self, scene: Scene, token: int, solution: Any) -> Any:
        return solution

    def named(self, scene: Scene, token: int) -> dict[str, int]:
        """By the head's distance in words, since a taught tag can change the count of phrases."""
        _, distances, phrases = _candidates(scene, np.array([token]))
        pairs = zip(distances.tolist(), scene.phrases["head"][phrases].tolist(), strict=True)
        return {str(head - token) if distance else "none": distance for distance, head in pairs}

    def taken(self, scene: Scene, token: int, analysis: Analysis) -> int | None:
        """The first clause after the pronoun that reaches back past it has the antecedent."""
        own = int(scene.phrase_of(token))
        stop = analysis.phrase_openings[scene.sentences[token] + 1]
        clauses = analysis.phrases[own:stop]
        reached = clauses["antecedent"][clauses["relation"] == Relation.RELATIVE].tolist()
        distance = next((own - phrase for phrase in reached if NONE < phrase < own), 0)
        return distance if distance in self.options(scene, token) else None

    def learn(self, base: CaseBase, scene: Scene, tokens: Array, solutions: list[int]) -> None:
        question, distance, _ = _candidates(scene, tokens)
        base.extend(self.context(scene, tokens), distance == np.array(solutions)[question])

    def solve(self, base: CaseBase, scene: Scene, tokens: Array) -> Solved:
        question, distance, _ = _candidates(scene, tokens)
        found = base.retrieve(self.context(scene, tokens), _NEIGHBOURS, weights=_WEIGHTS)
        votes = base.vote(sharpened(found), scheme="similarity")
        support = votes.shares @ votes.solutions.astype(float)
        best = np.lexsort((-support, question))[question.searchsorted(np.arange(len(tokens)))]
        return Solved(distance[best], found, votes, best)

    def context(self, scene: Scene, tokens: Array) -> Context:
        """A row for each candidate. Each is set against the nearest noun phrase."""
        question, distance, phrase = _candidates(scene, tokens)
        phrases, tags, keys = scene.phrases, scene.readings["tag"], scene.batch.tokens["key"]
        token, real = tokens[question], distance > 0
        own, rank = scene.phrase_of(token), places_within(question)
        last, rival = phrase[np.minimum(np.arange(len(rank)) - rank + 1, len(rank) - 1)], rank > 1
        before = scene.beside(phrases["first"][own], -1)
        comma = (before != NONE) & (tags[before] == Tag.PUNCTUATION)
        number = _verb_number(scene, token)
        verbs = np.cumsum(one_of(phrases["kind"], (Place.ACTIVE, Place.PASSIVE)))
        previous, word = phrases[np.where(before == NONE, NONE, own - 1)], keys[token]
        ending = scene.batch.sentences["stop"][scene.sentences[token]] - 1
        of_phrases = {
            "rank": np.minimum(rank, 5),
            "verbs": np.minimum(verbs[own - 1] - verbs[phrase], 2),
            "lemma": phrases["lemma_key"][phrase],
            "class": feature_of(phrases["meaning"][phrase]),
            "fits": word + phrases["human"][phrase],
            "opening": _opening(scene, phrase),
            "opening-comma": _opening(scene, phrase) + comma,
            "preposition": phrases["preposition_key"][phrase],
            "next-preposition": phrases["preposition_key"][phrase + 1] + (distance == 1),
            "agrees": number * _number(scene, phrase),
            "open": _is_open(scene, own, phrase),
            "last-agrees": rival * number * _number(scene, last),
            "last-class": rival * (word + feature_of(phrases["meaning"][last]).astype(np.uint64)),
            "last-opening": rival * _opening(scene, last),
        }
        of_none = {
            "none-tag": word + tags[token],
            "none-after": word + 2 * previous["kind"] + comma,
            "none-lemma": previous["lemma_key"],
            "none-class": word + feature_of(previous["meaning"]).astype(np.uint64),
            "none-asks": pick(keys, ending) == key_of("?"),
        }
        parts = (of_phrases, real), (of_none, ~real)
        context = {
            n: (c.astype(np.uint64) + 2) * held for part, held in parts for n, c in part.items()
        }
        return context | {"word": word}


def _candidates(scene: Scene, tokens: Array) -> _Candidates:
    phrases = scene.phrase_of(tokens)[:, None] - np.arange(REACH + 1)
    inside = phrases >= scene.syntax.openings[scene.sentences[tokens]][:, None]
    possible = inside & (scene.phrases["kind"][phrases * inside] == Place.NOUN)
    possible[:, 0] = True
    question, distance = np.nonzero(possible)
    return _Candidates(question, distance, phrases[possible])


def _number(scene: Scene, phrases: Array) -> Array:
    """1 for singular and -1 for plural."""
    rows = scene.phrases[phrases]
    spelled = scene.batch.tokens["key"][rows["head"]]
    plural = ((rows["tag"] == Tag.NOUN) & (rows["lemma_key"] != spelled)) | one_of(spelled, _MANY)
    return np.where(plural, -1, 1)


def _verb_number(scene: Scene, tokens: Array) -> Array:
    """The same of the verb that follows a pronoun, or 0 if it does not show."""
    verbs = scene.beside(tokens, 1)
    verbs = np.where(scene.readings["tag"][verbs] == Tag.ADVERB, scene.beside(tokens, 2), verbs)
    keys, readings = pick(scene.batch.tokens["key"], verbs), scene.readings[verbs]
    present = (verbs != NONE) & one_of(readings["tag"], (Tag.PRESENT, Tag.VERB))
    conditions = (
        one_of(keys, _PLURAL),
        one_of(keys, _SINGULAR),
        present & (readings["lemma_key"] == keys),
        present,
    )
    return np.select(conditions, (-1, 1, -1, 1))


def _opening(scene: Scene, phrases: Array) -> Array:
    """A phrase's determiner or pronoun, or else whether it is a name, a singular or a plural."""
    rows = scene.phrases[phrases]
    spoken = one_of(scene.readings["tag"][rows["body"]], (Tag.DETERMINER, Tag.PRONOUN))
    bare = np.where(rows["tag"] == Tag.NAME, 20, 12 + 2 * _number(scene, phrases)).astype(np.uint64)
    return np.where(spoken, scene.batch.tokens["key"][rows["body"]], bare)


def _is_open(scene: Scene, own: Array, phrases: Array) -> Array:
    """Whether the phrase before the pronoun hangs on a candidate, directly or not."""
    reached = own - 1
    for _ in range(REACH):
        governor = scene.phrases["governor"][reached]
        reached = np.where(
            (reached > phrases) & (governor >= 0) & (governor < reached), governor, reached
        )
    return np.asarray(reached == phrases)
