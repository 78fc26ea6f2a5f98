"""Propose the spans that may fill roles: first their anchors, then their edges and event types."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from kenmore.extraction.key import Key
from kenmore.extraction.learning.examples import Examples
from kenmore.extraction.learning.fitting import BRISK, Lesson, cross_fit
from kenmore.extraction.learning.scorer import Scorer
from kenmore.extraction.reading import Reading
from kenmore.extraction.spans.anchors import can_anchor, content_tokens, describe_anchors
from kenmore.extraction.spans.edges import edge_lesson, likely_spans
from kenmore.kernel.compiler import Array
from kenmore.triage.policy import sigmoid

UNLIKELY = 0.04  # An anchor with less of a chance is not looked at further.


class Proposals(NamedTuple):
    """Spans of tokens that may fill roles."""

    anchors: Array
    roles: Array
    firsts: Array
    stops: Array
    chances: Array  # That the anchor heads a filler of the role.
    fits: Array  # That this is then its span.
    types: Array  # For each type, the logit that its event is of that type.

    def only(self, chosen: Array) -> "Proposals":
        return Proposals(*(column[chosen] for column in self))


@dataclass(frozen=True)
class Spotter:
    anchors: Scorer
    edges: Scorer
    types: Scorer

    def propose(self, reading: Reading, tokens: Array, described: Examples) -> Proposals:
        chances = sigmoid(self.anchors.logits(described))
        rows, roles = np.nonzero(chances > UNLIKELY)
        owners, firsts, stops, fits = likely_spans(reading, tokens[rows], roles, self.edges)
        asked, _, places, _ = np.unique_all(rows)
        types = self.types.logits(described.only(asked))[places[owners]]
        rows, roles = rows[owners], roles[owners]
        return Proposals(tokens[rows], roles, firsts, stops, chances[rows, roles], fits, types)


def learn_spotter(reading: Reading, key: Key, folds: Array) -> tuple[Spotter, Proposals]:
    """The spotter, and what is proposed in each document by one that has not seen it.

    An answer that is mentioned many times weighs less at each.
    """
    tokens, usable = content_tokens(reading), can_anchor(reading, key.places["anchor"])
    described, documents = describe_anchors(reading, tokens), reading.document[tokens]
    places, shares = key.places[usable], key.shares[usable]
    rows = tokens.searchsorted(places["anchor"])
    roles = np.zeros((len(tokens), len(key.roles)), np.float32)
    np.maximum.at(roles, (rows, places["role"]), np.sqrt(shares))
    weights = (roles + (roles == 0)) * ~np.isin(tokens, key.doubts)[:, None]
    anchors = cross_fit(
        Lesson(described, roles > 0, weights, documents, reading.dropped), folds, True
    )
    edges = cross_fit(edge_lesson(reading, key), folds, True, BRISK)

    answers, _, rows, _ = np.unique_all(rows)
    kinds = np.zeros((len(answers), len(key.types)))
    np.add.at(kinds, (rows, places["type"]), shares)
    totals = kinds.sum(axis=1, keepdims=True)
    weights = np.sqrt(np.minimum(totals, 1)).repeat(len(key.types), axis=1)
    lesson = Lesson(described.only(answers), kinds / totals, weights, documents[answers])
    types = cross_fit(lesson, folds, False, BRISK)

    parts = []
    for fold, scorers in enumerate(zip(anchors.by_fold, edges.by_fold, types.by_fold, strict=True)):
        held = folds[documents] == fold
        parts.append(Spotter(*scorers).propose(reading, tokens[held], described.only(held)))
    proposals = Proposals(*map(np.concatenate, zip(*parts, strict=True)))
    return Spotter(anchors.scorer, edges.scorer, types.scorer), proposals
