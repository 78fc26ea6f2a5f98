"""The case engine as a scikit-learn classifier."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import assert_all_finite
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

from kenmore.cases.base import CaseBase
from kenmore.cases.features import Case, Feature
from kenmore.cases.solver import Method, Weighting
from kenmore.cases.voting import Answer, Scheme
from kenmore.errors import DataError
from kenmore.kernel.compiler import Array


class CaseClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """k-nearest neighbours over symbols. `X` is a table or a list of mappings; NaN is nil."""

    def __init__(
        self,
        k: int = 1,
        *,
        weighting: Weighting | Mapping[str, float] = "equal",
        scheme: Scheme = "majority",
        nil: float = 0.5,
        partial: float = 0.5,
        distinct: bool = False,
        random_state: int | np.random.RandomState | None = 0,
    ) -> None:
        self.k = k
        self.weighting = weighting
        self.scheme = scheme
        self.nil = nil
        self.partial = partial
        self.distinct = distinct
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:  # noqa: N803
        """Store the cases with their classes, and learn the features' weights."""
        cases = self._cases(X, reset=True)
        labels = column_or_1d(y, warn=True)
        assert_all_finite(labels, input_name="y")
        check_classification_targets(labels)
        if not cases:
            raise DataError("There are no cases to learn from. Give at least one.")
        self.classes_ = np.unique(labels)
        self.base_ = CaseBase(default=Feature(self.nil, self.partial))
        # An array's solutions are numbered in sorted order, which is that of `classes_`.
        self.base_.extend(cases, labels.astype(str) if labels.dtype == object else labels)
        seed = self.random_state or 0
        self.solver_ = Method(
            self.k,
            weighting=self.weighting,
            scheme=self.scheme,
            distinct=self.distinct,
            seed=seed.randint(2**31) if isinstance(seed, np.random.RandomState) else seed,
        ).fit(self.base_)
        return self

    def predict(self, X: Any) -> Array:  # noqa: N803
        """The class that each case's neighbours vote for."""
        cases = self._cases(X)
        return self.classes_[self.solver_.solve(cases)[1].choices]

    def predict_proba(self, X: Any) -> Array:  # noqa: N803
        """Each class's share of the vote. The winner of a tie gets the least bit more."""
        cases = self._cases(X)
        votes = self.solver_.solve(cases)[1]
        votes.shares[np.arange(len(cases)), votes.choices] = np.nextafter(votes.shares.max(1), 2)
        return votes.shares.clip(max=1)

    def explain(self, X: Any) -> list[Answer]:  # noqa: N803
        """Each answer with its neighbours, whose ids are rows of the training data."""
        cases = self._cases(X)
        return self.base_.answers(*self.solver_.solve(cases))

    def _cases(self, table: Any, reset: bool = False) -> list[Case]:
        if not reset:
            check_is_fitted(self)
        if not (isinstance(table, list | tuple) and all(isinstance(r, Mapping) for r in table)):
            if not (reset or hasattr(self, "n_features_in_")):
                raise DataError(
                    "The model was fitted on mappings. Give a list of them, not a table."
                )
            rows = validate_data(self, table, reset=reset, dtype=object, ensure_all_finite=False)
            names = getattr(self, "feature_names_in_", [f"x{n}" for n in range(rows.shape[1])])
            table = [dict(zip(names, row, strict=True)) for row in rows.tolist()]
        elif reset:
            for name in ("n_features_in_", "feature_names_in_"):  # From an earlier fit on a table.
                self.__dict__.pop(name, None)
        elif hasattr(self, "n_features_in_"):
            if strange := {name for case in table for name in case} - {*self.base_.features}:
                raise DataError(
                    f"The fitted table has no column {min(strange, key=str)!r}. "
                    f"Give a table, or mappings of {self.base_.features}."
                )
        return [{n: None if _is_nan(v) else v for n, v in case.items()} for case in table]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.categorical = tags.input_tags.string = tags.input_tags.allow_nan = True
        return tags


def _is_nan(value: object) -> bool:
    return isinstance(value, float | np.floating) and bool(np.isnan(value))
