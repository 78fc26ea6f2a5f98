"""Learn the vote's gate, scales and weights."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from kenmore.english.vectors import vectors
from kenmore.kernel.compiler import Array
from kenmore.triage import gate
from kenmore.triage.cues import Kind
from kenmore.triage.curves import mean_average_precision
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
# The wide gate has to add this much average precision, beyond what chance gives with so few
# positives. The second figure is about three standard errors for one positive.
WORTH_PARSING, _CHANCE = 0.003, 0.1
_ENOUGH_TO_TELL = 2000  # Held-out documents.


def learn_vote(
    data: TrainingSet, folds: Array, advance: Callable[[], None]
) -> tuple[Vote, Array, Iterator[Vote]]:
    """The vote of all the data, each document's score by its fold's vote, and those votes."""
    trainer = VoteTrainer(data)
    folds = np.unique(folds, return_inverse=True)[1]  # Numbered with no gaps.
    breadth, fits = _cross_validate(trainer, folds, advance)
    records, table = data.records(data.kinds >= Kind.STEM), vectors()
    excerpts = data.excerpts(records.precedents["sentence"])

    def vote_of(fit: Fit) -> Vote:
        piece_weights = table.rows @ fit.directions.astype(np.float32) * table.scales[:, None]
        learned = fit.scales, fit.appeals, fit.gate, fit.weights, piece_weights, fit.biases
        return Vote(data.matched.domain, records, excerpts, *learned, breadth=breadth)

    whole = trainer.fit(np.ones(len(folds), bool), breadth)
    return vote_of(whole), _held_out(fits, folds), map(vote_of, fits)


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
        self.units = sums * factors[:, None].astype(np.float32)

    def fit(self, training: Array, breadth: float = gate.NARROW, near: Array | None = None) -> Fit:
        """Learn from the documents that `training` marks, and from nothing about the others.

        `breadth` is the gate's. `near` is the scores of a like fit, which make this one quicker.
        """
        data, targets = self.data, self.data.targets[training]
        totals, counts = data.statistics(training)
        rates = (targets.sum(axis=0) + 0.5) / (len(targets) + 1)
        appeals = gate.stem_appeals(totals, counts, rates)
        appeal = gate.sentence_appeal(data.batch, data.stems, appeals)
        level = gate.threshold(data.batch, appeal, training[data.batch.sentences["document"]])
        counted = data.tally(gate.passing(data.batch, appeal, level, breadth))
        scales = self._scales(totals, counts, rates, len(targets))
        cues = data.matrix(counted, weigh(counted, scales))
        dense = self.units[training]
        centre = dense.mean(axis=0, dtype=float)
        dense -= centre
        spread = np.sqrt(np.vecdot(dense, dense).mean() + 0.01) / VECTOR_SCALE
        dense /= spread
        start = None if near is None else near[training]
        weights, directions, biases = fit_logistic(
            cues[training], dense, targets, REGULARISATION, start
        )
        directions /= spread
        biases -= centre @ directions
        scores = cues @ weights + self.units @ directions.astype(np.float32) + biases
        return Fit(scales, appeals, level, weights.astype(np.float32), directions, biases, scores)

    def _scales(self, totals: Array, counts: Array, rates: Array, size: int) -> Array:
        """A cue counts for more when it is rare, and when its record departs from the base rate."""
        kinds = np.where(np.isin(self.data.kinds, MINOR_KINDS), MINOR_SCALE, 1)
        rarity = np.sqrt(1 + np.log((1 + size) / (1 + totals)))
        inside, outside = counts / rates, (totals[:, None] - counts) / (1 - rates)
        ratio = np.abs(np.log((inside + RATIO_PRIOR) / (outside + RATIO_PRIOR))).max(axis=1)
        scales = kinds * rarity * (RATIO_FLOOR + ratio)
        return np.where(totals >= FEWEST_TEXTS, scales, 0).astype(np.float32)


def _cross_validate(
    trainer: VoteTrainer, folds: Array, advance: Callable[[], None]
) -> tuple[float, list[Fit]]:
    """The gate's breadth, narrow unless patterns prove their worth, and each fold's fit."""
    narrow = []
    for fold in range(folds.max() + 1):
        narrow.append(trainer.fit(folds != fold, gate.NARROW))
        advance()
    widened = (trainer.fit(folds != n, gate.WIDE, fit.scores) for n, fit in enumerate(narrow))
    wide = list(islice(widened, int(np.bincount(folds).cumsum().searchsorted(_ENOUGH_TO_TELL)) + 1))
    targets = trainer.data.targets[folds < len(wide)]
    before, after = (
        mean_average_precision(_held_out(fits[: len(wide)], folds), targets) or 0
        for fits in (narrow, wide)
    )
    if after - before > WORTH_PARSING + _CHANCE / np.sqrt(max(targets.sum(), 1)):
        return gate.WIDE, [*wide, *widened]
    return gate.NARROW, narrow


def _held_out(fits: list[Fit], folds: Array) -> Array:
    """The scores of the documents in the first folds, each by the fit that did not see it."""
    documents = np.flatnonzero(folds < len(fits))
    return np.stack([fit.scores for fit in fits])[folds[documents], documents]
