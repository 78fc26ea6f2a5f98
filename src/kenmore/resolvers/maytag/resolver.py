"""A domain's cases, as the classes and concept activations that the analyzer goes on with."""

from functools import lru_cache

import numpy as np

from kenmore.circus.domains.dictionary import concept_bits
from kenmore.circus.domains.domain import Domain
from kenmore.circus.phrases import Place
from kenmore.corpus.words import members
from kenmore.english.batch import read_batch
from kenmore.kernel.compiler import NONE, Array
from kenmore.resolvers.maytag.tagger import SETTINGS, MayTag
from kenmore.resolvers.scene import Scene


class DomainTagger:
    """A word that the domain lists keeps its listing, unless the cases have that very word."""

    def __init__(self, domain: Domain) -> None:
        self.maytag = MayTag.train(domain.taught, SETTINGS["default"])
        definitions = domain.definitions
        rows = {name: row for row, name in enumerate(domain.class_names)}
        bits = concept_bits(definitions)
        self.values = {
            name: np.array(
                [
                    sum((bits if name == "concept" else rows)[m] for m in members(t))
                    for t in own.tags
                ]
            )
            for name, own in self.maytag.taxonomies.items()
            if name != "pos"
        }
        words = [word for listing in definitions.classes.values() for word in listing.words]
        triggers = [trigger for node in definitions.nodes for trigger in node.triggers]
        self.words, self.triggers = (read_batch(w).tokens["key"] for w in (words, triggers))

    def answer(self, scene: Scene, answers: Array) -> Array:
        codes, keys = self.maytag.tag(scene)[0], scene.batch.tokens["key"]
        phrases, lemmas = scene.syntax.phrases, scene.readings["lemma_key"]
        heads = phrases["head"][phrases["kind"] == Place.NOUN]
        for name in sorted(self.values):  # A specific class comes after a general one, and wins.
            values = self.values[name][codes[name]]
            seen = self.maytag.taxonomies[name].rows(keys) > 0
            listing = self.triggers if name == "concept" else self.words
            listed = np.isin(keys, listing) | np.isin(lemmas, listing)
            sure = (codes[name] != NONE) & (seen | ~listed)
            if name == "concept":
                answers["concepts"][sure] = values[sure]
            else:
                tokens = heads[sure[heads] & (values[heads] != 0)]
                answers["meaning"][tokens] = values[tokens]
        return np.zeros(0, np.int64)


tagger_of = lru_cache(maxsize=4)(DomainTagger)
