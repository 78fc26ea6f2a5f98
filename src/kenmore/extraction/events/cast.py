"""The fillers that were chosen from a batch, and the scenes in which they appear."""

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np

from kenmore.circus.phrases import Status
from kenmore.extraction.events.choice import Chosen
from kenmore.extraction.events.things import Things
from kenmore.extraction.learning.examples import distinct, joined
from kenmore.extraction.reading import Reading
from kenmore.extraction.skim import Skimmed
from kenmore.extraction.spans.spotter import Proposals
from kenmore.kernel.compiler import NONE, Array


class Cast(NamedTuple):
    """A row for each filler, in the order of the text; then one for each of their mentions."""

    things: Array
    best: Proposals
    scores: Array
    owners: Array
    tokens: Array

    @classmethod
    def of(cls, reading: Reading, things: Things, choice: Chosen) -> "Cast":
        """Its mentions are those that read as it does, and the others of their entities."""
        order = np.lexsort((things.best.roles[choice.things], things.best.anchors[choice.things]))
        chosen, scores = choice.things[order], choice.scores[order]
        fillers, proposals = joined(chosen, things.owners)
        anchors = things.proposals.anchors[proposals]
        # One mention of an entity is enough to find the rest.
        entities = reading.entity_at(anchors)
        firsts = distinct(fillers, np.where(entities == NONE, ~anchors, entities))
        places, tokens = reading.mentions_of(anchors[firsts])
        owners = fillers[firsts][places]
        order = np.lexsort((tokens, owners))
        return cls(chosen, things.best.only(chosen), scores, owners[order], tokens[order])


@dataclass(slots=True)
class Scene:
    """Clauses that tell of one event, as far as is known. Fillers are rows of the cast."""

    sentences: list[int]
    own: list[int]  # The fillers whose likeliest mention is here.
    present: set[int]  # Those with any mention in these sentences.
    types: list[float]  # The chance of each, times the sum of its own fillers' scores.
    denial: float  # The scores of those in negated clauses, less those of the others.

    def absorb(self, other: "Scene") -> None:
        self.sentences += other.sentences
        self.own += other.own
        self.denial += other.denial
        self.present |= other.present
        self.types = [a + b for a, b in zip(self.types, other.types, strict=True)]


def scenes_of(reading: Reading, cast: Cast, skimmed: Skimmed) -> dict[int, list[Scene]]:
    """By document: one for each clause with a subject of its own that holds a filler."""
    anchors, phrases = cast.best.anchors, reading.phrases
    sentences, present = reading.sentence[anchors], dict[int, set[int]]()
    for sentence, filler in zip(
        reading.sentence[cast.tokens].tolist(), cast.owners.tolist(), strict=True
    ):
        present.setdefault(sentence, set()).add(filler)
    clauses = phrases.climb(reading.phrase[anchors], ~phrases.stands_alone).tolist()
    types = skimmed.type_chances(sentences, cast.best.types) * cast.scores[:, None]
    negated = phrases.status[phrases.verb[reading.phrase[anchors]]] == Status.NEGATED
    denials = np.where(negated, cast.scores, -cast.scores).tolist()
    columns = (
        reading.document[anchors].tolist(),
        sentences.tolist(),
        clauses,
        types.tolist(),
        denials,
    )
    rows, result = enumerate(zip(*columns, strict=True)), {}
    for document, fillers in groupby(rows, lambda row: row[1][0]):
        scenes: dict[tuple[int, int], Scene] = {}
        for filler, (_, sentence, clause, chances, denial) in fillers:
            scene = Scene([sentence], [filler], {*present[sentence]}, chances, denial)
            if scenes.setdefault((sentence, clause), scene) is not scene:
                scenes[sentence, clause].absorb(scene)
        result[document] = list(scenes.values())
    return result
