"""From labelled documents to a filter."""

from collections.abc import Callable, Iterable, Mapping
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from kenmore.autoslog.keys import parsed_keys
from kenmore.circus.domains.domain import Domain
from kenmore.corpus import Classes, Document
from kenmore.deep.reader import Reader
from kenmore.english.batch import Batch, batched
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
from kenmore.triage.close import Doubt, Passage, PassageLesson
from kenmore.triage.curves import mean_average_precision
from kenmore.triage.doubt_training import learn_doubt
from kenmore.triage.folds import FOLDS, assign_folds, duplicate_groups
from kenmore.triage.outlook import Outlook
from kenmore.triage.support import independent_trials, lower_offer
from kenmore.triage.training_set import TrainingSet
from kenmore.triage.vote import Vote
from kenmore.triage.vote_training import learn_vote
from kenmore.workers import ALONE, Team

METHODS = ("vote", *RULES)
PRECISION = 0.9  # Unless another is asked for.
MOST_CLASSES = 200
FEW = 5  # Examples of a class.
_SOME_FOREIGN = 0.05  # A smaller share may be no more than tables and jargon.
STEPS = FOLDS + 2


class Options(NamedTuple):
    precision: float
    method: str
    thresholds: dict[str, Any]
    dropped: Array  # The keys of patterns.
    team: Team


class FilterTrainer:
    """Learns the method at once. A close reader can then be trained, before the bands are set."""

    def __init__(
        self,
        documents: list[Document],
        classes: Classes,
        targets: Array,
        options: Options,
        domain: Domain,
        advance: Callable[[], None] = lambda: None,
        answers: tuple[Scorer, Array] | None = None,
    ) -> None:
        """`answers` are an extractor's sentence scorer, and its best chance in each document."""
        _check_data(classes, documents)
        self.documents, self.classes, self.targets = documents, classes, targets
        self.options = options
        examples = TrainingSet(
            documents, targets, classes.labels(targets), domain, options.dropped, options.team
        )
        self.doubts = [*_doubts(documents, targets, examples.batch)]
        self.blank = unreadable(examples.batch, examples.stems != NONE)
        self.groups = duplicate_groups(examples.batch)
        self.folds = assign_folds(self.groups, targets)
        advance()
        self.method: Vote | ClassicFilter
        self.label_from = None
        if options.method == "vote":
            vote, self.held_out, self.votes = learn_vote(examples, self.folds, advance)
            if answers:
                vote, self.held_out = inform(vote, self.held_out, targets, *answers)
            self.method = vote
        else:
            self.method, self.held_out = learn_classic(
                examples, self.folds, advance, options.method, options.thresholds
            )
            self.label_from = self.method.limits.relevance
        advance()

    def lesson(self) -> PassageLesson:
        texts, passages = [document.text for document in self.documents], dict[int, Passage]()
        for fold, vote in zip(np.unique(self.folds), self.votes, strict=True):
            held = np.flatnonzero(self.folds == fold).tolist()
            for rows, some in batched((row, texts[row]) for row in held):
                found = vote.read(some).passages(np.arange(len(rows)))
                passages.update(zip(rows, found, strict=True))
        policy = calibrate(self.held_out, self.targets, False, None)
        chances = policy.judge(self.held_out, self.blank).probabilities
        return PassageLesson(
            texts,
            [passages[row] for row in range(len(texts))],
            self.targets,
            np.abs(chances - self.targets).max(axis=1),
            [document.id for document in self.documents],
            self.classes.labels(self.targets),
        )

    def finish(self, reader: Reader | None = None, logits: Array | None = None) -> Filter:
        """`logits` are the reader's, held out."""
        targets, precision = self.targets, self.options.precision
        doubt, held_out, reader_notes = self._with_reader(logits)
        random = np.flatnonzero([not document.picked for document in self.documents])
        counted, picked = independent_trials(self.groups, random), len(targets) - len(random)
        exclusive = self.classes.kind == "multiclass"
        policy = calibrate(held_out, targets, exclusive, self.label_from, picked > 0)
        verdicts = policy.judge(held_out, self.blank)
        policy, shortfall = set_bands(policy, verdicts, targets, counted, precision)

        notes = [*_describe(self.classes, targets, self.groups), *self.doubts, *reader_notes]
        if isinstance(self.method, ClassicFilter):
            notes.append(_describe_thresholds(self.method))
        if picked:
            notes.append(f"Picked labels, which teach but count in no figure or band: {picked:,}.")
        summary = Summary(
            self.options.method,
            len(targets),
            targets.sum(axis=0).tolist(),
            precision,
            mean_average_precision(held_out[random], targets[random]),
            Outlook.of(policy.judge(held_out, self.blank), targets, counted),
            notes,
            _explain_shortfall(shortfall, precision, picked > 0) if shortfall else None,
        )
        return Filter(self.classes, self.method, policy, summary, doubt, reader if doubt else None)

    def _with_reader(self, logits: Array | None) -> tuple[Doubt | None, Array, list[str]]:
        """When to ask the reader, the held-out scores with its say, and a note on that."""
        if logits is None:
            return None, self.held_out, []
        doubt = learn_doubt(self.held_out, logits, self.targets)
        if doubt is None:
            note = "The close reader did not improve on the vote, so the filter does not use it."
            return None, self.held_out, [note]
        doubted = doubt.doubted(self.held_out)
        note = f"The close reader is asked about {len(doubted) / len(self.targets):.0%} of these."
        return doubt, doubt.blended(self.held_out, doubted, logits[doubted]), [note]


def checked_options(
    precision: float | None,
    method: str,
    thresholds: Mapping[str, float] | None,
    dropped: Iterable[str] = (),
    team: Team = ALONE,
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
    return Options(precision, method, given, parsed_keys(dropped), team)


def _check_data(classes: Classes, documents: list[Document]) -> None:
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


def _doubts(documents: list[Document], targets: Array, batch: Batch) -> Iterable[str]:
    """What a person should look at again. All of it is learned from as it stands."""
    filled = np.diff(batch.openings) > 0
    foreign = np.flatnonzero(unreadable(batch) & filled)
    if len(foreign) > _SOME_FOREIGN * len(documents):
        yield (
            f"Documents that do not seem to be English, the only language that Kenmore knows: "
            f"{len(foreign):,} (the first: {documents[foreign[0]].name})."
        )
    firsts: dict[str, int] = {}
    twins = np.array([firsts.setdefault(d.text.strip(), n) for n, d in enumerate(documents)])
    if len(clashes := np.flatnonzero((targets != targets[twins]).any(axis=1) & filled)):
        pair = (documents[n].name for n in (twins[clashes[0]], clashes[0]))
        yield (
            f"Texts that come again with another label: {len(clashes):,} "
            f"(the first: {' and '.join(pair)}). Both labels count, until you correct one."
        )


def _describe_thresholds(method: ClassicFilter) -> str:
    values = {name: getattr(method.limits, THRESHOLDS[name]) for name in READS[method.rule]}
    return f"Thresholds: {', '.join(f'{name}={value:.3g}' for name, value in values.items())}."


def _explain_shortfall(shortfall: Shortfall, precision: float, any_picked: bool) -> str:
    if any_picked:
        return (
            f"Too few labels were given at random to support a precision of {precision:.1%}, so "
            "nothing is accepted until an audit in `kenmore teach` proves it; scores and labels "
            "still work."
        )
    return (
        f"These labels cannot support a precision of {precision:.1%}, so no document will be "
        f"accepted without review; scores and labels still work. Roughly "
        f"{shortfall.more_labels:,} more labels may be enough.{lower_offer(shortfall.supported)}"
    )
