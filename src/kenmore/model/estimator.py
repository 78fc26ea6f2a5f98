"""The filter as a scikit-learn estimator."""

from collections.abc import Iterable, Mapping
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import type_of_target, unique_labels
from sklearn.utils.validation import check_is_fitted

from kenmore.circus.domains.domain import DomainName, load_domain
from kenmore.corpus import Classes, Columns, Document, from_texts
from kenmore.errors import DataError
from kenmore.kernel.compiler import Array
from kenmore.model.filter_training import FilterTrainer, checked_options
from kenmore.model.inputs import fingerprints
from kenmore.model.model import Model
from kenmore.triage.policy import Verdicts


class KenmoreClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Classifies raw texts. Its options mean what they do to `kenmore.train`.

    `y` holds one label for each text, or is a 0/1 matrix with a column for each label. Of two
    classes, `positive` is the one that decisions and evidence are about; by default it is chosen
    as `kenmore.train` chooses it. `model_` is the fitted `kenmore.Model`, which gives decisions and
    evidence, and can be saved.
    """

    def __init__(
        self,
        *,
        precision: float = 0.9,
        method: str = "vote",
        thresholds: Mapping[str, float] | None = None,
        domain: DomainName = None,
        positive: Any = None,
    ) -> None:
        self.precision = precision
        self.method = method
        self.thresholds = thresholds
        self.domain = domain
        self.positive = positive

    def fit(self, X: Iterable[str], y: Any) -> Self:  # noqa: N803
        """Learn a filter from texts and their labels."""
        self.classes_ = unique_labels(y)
        names = self.classes_.tolist()
        if type_of_target(y) == "multilabel-indicator":
            classes = Classes("multilabel", tuple(names))
            rows = y.toarray() if hasattr(y, "toarray") else np.asarray(y)
            documents, targets = list(from_texts(X, [None] * len(rows))), rows.astype(bool)
        else:
            documents = list(from_texts(X, np.ravel(y)))
            classes = self._single_label(names, documents)
            targets = np.asarray(y).reshape(-1, 1) == np.array(classes.learned, object)
        options = checked_options(self.precision, self.method, self.thresholds)
        learned = FilterTrainer(
            documents, classes, targets, options, load_domain(self.domain)
        ).finish()
        self.model_ = Model(Columns(()), np.unique(fingerprints(documents)), [], learned)
        return self

    def decision_function(self, X: Iterable[str]) -> Array:  # noqa: N803
        """Logits: one for each text with two classes, and otherwise one for each class too."""
        logits = self._judge(X).logits
        if self.model_.classes.kind != "binary":
            return logits
        return logits[:, 0] if self._positive_is_second() else -logits[:, 0]

    def predict_proba(self, X: Iterable[str]) -> Array:  # noqa: N803
        """Calibrated probabilities, with a column for each of `classes_`."""
        probabilities = self._judge(X).probabilities
        if self.model_.classes.kind == "binary":
            both = np.column_stack([1 - probabilities, probabilities])
            return both if self._positive_is_second() else both[:, ::-1]
        if self.model_.classes.kind == "multiclass":
            return np.asarray(probabilities / probabilities.sum(axis=1, keepdims=True))
        return probabilities

    def predict(self, X: Iterable[str]) -> Array:  # noqa: N803
        """Each text's label, or its row of 0 and 1, even if it would be left for review."""
        given = self._judge(X).given
        if self.model_.classes.kind == "multilabel":
            return given.astype(int)
        return np.array(self.model_.classes.labels(given), self.classes_.dtype)

    def _single_label(self, names: list[Any], documents: list[Document]) -> Classes:
        if len(names) < 2:
            raise DataError(f"y has one class, {names}. Add examples of another.")
        if self.positive is not None and (len(names) > 2 or self.positive not in names):
            raise DataError(
                f"positive={self.positive!r} must be one of two classes; y has {names}."
            )
        if len(names) > 2:
            return Classes("multiclass", tuple(names))
        positive = Classes.infer(documents, self.positive).names[1]
        return Classes("binary", tuple(sorted(names, key=lambda name: bool(name == positive))))

    def _positive_is_second(self) -> bool:
        return bool(self.model_.classes.names[1] == self.classes_[1])

    def _judge(self, texts: Iterable[str]) -> Verdicts:
        check_is_fitted(self)
        return self.model_.judge([document.text for document in from_texts(texts)])

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        tags.classifier_tags.multi_label = True
        return tags
