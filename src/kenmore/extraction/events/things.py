"""From proposed spans to a document's fillers: pool those that read alike, and judge each once."""

from typing import NamedTuple

import numpy as np

from kenmore.extraction.learning.examples import highest, leaders, numbered
from kenmore.extraction.reading import Reading
from kenmore.extraction.skim import Skimmed
from kenmore.extraction.spans.spotter import Proposals
from kenmore.kernel.compiler import NONE, Array
from kenmore.triage.blend import capped_logit


class Things(NamedTuple):
    """A thing is a spelling in one role of one document."""

    proposals: Proposals
    owners: Array  # Each proposal's thing.
    best: Proposals  # Each thing's likeliest proposal.
    chances: Array  # That proposal's, with those of other anchors for the same span.


def pool(reading: Reading, proposals: Proposals) -> Things:
    anchors, roles, firsts, stops, chances, fits, _ = proposals
    spans = numbered(firsts, stops, roles)
    summed = np.minimum(np.bincount(spans, chances * fits), 0.99)[spans]
    owners = numbered(reading.document[anchors], roles, reading.spelling(firsts, stops))
    best = leaders(owners, summed + 1e-3 * chances * fits)
    return Things(proposals, owners, proposals.only(best), summed[best])


def traits_of(reading: Reading, things: Things, skimmed: Skimmed, width: int) -> Array:
    """What the judge weighs, for `width` roles. The first is the thing's own logit."""
    proposals, owners, best, chances = things
    count = len(chances)
    anchors, roles, documents = best.anchors, best.roles, reading.document[best.anchors]
    rivals, entities = numbered(documents, roles), reading.entity_at(anchors)
    totals = np.bincount(owners, proposals.chances * proposals.fits)
    phrase, alone = reading.phrase[anchors], NONE - np.arange(count)
    by_role = np.eye(width)[roles] * chances[:, None]

    def stronger(*columns: Array) -> Array:
        """The chance of the likeliest rival that shares these, if it is another."""
        groups = numbered(rivals, *columns)
        tops = leaders(groups, chances + totals)[groups]
        return np.asarray(chances[tops] * (tops != np.arange(count)))

    def in_other_roles(*columns: Array) -> Array:
        groups = numbered(documents, *columns)
        return np.asarray(highest(groups, by_role, count)[groups] * (by_role == 0))

    traits = (
        capped_logit(chances),
        np.ones(count),
        capped_logit(best.fits),
        np.log(totals / chances),
        np.log(np.bincount(owners)),
        totals / np.bincount(rivals, totals)[rivals],
        stronger(),
        stronger(reading.stem[anchors]),
        stronger(np.where(entities == NONE, alone, entities)),
        stronger(reading.sentence[anchors]),
        in_other_roles(reading.spelling(best.firsts, best.stops)).max(axis=1),
        in_other_roles(reading.word[anchors]).max(axis=1),
        in_other_roles(np.where(entities == NONE, alone, entities)).max(axis=1),
        in_other_roles(reading.sentence[anchors]).sum(axis=1),
        in_other_roles().sum(axis=1),
        highest(owners, skimmed.sentences[reading.sentence[proposals.anchors]] + 9, count) - 9,
        skimmed.documents[documents],
        np.log(best.stops - best.firsts),
        reading.is_name(anchors),
        (entities != NONE) & (reading.fullest[phrase] != phrase),
    )
    return np.stack(traits, axis=1, dtype=np.float64)
