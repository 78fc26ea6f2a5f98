"""Join the mentions of one thing, and pick the one that says most."""

from typing import NamedTuple

import numpy as np

from kenmore.circus.analysis import Analysis
from kenmore.english.batch import Batch
from kenmore.kernel.compiler import NONE, Array, Record, compiled, inlined
from kenmore.resolvers.coreference.aliases import join_aliases
from kenmore.resolvers.coreference.constructions import join_constructions
from kenmore.resolvers.coreference.mentions import Form, find_mentions
from kenmore.resolvers.coreference.partition import root_of

_NAMED = 1000  # More than the words of any description.


class Entities(NamedTuple):
    """A row for each phrase. One that is alone, or is no noun phrase, has its own number."""

    first: Array  # The earliest phrase of its entity.
    best: Array  # The fullest name, or else the fullest description; the earliest of equals.


def find_entities(batch: Batch, analysis: Analysis) -> Entities:
    text, mentions = find_mentions(batch, analysis)
    join_aliases(text, mentions)
    join_constructions(text, mentions)
    entities = Entities(*(np.arange(len(analysis.phrases), dtype=np.int32) for _ in range(2)))
    _report(mentions, *np.full((2, len(mentions)), NONE), entities)
    return entities


@compiled
def _report(mentions: Array, firsts: Array, bests: Array, out: Entities) -> None:
    for index, mention in enumerate(mentions):
        if mention.phrase != NONE:
            root = root_of(mentions, index)
            if firsts[root] == NONE:
                firsts[root] = bests[root] = index
            elif _fullness(mention) > _fullness(mentions[bests[root]]):
                bests[root] = index
    for index, mention in enumerate(mentions):
        if mention.phrase != NONE:
            root = root_of(mentions, index)
            out.first[mention.phrase] = mentions[firsts[root]].phrase
            out.best[mention.phrase] = mentions[bests[root]].phrase


@inlined
def _fullness(mention: Record) -> int:
    if mention.form == Form.PRONOUN:
        return 0
    words = 2 * (mention.end - mention.core) + (mention.stop > mention.end)
    return int(words + _NAMED * (mention.form == Form.NAME))
