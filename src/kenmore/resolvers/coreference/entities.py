"""Join the mentions of one thing, and pick the one that says most."""

from typing import NamedTuple

import numpy as np

from kenmore.circus.analysis import Analysis
from kenmore.english.batch import Batch
from kenmore.kernel.compiler import NONE, Array, Record, compiled, inlined
from kenmore.resolvers.coreference.aliases import join_aliases
from kenmore.resolvers.coreference.anaphors import join_anaphors
from kenmore.resolvers.coreference.constructions import join_constructions
from kenmore.resolvers.coreference.mentions import Form, find_mentions
from kenmore.resolvers.coreference.partition import root_of
from kenmore.resolvers.coreference.speakers import join_speakers
from kenmore.resolvers.coreference.text import Text

_NAMED = 1 << 32  # More than the letters of any description.


class Entities(NamedTuple):
    """A row for each phrase. One that is alone, or is no noun phrase, has its own number."""

    first: Array  # The earliest phrase of its entity.
    best: Array  # The fullest name, or else the fullest description; the earliest of equals.


def find_entities(batch: Batch, analysis: Analysis) -> Entities:
    text, mentions = join_by_rule(batch, analysis)
    join_anaphors(text, mentions)
    entities = Entities(*(np.arange(len(analysis.phrases), dtype=np.int32) for _ in range(2)))
    firsts, bests = np.full((2, len(mentions)), NONE)
    _report(text, mentions, firsts, bests, entities)
    return entities


def join_by_rule(batch: Batch, analysis: Analysis) -> tuple[Text, Array]:
    """The mentions, with the links that need no cases."""
    text, mentions = find_mentions(batch, analysis)
    join_aliases(text, mentions)
    join_constructions(text, mentions)
    join_speakers(text, mentions)
    return text, mentions


@compiled
def _report(text: Text, mentions: Array, firsts: Array, bests: Array, out: Entities) -> None:
    for index, mention in enumerate(mentions):
        if mention.phrase != NONE:
            root = root_of(mentions, index)
            if firsts[root] == NONE:
                firsts[root] = bests[root] = index
            elif _fullness(text, mention) > _fullness(text, mentions[bests[root]]):
                bests[root] = index
    for index, mention in enumerate(mentions):
        if mention.phrase != NONE:
            root = root_of(mentions, index)
            out.first[mention.phrase] = mentions[firsts[root]].phrase
            out.best[mention.phrase] = mentions[bests[root]].phrase


@inlined
def _fullness(text: Text, mention: Record) -> int:
    """Titles do not count."""
    letters = 0
    for token in text.tokens[mention.core : mention.stop]:
        letters += token.end - token.start - token.abbreviated
    return 0 if mention.form == Form.PRONOUN else letters + _NAMED * (mention.form == Form.NAME)
