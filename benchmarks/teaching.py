"""The teaching loop with simulated answers: its questions, its estimates and its audits."""

from typing import NamedTuple

import numpy as np

from benchmarks import common
from benchmarks.common import TRIAGE_SETS, print_heading, print_row
from kenmore.circus.domains.domain import load_domain
from kenmore.corpus import Document
from kenmore.project import asking, audit, progress
from kenmore.project.asking import NO, UNLABELLED, YES
from kenmore.triage.calibration import calibrate
from kenmore.triage.curves import Curve
from kenmore.triage.folds import assign_folds, duplicate_groups
from kenmore.triage.policy import sigmoid
from kenmore.triage.training_set import TrainingSet
from kenmore.triage.vote_training import VoteTrainer

# What someone might search for first. Each run takes one of them.
KEYWORDS = {
    "muc4": ("bomb", "attack", "terrorist"),
    "ade": ("induced", "adverse", "developed"),
    "reuters_acq": ("acqui", "merger", "buy"),
    "sysrev_depression": ("depress", "swim", "stress"),
}
PRECISION, STEP, TARGET, RANDOM = 0.9, 20, 300, 600


class Pool:
    """Documents to label, then held-out ones. They are analysed once, and refitted as `train` would."""

    def __init__(self, rows, held_out=()):
        everything, self.size = [*rows, *held_out], len(rows)
        documents = [Document(row["id"], row["text"]) for row in everything]
        self.truth = np.array(common.labels(everything), bool)
        data = TrainingSet(documents, self.truth[:, None], [*self.truth], load_domain(None))
        self.trainer, self.groups = VoteTrainer(data), duplicate_groups(data.batch)
        self.texts = [text.lower() for text in common.texts(rows)]
        self.gists = asking.gists(common.texts(rows))

    def logits(self, known):
        return self.trainer.fit(np.isin(np.arange(len(self.truth)), known)).scores

    def scores(self, known):
        targets = self.truth[known, None]
        folds = assign_folds(np.unique(self.groups[known], return_inverse=True)[1], targets)
        held_out = np.zeros(targets.shape)
        for fold in np.unique(folds):
            held_out[folds == fold] = self.logits(known[folds != fold])[known[folds == fold]]
        policy = calibrate(held_out, targets, False, None, picked=True)
        return sigmoid(policy.slope * self.logits(known) + policy.intercepts)[:, 0]

    def quality(self, scores):
        return Curve.of(scores[self.size :].ravel(), self.truth[self.size :]).average_precision


class Round(NamedTuple):
    labels: np.ndarray
    scores: np.ndarray | None  # Of the pool, and then the held-out documents.
    asked: progress.Asked


def teach(pool, seed, step, most, keyword=None):
    """Each round of the loop, from no labels at all."""
    labels, scores, asked = np.full(pool.size, UNLABELLED), None, []
    matches = keyword and np.array([keyword in text for text in pool.texts])
    for _ in range(most // step):
        own = None if scores is None else scores[: pool.size]
        documents, drawn = asking.next_questions(
            labels, own, step, gists=pool.gists, matches=matches, seed=seed
        )
        labels, answers = labels.copy(), pool.truth[documents]
        labels[documents] = np.where(answers, YES, NO)
        asked.append((np.full(step, np.nan) if own is None else own[documents], answers, drawn))
        if min((labels == YES).sum(), (labels == NO).sum()) >= 2:
            scores = pool.scores(np.flatnonzero(labels != UNLABELLED))
        yield Round(labels, scores, progress.Asked(*map(np.concatenate, zip(*asked, strict=True))))


def rare(rows, seed, size):
    """A pool in which 2% are positive."""
    rows = common.shuffled(rows, seed)
    negatives = [row for row in rows if not row["label"]][:size]
    return Pool(negatives + [row for row in rows if row["label"]][: round(len(negatives) / 49)])
