"""The default method: one additive vote of words, patterns and word vectors."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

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
from kenmore.triage import gate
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
    def _reasons(self) -> dict[tuple[int, int, bool], Reason]:
        return {}

    def read(self, texts: Sequence[str]) -> "VoteFindings":
        batch = read_batch(texts)
        words = word_cues(batch)
        rows = word_rows(self._table, words)
        stems = rows[:, Kind.STEM]
        parsed = gate.sentence_appeal(batch, stems, self.appeals) >= self.gate
        matched = match(batch, self.domain, parsed)
        found = find_cues(matched, words, rows, self._table)
        counted = tally(batch, found, parsed, len(self.scales))
        triggers = matched.analysis.phrases["head"][matched.matches["trigger"]]
        values, factors = weigh(counted, self.scales), vector_sums(batch)[1]
        content, bonuses = content_words(batch), self.bonuses(batch)
        ballot = Ballot(batch, found, triggers, content, counted, values, factors, bonuses)
        weights = Weights(self.weights, self.piece_weights)
        (totals, parts), foreign = count_votes(ballot, weights), unreadable(batch, stems != NONE)
        return VoteFindings(
            self.biases + totals, foreign, parts, self, texts, ballot, weights, matched
        )

    def bonuses(self, batch: Batch) -> Array:
        """What each sentence adds for each class beyond its cues. Labels alone teach none."""
        return np.zeros((len(batch.sentences), len(self.biases)))

    def reason(self, row: int, column: int, favours: bool) -> Reason:
        if (reason := self._reasons.get((row, column, favours))) is None:
            records = self.records
            reason = self._reasons[row, column, favours] = Reason(
                records.wordings[row],
                int(records.counts[row, column]),
                int(records.totals[row]),
                tuple(records.examples(row, column, favours, self.excerpts)),
            )
        return reason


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
        ranks = np.arange(len(picks)) - picks["question"].searchsorted(picks["question"])
        picks = np.sort(picks[ranks < PASSAGE], order=["question", "sentence"])
        rows, owners = batch.sentences[picks["sentence"]], documents[picks["question"]]
        starts = batch.tokens["start"][rows["first"]] - batch.origins[owners]
        ends = batch.tokens["end"][rows["stop"] - 1] - batch.origins[owners]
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
        sentences, origins = batch.sentences[picks["sentence"]], batch.origins[owners]
        spans = (
            batch.tokens["start"][sentences["first"]],
            batch.tokens["end"][sentences["stop"] - 1],
            *spans_of(cues, self.matched),
        )
        table = (
            picks["question"],
            owners,
            columns[picks["question"]],
            cues["row"],
            slope * picks["weight"],
            *(np.asarray(offsets - origins) for offsets in spans),
        )
        result: list[list[Evidence]] = [[] for _ in documents]
        for question, owner, column, row, weight, start, end, *span in zip(
            *(values.tolist() for values in table), strict=True
        ):
            text, (wording, *record) = self.texts[owner], self.vote.reason(row, column, weight > 0)
            wording = wording or quoted(text[span[0] : span[1]])
            evidence = start, end, text[start:end], weight, tuple(span), wording, *record
            result[question].append(Evidence._make(evidence))
        return result
