"""Conjunction or appositive: is the noun phrase after a comma another thing, or the same one?"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from kenmore.cases import CaseBase
from kenmore.cases.solver import Method
from kenmore.circus.analysis import Analysis
from kenmore.circus.phrases import Place, Relation
from kenmore.english.lexicon import lexicon
from kenmore.english.tags import Tag
from kenmore.kernel.compiler import NONE, Array
from kenmore.kernel.hashing import key_of
from kenmore.kernel.sets import one_of
from kenmore.resolvers.scene import Context, Scene, class_keys, pick
from kenmore.resolvers.task import DOUBT, Solved, Task

_RELATIONS = {"conjunct": Relation.CONJUNCT, "appositive": Relation.APPOSITIVE}
_LOOK_AHEAD = 12  # Tokens in which to look for the "and" that ends a list.
# What each feature is worth: those of the pair, then those of the shared description.
_WEIGHTS = {
    "and-ahead": 3.0, "in-list": 2.0, "kinds": 2.0, "alike": 1.0, "openings": 1.0,
    "general": 1.0, "partner-general": 1.0, "fol1-word": 1.0, "fol1-pos": 1.0, "fol2-pos": 1.0,
}  # fmt: skip


class Apposition(Task):
    title = "Lists and other names"
    question = "Is “{}” another thing, or another name for the same one?"

    def arises(self, scene: Scene) -> Array:
        """At the head of a bare noun phrase that follows a comma and shares another's slot."""
        phrases = scene.phrases
        listed = phrases[one_of(phrases["relation"], list(_RELATIONS.values()))]
        partners = phrases[listed["governor"]]
        nouns = (listed["kind"] == Place.NOUN) & (partners["kind"] == Place.NOUN)
        bare = (listed["first"] == listed["body"]) & (partners["head"] < listed["head"])
        comma = scene.batch.tokens["key"][listed["first"] - 1] == key_of(",")
        return np.asarray(listed["head"][nouns & bare & comma])

    def options(self, scene: Scene, token: int) -> Mapping[Any, str]:
        partner = scene.spell(int(scene.phrases["governor"][scene.phrase_of(token)]))
        return {"conjunct": f"as well as {partner}", "appositive": f"the same as {partner}"}

    def apply(self, scene: Scene, token: int, solution: str, answers: Array) -> None:
        partner = scene.phrases["governor"][scene.phrase_of(token)]
        answers[["governor", "relation"]][token] = (
            scene.phrases["head"][partner],
            _RELATIONS[solution],
        )

    def taken(self, scene: Scene, token: int, analysis: Analysis) -> str | None:
        relation = analysis.phrases["relation"][scene.phrase_of(token)]
        return next((name for name in _RELATIONS if _RELATIONS[name] == relation), None)

    def context(self, scene: Scene, tokens: Array) -> Context:
        own = scene.phrase_of(tokens)
        phrase, tags, general = scene.phrases[own], scene.readings["tag"], lexicon().general
        partner = scene.phrases[phrase["governor"]]
        ahead = np.column_stack([scene.beside(tokens, n) for n in range(1, _LOOK_AHEAD)])
        closers = one_of(tags[ahead], (Tag.CONJUNCTION, Tag.PAST, Tag.PRESENT, Tag.AUXILIARY))
        closer = tags[ahead[np.arange(len(ahead)), (closers & (ahead >= 0)).argmax(axis=1)]]
        pair = {
            "and-ahead": closer == Tag.CONJUNCTION,
            "in-list": phrase["governor"] < own - 1,
            "kinds": 32 * phrase["tag"].astype(int) + partner["tag"],
            "alike": general[phrase["meaning"]] == general[partner["meaning"]],
            "openings": 32 * tags[phrase["body"]].astype(int) + tags[partner["body"]],
        }
        after, second = scene.beside(tokens, 1), scene.beside(tokens, 2)
        shared = {"fol1-word": pick(scene.batch.tokens["key"], after)}
        for name, others in ("fol1-pos", after), ("fol2-pos", second):
            shared[name] = pick(tags, others) + (others != NONE)
        for name, rows in ("general", phrase), ("partner-general", partner):
            shared[name] = class_keys(general[rows["meaning"]])
        return shared | {name: column.astype(np.uint64) + 1 for name, column in pair.items()}

    def solve(self, base: CaseBase, scene: Scene, tokens: Array) -> Solved:
        solver = Method(5, weighting=_WEIGHTS, scheme="similarity").fit(base)
        return Solved.by(*solver.solve(self.context(scene, tokens)))

    def matters(self, scene: Scene, tokens: Array) -> Array:
        return np.asarray(scene.phrases["doubt"][scene.phrase_of(tokens)] >= DOUBT)
