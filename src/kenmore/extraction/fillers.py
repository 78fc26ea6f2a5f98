"""The cast as a person sees it: each filler with its mentions, its pattern and its precedents."""

import numpy as np

from kenmore.extraction.cast import Cast
from kenmore.extraction.dictionary import Dictionary
from kenmore.extraction.reading import Reading
from kenmore.extraction.results import Filler
from kenmore.kernel.compiler import NONE

# What a filler says of its event's status, and with what weight.
Testimony = tuple[int, float]


def present(
    reading: Reading, cast: Cast, dictionary: Dictionary
) -> tuple[list[Filler], list[Testimony]]:
    best, phrases = cast.best, reading.phrases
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

    # A pattern's trigger is the event's own word. Without one, the nearest verb has a small say.
    patterned = seen.matches != NONE
    statuses = phrases.status[phrases.climb(reading.phrase[best.anchors], ~phrases.is_verb)]
    statuses[patterned] = reading.patterns.statuses(
        reading.patterns.matches[seen.matches[patterned]]
    )
    weights = np.where(patterned, np.maximum(dictionary.weights[rows], 0.05), 0.05) * cast.scores
    return fillers, list(zip(statuses.tolist(), weights.tolist(), strict=True))


def _mention_bounds(reading: Reading, cast: Cast) -> tuple[np.ndarray, np.ndarray]:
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
