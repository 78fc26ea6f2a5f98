import numpy as np
import pytest
from sklearn.utils.estimator_checks import parametrize_with_checks

from kenmore.cases.estimator import CaseClassifier
from kenmore.errors import DataError


@parametrize_with_checks([CaseClassifier()])
def test_it_keeps_the_estimator_contract(estimator, check):
    check(estimator)


def test_mappings_with_sets_are_explained_by_training_rows():
    cases = [{"a": {"x", "y"}, "b": 1}, {"a": "z", "b": np.nan}]
    model = CaseClassifier().fit(cases, np.array(["yes", "no"], object))
    assert model.predict([{"a": "y", "b": 1}, {"a": "z"}]).tolist() == ["yes", "no"]
    (answer,) = model.explain([{"a": "z"}])
    assert [(n.id, n.similarity, n.solution) for n in answer.neighbours] == [(1, 1.5, "no")]


def test_probabilities_follow_the_sorted_classes():
    model = CaseClassifier(3).fit([["p"], ["p"], ["p"]], ["z", "a", "z"])
    assert model.predict_proba([["p"]])[0] == pytest.approx([1 / 3, 2 / 3])


def test_queries_in_the_other_form_are_refused_rather_than_guessed():
    model = CaseClassifier(random_state=np.random.RandomState(0)).fit([[1], [2]], ["x", "y"])
    assert model.predict([{"x0": 2}]).tolist() == ["y"]
    with pytest.raises(DataError, match="no column 'a'"):
        model.predict([{"a": 2}])
    with pytest.raises(DataError, match="fitted on mappings"):
        model.fit([{"a": 1}, {"a": 2}], ["x", "y"]).predict([[2]])
