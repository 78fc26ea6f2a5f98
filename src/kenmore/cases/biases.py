"""Cognitive biases, which change a case's attribute names and its weights."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import TypeAlias

import numpy as np

from kenmore.cases.base import CaseBase
from kenmore.cases.evaluation import Groups, Outcome, cross_validate
from kenmore.cases.features import Case, Feature
from kenmore.errors import DataError
from kenmore.kernel.compiler import Array, compiled
from kenmore.kernel.hashing import Key, combine

Relabel: TypeAlias = Callable[[list[str]], Sequence[str]]  # From a case's names to its new names.

# The weights already make a match of nils count for little.
BIASED = Feature(nil=1.0, partial=0.0)


@dataclass(frozen=True, kw_only=True)
class Biases:
    """With no bias, a feature weighs 1 if the query has it, and `missing` if not."""

    relabel: Relabel | None = None
    recency: bool = False
    focus: tuple[str, float] | None = None  # An attribute, by its new name, and its weight.
    memory: int | None = None
    missing: float = 0.2
    seed: int = 0

    def __post_init__(self) -> None:
        if self.memory is not None and self.memory < 1:
            raise DataError(f"A memory of {self.memory} keeps no feature. Use 1 or more, or None.")

    def weights(self, ranks: Array, features: Sequence[str]) -> Array:
        """A row of weights for each row of `recency_ranks`, which are taken after relabelling."""
        baseline = np.where(ranks > 0, 1.0, self.missing)
        proposals = []
        if self.recency:
            proposals.append(np.maximum(ranks, 1.0))
        if self.focus:
            attribute, weight = self.focus
            proposals.append(np.where([name == attribute for name in features], weight, baseline))
        if self.memory is None:
            return np.sum(proposals, axis=0) if proposals else baseline
        weights: Array = np.sum(proposals, axis=0) if proposals else np.ones(ranks.shape)
        luck = np.empty(ranks.shape, np.uint64)
        _draw(np.ascontiguousarray(ranks, np.int64), self.seed, luck)
        forgotten = np.lexsort((luck, -weights))[:, self.memory :]
        np.put_along_axis(weights, forgotten, 0, axis=1)
        return weights


def recency_ranks(
    cases: Sequence[Case], features: Sequence[str], latest: Sequence[str] = ()
) -> Array:
    """1 for a case's first attribute, 2 for its next, and so on; 0 for those that it lacks.

    The `latest` attributes describe the most recent item, so they share the highest rank.
    """
    ranks = np.zeros((len(cases), len(features)), np.int64)
    for row, case in zip(ranks, cases, strict=True):
        present = [name for name, value in case.items() if value is not None]
        order = {name: rank for rank, name in enumerate((n for n in present if n not in latest), 1)}
        order |= {name: len(order) + 1 for name in present if name in latest}
        row[:] = [order.get(name, 0) for name in features]
    return ranks


def relabelled(case: Case, solution: Hashable, relabel: Relabel | None) -> tuple[Case, Hashable]:
    """A case under its new names. So is a solution that names attributes, alone or together."""
    names = dict(zip(case, relabel(list(case)) if relabel else case, strict=True))

    def renamed(value: Hashable) -> Hashable:
        if isinstance(value, tuple | frozenset):
            return (tuple if isinstance(value, tuple) else frozenset)(map(renamed, value))
        return names.get(value, value) if isinstance(value, str) else value

    return {names[name]: value for name, value in case.items()}, renamed(solution)


def search_biases(
    cases: Sequence[Case],
    solutions: Sequence[Hashable],
    candidates: Iterable[Biases],
    *,
    k: int = 1,
    latest: Sequence[str] = (),
    credits: Feature = BIASED,
    folds: int = 10,
    groups: Groups = None,
    seed: int = 0,
) -> list[tuple[Biases, Outcome]]:
    """Cross-validate each candidate on the same folds. The best is first, and ties keep order."""

    @cache
    def represented(relabel: Relabel | None) -> tuple[CaseBase, Array]:
        pairs = [relabelled(c, s, relabel) for c, s in zip(cases, solutions, strict=True)]
        contexts, base = [context for context, _ in pairs], CaseBase(default=credits)
        base.extend(contexts, [solution for _, solution in pairs])
        return base, recency_ranks(contexts, base.features, latest)

    def solve(weights: Array, base: CaseBase, solution: str, train: Array, test: Array) -> Array:
        found = base.retrieve(base.rows(test), k, weights=weights[test], among=train)
        return base.vote(found, solution, seed=seed).winners

    def outcome(biases: Biases) -> Outcome:
        base, ranks = represented(biases.relabel)
        learner = partial(solve, biases.weights(ranks, base.features))
        return cross_validate(base, learner, folds=folds, groups=groups, seed=seed)

    results = [(biases, outcome(biases)) for biases in candidates]
    return sorted(results, key=lambda result: -result[1].accuracy)


@compiled
def _draw(ranks: Array, seed: int, luck: Array) -> None:
    """Numbers that settle ties. They come from the query alone, so batches do not matter."""
    for query in range(len(ranks)):
        draw = Key(seed)
        for rank in ranks[query]:
            draw = combine(draw, rank)
        for feature in range(ranks.shape[1]):
            luck[query, feature] = combine(combine(draw, feature), seed)
