"""The default method: one additive vote of words, patterns and word vectors."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from typing import Any

import numpy as np

from kenmore.autoslog.matches import Matched, match
from kenmore.autoslog.records import Excerpts, Records
from kenmore.autoslog.wording import quoted
from kenmore.circus.domains.domain import Domain
from kenmore.english.batch import Batch, read_batch
from kenmore.english.content import content_words, unreadable
from kenmore.english.vectors import vectors
from kenmore.kernel.compiler import NONE, Array
from kenmore.kernel.hashing import table_of
from kenmore.kernel.ranges import places_within
from kenmore.kernel.tuples import grouped, made
from kenmore.triage.ballot import (
    Ballot,
    Questions,
    Weights,
    count_votes,
    strongest_sentences,
    weigh_sentences,
)
from kenmore.triage.close import Passage, Sentence
from kenmore.triage.cues import Kind, find_cues, spans_of, word_cues, word_rows
from kenmore.triage.evidence import Evidence, Reason
from kenmore.triage.gate import WIDE, passing, sentence_appeal
from kenmore.triage.tally import tally, vector_sums, weigh

PASSAGE = 6  # The sentences that a close reader chooses among.


@dataclass(frozen=True)
class Vote:
    """`scales`, `appeals` and `weights` have a row for each of the records."""

    domain: Domain
    records: Records
    excerpts: Excerpts
    scales: Array
    appeals: Array
    gate: float
    weights: Array
    piece_weights: Array
    biases: Array
    breadth: float = field(default=WIDE, kw_only=True)  # Before format 3, it was always wide.

    def __post_init__(self) -> None:
        # Compiled loops do not check bounds, so a model from a file is checked here.
        rows, columns = len(self.records.keys), len(self.biases)
        shapes = self.scales.shape, self.appeals.shape, self.weights.shape, self.piece_weights.shape
        if shapes != ((rows,), (rows,), (rows, columns), (len(vectors().rows), columns)):
            raise ValueError("the vote's arrays do not fit together")

    @cached_property
    def _table(self) -> Array:
        return table_of(self.records.keys)

    @cached_property
    def reason(self) -> Callable[[int, int, bool], Reason]:
        """For a row and a column, with precedents of the class if it favours that."""
        return cache(partial(_reason, self.records, self.excerpts))

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "reason"}

    def read(self, texts: Sequence[str]) -> "VoteFindings":
        batch = read_batch(texts)
        words = word_cues(batch)
        rows = word_rows(self._table, words)
        stems = rows[:, Kind.STEM]
        appeal = sentence_appeal(batch, stems, self.appeals)
        parsed = passing(batch, appeal, self.gate, self.breadth)
        matched = match(batch, self.domain, parsed)
        found = find_cues(matched, words, rows, self._table)
        counted = tally(batch, found, parsed, len(self.scales))
        triggers = matched.analysis.phrases["head"][matched.matches["trigger"]]
        values, factors = weigh(counted, self.scales), vector_sums(batch)[1]
        content, bonuses = content_words(batch), self.bonuses(batch)
        ballot = Ballot(batch, found, triggers, content, counted, values, factors, bonuses)
        weights = Weights(self.weights, self.piece_weights)
        totals, parts = count_votes(ballot, weights)
        scores, foreign = self.biases + totals, unreadable(batch, stems != NONE)
        return VoteFindings(scores, foreign, parts, self, texts, ballot, weights, matched)

    def bonuses(self, batch: Batch) -> Array:
        """What each sentence adds for each class beyond its cues. Labels alone teach none."""
        return np.zeros((len(batch.sentences), len(self.biases)))


def _reason(records: Records, excerpts: Excerpts, row: int, column: int, favours: bool) -> Reason:
    counts = int(records.counts[row, column]), int(records.totals[row])
    precedents = tuple(records.examples(row, column, favours, excerpts))
    return Reason(records.wordings[row], *counts, precedents)


@dataclass(frozen=True)
class VoteFindings:
    scores: Array
    unreadable: Array
    parts: Array  # Of the scores, by sentence.
    vote: Vote = field(repr=False)
    texts: Sequence[str]
    ballot: Ballot
    weights: Weights
    matched: Matched

    def passages(self, documents: Array) -> list[Passage]:
        """Each document's first sentence, and those that speak most for its best class."""
        batch, columns = self.ballot.batch, self.scores[documents].argmax(axis=1)
        picks = weigh_sentences(batch, self.parts, documents, columns)
        picks["weight"][picks["sentence"] == batch.openings[documents[picks["question"]]]] = np.inf
        picks = picks[np.lexsort((-picks["weight"], picks["question"]))]
        ranks = places_within(picks["question"])
        picks = np.sort(picks[ranks < PASSAGE], order=["question", "sentence"])
        owners = documents[picks["question"]]
        starts, ends = np.array(batch.sentence_offsets(picks["sentence"])) - batch.origins[owners]
        result: list[Passage] = [[] for _ in documents]
        table = picks["question"], owners, starts, ends, picks["weight"]
        for question, owner, start, end, weight in zip(*(c.tolist() for c in table), strict=True):
            result[question].append(Sentence(start, self.texts[owner][start:end], weight))
        return result

    def evidence(
        self, documents: Array, columns: Array, favoured: Array, slope: float, most: int
    ) -> list[list[Evidence]]:
        batch, questions = self.ballot.batch, Questions(documents, columns, favoured)
        picks = strongest_sentences(self.ballot, self.weights, self.parts, questions, most)
        owners, cues = documents[picks["question"]], self.ballot.found.cues[picks["cue"]]
        offsets = *batch.sentence_offsets(picks["sentence"]), *spans_of(cues, self.matched)
        starts, ends, lefts, rights = (np.array(offsets) - batch.origins[owners]).tolist()
        texts, weights = [self.texts[owner] for owner in owners.tolist()], slope * picks["weight"]
        asked = cues["row"].tolist(), columns[picks["question"]].tolist(), (weights > 0).tolist()
        wordings, *records = zip(*map(self.vote.reason, *asked), strict=True) if texts else [()] * 4
        matches = list(zip(lefts, rights, strict=True))
        evidence = made(
            Evidence,
            starts,
            ends,
            [text[start:end] for text, start, end in zip(texts, starts, ends, strict=True)],
            weights.tolist(),
            matches,
            [
                wording or quoted(text[left:right])
                for wording, text, (left, right) in zip(wordings, texts, matches, strict=True)
            ],
            *records,
        )
        return grouped(evidence, picks["question"], len(documents))
