"""The cast as a person sees it: each filler with its mentions, its pattern and its precedents."""

import numpy as np

from kenmore.extraction.dictionary import Dictionary, Sightings
from kenmore.extraction.events.cast import Cast
from kenmore.extraction.reading import Reading
from kenmore.extraction.results import Filler
from kenmore.kernel.compiler import NONE, Array

# What a filler says of its event's status, and with what weight.
Testimony = tuple[int, float]
_SMALL_SAY = 0.05


def present(
    reading: Reading, cast: Cast, dictionary: Dictionary
) -> tuple[list[Filler], list[Testimony]]:
    best = cast.best
    rows, seen = dictionary.leads(reading, cast.owners, cast.tokens, best.roles)
    spans = reading.spans(best.firsts, best.stops)
    mentions = reading.spans(*_mention_bounds(reading, cast))
    openings = cast.owners.searchsorted(np.arange(len(rows) + 1)).tolist()
    columns = spans, cast.scores.tolist(), rows.tolist(), reading.spans(seen.firsts, seen.stops)
    fillers = []
    for number, (span, score, row, match) in enumerate(zip(*columns, strict=True)):
        pattern, *record = dictionary.record(row)
        named = tuple(mentions[openings[number] : openings[number + 1]])
        fillers.append(Filler._make((*span, score, pattern, match, *record, named)))

    return fillers, _testimonies(reading, cast, seen, dictionary.weights[rows])


def _testimonies(reading: Reading, cast: Cast, seen: Sightings, weights: Array) -> list[Testimony]:
    """A pattern's trigger is the event's own word. Without one, the nearest verb has a small say.

    An aim is always uncertain, which says little of its event: "formed a venture to make steel".
    """
    phrases, patterned = reading.phrases, seen.matches != NONE
    matches = reading.patterns.matches[seen.matches[patterned]]
    triggers = phrases.climb(reading.phrase[cast.best.anchors], ~phrases.is_verb)
    statuses = phrases.status[triggers]
    triggers[patterned], statuses[patterned] = (
        matches["trigger"],
        reading.patterns.statuses(matches),
    )
    aims = phrases.is_purpose[phrases.climb(triggers, ~phrases.is_verb)]
    weights = (
        np.maximum(weights * patterned, _SMALL_SAY) * np.where(aims, _SMALL_SAY, 1) * cast.scores
    )
    return list(zip(statuses.tolist(), weights.tolist(), strict=True))


def _mention_bounds(reading: Reading, cast: Cast) -> tuple[Array, Array]:
    """The filler's own words where they recur, and otherwise the mention's phrase."""
    best, tokens, owners = cast.best, cast.tokens, cast.owners
    firsts = reading.beside(tokens, (best.firsts - best.anchors)[owners])
    stops = reading.beside(tokens, (best.stops - 1 - best.anchors)[owners]) + 1
    alike = reading.spelling(firsts, stops) == reading.spelling(best.firsts, best.stops)[owners]
    alike &= (firsts != NONE) & (stops != 0)
    phrase, heads = reading.phrase[tokens], reading.is_head(tokens)
    others = (
        np.where(heads, reading.phrases.body[phrase], tokens),
        np.where(heads, reading.phrases.stop[phrase], tokens + 1),
    )
    return np.where(alike, firsts, others[0]), np.where(alike, stops, others[1])
