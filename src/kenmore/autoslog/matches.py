"""Where patterns occur in a batch: a domain's concept nodes if it has any, or else AutoSlog's."""

from typing import NamedTuple

import numpy as np

from kenmore.autoslog.patterns import pattern_key, proposals
from kenmore.circus.analysis import Analysis
from kenmore.circus.domains.domain import Domain
from kenmore.circus.links import Slot
from kenmore.english.batch import Batch
from kenmore.kernel.compiler import NONE, Array, Record, compiled, inlined
from kenmore.kernel.hashing import Key, combine
from kenmore.resolvers.resolution import analyze

# A pattern with one filler, or with none. `trigger`, `partner` and `filler` number phrases.
MATCH = np.dtype(
    [
        ("key", np.uint64),  # Of the signature, with its status.
        ("feature", np.uint64),  # The key of the filler's class.
        ("sentence", np.int32),
        ("instance", np.int32),  # Shared by the fillers of one frame, whose number it is.
        ("trigger", np.int32),
        ("partner", np.int32),  # The verb before an infinitive, or the preposition.
        ("filler", np.int32),
        ("slot", np.int32),
        ("form", np.int8),  # NONE for a domain's node.
    ],
    align=True,
)


class Matched(NamedTuple):
    batch: Batch
    domain: Domain
    analysis: Analysis
    matches: Array

    def spans(self, matches: Array) -> tuple[Array, Array]:
        """Where each match starts and ends: it runs from its trigger to its filler."""
        fillers = np.where(matches["filler"] == NONE, matches["trigger"], matches["filler"])
        parts, phrases = np.stack([matches["trigger"], fillers]), self.analysis.phrases
        first, stop = phrases["body"][parts].min(axis=0), phrases["stop"][parts].max(axis=0)
        return self.batch.tokens["start"][first], self.batch.tokens["end"][stop - 1]


def match(batch: Batch, domain: Domain, chosen: Array | None = None) -> Matched:
    analysis = analyze(batch, domain, chosen)
    features = domain.dictionary.class_keys[domain.dictionary.features]
    if domain.definitions.nodes:
        matches = np.empty(len(analysis.frames) + len(analysis.fills), MATCH)
        count = _match_frames(analysis, features, matches)
    else:
        matches = np.empty(2 * len(analysis.links), MATCH)
        count = _match_links(analysis, features, matches)
    return Matched(batch, domain, analysis, matches[:count])


def match_slots(domain: Domain) -> list[str]:
    """What a match's `slot` numbers: the domain's slots, or else syntactic positions."""
    return domain.slot_names if domain.definitions.nodes else [slot.name.lower() for slot in Slot]


@compiled
def _match_links(analysis: Analysis, features: Array, matches: Array) -> int:
    phrases, count = analysis.phrases, 0
    for sentence in range(len(analysis.link_openings) - 1):
        first, stop = analysis.link_openings[sentence], analysis.link_openings[sentence + 1]
        for link in analysis.links[first:stop]:
            for form, trigger, partner in proposals(phrases, link):
                if trigger != NONE:
                    found = matches[count]
                    found.sentence, found.instance = sentence, count
                    found.form, found.trigger, found.partner = form, trigger, partner
                    slot = Slot.OBJECT.value if link.slot == Slot.PREDICATE else link.slot
                    _fill(phrases, features, found, slot, link.filler)
                    key = pattern_key(phrases, form, trigger, partner)
                    found.key = _with_status(key, phrases[link.trigger])
                    count += 1
    return count


@compiled
def _match_frames(analysis: Analysis, features: Array, matches: Array) -> int:
    count = 0
    for number, frame in enumerate(analysis.frames):
        word = analysis.readings[frame.token].lemma_key if frame.entry == NONE else Key(frame.entry)
        for index in range(frame.first_fill, max(frame.stop_fill, frame.first_fill + 1)):
            found = matches[count]
            found.sentence, found.instance = frame.sentence, number
            found.form, found.trigger, found.partner = NONE, frame.phrase, NONE
            found.slot, found.filler, found.feature = NONE, NONE, 0
            if index < frame.stop_fill:
                fill = analysis.fills[index]
                _fill(analysis.phrases, features, found, fill.slot, fill.filler)
            found.key = _with_status(combine(frame.node, word), analysis.phrases[frame.phrase])
            count += 1
    return count


@inlined
def _fill(phrases: Array, features: Array, found: Record, slot: int, filler: int) -> None:
    found.slot, found.filler, found.feature = slot, filler, features[phrases[filler].meaning]


@inlined
def _with_status(key: Key, phrase: Record) -> Key:
    return combine(key, phrase.status)
