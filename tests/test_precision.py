import numpy as np
import pytest
from sklearn.metrics import average_precision_score

import kenmore
from kenmore.english.batch import read_batch
from kenmore.triage.calibration import calibrate, set_bands
from kenmore.triage.curves import Curve, Share
from kenmore.triage.folds import assign_folds, duplicate_groups
from kenmore.triage.outlook import Outlook


def draw(random, size):
    """Scores whose true logit is 2 * score - 1."""
    scores = random.normal(scale=1.5, size=(size, 1))
    return scores, random.random((size, 1)) < 1 / (1 + np.exp(1 - 2 * scores))


def policy_for(scores, targets, precision):
    policy, everything = calibrate(scores, targets, False, None), np.ones(len(scores), bool)
    return set_bands(policy, policy.judge(scores, ~everything), targets, everything, precision)


def test_calibration_recovers_true_probabilities():
    policy = calibrate(*draw(np.random.default_rng(0), 20_000), False, None)
    assert (policy.slope, policy.intercepts[0]) == pytest.approx((2, -1), abs=0.1)


def test_the_bands_keep_their_promises_on_new_data():
    random, outlooks = np.random.default_rng(0), []
    for _ in range(100):
        (policy, _), (scores, targets) = policy_for(*draw(random, 1000), 0.9), draw(random, 1000)
        outlooks.append(
            Outlook.of(policy.judge(scores, np.zeros(1000, bool)), targets, slice(None))
        )
    assert sum((outlook.precision.value or 0) >= 0.9 for outlook in outlooks) >= 90
    best = Curve.of(*map(np.ravel, draw(random, 100_000))).best_recall(0.9)
    assert np.mean([outlook.recall.value for outlook in outlooks]) > 0.7 * best
    assert np.mean([outlook.lost.value for outlook in outlooks]) == pytest.approx(0.05, abs=0.01)


def test_a_precision_that_a_shortfall_says_is_supported_is():
    scores, targets = draw(np.random.default_rng(1), 100)
    policy, shortfall = policy_for(scores, targets, 0.97)
    assert policy.accept_from is None
    assert policy_for(scores, targets, shortfall.supported)[0].accept_from is not None


def test_too_few_labels_say_so_and_still_rank_and_label(example_file, new_texts):
    model = kenmore.train(example_file, precision=0.99)
    assert "cannot support a precision of 99.0%" in str(model.summary)
    assert "more labels" in str(model.summary)
    prediction = model.classify(new_texts[0])
    assert (prediction.label, prediction.decision) == ("relevant", "review")


def test_copies_do_not_make_the_labels_look_more_numerous(rows):
    assert kenmore.train(rows[:40] * 10).filter.policy.accept_from is None


def test_near_duplicates_share_a_fold_and_folds_share_the_positives(rows):
    texts = [row["text"] for row in rows]
    texts += [f"UPDATE 2: {text.upper()} Ends." for text in texts[:30]]
    groups = duplicate_groups(read_batch(texts))
    assert len(set(groups)) == 150
    targets = np.isin(np.arange(180), range(100, 110))[:, None]
    folds = assign_folds(groups, targets)
    assert (folds[:30] == folds[150:]).all()
    assert np.bincount(folds[targets[:, 0]]).tolist() == [2] * 5


def test_average_precision_agrees_with_scikit_learn_on_ties():
    scores, targets = (column.ravel() for column in draw(np.random.default_rng(0), 300))
    expected = average_precision_score(targets, scores.round())
    assert Curve.of(scores.round(), targets).average_precision == pytest.approx(expected)


def test_intervals_are_exact():
    assert Share(9, 10).interval == pytest.approx((0.5550, 0.9975), abs=1e-4)
    assert Share(0, 0).value is None
