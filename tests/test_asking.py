import numpy as np
import pytest

import kenmore
from kenmore.project import asking
from kenmore.project.asking import NO, SKIPPED, UNLABELLED, YES, next_questions

SCORES = np.linspace(0, 1, 2000)


def under_way():
    labels = np.full(len(SCORES), UNLABELLED)
    labels[:10], labels[-10:], labels[1090:1110] = NO, YES, SKIPPED
    return labels


def test_doubtful_documents_come_with_a_few_random_ones_and_none_twice():
    labels = under_way()
    documents, drawn = next_questions(labels, SCORES, 200)
    assert len(set(documents)) == 200 and (labels[documents] == UNLABELLED).all()
    assert 10 <= drawn.sum() <= 30
    assert np.abs(SCORES[documents[~drawn]] - 0.55).max() < 0.06 < SCORES[documents[drawn]].std()


@pytest.mark.parametrize("left", [0, 3])
def test_a_pool_that_runs_out_gives_what_is_left(left):
    labels = np.array([YES, NO] * 12 + [UNLABELLED] * left)
    gists = asking.gists([""] * len(labels))
    documents, _ = next_questions(labels, np.full(len(labels), 0.5), 10, gists=gists)
    assert sorted(documents) == list(range(24, 24 + left))


def test_the_keyword_comes_first_and_then_the_search_for_a_negative():
    labels, matches = np.full(100, UNLABELLED), np.arange(100) < 20
    first, _ = next_questions(labels, None, 5, matches=matches)
    labels[first] = YES
    second, _ = next_questions(labels, None, 5, matches=matches)
    assert matches[first].all() and not matches[second].any()


def test_near_duplicates_are_put_off(rows):
    texts = [row["text"] for row in rows[:30]]
    texts += [texts[0] + " (Reuters)", texts[25] + " (Reuters)"]
    labels = np.array([YES, NO] * 10 + [UNLABELLED] * 12)
    scores = np.where(np.isin(np.arange(32), (25, 30, 31)), 0.55, 0.9)
    documents, drawn = next_questions(labels, scores, 6, gists=asking.gists(texts))
    assert np.isin(documents[~drawn], (25, 31)).sum() == 1 and 30 not in documents[~drawn]


def test_the_loop_finds_rare_positives_from_one_keyword(rows):
    relevant = [row["text"] for row in rows if row["label"] == "relevant"][:12]
    texts = relevant + [row["text"] for row in rows if row["label"] != "relevant"]
    labels, gists, scores = np.full(len(texts), UNLABELLED), asking.gists(texts), None
    matches = np.array(["venture" in text for text in texts])
    for _ in range(5):
        documents, _ = next_questions(labels, scores, 6, gists=gists, matches=matches)
        labels[documents] = documents < len(relevant)
        if (known := np.flatnonzero(labels != UNLABELLED)).size and np.ptp(labels[known]):
            model = kenmore.train([texts[n] for n in known], labels[known].tolist())
            scores = model.judge(texts).probabilities[:, 0]
    assert (labels == YES).sum() >= 10
