"""AutoSlog's dictionary: the patterns that the answers propose, with records and precedents."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from kenmore.autoslog.records import Precedent, choose_precedents
from kenmore.autoslog.wording import describe_patterns, plainly
from kenmore.extraction.key import AnswerKey
from kenmore.extraction.learning.examples import distinct, joined, keyed, leaders
from kenmore.extraction.learning.scorer import Scorer
from kenmore.extraction.reading import Reading, padded
from kenmore.extraction.spans.anchors import content_tokens, plain_features
from kenmore.kernel.compiler import NONE, Array

_PREFERENCE = 5  # For showing one of AutoSlog's patterns, and not plain words.


class Kind(IntEnum):
    """Where no pattern speaks for a filler, its own word or its neighbours may."""

    PATTERN = 0
    WORD = 1
    WORD_BEFORE = 2
    PAIR_BEFORE = 3
    WORD_AFTER = 4
    PAIR_AFTER = 5
    ANYTHING = 6


# For each kind: its feature's name, the tokens that it reaches from the anchor, and its wording.
_PLAIN = {
    Kind.WORD: ("word", 0, 0, "“{}”"),
    Kind.WORD_BEFORE: ("word-1", -1, -1, "{} <word>"),
    Kind.PAIR_BEFORE: ("pair-2", -2, -1, "{} <word>"),
    Kind.WORD_AFTER: ("word+1", 1, 1, "<word> {}"),
    Kind.PAIR_AFTER: ("pair+2", 1, 2, "<word> {}"),
    Kind.ANYTHING: ("anything", 0, 0, "any word"),
}


class Sightings(NamedTuple):
    """Where patterns and plain words are seen to point at tokens."""

    owners: Array  # Places in the list of tokens.
    keys: Array  # As the scorer knows them.
    kinds: Array
    matches: Array  # NONE for plain words.
    firsts: Array  # The tokens that the whole takes in.
    stops: Array

    def only(self, places: Array) -> "Sightings":
        return Sightings(*(column[places] for column in self))


class Record(NamedTuple):
    pattern: str
    right: int
    total: int
    precedents: tuple[Precedent, ...]


@dataclass(frozen=True)
class Dictionary:
    """A row for each pattern and role, in the order of their keys."""

    keys: Array
    patterns: Array  # The key that a user drops it by, which is the same in every role.
    roles: Array
    weights: Array
    rights: Array
    totals: Array
    wordings: list[str]
    recipes: list[Any]  # Of AutoSlog's patterns, as `wording.Recipe`; None for plain words.
    openings: Array  # Each row's first precedent.
    precedents: Array  # Places in `cases`.
    cases: list[Any]  # The id, the answer and the text of each training sentence.

    @cached_property
    def _records(self) -> dict[int, Record]:
        return {}

    def record(self, row: int) -> Record:
        if row not in self._records:
            cases = self.precedents[self.openings[row] : self.openings[row + 1]].tolist()
            counts = int(self.rights[row]), int(self.totals[row])
            shown = tuple(Precedent(*self.cases[case]) for case in cases)
            self._records[row] = Record(self.wordings[row], *counts, shown)
        return self._records[row]

    def leads(
        self, reading: Reading, fillers: Array, tokens: Array, roles: Array
    ) -> tuple[Array, Sightings]:
        """For each filler, the row with the best weight and record, and where it is seen."""
        seen = sight(reading, tokens)
        keys = keyed("", (seen.keys, roles[fillers[seen.owners]]))
        rows = np.minimum(self.keys.searchsorted(keys), len(self.keys) - 1)
        merits = self.weights[rows] * self.rights[rows] / (self.totals[rows] + 1)
        merits[seen.kinds == Kind.PATTERN] *= _PREFERENCE
        best = leaders(fillers[seen.owners], np.where(self.keys[rows] == keys, merits, -np.inf))
        return rows[best], seen.only(best)


def sight(reading: Reading, tokens: Array) -> Sightings:
    matches, phrases = reading.patterns.matches, reading.phrases
    owners, found = joined(tokens, phrases.head[matches["filler"]])
    ends = np.stack([matches["trigger"][found], matches["filler"][found]])
    span = phrases.body[ends].min(axis=0), phrases.stop[ends].max(axis=0)
    parts = [(owners, keyed("pattern", matches["plain"][found]), 0 * found, found, *span)]
    features = plain_features(reading, tokens)
    for kind, (name, left, right, _) in _PLAIN.items():
        first, last = reading.beside(tokens, min(left, 0)), reading.beside(tokens, max(right, 0))
        whole = np.flatnonzero((first != NONE) & (last != NONE))
        same = np.full(len(whole), kind), np.full(len(whole), NONE)
        parts.append(
            (whole, keyed(name, features[name])[whole], *same, first[whole], last[whole] + 1)
        )
    return Sightings(*map(np.concatenate, zip(*parts, strict=True)))


def propose_patterns(
    reading: Reading, key: AnswerKey, scorer: Scorer, ids: list[str]
) -> Dictionary:
    """A pattern is right where it points at an answer, or at another mention of one."""
    owners, tokens = reading.mentions_of(key.places["anchor"])
    own = tokens == key.places["anchor"][owners]
    order = np.argsort(~own, kind="stable")
    places, tokens, own = key.places[owners[order]], tokens[order], own[order]
    once = distinct(tokens, places["role"])
    places, tokens, own = places[once], tokens[once], own[once]
    seen = sight(reading, tokens)
    seen = seen.only(own[seen.owners] | (seen.kinds == Kind.PATTERN))
    weights = scorer.weights_of(seen.keys, places["role"][seen.owners])
    useful = (weights > 0) | np.isin(seen.kinds, (Kind.PATTERN, Kind.ANYTHING))
    seen, weights = seen.only(useful), np.where(seen.kinds == Kind.ANYTHING, 1e-6, weights)[useful]
    places, tokens = places[seen.owners], tokens[seen.owners]
    keys, firsts, rows, rights = np.unique_all(keyed("", (seen.keys, places["role"])))

    everywhere = np.union1d(content_tokens(reading), np.append(reading.phrases.head[:-1], tokens))
    all_keys = np.sort(sight(reading, everywhere).keys)
    proposed = seen.keys[firsts]
    totals = all_keys.searchsorted(proposed, "right") - all_keys.searchsorted(proposed)
    sentences = reading.sentence[tokens]
    shown = distinct(rows, places["document"])
    shown = shown[choose_precedents(rows[shown], 0 * shown, reading.position(sentences[shown]))]
    answers = reading.spans(places["first"][shown], places["stop"][shown])
    sources = places["document"][shown].tolist(), answers, reading.sentence_spans(sentences[shown])
    cases: dict[tuple[str, str, str], int] = {}
    precedents = [
        cases.setdefault((ids[document], " ".join(answer.text.split()), text), len(cases))
        for document, answer, (_, _, text) in zip(*sources, strict=True)
    ]
    plain = padded(reading.patterns.matches["plain"])
    return Dictionary(
        keys,
        np.where(seen.matches == NONE, seen.keys, plain[seen.matches])[firsts],
        places["role"][firsts],
        weights[firsts],
        rights,
        totals,
        *_describe(reading, seen.only(firsts), tokens[firsts]),
        rows[shown].searchsorted(np.arange(len(keys) + 1)),
        np.array(precedents, np.int32),
        [list(case) for case in cases],
    )


def _describe(reading: Reading, seen: Sightings, tokens: Array) -> tuple[list[str], list[Any]]:
    wordings, recipes = [""] * len(tokens), list[Any]([None] * len(tokens))
    rows = np.flatnonzero(seen.kinds == Kind.PATTERN)
    matches = reading.patterns.matches[seen.matches[rows]]
    described = describe_patterns(reading.patterns, matches, reading.text)
    for row, (wording, recipe) in zip(rows, described, strict=True):
        wordings[row], recipes[row] = wording, list(recipe)
    for kind, (_, left, right, template) in _PLAIN.items():
        rows = np.flatnonzero(seen.kinds == kind)
        spans = reading.spans(tokens[rows] + left, tokens[rows] + right + 1)
        for row, span in zip(rows, spans, strict=True):
            wordings[row] = template.format(
                plainly(span.text) if left < right else " ".join(span.text.lower().split())
            )
    return wordings, recipes
