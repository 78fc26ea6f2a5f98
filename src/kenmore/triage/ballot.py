"""Add up a batch's votes, and split a document's total exactly among its sentences."""

from typing import NamedTuple

import numpy as np

from kenmore.english.batch import Batch
from kenmore.english.sentences import LONGEST
from kenmore.english.tokens import Shape
from kenmore.kernel.compiler import NONE, Array, Record, as_int, compiled, inlined
from kenmore.triage.cues import Cues, Kind, kind_of
from kenmore.triage.tally import Tally, prominence

# A sentence that is evidence on a question (a document and a class), and the cue that leads it.
PICK = np.dtype(
    [("weight", np.float64), ("question", np.int64), ("sentence", np.int64), ("cue", np.int64)]
)


class Ballot(NamedTuple):
    batch: Batch
    found: Cues
    triggers: Array  # The token that each match hangs on.
    content: Array  # Which distinct words are more than grammar.
    counted: Tally
    values: Array
    vector_factors: Array
    bonuses: Array  # What each sentence adds for each class, beyond its cues.


class Weights(NamedTuple):
    """A column for each class."""

    cues: Array
    pieces: Array


def count_votes(ballot: Ballot, weights: Weights) -> Array:
    totals = np.zeros((len(ballot.vector_factors), weights.cues.shape[1]))
    _count_votes(ballot, weights, totals)
    return totals


def weigh_sentences(ballot: Ballot, weights: Weights, documents: Array, columns: Array) -> Array:
    """A PICK for each sentence of each question, in order."""
    picks = np.empty(np.diff(ballot.batch.openings)[documents].sum(), PICK)
    shares, tokens = np.empty(len(weights.cues), np.float32), np.empty(LONGEST)
    _weigh_sentences(ballot, weights, documents, columns, shares, tokens, picks)
    return picks


def strongest_sentences(
    ballot: Ballot, weights: Weights, documents: Array, columns: Array, favoured: Array, most: int
) -> Array:
    """Up to `most` PICKs a question: the strongest for the decision, then the strongest at all."""
    picks = weigh_sentences(ballot, weights, documents, columns)
    picks = picks[picks["cue"] != NONE]
    picks = picks[np.lexsort((-np.abs(picks["weight"]), picks["question"]))]
    agreeing = np.flatnonzero((picks["weight"] > 0) == favoured[picks["question"]])
    follows = np.ones(len(picks), bool)
    follows[agreeing[np.unique(picks["question"][agreeing], return_index=True)[1]]] = False
    picks = picks[np.lexsort((follows, picks["question"]))]
    ranks = np.arange(len(picks)) - np.searchsorted(picks["question"], picks["question"])
    return np.asarray(picks[ranks < most])


@compiled
def _count_votes(ballot: Ballot, weights: Weights, totals: Array) -> None:
    batch, counted = ballot.batch, ballot.counted
    for document in range(len(totals)):
        opening = batch.openings[document]
        for column in range(totals.shape[1]):
            total = 0.0
            for entry in range(counted.openings[document], counted.openings[document + 1]):
                total += ballot.values[entry] * weights.cues[counted.rows[entry], column]
            for sentence in range(opening, batch.openings[document + 1]):
                total += ballot.bonuses[sentence, column]
                factor = ballot.vector_factors[document] * prominence(sentence - opening)
                for token in range(batch.sentences[sentence].first, batch.sentences[sentence].stop):
                    total += factor * _vector_vote(batch, weights, token, column)
            totals[document, column] = total


@inlined
def _vector_vote(batch: Batch, weights: Weights, token: int, column: int) -> float:
    word, total = batch.words[batch.tokens[token].word], 0.0
    for index in range(word.piece_count):
        total += weights.pieces[word.pieces[index], column]
    return total


@compiled
def _weigh_sentences(
    ballot: Ballot,
    weights: Weights,
    documents: Array,
    columns: Array,
    shares: Array,
    tokens: Array,
    picks: Array,
) -> None:
    """A cue's vote is shared among its occurrences; `shares` holds it for a prominence of 1."""
    batch, counted, count = ballot.batch, ballot.counted, 0
    for question in range(len(documents)):
        document, column = documents[question], columns[question]
        for entry in range(counted.openings[document], counted.openings[document + 1]):
            row = counted.rows[entry]
            shares[row] = ballot.values[entry] * weights.cues[row, column] / counted.counts[entry]
        for sentence in range(batch.openings[document], batch.openings[document + 1]):
            first, stop = batch.sentences[sentence].first, batch.sentences[sentence].stop
            factor = ballot.vector_factors[document]
            for token in range(first, stop):
                tokens[token - first] = factor * _vector_vote(batch, weights, token, column)
            start, end = ballot.found.openings[sentence], ballot.found.openings[sentence + 1]
            for cue in ballot.found.cues[start:end]:
                if cue.row != NONE:
                    tokens[_anchor(ballot, cue) - first] += shares[cue.row]
            total = 0.0
            for token in range(stop - first):
                total += tokens[token]
            pick = picks[count]
            pick.question, pick.sentence = question, sentence
            pick.weight = total * prominence(sentence - batch.openings[document])
            pick.weight += ballot.bonuses[sentence, column]
            pick.cue = _leading_cue(ballot, shares, tokens, sentence, np.sign(pick.weight))
            count += 1


@inlined
def _anchor(ballot: Ballot, cue: Record) -> int:
    pattern = kind_of(cue.key) >= Kind.SIGNATURE
    return as_int(ballot.triggers[cue.source] if pattern else cue.source)


@inlined
def _leading_cue(ballot: Ballot, shares: Array, tokens: Array, sentence: int, sign: float) -> int:
    """At the content word that pulls hardest the sentence's way: its best pattern, or best cue."""
    best, highest = NONE, (False, -np.inf, False, 0.0)
    first = ballot.batch.sentences[sentence].first
    for index in range(ballot.found.openings[sentence], ballot.found.openings[sentence + 1]):
        cue = ballot.found.cues[index]
        if kind_of(cue.key) >= Kind.STEM and cue.row != NONE and sign * shares[cue.row] > 0:
            pull = sign * tokens[_anchor(ballot, cue) - first]
            merit = (
                _is_telling(ballot, cue),
                pull,
                kind_of(cue.key) >= Kind.SIGNATURE,
                sign * shares[cue.row],
            )
            if merit > highest:
                best, highest = index, merit
    return best


@inlined
def _is_telling(ballot: Ballot, cue: Record) -> bool:
    """Whether a cue means something to a reader: “joint venture”, but not “of the” or “, juan”."""
    tokens, last = ballot.batch.tokens, _anchor(ballot, cue)
    first = last - (kind_of(cue.key) == Kind.PAIR)
    if tokens[first].shape_ == Shape.MARK or tokens[last].shape_ == Shape.MARK:
        return False
    return bool(ballot.content[tokens[first].word] or ballot.content[tokens[last].word])
