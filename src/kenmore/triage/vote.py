"""The default method: one additive vote of words, patterns and word vectors."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from kenmore.autoslog.patterns import find_matches
from kenmore.autoslog.records import Excerpts, Records
from kenmore.autoslog.wording import quoted
from kenmore.circus.analysis import analyze
from kenmore.english.batch import read_batch
from kenmore.english.vectors import vectors
from kenmore.kernel.compiler import Array
from kenmore.kernel.hashing import table_of
from kenmore.triage import gate
from kenmore.triage.ballot import Ballot, Weights, count_votes, strongest_sentences
from kenmore.triage.cues import find_cues, look_up_cues, spans_of, word_cues
from kenmore.triage.evidence import Evidence, Reason
from kenmore.triage.tally import tally, vector_sums, weigh


@dataclass(frozen=True)
class Vote:
    """`scales`, `appeals` and `weights` have a row for each of the records."""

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
        appeal = gate.sentence_appeal(batch, gate.word_rows(self._table, words), self.appeals)
        parsed = appeal >= self.gate
        analysis = analyze(batch, parsed)
        matches = find_matches(analysis)
        found = find_cues(batch, words, analysis, matches)
        look_up_cues(self._table, found.cues)
        counted = tally(batch, found, parsed, len(self.scales))
        triggers = analysis.phrases["head"][matches["trigger"]]
        values, factors = weigh(counted, self.scales), vector_sums(batch)[1]
        ballot = Ballot(batch, found, triggers, counted, values, factors)
        weights = Weights(self.weights, self.piece_weights)
        scores = self.biases + count_votes(ballot, weights)
        return VoteFindings(scores, self, texts, ballot, weights, analysis.phrases, matches)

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
    vote: Vote = field(repr=False)
    texts: Sequence[str]
    ballot: Ballot
    weights: Weights
    phrases: Array
    matches: Array

    def evidence(
        self, documents: Array, columns: Array, favoured: Array, slope: float, most: int
    ) -> list[list[Evidence]]:
        batch = self.ballot.batch
        picks = strongest_sentences(self.ballot, self.weights, documents, columns, favoured, most)
        owners, cues = documents[picks["question"]], self.ballot.found.cues[picks["cue"]]
        sentences, origins = batch.sentences[picks["sentence"]], batch.origins[owners]
        spans = (
            batch.tokens["start"][sentences["first"]],
            batch.tokens["end"][sentences["stop"] - 1],
            *spans_of(cues, batch, self.phrases, self.matches),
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
        for question, owner, column, row, weight, start, end, *match in zip(
            *(values.tolist() for values in table), strict=True
        ):
            text, (wording, *record) = self.texts[owner], self.vote.reason(row, column, weight > 0)
            wording = wording or quoted(text[match[0] : match[1]])
            evidence = start, end, text[start:end], weight, tuple(match), wording, *record
            result[question].append(Evidence._make(evidence))
        return result
