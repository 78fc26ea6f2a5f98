"""Learn the vote's gate, scales and weights."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from kenmore.english.vectors import vectors
from kenmore.kernel.compiler import Array
from kenmore.triage import gate
from kenmore.triage.cues import Kind
from kenmore.triage.logistic import fit_logistic
from kenmore.triage.tally import vector_sums, weigh
from kenmore.triage.training_set import FEWEST_TEXTS, TrainingSet
from kenmore.triage.vote import Vote

# Chosen together on development data from several fields; see docs/how-it-works.md.
MINOR_KINDS = (Kind.WORD, Kind.CLASS, Kind.CLUSTER)
MINOR_SCALE = 0.7
RATIO_FLOOR = 2.0  # A cue's scale with no record. Without it, the vote trusts noisy labels.
RATIO_PRIOR = 3.0  # Imaginary texts, at the base rate, in every record.
VECTOR_SCALE = 0.5
REGULARISATION = 10.0


def learn_vote(
    data: TrainingSet, folds: Array, advance: Callable[[], None]
) -> tuple[Vote, Array, Iterator[Vote]]:
    """The vote of all the data, each document's score by its fold's vote, and those votes."""
    trainer, held_out, fits = VoteTrainer(data), np.zeros(data.targets.shape), []
    for fold in np.unique(folds):
        fits.append(trainer.fit(folds != fold))
        held_out[folds == fold] = fits[-1].scores[folds == fold]
        advance()
    records, table = data.records(data.kinds >= Kind.STEM), vectors()
    excerpts = data.excerpts(records.precedents["sentence"])

    def vote_of(fit: Fit) -> Vote:
        piece_weights = table.rows @ fit.directions.astype(np.float32) * table.scales[:, None]
        learned = fit.scales, fit.appeals, fit.gate, fit.weights, piece_weights, fit.biases
        return Vote(data.matched.domain, records, excerpts, *learned)

    return vote_of(trainer.fit(np.ones(len(folds), bool))), held_out, map(vote_of, fits)


class Fit(NamedTuple):
    scales: Array
    appeals: Array
    gate: float
    weights: Array
    directions: Array  # The weights of a document's unit vector.
    biases: Array
    scores: Array  # Of every document, in training or not.


class VoteTrainer:
    def __init__(self, data: TrainingSet) -> None:
        self.data = data
        sums, factors = vector_sums(data.batch)
        self.units = sums * factors[:, None]

    def fit(self, training: Array) -> Fit:
        """Learn from the documents that `training` marks, and from nothing about the others."""
        data, targets = self.data, self.data.targets[training]
        totals, counts = data.statistics(training)
        rates = (targets.sum(axis=0) + 0.5) / (len(targets) + 1)
        appeals = gate.stem_appeals(totals, counts, rates)
        appeal = gate.sentence_appeal(data.batch, data.stems, appeals)
        level = gate.threshold(data.batch, appeal, training[data.batch.sentences["document"]])
        counted = data.tally(appeal >= level)
        scales = self._scales(totals, counts, rates, len(targets))
        cues = data.matrix(counted, weigh(counted, scales))
        centre = self.units[training].mean(axis=0)
        spread = np.sqrt(self.units[training].var(axis=0).sum() + 0.01) / VECTOR_SCALE
        dense = (self.units[training] - centre) / spread
        weights, directions, biases = fit_logistic(cues[training], dense, targets, REGULARISATION)
        directions /= spread
        biases -= centre @ directions
        scores = cues @ weights + self.units @ directions + biases
        return Fit(scales, appeals, level, weights.astype(np.float32), directions, biases, scores)

    def _scales(self, totals: Array, counts: Array, rates: Array, size: int) -> Array:
        """A cue counts for more when it is rare, and when its record departs from the base rate."""
        kinds = np.where(np.isin(self.data.kinds, MINOR_KINDS), MINOR_SCALE, 1)
        rarity = np.sqrt(1 + np.log((1 + size) / (1 + totals)))
        inside, outside = counts / rates, (totals[:, None] - counts) / (1 - rates)
        ratio = np.abs(np.log((inside + RATIO_PRIOR) / (outside + RATIO_PRIOR))).max(axis=1)
        scales = kinds * rarity * (RATIO_FLOOR + ratio)
        return np.where(totals >= FEWEST_TEXTS, scales, 0).astype(np.float32)
