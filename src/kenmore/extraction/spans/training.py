"""Learn the spotter's scorers, and how far to believe a close reader beside each."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from kenmore.extraction.close import (
    NO_OPINION,
    Opinion,
    Question,
    WordLesson,
    promising,
    stretches_of,
)
from kenmore.extraction.key import AnswerKey
from kenmore.extraction.learning.fitting import BRISK, Fitted, Lesson, cross_fit
from kenmore.extraction.reading import Reading
from kenmore.extraction.spans.anchors import can_anchor, content_tokens, describe_anchors
from kenmore.extraction.spans.edges import edge_lesson
from kenmore.extraction.spans.spotter import Proposals, Spotter
from kenmore.kernel.compiler import NONE, Array
from kenmore.triage.blend import fit_blend
from kenmore.triage.policy import sigmoid

_PRIOR, _STIFFNESS = np.array([[0.55, 0.55, 0.0]]), 10.0
_LEAST_TRUST = 0.1  # A reader whose opinion of anchors weighs less is not worth its time.


class _Asked(NamedTuple):
    """A question as a scorer learned it, and the token of each example."""

    lesson: Lesson
    fitted: Fitted
    tokens: Array


class SpotterTrainer:
    def __init__(self, reading: Reading, key: AnswerKey, folds: Array) -> None:
        """An answer that is mentioned many times weighs less at each."""
        self.reading, self.key, self.folds = reading, key, folds
        tokens, usable = content_tokens(reading), can_anchor(reading, key.places["anchor"])
        places, shares = key.places[usable], key.shares[usable]
        rows = tokens.searchsorted(places["anchor"])
        roles = np.zeros((len(tokens), len(key.roles)), np.float32)
        np.maximum.at(roles, (rows, places["role"]), np.sqrt(shares))
        weights = (roles + (roles == 0)) * ~np.isin(tokens, key.doubts)[:, None]
        anchors = Lesson(
            describe_anchors(reading, tokens),
            roles > 0,
            weights,
            reading.document[tokens],
            reading.dropped,
        )

        answers, _, rows, _ = np.unique_all(rows)
        kinds = np.zeros((len(answers), len(key.types)))
        np.add.at(kinds, (rows, places["type"]), shares)
        totals = kinds.sum(axis=1, keepdims=True)
        weights = np.sqrt(np.minimum(totals, 1)).repeat(len(key.types), axis=1)
        types = anchors.only(answers)._replace(targets=kinds / totals, weights=weights)

        steps, edges, sides = edge_lesson(reading, key)
        stopping = cross_fit(steps, folds, True, BRISK)
        self.asked = {
            Question.ANCHOR: _Asked(anchors, cross_fit(anchors, folds, True), tokens),
            Question.START: _Asked(steps.only(sides < 0), stopping, edges[sides < 0]),
            Question.END: _Asked(steps.only(sides > 0), stopping, edges[sides > 0]),
            Question.TYPE: _Asked(types, cross_fit(types, folds, False, BRISK), tokens[answers]),
        }
        self.logits = self._held_out(Question.ANCHOR)

    def lesson(self, texts: list[str]) -> WordLesson:
        """The same questions, of the promising sentences and any others that hold an answer."""
        read, documents, stretches = stretches_of(self.reading, self._taught)
        targets, weights = [], []
        for lesson, _, tokens in self.asked.values():
            rows = NO_OPINION._replace(tokens=read).rows(tokens)
            right, asked = np.zeros((2, len(read) + 1, lesson.targets.shape[1]), np.float32)
            np.add.at(right, rows, lesson.targets * lesson.weights)
            np.add.at(asked, rows, lesson.weights)
            targets.append(right[:NONE] / np.maximum(asked[:NONE], 1e-9))
            weights.append(np.minimum(asked[:NONE], 1))
        return WordLesson(
            [texts[d] for d in documents], stretches, np.hstack(targets), np.hstack(weights)
        )

    def finish(self, reader_logits: Array | None = None) -> tuple[Spotter, Proposals]:
        """The spotter, and what is proposed in each document by one that has not seen it."""
        opinion = NO_OPINION if reader_logits is None else self._weighed(reader_logits)
        fits = [self.asked[q].fitted for q in (Question.ANCHOR, Question.END, Question.TYPE)]
        lesson, _, tokens = self.asked[Question.ANCHOR]
        by_fold = zip(*(fit.by_fold for fit in fits), strict=True)
        parts = []
        for fold, (anchors, edges, types) in enumerate(by_fold):
            spotter = Spotter(anchors, edges, types, opinion.trusts)
            held = self.folds[lesson.documents] == fold
            seen = tokens[held], lesson.examples.only(held), self.logits[held]
            parts.append(spotter.around(self.reading, *seen, opinion))
        anchors, edges, types = (fit.scorer for fit in fits)
        proposals = Proposals(*map(np.concatenate, zip(*parts, strict=True)))
        return Spotter(anchors, edges, types, opinion.trusts), proposals

    @cached_property
    def _promising(self) -> Array:
        return promising(self.reading, self.asked[Question.ANCHOR].tokens, sigmoid(self.logits))

    @cached_property
    def _taught(self) -> Array:
        anchors = self.key.places["anchor"][self.key.shares >= 0.5]
        return np.union1d(self._promising, self.reading.sentence[anchors])

    def _held_out(self, question: Question) -> Array:
        lesson, fitted, _ = self.asked[question]
        return fitted.held_out(lesson.examples, self.folds[lesson.documents])

    def _weighed(self, logits: Array) -> Opinion:
        """Only the promising sentences count: the others were read because of their answers."""
        read = stretches_of(self.reading, self._taught)[0]
        fair = np.isin(self.reading.sentence[read], self._promising) & ~np.isnan(logits[:, 0])
        opinion = Opinion(read[fair], logits[fair], len(self.key.roles), NO_OPINION.trusts.copy())
        for question, (lesson, _, tokens) in self.asked.items():
            rows = opinion.rows(tokens)
            counts = lesson.weights * (rows != NONE)[:, None]
            cells = counts > 0
            theirs = opinion.on(question, rows[rows != NONE])[cells[rows != NONE]]
            traits = np.column_stack(
                [self._held_out(question)[cells], theirs, np.ones(len(theirs))]
            )
            groups, truths = np.zeros(len(theirs), int), lesson.targets[cells]
            opinion.trusts[question] = fit_blend(
                traits, groups, truths, _PRIOR, _STIFFNESS, counts[cells]
            )[0]
        return opinion if opinion.trusts[Question.ANCHOR, 1] >= _LEAST_TRUST else NO_OPINION
