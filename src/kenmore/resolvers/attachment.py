"""Prepositional attachment: does a phrase belong to the verb, or to the noun just before it?

The verb, the noun and the preposition's object each say something that the others do not, so each
retrieves its own neighbours, as do all three together, and the four votes add up as log-odds.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from kenmore.cases import CaseBase, Votes
from kenmore.circus.analysis import Analysis
from kenmore.circus.domains.definitions import Part
from kenmore.circus.domains.dictionary import Dictionary, entry_of
from kenmore.circus.phrases import Place, Relation
from kenmore.english.batch import Batch, read_batch
from kenmore.english.lexicon import lexicon
from kenmore.english.tags import Meaning, Tag
from kenmore.english.tokens import Shape
from kenmore.english.vectors import DIMENSIONS, Vectors, add_vector, vectors
from kenmore.kernel.compiler import NONE, Array, compiled
from kenmore.kernel.sets import one_of
from kenmore.resolvers.scene import Context, Scene
from kenmore.resolvers.task import DOUBT, Resolver, Solved, Task, groups, sharpened

VERB, NOUN = "verb", "noun"
_NEIGHBOURS = 40
# Each view's say in the sum, and its weights: a neighbour counts as e to its similarity. They were
# fitted by leaving out one training case at a time.
_VIEWS = (
    (0.3, {"verb": 2.2, "verb-vector": 5.4, "noun-general": 2.7, "noun-vector": 2.2,
           "object-general": 5.0, "object-class": 1.5, "object-vector": 3.0}),
    (0.6, {"verb": 3.7, "verb-vector": 2.2}),
    (0.8, {"noun-general": 2.4, "noun-vector": 4.3}),
    (0.45, {"object": 2.7, "object-general": 0.8, "object-vector": 2.5}),
)  # fmt: skip


class _Choice(NamedTuple):
    """Numbers of phrases."""

    verb: Array
    noun: Array
    object: Array


class Attachment(Task):
    title = "Prepositional phrases"

    def arises(self, scene: Scene) -> Array:
        """At the head of a prepositional phrase that directly follows a noun phrase of a verb."""
        phrases, kinds = scene.phrases, scene.phrases["kind"]
        held = (phrases["body"] > phrases["first"]) & (phrases["relation"] == Relation.ADJUNCT)
        own = np.flatnonzero(held & (kinds == Place.NOUN))
        noun, verb = own - 1, phrases["governor"][own - 1]
        follows = (kinds[noun] == Place.NOUN) & (phrases["stop"][noun] == phrases["first"][own])
        clause = one_of(kinds[verb], (Place.ACTIVE, Place.PASSIVE)) & (verb < noun)
        return np.asarray(phrases["head"][own[follows & clause]])

    def options(self, scene: Scene, token: int) -> dict[str, str]:
        verb, noun, _ = _choice(scene, np.array([token]))
        return {VERB: scene.spell(verb[0]), NOUN: scene.spell(noun[0])}

    def apply(self, scene: Scene, token: int, solution: str, answers: Array) -> None:
        governor = getattr(_choice(scene, np.array([token])), solution)[0]
        answers[["governor", "relation"]][token] = scene.phrases["head"][governor], Relation.ADJUNCT

    def adapt(self, scene: Scene, token: int, solution: Any) -> Any:
        return solution

    def prompt(self, scene: Scene, token: int) -> str:
        phrase = scene.spell(int(scene.phrase_of(token)), "first")
        return f"What does “{phrase}” go with?"

    def taken(self, scene: Scene, token: int, analysis: Analysis) -> str | None:
        verb, noun, own = (int(phrases[0]) for phrases in _choice(scene, np.array([token])))
        return {verb: VERB, noun: NOUN}.get(int(analysis.phrases["governor"][own]))

    def index(self, scene: Scene, tokens: Array) -> Array:
        return np.asarray(scene.phrases["preposition_key"][scene.phrase_of(tokens)])

    def context(self, scene: Scene, tokens: Array) -> Context:
        heads = [scene.phrases["head"][phrases] for phrases in _choice(scene, tokens)]
        return _describe(scene.batch, heads, scene.readings["tag"] == Tag.NAME)

    def solve(self, base: CaseBase, scene: Scene, tokens: Array) -> Solved:
        return vote_in_views(base, self.context(scene, tokens))

    def matters(self, scene: Scene, tokens: Array) -> Array:
        """Where the network was unsure, and a frame depends on it.

        A verb's frame can claim the phrase from either place, and so can that of its object. That
        leaves a trigger inside another prepositional phrase: "died in an attack *by rebels*".
        """
        domain, phrases = scene.domain.dictionary, scene.phrases
        verb, noun, own = _choice(scene, tokens)
        triggers = np.zeros(len(tokens), bool)
        _mark_triggers(domain, phrases["lemma_key"][noun], triggers)
        triggers &= phrases["relation"][noun] != Relation.OBJECT
        wanted = one_of(phrases["preposition_key"][own], domain.sources["preposition_key"])
        between = (phrases["governor"][own] == verb) | (phrases["governor"][own] == noun)
        return np.asarray(triggers & wanted & between & (phrases["doubt"][own] >= DOUBT))


def vote_in_views(base: CaseBase, contexts: Context) -> Solved:
    """The neighbours that are returned are those of the view of all three words."""
    options, ballots = base.options(), base.ballots()
    prior = _logit((np.count_nonzero(ballots == 1) + 0.5) / (len(ballots) + 1))
    views = [base.retrieve(contexts, _NEIGHBOURS, weights=weights) for _, weights in _VIEWS]
    odds = np.full(len(views[0]), prior)
    for (say, _), found in zip(_VIEWS, views, strict=True):
        votes = base.vote(sharpened(found), scheme="similarity")
        odds += say * (_logit(votes.shares[:, 0]) - prior)
    first = 1 / (1 + np.exp(-odds))
    shares = np.column_stack([first, 1 - first])[:, : len(options)]
    return Solved.by(views[0], Votes(options, shares, shares.argmax(axis=1)))


def read_quadruples(rows: Iterable[list[str]]) -> tuple[Array, Context]:
    """Indices and contexts from (verb, noun, preposition, object), with names capitalised."""
    batch = read_batch([word for row in rows for word in row])
    lasts = (batch.tokens["start"].searchsorted(batch.origins[1:]) - 1).reshape(-1, 4).T
    context = _describe(batch, [*lasts[[0, 1, 3]]], batch.tokens["shape_"] >= Shape.CAPITALISED)
    return batch.tokens["key"][lasts[2]], context


def resolver_of(rows: list[list[str]]) -> Resolver:
    """From quadruples that each end with their solution."""
    indices, context = read_quadruples(row[:4] for row in rows)
    resolver, solutions = Resolver(Attachment()), np.array([row[4] for row in rows])
    for index, own in groups(indices):
        resolver.bases[index] = CaseBase()
        resolver.bases[index].extend(
            {n: column[own] for n, column in context.items()}, solutions[own]
        )
    return resolver


def _choice(scene: Scene, tokens: Array) -> _Choice:
    own = scene.phrase_of(tokens)
    return _Choice(scene.phrases["governor"][own - 1], own - 1, own)


def _describe(batch: Batch, heads: list[Array], named: Array) -> Context:
    known, context = lexicon(), {}
    for role, tokens in zip(_Choice._fields, heads, strict=True):
        words = batch.words[batch.tokens["word"][tokens]]
        number = batch.tokens["shape_"][tokens] == Shape.NUMBER
        entries, listed = known.entries[words["entry"]], words["entry"] != NONE
        lemmas = known.entries["key"][entries[VERB if role == VERB else NOUN]]
        context[role] = np.where(number, np.uint64(1), np.where(listed, lemmas, words["key"]))
        context[f"{role}-vector"] = units = np.zeros((len(tokens), DIMENSIONS), np.float32)
        _add_vectors(vectors(), words, units)
        units /= np.linalg.norm(units, axis=1, keepdims=True) + 1e-9
        if role != VERB:
            meanings = entries["meaning"] * listed
            meanings[named[tokens] & (known.general[meanings] != Meaning.TIME)] = Meaning.NAME
            meanings[number] = Meaning.QUANTITY
            context[f"{role}-class"] = known.class_keys[meanings]
            context[f"{role}-general"] = known.class_keys[known.general[meanings]]
    return context


def _logit(share: Any) -> Any:
    """No vote is taken as certain."""
    hedged = 0.02 + 0.96 * share
    return np.log(hedged / (1 - hedged))


@compiled
def _add_vectors(table: Vectors, words: Array, out: Array) -> None:
    for row, word in enumerate(words):
        add_vector(table, word, 1.0, out[row])


@compiled
def _mark_triggers(domain: Dictionary, nouns: Array, out: Array) -> None:
    for row in range(len(out)):
        out[row] = entry_of(domain, Part.NOUN.value, nouns[row])[0] != NONE
