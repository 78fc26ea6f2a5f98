import numpy as np
import pytest

from kenmore.project import progress
from kenmore.project.asking import NO, UNLABELLED, YES
from kenmore.project.progress import Asked
from kenmore.triage.policy import sigmoid

LABELS = np.array([YES, NO] * 10 + [UNLABELLED])


def test_the_curve_keeps_random_questions_apart_and_skips_those_with_no_suggestion():
    scores, drawn = np.where(np.arange(40) < 22, np.nan, 0.9), np.arange(40) % 4 == 0
    first, second = progress.learning_curve(Asked(scores, drawn, drawn))
    assert first == (20, 5, (0, 0), (0, 0))
    assert second == (40, 10, (4, 4), (0, 14))


@pytest.mark.parametrize("slope", [0.7, 2.0])
def test_random_answers_correct_the_estimate_of_missed_positives(slope):
    random = np.random.default_rng(0)
    logits = random.normal(-2, 1.5, 5400)
    scores, truth = sigmoid(logits), random.random(5400) < sigmoid(slope * logits)
    estimate = progress.missed_positives(
        scores[400:], Asked(scores[:400], truth[:400], np.ones(400, bool))
    )
    low = np.flatnonzero(scores[400:] < 0.5) + 400
    assert estimate.low <= truth[low].sum() <= estimate.high
    assert not estimate.low <= scores[low].sum() <= estimate.high


def test_there_is_no_estimate_from_few_answers_and_nothing_to_miss_in_an_empty_pool():
    asked = Asked(np.full(50, 0.6), np.ones(50, bool), np.zeros(50, bool))
    assert progress.missed_positives(np.full(9, 0.1), Asked(*(c[:5] for c in asked))) is None
    assert progress.missed_positives(np.empty(0), asked) == (0, 0, 0)


def test_the_advice_is_to_stop_only_once_many_labels_change_little():
    scores = np.linspace(0, 1, 100)
    assert progress.advise(LABELS, [(100, scores), (150, np.append(scores, 1))]).stop
    assert not progress.advise(LABELS, [(100, scores), (150, scores - 0.2)]).stop
    assert not progress.advise(LABELS, [(140, scores), (150, scores)]).stop
    assert not progress.advise(LABELS[2:], [(100, scores), (150, scores)]).stop
    assert not progress.advise(LABELS, []).stop
    assert progress.advise(LABELS[:-1], []).stop
