"""From labelled or annotated documents to a model."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from kenmore.circus.domains.domain import DomainName, load_domain
from kenmore.corpus import Classes, Columns, Document, Label
from kenmore.corpus.labels import meaning
from kenmore.deep.extras import DEFAULT_ENCODER, require
from kenmore.english.batch import batches_of, read_batch
from kenmore.errors import DataError
from kenmore.extraction import training as extraction
from kenmore.extraction.informed import best_chances
from kenmore.extraction.learning.scorer import Scorer
from kenmore.extraction.reading import Words
from kenmore.kernel.compiler import Array
from kenmore.model import filter_training
from kenmore.model.filter_training import FilterTrainer, checked_options
from kenmore.model.inputs import annotated, fingerprints, labelled, supervised
from kenmore.model.model import Model
from kenmore.resolvers.taught import with_answers
from kenmore.templates.filling import Clerk
from kenmore.templates.keys import recast
from kenmore.workers import Team

if TYPE_CHECKING:
    from kenmore.deep.tuning import Tuner

_TUNING = 0.97  # A close reader's share of the training time.


def train(
    data: Any,
    labels: Iterable[Any] | None = None,
    *,
    precision: float | None = None,
    method: str = "vote",
    thresholds: Mapping[str, float] | None = None,
    domain: DomainName = None,
    dropped: Iterable[str] = (),
    taught: Iterable[Sequence[Any]] = (),
    deep: bool = False,
    encoder: str | os.PathLike[str] | None = None,
    positive: Label | None = None,
    text: Sequence[str] = (),
    label: Sequence[str] = (),
    role: Sequence[str] = (),
    id: str | None = None,
    encoding: str | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    progress: Callable[[float], None] | None = None,
) -> Model:
    """Learn a filter from labels and an extractor from answers, whichever the data has.

    `data` is texts with their `labels`, or paths, rows or a data frame. `precision` is what
    accepted documents and reported fillers must reach; without it, documents need 0.9 and fillers
    are set for the best F1. `method` is "vote", "signatures", "augmented" or "cases"; `thresholds`
    fixes any of R, M, I_sig and I_slot for the last three. `domain` is a bundled domain's name or a
    TOML file. `dropped` has the keys of patterns to ignore. `taught` has answers about words and
    clauses, as `Lessons` gives them. `deep` also tunes a close reader, from an `encoder` given by
    hub name or folder. `text`, `label`, `role` and `id` name columns. `jobs` processes, or the
    Dask cluster at `scheduler`, share the analysis. `progress` is called with the share of the work
    that is done.
    """
    options = checked_options(precision, method, thresholds, dropped, Team(jobs, scheduler))
    loaded = with_answers(load_domain(domain), taught)
    tuner = _tuner(encoder, method) if deep or encoder else None
    corpus = labelled(data, labels, text=text, label=label, role=role, id=id, encoding=encoding)
    documents, notes = supervised(corpus)
    judged = [document for document in documents if document.labels is not None]
    answered = any(document.answers for document in documents)
    if answered and len({frozenset(map(meaning, d.labels or ())) for d in judged}) == 1:
        notes.append("Every labelled document has the same label, so no filter was learned.")
        judged = []
    classes = Classes.infer(judged, positive) if judged or not answered else None
    steps = bool(classes) * filter_training.STEPS + answered * extraction.STEPS
    advance = _Progress(progress or (lambda _: None), steps, _TUNING if tuner else 0)

    extracting = filtering = None
    if answered:
        known = [recast(document, loaded) for document in annotated(documents, classes)]
        try:
            extracting = extraction.ExtractorTrainer(
                known, loaded, advance.step, options.dropped, options.team
            )
        except DataError as error:
            if role or not classes:
                raise
            notes.append(f"No extractor was learned. {error}")
    if classes:
        answers = _answers(judged, extracting) if extracting else None
        targets = classes.targets(judged)
        filtering = FilterTrainer(judged, classes, targets, options, loaded, advance.step, answers)
    reader = passage_logits = word_logits = None
    if tuner:
        passages = filtering.lesson() if filtering else None
        words = extracting.lesson() if extracting else None
        reader, passage_logits, word_logits = tuner.tune(passages, words, advance.tune)

    model = Model(documents[0].columns or Columns(()), np.unique(fingerprints(documents)), notes)
    if filtering:
        model = replace(model, filter=filtering.finish(reader, passage_logits))
    if extracting:
        extractor, report = extracting.finish(precision, word_logits)
        clerk = Clerk.learn(loaded, known) if loaded.definitions.template else None
        model = replace(model, extractor=extractor, report=report, clerk=clerk)
        if reader and extractor.spotter.trusts.any():
            model = replace(model, reader=reader.without_cases())
            notes.append("The extractor uses the close reader.")
        elif reader:
            notes.append("The extractor does not use the close reader, which did not help.")
    return _without_folders(model, corpus.paths)


def _without_folders(model: Model, paths: list[Path]) -> Model:
    """A model gets passed on, so its notes do not say where on a disk its data lay."""
    folders = [path.parent for path in paths if path.is_absolute()]
    folders = folders or [path.parent for path in paths if len(path.parts) > 2]
    if not folders or not (folder := Path(os.path.commonpath(folders))).name:
        return model

    def hidden(note: str) -> str:
        return note.replace(f"{folder}{os.sep}", "").replace(str(folder), folder.name)

    model = replace(model, notes=[*map(hidden, model.notes)])
    if filter := model.filter:
        summary = replace(filter.summary, notes=[*map(hidden, filter.summary.notes)])
        model = replace(model, filter=replace(filter, summary=summary))
    if report := model.report:
        unaligned = [answer._replace(place=hidden(answer.place)) for answer in report.unaligned]
        model = replace(model, report=replace(report, unaligned=unaligned))
    return model


def _tuner(encoder: str | os.PathLike[str] | None, method: str) -> "Tuner":
    if method != "vote":
        raise DataError(f'A close reader works with the vote, and not with "{method}". Drop one.')
    require("deep")
    from kenmore.deep.tuning import Tuner

    return Tuner(os.fspath(encoder or DEFAULT_ENCODER))


@dataclass
class _Progress:
    report: Callable[[float], None]
    steps: int
    tuning: float  # The share of the work.
    done: float = 0.0

    def step(self) -> None:
        self._add((1 - self.tuning) / self.steps)

    def tune(self, share: float) -> None:
        self._add(self.tuning * share)

    def _add(self, share: float) -> None:
        self.done = min(self.done + share, 1.0)
        self.report(self.done)


def _answers(judged: list[Document], trainer: extraction.ExtractorTrainer) -> tuple[Scorer, Array]:
    """The scorer of sentences, and held out, the chance that each document holds an answer."""
    held_out = best_chances(trainer.reading.batch, trainer.skimmed.sentences).tolist()
    chances = dict(zip((document.text for document in trainer.documents), held_out, strict=True))
    for documents in batches_of(d for d in judged if d.text not in chances):
        texts = [document.text for document in documents]
        batch = read_batch(texts)
        skimmed = trainer.skimmer.skim(Words(batch))
        chances.update(zip(texts, best_chances(batch, skimmed.sentences).tolist(), strict=True))
    return trainer.skimmer.sentences, np.array([chances[document.text] for document in judged])
