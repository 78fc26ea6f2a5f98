"""The cast as a person sees it: each filler with its mentions, its pattern and its precedents."""

from bisect import bisect
from collections.abc import Iterable

import numpy as np

from kenmore.extraction.dictionary import Dictionary, Sightings
from kenmore.extraction.events.cast import Cast
from kenmore.extraction.reading import Reading
from kenmore.extraction.results import Filler, Span
from kenmore.kernel.compiler import NONE, Array
from kenmore.kernel.tuples import grouped

MOST_MENTIONS = 20
_SMALL_SAY = 0.05

Testimony = tuple[int, float]  # What a filler says of its event, and with what weight.


class Presenter:
    def __init__(self, reading: Reading, cast: Cast, dictionary: Dictionary) -> None:
        best, scores = cast.best, cast.scores.tolist()
        rows, seen = dictionary.leads(reading, cast.owners, cast.tokens, best.roles)
        spans = reading.spans(best.firsts, best.stops)
        matches = reading.spans(seen.firsts, seen.stops)
        mentions = grouped(reading.spans(*_mention_bounds(reading, cast)), cast.owners, len(rows))
        records = map(dictionary.record, rows.tolist())
        self._fillers = [
            Filler._make((*span, score, pattern, match, *record, tuple(own)))
            for span, score, (pattern, *record), match, own in zip(
                spans, scores, records, matches, mentions, strict=True
            )
        ]
        homes, _, places, _ = np.unique_all(reading.sentence[best.anchors])
        self._sentences = reading.sentence_spans(homes)
        self._homes = list(zip(places.tolist(), scores, strict=True))
        self._statuses = _testimonies(reading, cast, seen, dictionary.weights[rows])

    def evidence(self, fillers: list[int]) -> list[Span]:
        return [self._sentences[home] for home in _by_weight(self._homes[f] for f in fillers)]

    def status(self, fillers: list[int]) -> int:
        return _by_weight(self._statuses[filler] for filler in fillers)[0]

    def filler(self, number: int, evidence: list[Span]) -> Filler:
        """As one event has it: at the same words in its own sentences, if they recur there."""
        filler = self._fillers[number]
        if len(filler.mentions) == 1:
            return filler
        middle = bisect(filler.mentions, (evidence[0].start,))
        first = max(min(middle - MOST_MENTIONS // 2, len(filler.mentions) - MOST_MENTIONS), 0)
        near = filler.mentions[first : first + MOST_MENTIONS]
        own = Span(*filler[:3])
        inside = (
            span
            for span in (own, *near)
            if span.text == own.text and any(s.start <= span.start < s.end for s in evidence)
        )
        start, end, _ = next(inside, own)
        return filler._replace(start=start, end=end, mentions=near)


def _by_weight(testimonies: Iterable[Testimony]) -> list[int]:
    totals: dict[int, float] = {}
    for value, weight in testimonies:
        totals[value] = totals.get(value, 0.0) + weight
    return sorted(totals, key=totals.__getitem__, reverse=True)


def _testimonies(reading: Reading, cast: Cast, seen: Sightings, weights: Array) -> list[Testimony]:
    """A pattern's trigger is the event's own word. Without one, the nearest verb has a small say.

    An aim is always uncertain, which says little of its event: "formed a venture to make steel".
    """
    phrases, patterned = reading.phrases, seen.matches != NONE
    matches = reading.patterns.matches[seen.matches[patterned]]
    triggers = phrases.verb[reading.phrase[cast.best.anchors]]
    statuses = phrases.status[triggers]
    triggers[patterned] = matches["trigger"]
    statuses[patterned] = reading.patterns.statuses(matches)
    aims = phrases.is_purpose[phrases.verb[triggers]]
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
    phrase_firsts = np.where(heads, reading.phrases.body[phrase], tokens)
    phrase_stops = np.where(heads, reading.phrases.stop[phrase], tokens + 1)
    return np.where(alike, firsts, phrase_firsts), np.where(alike, stops, phrase_stops)
