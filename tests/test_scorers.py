import numpy as np
import pytest

from kenmore.extraction.learning.examples import Many, bags, examples, joined, keyed, leaders
from kenmore.extraction.learning.fitting import Lesson, cross_fit
from kenmore.triage.blend import chances_of, fit_blend


def described(first, second):
    numbers = np.arange(len(first))
    own = bags(
        len(first), {"pair": (first, second), "twice": Many(numbers.repeat(2), first.repeat(2))}
    )
    return examples([(own, numbers)], np.zeros((1, 4), np.float32), [0 * numbers - 1])


def test_a_logit_is_the_sum_of_its_distinct_features_weights():
    first, second = np.random.default_rng(0).integers(2, size=(2, 400))
    targets = (first ^ second)[:, None]
    lesson = Lesson(described(first, second), targets, np.ones_like(targets), np.arange(400))
    scorer = cross_fit(lesson, np.arange(400) % 5, False).scorer
    logits, column = scorer.logits(lesson.examples)[:, 0], 0 * first
    parts = (
        scorer.weights_of(k, column)
        for k in (keyed("pair", (first, second)), keyed("twice", first))
    )
    assert logits == pytest.approx(scorer.parameters.biases + sum(parts), abs=1e-5)
    assert ((logits > 0) == targets[:, 0]).all()


def test_a_fold_s_scorer_has_not_seen_its_documents():
    folds = np.arange(200) % 5
    targets = (folds == 0)[:, None]
    lesson = Lesson(described(folds, folds), targets, np.ones_like(targets), np.arange(200))
    unseen, seen, *_ = cross_fit(lesson, folds, False).by_fold
    own = lesson.examples.only(folds == 0)
    assert unseen.logits(own).max() < 0 < seen.logits(own).min()


def test_a_blend_keeps_its_prior_until_the_data_say_otherwise():
    def fitted(count):
        traits, groups = np.ones((count, 1)), np.zeros(count, int)
        weights = fit_blend(traits, groups, np.zeros(count), np.array([[3.0]]), 2.0, np.ones(count))
        return chances_of(traits, groups, weights)[0]

    assert fitted(1) > 0.9 and fitted(1000) < 0.05


def test_joining_and_leading_agree_with_plain_loops():
    left, right, values = np.random.default_rng(1).integers(6, size=(3, 30))
    pairs = [(a, b) for a in range(30) for b in range(30) if left[a] == right[b]]
    assert list(zip(*joined(left, right), strict=True)) == pairs
    best = [max(np.flatnonzero(left == g), key=values.__getitem__) for g in sorted(set(left))]
    assert leaders(left, values).tolist() == best
