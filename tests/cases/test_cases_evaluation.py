import numpy as np
import pytest

from kenmore.cases import CaseBase, Method, cross_validate, learning_curve, least_similar_first
from kenmore.errors import DataError

WORDS = np.arange(120) % 12 + 1


@pytest.fixture
def base():
    base = CaseBase()
    base.extend({"word": WORDS}, WORDS)
    return base


def test_a_group_is_never_solved_from_itself(base):
    assert cross_validate(base, Method()).accuracy == 1
    assert cross_validate(base, Method(), groups=WORDS).accuracy == 0


def test_the_confusion_table_leaves_out_removed_cases(base):
    base.remove(np.flatnonzero(WORDS > 2))
    base.extend({"word": WORDS[:1]}, [2])
    assert cross_validate(base, Method()).confusion() == {(1, 1): 10, (2, 2): 10, (2, 1): 1}


def test_the_learning_curve_rises(base):
    curve = learning_curve(base, Method(), [2, 12, 100])
    assert curve[2] < curve[12] < curve[100] == 1


def test_one_group_cannot_be_cross_validated(base):
    with pytest.raises(DataError, match="at least two"):
        cross_validate(base, Method(), groups=["one"] * 120)


def test_the_least_similar_candidate_comes_first(base):
    assert least_similar_first(base, {"word": np.array([3, 99, 4])}).tolist() == [1, 0, 2]
