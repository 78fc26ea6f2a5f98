"""Predictive semantics: the buffers fill a frame's slots."""

from typing import NamedTuple

import numpy as np

from kenmore.circus.domains.definitions import CLAUSE, SELF
from kenmore.circus.domains.dictionary import (
    ALLOWED,
    PREFERRED,
    Dictionary,
)
from kenmore.circus.links import Slot
from kenmore.circus.phrases import Relation, clause_of, is_verb, leader_of
from kenmore.kernel.compiler import NONE, Array, Record, as_int, compiled, inlined
from kenmore.kernel.hashing import Key, key_of

FRAME = np.dtype(
    [
        ("node", np.int32),
        ("entry", np.int32),  # The trigger as the dictionary lists it, or NONE if it was taught.
        ("sentence", np.int32),
        ("phrase", np.int32),
        ("token", np.int32),
        ("first", np.int32),  # The tokens of the trigger, which may be several.
        ("last", np.int32),
        ("first_fill", np.int32),
        ("stop_fill", np.int32),
    ]
)
FILL = np.dtype([("slot", np.int32), ("filler", np.int32), ("preposition", np.int32)])

_OF = key_of("of")


class Site(NamedTuple):
    """One sentence, with the batch's columns."""

    tokens: Array
    readings: Array
    phrases: Array
    answers: Array  # Empty, or one for each token.
    links: Array  # The sentence's own.
    first: int  # Its tokens.
    stop: int


class Frames(NamedTuple):
    """A full array has its last row overwritten, and `counts` say how much room it needs."""

    frames: Array
    fills: Array
    counts: Array


@compiled
def fill_slots(domain: Dictionary, site: Site, frame: Record, out: Frames) -> bool:
    """Returns whether every slot that the node needs was filled."""
    node = domain.nodes[frame.node]
    for slot in domain.slots[node.first_slot : node.stop_slot]:
        if not _fill_slot(domain, site, as_int(frame.phrase), slot, out) and slot.needed:
            return False
    return True


@inlined
def _fill_slot(domain: Dictionary, site: Site, trigger: int, slot: Record, out: Frames) -> bool:
    """Take the first buffer whose content is preferred or, failing that, allowed."""
    fits = domain.fits[slot.constraints]
    for level, loosely in (
        (PREFERRED, False),
        (PREFERRED, True),
        (ALLOWED, False),
        (ALLOWED, True),
    ):
        for source in domain.sources[slot.first_source : slot.stop_source]:
            if source.buffer == SELF or source.buffer == CLAUSE:
                filler = trigger if source.buffer == SELF else site.phrases[trigger].lb
                if filler != NONE and fits[site.phrases[filler].meaning] >= level:
                    _add_fill(out, slot, filler, NONE)
                    return True
                continue
            for link in site.links:
                if link.slot != source.buffer or fits[site.phrases[link.filler].meaning] < level:
                    continue
                if _supplies(site.phrases, link, source.preposition_key, trigger, loosely):
                    _add_members(site, link, fits, trigger, slot, out)
                    return True
    return False


@inlined
def _supplies(phrases: Array, link: Record, preposition: Key, trigger: int, loosely: bool) -> bool:
    """Whether a link is in the trigger's buffer.

    As in CIRCUS, a frame can claim a later prepositional phrase that syntax attached lower down,
    and an object can claim its verb's. "Of" always stays where it is.
    """
    clause = clause_of(phrases, trigger)
    if link.slot != Slot.PREPOSITIONAL:
        return bool(link.trigger == clause and link.filler != trigger)
    if phrases[link.preposition].preposition_key != preposition:
        return False
    if link.trigger == trigger or not loosely or preposition == _OF or link.filler < trigger:
        return bool(link.trigger == trigger)
    host = link.trigger
    while host != trigger and not is_verb(phrases[host]) and phrases[host].governor != NONE:
        host = phrases[host].governor
    as_object = phrases[leader_of(phrases, trigger)].relation == Relation.OBJECT
    return bool(host == trigger or (as_object and host == clause))


@inlined
def _add_members(
    site: Site, chosen: Record, fits: Array, trigger: int, slot: Record, out: Frames
) -> None:
    """Each joined noun phrase and appositive fills the slot, if the hard constraints allow it."""
    for link in site.links:
        same = link.trigger == chosen.trigger and link.preposition == chosen.preposition
        if same and link.slot == chosen.slot and link.filler != trigger:
            if fits[site.phrases[link.filler].meaning]:
                _add_fill(out, slot, link.filler, link.preposition)


@inlined
def _add_fill(out: Frames, slot: Record, filler: int, preposition: int) -> None:
    if slot.name != NONE:
        fill = out.fills[min(out.counts[1], len(out.fills) - 1)]
        fill.slot, fill.filler, fill.preposition = slot.name, filler, preposition
        out.counts[1] += 1
