"""Add up a batch's votes, and split a document's total exactly among its sentences."""

from typing import NamedTuple

import numpy as np

from kenmore.english.batch import Batch
from kenmore.english.sentences import LONGEST
from kenmore.english.tokens import Shape
from kenmore.kernel.compiler import NONE, Array, Record, as_int, compiled, inlined, unsigned
from kenmore.kernel.ranges import spread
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


class Questions(NamedTuple):
    """Why does each document have a class, if it is `favoured`, or else lack it?"""

    documents: Array
    columns: Array
    favoured: Array


class _Work(NamedTuple):
    shares: Array
    pulls: Array  # Of one sentence's tokens.


def count_votes(ballot: Ballot, weights: Weights) -> tuple[Array, Array]:
    """What each document adds up to for each class, and each sentence's part of that."""
    totals = np.zeros((ballot.batch.document_count, weights.cues.shape[1]))
    parts = ballot.bonuses.copy()
    words = np.zeros((len(ballot.batch.words), totals.shape[1]))
    _count_votes(ballot, weights, np.empty(len(weights.cues), np.float32), words, parts, totals)
    return totals, parts


def weigh_sentences(batch: Batch, parts: Array, documents: Array, columns: Array) -> Array:
    """A PICK for each sentence of each question, in order, with no cue."""
    questions, sentences = spread(batch.openings[documents], batch.openings[documents + 1])
    picks = np.empty(len(questions), PICK)
    picks["question"], picks["sentence"] = questions, sentences
    picks["weight"], picks["cue"] = parts[sentences, columns[questions]], NONE
    return picks


def strongest_sentences(
    ballot: Ballot, weights: Weights, parts: Array, questions: Questions, most: int
) -> Array:
    """Up to `most` PICKs a question: the strongest for the decision, then the strongest at all."""
    picks = weigh_sentences(ballot.batch, parts, questions.documents, questions.columns)
    picks = picks[np.lexsort((-np.abs(picks["weight"]), picks["question"]))]
    openings = picks["question"].searchsorted(np.arange(len(questions.documents) + 1))
    chosen = np.empty_like(picks)
    work = _Work(np.empty(len(weights.cues), np.float32), np.empty(LONGEST))
    return chosen[: _choose(ballot, weights, questions, picks, openings, most, work, chosen)]


@inlined
def _share_out(ballot: Ballot, document: int, shares: Array) -> None:
    """A cue's value is shared among its occurrences; `shares` holds it for a prominence of 1."""
    counted = ballot.counted
    first, stop = counted.openings[document], counted.openings[document + 1]
    for entry in range(unsigned(first), unsigned(stop)):
        shares[unsigned(counted.rows[entry])] = ballot.values[entry] / counted.counts[entry]


@compiled
def _count_votes(
    ballot: Ballot, weights: Weights, shares: Array, words: Array, parts: Array, totals: Array
) -> None:
    batch, found = ballot.batch, ballot.found
    for row, word in enumerate(batch.words):
        for column in range(totals.shape[1]):
            words[row, column] = _vector_vote(weights, word, column)
    for document in range(len(totals)):
        _share_out(ballot, document, shares)
        opening = batch.openings[document]
        for sentence in range(opening, batch.openings[document + 1]):
            first, stop = batch.sentences[sentence].first, batch.sentences[sentence].stop
            cues = found.cues[found.openings[sentence] : found.openings[sentence + 1]]
            for column in range(totals.shape[1]):
                total = 0.0
                for token in batch.tokens[first:stop]:
                    total += words[unsigned(token.word), column]
                total *= ballot.vector_factors[document]
                for cue in cues:
                    total += _vote(weights, shares, cue, column)
                parts[sentence, column] += total * prominence(sentence - opening)
                totals[document, column] += parts[sentence, column]


@inlined
def _vote(weights: Weights, shares: Array, cue: Record, column: int) -> float:
    return float(shares[unsigned(cue.row)] * weights.cues[unsigned(cue.row), column])


@inlined
def _vector_vote(weights: Weights, word: Record, column: int) -> float:
    total = 0.0
    for index in range(word.piece_count):
        total += weights.pieces[word.pieces[index], column]
    return total


@compiled
def _choose(
    ballot: Ballot,
    weights: Weights,
    questions: Questions,
    picks: Array,
    openings: Array,
    most: int,
    work: _Work,
    chosen: Array,
) -> int:
    """A sentence needs a cue to lead it, which is looked for only once it could be shown."""
    count = 0
    for question in range(len(openings) - 1 if most else 0):
        own, full = picks[openings[question] : openings[question + 1]], count + most
        _share_out(ballot, questions.documents[question], work.shares)
        for agreeing in (True, False):
            for pick in own:
                agrees = (pick.weight > 0) == questions.favoured[question]
                if count < full and pick.cue == NONE and (agrees or not agreeing):
                    pick.cue = _leading_cue(
                        ballot, weights, work, pick, questions.columns[question]
                    )
                    if pick.cue != NONE:
                        chosen[count] = pick
                        count += 1
                        if agreeing:
                            break
    return count


@inlined
def _anchor(ballot: Ballot, cue: Record) -> int:
    pattern = kind_of(cue.key) >= Kind.SIGNATURE
    return as_int(ballot.triggers[cue.source] if pattern else cue.source)


@inlined
def _leading_cue(ballot: Ballot, weights: Weights, work: _Work, pick: Record, column: int) -> int:
    """At the content word that pulls hardest the sentence's way: its best pattern, or best cue."""
    batch, found, sign = ballot.batch, ballot.found, np.sign(pick.weight)
    sentence, start = batch.sentences[pick.sentence], found.openings[pick.sentence]
    cues = found.cues[start : found.openings[pick.sentence + 1]]
    factor = ballot.vector_factors[sentence.document]
    for place, token in enumerate(batch.tokens[sentence.first : sentence.stop]):
        work.pulls[place] = factor * _vector_vote(weights, batch.words[token.word], column)
    for cue in cues:
        place = _anchor(ballot, cue) - sentence.first
        work.pulls[place] += _vote(weights, work.shares, cue, column)
    best, highest = NONE, (False, -np.inf, False, 0.0)
    for index, cue in enumerate(cues):
        vote = sign * _vote(weights, work.shares, cue, column)
        if (kind_of(cue.key) >= Kind.STEM) & (vote > 0):
            pull = sign * work.pulls[_anchor(ballot, cue) - sentence.first]
            merit = _is_telling(ballot, cue), pull, kind_of(cue.key) >= Kind.SIGNATURE, vote
            if merit > highest:
                best, highest = start + index, merit
    return best


@inlined
def _is_telling(ballot: Ballot, cue: Record) -> bool:
    """Whether a cue means something to a reader: “joint venture”, but not “of the” or “, juan”."""
    tokens, last = ballot.batch.tokens, _anchor(ballot, cue)
    first = last - (kind_of(cue.key) == Kind.PAIR)
    if tokens[first].shape_ == Shape.MARK or tokens[last].shape_ == Shape.MARK:
        return False
    return bool(ballot.content[tokens[first].word] or ballot.content[tokens[last].word])
