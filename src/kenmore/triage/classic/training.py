"""Choose a classic method's dictionary and thresholds by cross-validation."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from kenmore.autoslog.ranking import rank
from kenmore.kernel.compiler import Array
from kenmore.triage.calibration import calibrate
from kenmore.triage.classic.cases import CaseBase
from kenmore.triage.classic.filter import ClassicFilter, find_instances, make_cases
from kenmore.triage.classic.rules import RULES, Thresholds, strength
from kenmore.triage.cues import Kind
from kenmore.triage.curves import Curve
from kenmore.triage.training_set import TrainingSet

DICTIONARY_SIZE = 400  # For each class. The paper's dictionary had 389 concept nodes.
COUNTS = (3, 5, 10, 20)
VETO_LEVELS = (0.0, 0.6, 0.9, 1.1, 1.25)  # Times the share of cases that are relevant.

_GROUND = np.dtype(
    [("cell", np.int64), ("support", np.float64), ("signature", np.float64), ("filler", np.float64)]
)


def learn_classic(
    data: TrainingSet,
    folds: Array,
    advance: Callable[[], None],
    rule: str,
    given: Mapping[str, Any],
) -> tuple[ClassicFilter, Array]:
    """The filter of all the data, and each document's score by one that did not see it."""
    instances = find_instances(data.matched)
    counts = [given["count"]] if "count" in given else COUNTS
    grounds: dict[int, list[Any]] = {count: [] for count in counts}
    for fold in np.unique(folds):
        known = _in_dictionary(data, instances, folds != fold)
        for count, row in held_out_grounds(data, known, folds == fold, rule, counts):
            grounds[count].append(row)
        advance()
    tables = {count: np.array(rows, _GROUND).view(np.recarray) for count, rows in grounds.items()}
    instances = _in_dictionary(data, instances, np.ones(len(folds), bool))
    relevant = data.targets[data.batch.sentences["document"][instances["sentence"]]]
    levels = [
        round(min(level * relevant.sum() / max(relevant.size, 1), 1), 2) for level in VETO_LEVELS
    ]

    def scores(limits: Thresholds) -> Array:
        return text_strengths(tables[limits.count], limits, data.targets.shape)

    def merit(limits: Thresholds) -> float:
        """The paper's aim is recall at very high precision; the ranking settles the rest."""
        curve = Curve.of(scores(limits).ravel(), data.targets.ravel())
        return curve.best_recall(0.95) + curve.average_precision

    candidates = (Thresholds(1.0, *rest) for rest in product(counts, levels, levels))
    limits = max(dict.fromkeys(replace(limits, **given) for limits in candidates), key=merit)
    if "relevance" not in given:
        limits = replace(limits, relevance=_even_odds(scores(limits), data.targets))
    records = data.records(data.kinds == Kind.SIGNATURE)
    excerpts = data.excerpts(np.append(records.precedents["sentence"], instances["sentence"]))
    domain = data.matched.domain
    method = ClassicFilter(domain, records, excerpts, rule, limits, instances, data.targets)
    return method, scores(limits)


def held_out_grounds(
    data: TrainingSet, instances: Array, held_out: Array, rule: str, counts: Sequence[int]
) -> Iterator[tuple[int, tuple[int, float, float, float]]]:
    """The held-out texts' grounds at each M, in a case base of the other texts."""
    sentences, cases = make_cases(instances)
    documents = data.batch.sentences["document"][sentences]
    seen, unseen = np.flatnonzero(~held_out[documents]), np.flatnonzero(held_out[documents])
    for column, relevant in enumerate(data.targets[documents].T):
        base = CaseBase([cases[number] for number in seen], relevant[seen].tolist())
        for number, count in product(unseen, counts):
            cell = documents[number] * data.targets.shape[1] + column
            for ground in RULES[rule](cases[number], base, count):
                yield count, (cell, ground.support, ground.signature, ground.filler)


def text_strengths(grounds: Array, limits: Thresholds, shape: tuple[int, ...]) -> Array:
    scores = np.zeros(shape)
    np.maximum.at(scores.ravel(), grounds["cell"], strength(grounds, limits))
    return scores


def _in_dictionary(data: TrainingSet, instances: Array, training: Array) -> Array:
    """The instances of the patterns that AutoSlog-TS ranks highest in the `training` texts.

    A domain's nodes are a dictionary already, and its markers of irrelevance must stay.
    """
    if data.matched.domain.definitions.nodes:
        return instances[np.isin(instances["signature"], data.keys)]
    totals, counts = data.statistics(training)
    rows = np.flatnonzero((data.kinds == Kind.SIGNATURE) & (totals > 1))
    rates = data.targets[training].sum(axis=0) / max(training.sum(), 1)
    best = [
        rows[rank(column[rows], totals[rows], rate)[0][:DICTIONARY_SIZE]]
        for column, rate in zip(counts.T, rates, strict=True)
    ]
    return instances[np.isin(instances["signature"], data.keys[np.concatenate(best)])]


def _even_odds(scores: Array, targets: Array) -> float:
    """The R from which a text is more likely relevant than not. The accept band starts higher."""
    policy = calibrate(scores, targets, False, None)
    return float(np.clip(-policy.intercepts.mean() / policy.slope, 0.01, 1))
