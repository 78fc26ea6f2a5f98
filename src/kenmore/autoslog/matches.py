"""Where patterns occur in a batch: a domain's concept nodes if it has any, or else AutoSlog's."""

from typing import NamedTuple

import numpy as np

from kenmore.autoslog.patterns import Form, pattern_key, proposals
from kenmore.circus.analysis import Analysis
from kenmore.circus.domains.domain import Domain
from kenmore.circus.links import Slot
from kenmore.english.batch import Batch
from kenmore.kernel.compiler import NONE, Array, Record, compiled, inlined
from kenmore.kernel.hashing import Key, combine
from kenmore.kernel.sets import one_of
from kenmore.resolvers.resolution import analyze

# A pattern with one filler, or with none. `trigger`, `partner` and `filler` number phrases.
MATCH = np.dtype(
    [
        ("key", np.uint64),  # Of the signature, with its status.
        ("plain", np.uint64),  # The same without its status.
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
_LINKING = Form.SUBJECT_OF_AUXILIARY_NOUN, Form.OBJECT_OF_NOUN_AUXILIARY


class Matched(NamedTuple):
    batch: Batch
    domain: Domain
    analysis: Analysis
    matches: Array

    def without(self, dropped: Array) -> "Matched":
        return self._replace(matches=self.matches[~dropped]) if dropped.any() else self

    def spans(self, matches: Array) -> tuple[Array, Array]:
        """Where each match starts and ends: it runs from its trigger to its filler."""
        fillers = np.where(matches["filler"] == NONE, matches["trigger"], matches["filler"])
        parts, phrases = np.stack([matches["trigger"], fillers]), self.analysis.phrases
        first, stop = phrases["body"][parts].min(axis=0), phrases["stop"][parts].max(axis=0)
        return self.batch.offsets(first, stop)

    def statuses(self, matches: Array) -> Array:
        """Each trigger's, but "the judge was not the victim" has that of its verb."""
        phrases, triggers = self.analysis.phrases, matches["trigger"]
        linking = one_of(matches["form"], _LINKING)
        return np.asarray(
            phrases["status"][np.where(linking, phrases["governor"][triggers], triggers)]
        )


def match(batch: Batch, domain: Domain, chosen: Array | None = None) -> Matched:
    return matched_in(batch, domain, analyze(batch, domain, chosen))


def matched_in(batch: Batch, domain: Domain, analysis: Analysis) -> Matched:
    if not domain.definitions.nodes:
        return proposed(batch, domain, analysis)
    matches = np.empty(len(analysis.frames) + len(analysis.fills), MATCH)
    count = _match_frames(analysis, _features(domain), matches)
    return Matched(batch, domain, analysis, matches[:count])


def proposed(batch: Batch, domain: Domain, analysis: Analysis) -> Matched:
    """AutoSlog's own patterns, whatever nodes the domain has."""
    matches = np.empty(2 * len(analysis.links), MATCH)
    count = _match_links(analysis, _features(domain), matches)
    return Matched(batch, domain, analysis, matches[:count])


def _features(domain: Domain) -> Array:
    return np.asarray(domain.dictionary.class_keys[domain.dictionary.features])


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
                    found.plain = pattern_key(phrases, form, trigger, partner)
                    found.key = _with_status(found.plain, phrases[link.trigger])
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
            found.plain = combine(frame.node, word)
            found.key = _with_status(found.plain, analysis.phrases[frame.phrase])
            count += 1
    return count


@inlined
def _fill(phrases: Array, features: Array, found: Record, slot: int, filler: int) -> None:
    found.slot, found.filler, found.feature = slot, filler, features[phrases[filler].meaning]


@inlined
def _with_status(key: Key, phrase: Record) -> Key:
    return combine(key, phrase.status)
