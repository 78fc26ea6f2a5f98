"""The answer key: the user's answers, placed among a reading's tokens."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kenmore.corpus import Document
from kenmore.corpus.document import Answer, Mention
from kenmore.extraction.alignment import Aligner
from kenmore.extraction.learning.examples import distinct, leaders
from kenmore.extraction.reading import Reading
from kenmore.extraction.spans.anchors import can_anchor
from kenmore.kernel.compiler import Array
from kenmore.kernel.ranges import spread

# A place where an answer is mentioned. Events and things are numbered through all documents.
PLACE = np.dtype(
    [(name, np.int64) for name in "document event type role thing first stop anchor".split()]
)


class Unaligned(NamedTuple):
    """An answer that was not found in its text."""

    place: str
    role: str
    text: str


class AnswerKey(NamedTuple):
    roles: list[str]
    types: list[str]
    places: Array
    doubts: Array  # The anchors of fillers that were left for review.
    reported: Array  # For each document, whether it has an event of each type.
    answers: list[list[Answer]]  # By document, in the text's own spelling where they were found.
    unaligned: list[Unaligned]

    @property
    def eventful(self) -> Array:
        return np.asarray(self.reported.any(axis=1))

    @property
    def shares(self) -> Array:
        """For each place, 1 over the places of its thing. Any one may be why it is an answer."""
        things = self.places["thing"]
        return np.asarray(1 / np.bincount(things[distinct(things, self.places["anchor"])])[things])


def place_answers(reading: Reading, documents: Sequence[Document]) -> AnswerKey:
    answers = [(n, answer) for n, d in enumerate(documents) for answer in d.answers or ()]
    roles = [*dict.fromkeys(r for _, answer in answers for r in answer.roles if answer.roles[r])]
    types = [*dict.fromkeys(answer.type for _, answer in answers)]
    reported = np.zeros((len(documents), len(types)), bool)
    found, doubts, unaligned, thing, aligner = [], [], [], 0, Aligner("")
    respelled: list[list[Answer]] = [[] for _ in documents]
    for event, (number, answer) in enumerate(answers):
        document, kind = documents[number], types.index(answer.type)
        aligner = aligner if aligner.text is document.text else Aligner(document.text)
        reported[number, kind] = True
        spelled: dict[str, list[list[Mention]]] = {role: [] for role in answer.roles}
        respelled[number].append(Answer(answer.type, spelled))
        unsure = (span for text in answer.doubts for span in aligner.find(Mention(text)))
        doubts += [(number, event, kind, 0, 0, *span, 0) for span in unsure]
        for role, things in answer.roles.items():
            for mentions in things:
                spans = sorted({span for mention in mentions for span in aligner.find(mention)})
                found += [(number, event, kind, roles.index(role), thing, *s, 0) for s in spans]
                own = (Mention(document.text[start:end]) for start, end in spans)
                spelled[role].append([*own] or [*mentions])
                if not spans:
                    place = document.place or f"document {document.id}"
                    unaligned.append(Unaligned(place, role, mentions[0].text))
                thing += 1
    places = _among_tokens(reading, found)
    doubted = np.setdiff1d(_among_tokens(reading, doubts)["anchor"], places["anchor"])
    return AnswerKey(
        roles, types, places, doubted, reported, respelled, list(dict.fromkeys(unaligned))
    )


def _among_tokens(reading: Reading, found: Sequence[tuple[int, ...]]) -> Array:
    """From places by their offsets to places by their tokens."""
    places, tokens = np.array(found, PLACE), reading.batch.tokens
    origins = reading.batch.origins[places["document"]]
    places["first"] = tokens["end"].searchsorted(places["first"] + origins, "right")
    places["stop"] = tokens["start"].searchsorted(places["stop"] + origins)
    places = places[places["first"] < places["stop"]]
    places["anchor"] = _anchors(reading, places["first"], places["stop"])
    return np.asarray(places)


def _anchors(reading: Reading, firsts: Array, stops: Array) -> Array:
    """Each span's first head that hangs on nothing inside it, or else its last content word."""
    spans, tokens = spread(firsts, stops)
    phrases, offsets = reading.phrases, tokens - firsts[spans]
    above = phrases.head[phrases.governor[reading.phrase[tokens]]]
    top = reading.is_head(tokens) & ((above < firsts[spans]) | (above >= stops[spans]))
    earliness = 1 / (2 + offsets)
    merits = 2 * can_anchor(reading, tokens) + np.where(top, 1 + earliness, -earliness)
    return np.asarray(tokens[leaders(spans, merits)])
