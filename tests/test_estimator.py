import pickle

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import FunctionTransformer, MultiLabelBinarizer

from kenmore import KenmoreClassifier


def test_it_works_in_a_pipeline_under_grid_search_with_string_labels(rows, new_texts):
    steps = [("text", FunctionTransformer(lambda batch: [row["text"] for row in batch]))]
    pipeline = Pipeline([*steps, ("filter", KenmoreClassifier())])
    search = GridSearchCV(pipeline, {"filter__method": ["cases", "vote"]}, cv=2, scoring="roc_auc")
    search.fit(rows, [row["label"] for row in rows])
    assert search.best_params_ == {"filter__method": "vote"}
    assert search.predict([{"text": new_texts[0]}]).tolist() == ["relevant"]


def test_a_clone_keeps_the_options_and_not_the_model(topics):
    copy = clone(KenmoreClassifier(precision=0.8).fit(*topics))
    assert copy.get_params()["precision"] == 0.8
    with pytest.raises(NotFittedError):
        copy.predict(["Fire."])


@pytest.mark.parametrize(
    "names", [("a fire", "other"), ("z fire", "other"), (1, 0), (True, False), (-1, 1)]
)
def test_columns_follow_classes_whichever_class_is_positive(topics, names):
    texts, labels = topics
    fitted = KenmoreClassifier().fit(texts, [names[label != "fire"] for label in labels])
    predicted = fitted.predict([texts[0], texts[2]])
    assert predicted.tolist() == list(names)
    assert (
        fitted.classes_[fitted.predict_proba([texts[0], texts[2]]).argmax(1)] == predicted
    ).all()
    assert (
        fitted.classes_[(fitted.decision_function([texts[0], texts[2]]) > 0) * 1] == predicted
    ).all()


def test_many_classes_have_probabilities_that_sum_to_one_and_survive_pickling(topics):
    fitted = KenmoreClassifier().fit(np.array(topics[0]), np.array(topics[1]))
    probabilities = fitted.predict_proba(topics[0])
    np.testing.assert_allclose(probabilities.sum(axis=1), 1)
    assert (pickle.loads(pickle.dumps(fitted)).predict_proba(topics[0]) == probabilities).all()


def test_an_indicator_matrix_gives_several_labels(topics):
    texts, labels = topics
    wanted = MultiLabelBinarizer().fit_transform({x, "any"} if x != "fire" else {x} for x in labels)
    assert (KenmoreClassifier().fit(texts, wanted).predict(texts) == wanted).all()


@pytest.mark.parametrize("method", ["vote", "signatures", "cases"])
def test_predict_agrees_with_the_probabilities_on_a_one_column_table(rows, method):
    texts = np.array([[row["text"]] for row in rows], object)
    fitted = KenmoreClassifier(method=method).fit(texts[:100], [row["label"] for row in rows[:100]])
    assert (fitted.classes_[fitted.predict_proba(texts).argmax(1)] == fitted.predict(texts)).all()
