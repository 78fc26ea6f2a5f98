"""Answers help the filter: the sentence that reads most like one with an answer votes too."""

from dataclasses import dataclass, fields

import numpy as np

from kenmore.english.batch import Batch
from kenmore.extraction.learning.examples import highest, leaders
from kenmore.extraction.learning.scorer import Scorer
from kenmore.extraction.reading import Words
from kenmore.extraction.skim import describe_sentences
from kenmore.kernel.compiler import Array
from kenmore.triage.blend import fit_blend
from kenmore.triage.policy import sigmoid
from kenmore.triage.vote import Vote

_LEAST_TRUST = 0.25  # In the vote itself, beside that sentence.


@dataclass(frozen=True)
class InformedVote(Vote):
    skimmer: Scorer
    worths: Array  # For each class, what a sentence that surely holds an answer adds.

    def bonuses(self, batch: Batch) -> Array:
        logits = self.skimmer.logits(describe_sentences(Words(batch)))
        best, bonuses = leaders(batch.sentences["document"], logits[:, 0]), super().bonuses(batch)
        bonuses[best] = sigmoid(logits[best]) * self.worths
        return bonuses


def best_chances(batch: Batch, logits: Array) -> Array:
    """For each document, the chance that its best sentence holds an answer."""
    return highest(batch.sentences["document"], sigmoid(logits), batch.document_count)


def inform(
    vote: Vote, held_out: Array, targets: Array, skimmer: Scorer, chances: Array
) -> tuple[InformedVote, Array]:
    """`held_out` and `chances` come from models that did not see the document."""
    worths, ones = np.zeros(targets.shape[1]), np.ones(len(targets))
    for column in range(len(worths)):
        traits = np.column_stack([held_out[:, column], chances, ones])
        groups, prior = np.zeros(len(ones), int), np.array([[1.0, 0, 0]])
        ((trust, worth, _),) = fit_blend(traits, groups, targets[:, column], prior, 1.0, ones)
        worths[column] = worth / max(trust, _LEAST_TRUST)
    parts = {field.name: getattr(vote, field.name) for field in fields(vote)}
    informed = InformedVote(**parts, skimmer=skimmer, worths=worths)
    return informed, held_out + chances[:, None] * worths
