"""From labelled documents to a filter."""

from collections.abc import Callable, Iterable, Mapping
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from kenmore.autoslog.keys import parsed_keys
from kenmore.circus.domains.domain import Domain
from kenmore.corpus import Classes, Document
from kenmore.english.content import unreadable
from kenmore.errors import DataError
from kenmore.extraction.informed import inform
from kenmore.extraction.learning.scorer import Scorer
from kenmore.kernel.compiler import NONE, Array
from kenmore.model.filter import Filter
from kenmore.model.summary import Summary
from kenmore.triage.calibration import Shortfall, calibrate, set_bands
from kenmore.triage.classic.filter import ClassicFilter
from kenmore.triage.classic.rules import READS, RULES, THRESHOLDS
from kenmore.triage.classic.training import learn_classic
from kenmore.triage.curves import Curve
from kenmore.triage.folds import FOLDS, assign_folds, duplicate_groups
from kenmore.triage.outlook import Outlook
from kenmore.triage.training_set import TrainingSet
from kenmore.triage.vote import Vote
from kenmore.triage.vote_training import learn_vote

METHODS = ("vote", *RULES)
PRECISION = 0.9  # Unless another is asked for.
MOST_CLASSES = 200
FEW = 5  # Examples of a class.
STEPS = FOLDS + 2


class Options(NamedTuple):
    precision: float
    method: str
    thresholds: dict[str, Any]
    dropped: Array  # The keys of patterns.


def learn_filter(
    documents: list[Document],
    classes: Classes,
    targets: Array,
    options: Options,
    domain: Domain,
    advance: Callable[[], None] = lambda: None,
    answers: tuple[Scorer, Array] | None = None,
) -> Filter:
    """`answers` are an extractor's sentence scorer, and its best chance in each document."""
    precision, method, given, dropped = options
    _check_data(classes, documents)
    examples = TrainingSet(documents, targets, classes.labels(targets), domain, dropped)
    groups = duplicate_groups(examples.batch)
    folds = assign_folds(groups, targets)
    advance()
    learned: Vote | ClassicFilter
    if method == "vote":
        (learned, held_out), label_from = learn_vote(examples, folds, advance), None
        if answers:
            learned, held_out = inform(learned, held_out, targets, *answers)
    else:
        learned, held_out = learn_classic(examples, folds, advance, method, given)
        label_from = learned.limits.relevance
    advance()

    random = np.flatnonzero([not document.picked for document in documents])
    counted = np.zeros(len(documents), bool)  # Near-duplicates are not independent trials.
    counted[random[np.unique(groups[random], return_index=True)[1]]] = True
    blank = unreadable(examples.batch, examples.stems != NONE)
    picked = len(documents) - len(random)
    policy = calibrate(held_out, targets, classes.kind == "multiclass", label_from, picked > 0)
    policy, shortfall = set_bands(
        policy, policy.judge(held_out, blank), targets, counted, precision
    )
    notes = [*_describe(classes, targets, groups)]
    if isinstance(learned, ClassicFilter):
        chosen = (
            f"{name}={getattr(learned.limits, THRESHOLDS[name]):.3g}" for name in READS[method]
        )
        notes.append(f"Thresholds: {', '.join(chosen)}.")
    if picked:
        notes.append(f"Picked labels, which teach but count in no figure or band: {picked:,}.")
    summary = Summary(
        method,
        len(documents),
        targets.sum(axis=0).tolist(),
        precision,
        _average_precision(held_out[random], targets[random]),
        Outlook.of(policy.judge(held_out, blank), targets, counted),
        notes,
        _explain_shortfall(shortfall, precision, picked > 0) if shortfall else None,
    )
    return Filter(classes, learned, policy, summary)


def checked_options(
    precision: float | None,
    method: str,
    thresholds: Mapping[str, float] | None,
    dropped: Iterable[str] = (),
) -> Options:
    precision, thresholds = PRECISION if precision is None else precision, thresholds or {}
    if not 0 < precision < 1:
        raise DataError(f"A precision of {precision} is not above 0 and below 1. Try 0.9 for 90%.")
    if method not in METHODS:
        raise DataError(f'There is no method "{method}". Choose from {", ".join(METHODS)}.')
    if thresholds and method == "vote":
        raise DataError(f"The vote has no thresholds. Choose a method from {', '.join(RULES)}.")
    for name, value in thresholds.items():
        if name not in READS[method]:
            raise DataError(
                f'"{method}" has no threshold "{name}". Choose from {", ".join(READS[method])}.'
            )
        if not isinstance(value, Real):
            raise DataError(f"The threshold {name} is {value!r}. Give a number.")
    given = {THRESHOLDS[name]: value for name, value in thresholds.items()}
    return Options(precision, method, given, parsed_keys(dropped))


def _check_data(
    classes: Classes,
    documents: list[Document],
) -> None:
    if not any(any(map(str.isalpha, document.text)) for document in documents):
        raise DataError("No labelled document has any text. Name the text column with --text.")
    if len(classes.names) > min(MOST_CLASSES, max(len(documents) / 2, 20)):
        raise DataError(
            f"There are {len(classes.names)} different labels in {len(documents)} documents, which "
            "is too many to learn. Name another column with --label, or one class with --positive."
        )


def _describe(classes: Classes, targets: Array, groups: Array) -> Iterable[str]:
    sizes = dict(zip(classes.learned, targets.sum(axis=0).tolist(), strict=True))
    if classes.kind == "binary":
        negative, positive = classes.names
        others = len(targets) - sizes[positive]
        parts = f'{sizes[positive]:,} "{positive}" (the positive class) and {others:,} "{negative}"'
        sizes[negative] = others
    else:
        parts = ", ".join(f'{size:,} "{name}"' for name, size in sizes.items())
    yield f"Learned from {len(targets):,} documents: {parts}."
    if rare := [f'"{name}"' for name, size in sizes.items() if size < FEW]:
        yield f"Fewer than {FEW} examples, which is too few to learn well: {', '.join(rare)}."
    if repeats := len(groups) - groups.max() - 1:
        yield f"Near-duplicates of other documents: {repeats:,}. Estimates count each text once."


def _average_precision(scores: Array, targets: Array) -> float | None:
    pairs = zip(scores.T, targets.T, strict=True)
    curves = [Curve.of(column, truth) for column, truth in pairs if truth.any()]
    return float(np.mean([curve.average_precision for curve in curves])) if curves else None


def _explain_shortfall(shortfall: Shortfall, precision: float, any_picked: bool) -> str:
    if any_picked:
        return (
            f"Too few labels were given at random to support a precision of {precision:.1%}, so "
            "nothing is accepted until an audit in `kenmore teach` proves it; scores and labels "
            "still work."
        )
    floor = int(100 * shortfall.supported)
    lower = f" They do support --precision {floor / 100}." if floor >= 50 else ""
    return (
        f"These labels cannot support a precision of {precision:.1%}, so no document will be "
        f"accepted without review; scores and labels still work. Roughly "
        f"{shortfall.more_labels:,} more labels may be enough.{lower}"
    )
