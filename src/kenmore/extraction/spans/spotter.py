"""Propose the spans that may fill roles: first their anchors, then their edges and event types."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from kenmore.extraction.close import (
    NO_OPINION,
    Opinion,
    Question,
    WordReader,
    promising,
    stretches_of,
)
from kenmore.extraction.learning.examples import Examples
from kenmore.extraction.learning.scorer import Scorer
from kenmore.extraction.reading import Reading
from kenmore.extraction.spans.anchors import content_tokens, describe_anchors
from kenmore.extraction.spans.edges import likely_spans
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
    trusts: Array  # For an Opinion. All are 0 if there is no close reader.

    def propose(self, reading: Reading, reader: WordReader | None) -> Proposals:
        tokens, opinion = content_tokens(reading), NO_OPINION
        described = describe_anchors(reading, tokens)
        logits = self.anchors.logits(described)
        if reader:
            read, _, stretches = stretches_of(reading, promising(reading, tokens, sigmoid(logits)))
            theirs = reader.tag(stretches)
            reached = ~np.isnan(theirs[:, 0])
            opinion = Opinion(read[reached], theirs[reached], logits.shape[1], self.trusts)
        return self.around(reading, tokens, described, logits, opinion)

    def around(
        self, reading: Reading, tokens: Array, described: Examples, logits: Array, opinion: Opinion
    ) -> Proposals:
        """The spans around those of the tokens that are likely anchors."""
        chances = sigmoid(opinion.joined(Question.ANCHOR, tokens, logits))
        rows, roles = np.nonzero(chances > UNLIKELY)
        owners, firsts, stops, fits = likely_spans(
            reading, tokens[rows], roles, self.edges, opinion
        )
        asked, _, places, _ = np.unique_all(rows)
        types = opinion.joined(
            Question.TYPE, tokens[asked], self.types.logits(described.only(asked))
        )
        rows, roles, types = rows[owners], roles[owners], types[places[owners]]
        return Proposals(tokens[rows], roles, firsts, stops, chances[rows, roles], fits, types)
