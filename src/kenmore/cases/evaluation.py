"""How well a case base solves its own cases, and which case to solve next."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from kenmore.cases.base import SOLUTION, CaseBase
from kenmore.cases.features import NIL, Cases, Vocabulary, Weights
from kenmore.errors import DataError
from kenmore.kernel.compiler import Array

# From a base, a solution's name, training ids and test ids, to the test cases' solutions.
Learner: TypeAlias = Callable[[CaseBase, str, Array, Array], Array]
Groups: TypeAlias = Sequence[Hashable] | Array | None


@dataclass(frozen=True)
class Outcome:
    """The true and the predicted solutions of some cases."""

    ids: Array
    truths: Array
    predictions: Array

    @property
    def correct(self) -> Array:
        """Whether each prediction is the true solution."""
        return np.asarray(self.truths == self.predictions)

    @property
    def accuracy(self) -> float:
        """The share of predictions that are correct."""
        return float(self.correct.mean())

    def confusion(self) -> Counter[tuple[Hashable, Hashable]]:
        """How often each pair of a true and a predicted solution occurred."""
        return Counter(zip(self.truths.tolist(), self.predictions.tolist(), strict=True))


def cross_validate(
    base: CaseBase,
    learner: Learner,
    solution: str = SOLUTION,
    *,
    folds: int = 10,
    groups: Groups = None,
    among: Array | None = None,
    most: int | None = None,
    seed: int = 0,
) -> Outcome:
    """Solve each fold from the others, or from `most` of their cases.

    `groups` gives each id's group, such as its document, and a group stays in one fold.
    """
    ids = np.flatnonzero(base.allowed(among) & (base.ballots(solution) != NIL))
    truths = base.solutions(solution)
    if groups is not None and len(groups) != len(truths):
        raise DataError(f"{len(truths)} cases have {len(groups)} groups. Give one for each.")
    predictions = truths.copy()
    members = ids if groups is None else Vocabulary().symbols(groups)[ids]
    for train, test in split(members, folds, seed):
        predictions[ids[test]] = learner(base, solution, ids[train[:most]], ids[test])
    return Outcome(ids, truths[ids], predictions[ids])


def learning_curve(
    base: CaseBase,
    learner: Learner,
    sizes: Iterable[int],
    solution: str = SOLUTION,
    *,
    folds: int = 10,
    groups: Groups = None,
    seed: int = 0,
) -> dict[int, float]:
    """The cross-validated accuracy with each number of training cases."""
    return {
        size: cross_validate(
            base, learner, solution, folds=folds, groups=groups, most=size, seed=seed
        ).accuracy
        for size in sizes
    }


def split(groups: Array, folds: int, seed: int = 0) -> Iterator[tuple[Array, Array]]:
    """Each fold's training and test positions. The training groups come in a random order."""
    kinds, places = np.unique(groups, return_inverse=True)
    if min(folds, len(kinds)) < 2:
        raise DataError(
            f"{len(kinds)} cases or groups cannot be cross-validated in {folds} folds. "
            "Give at least two of each."
        )
    turns = np.random.default_rng(seed).permutation(len(kinds))[places]
    order = np.argsort(turns, kind="stable")
    for fold in range(min(folds, len(kinds))):
        held = turns[order] % folds == fold
        yield order[~held], order[held]


def least_similar_first(base: CaseBase, candidates: Cases, *, weights: Weights = None) -> Array:
    """The candidates' positions, starting with the one whose nearest neighbour is farthest."""
    found = base.retrieve(candidates, weights=weights)
    if not len(found.ids):
        return np.arange(len(found))
    return np.argsort(found.similarities[found.openings[:-1]], kind="stable")
