"""From labelled or annotated documents to a model."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np

from kenmore.circus.domains.domain import DomainName, load_domain
from kenmore.corpus import Classes, Columns, Document, Label
from kenmore.corpus.labels import meaning
from kenmore.english.batch import batched, read_batch
from kenmore.errors import DataError
from kenmore.extraction import training as extraction
from kenmore.extraction.informed import best_chances
from kenmore.extraction.reading import Words
from kenmore.kernel.compiler import Array
from kenmore.model import filter_training
from kenmore.model.filter_training import checked_options, learn_filter
from kenmore.model.inputs import annotated, fingerprints, labelled, supervised
from kenmore.model.model import Model
from kenmore.resolvers.taught import with_answers
from kenmore.templates.filling import Clerk
from kenmore.templates.keys import recast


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
    positive: Label | None = None,
    text: Sequence[str] = (),
    label: Sequence[str] = (),
    role: Sequence[str] = (),
    id: str | None = None,
    encoding: str | None = None,
    progress: Callable[[float], None] | None = None,
) -> Model:
    """Learn a filter from labels and an extractor from answers, whichever the data has.

    `data` is texts with their `labels`, or paths, rows or a data frame. `precision` is what
    accepted documents and reported fillers must reach; without it, documents need 0.9 and fillers
    are set for the best F1. `method` is "vote", "signatures", "augmented" or "cases"; `thresholds`
    fixes any of R, M, I_sig and I_slot for the last three. `domain` is a bundled domain's name or a
    TOML file. `dropped` has the keys of patterns to ignore. `taught` has answers about words and
    clauses, as `Lessons` gives them. `text`, `label`, `role` and `id` name columns. `progress` is
    called with the share of the work that is done.
    """
    options = checked_options(precision, method, thresholds, dropped)
    loaded = with_answers(load_domain(domain), taught)
    corpus = labelled(data, labels, text=text, label=label, role=role, id=id, encoding=encoding)
    documents, notes = supervised(corpus)
    judged = [document for document in documents if document.labels is not None]
    answered = any(document.answers for document in documents)
    if answered and len({frozenset(map(meaning, d.labels or ())) for d in judged}) == 1:
        notes.append("Every labelled document has the same label, so no filter was learned.")
        judged = []
    classes = Classes.infer(judged, positive) if judged or not answered else None
    steps, done = bool(classes) * filter_training.STEPS + answered * extraction.STEPS, count(1)

    def advance() -> None:
        if progress:
            progress(next(done) / steps)

    columns = documents[0].columns or Columns(())
    model, answers = Model(columns, np.unique(fingerprints(documents)), notes), None
    if answered:
        known = [recast(document, loaded) for document in annotated(documents, classes)]
        try:
            learned = extraction.learn_extractor(known, loaded, precision, advance, options.dropped)
        except DataError as error:
            if role or not classes:
                raise
            notes.append(f"No extractor was learned. {error}")
        else:
            clerk = Clerk.learn(loaded, known) if loaded.definitions.template else None
            model = replace(model, extractor=learned.extractor, report=learned.report, clerk=clerk)
            answers = learned.extractor.skimmer.sentences, _chances(judged, known, learned)
    if classes:
        targets = classes.targets(judged)
        filter = learn_filter(judged, classes, targets, options, loaded, advance, answers)
        model = replace(model, filter=filter)
    return model


def _chances(judged: list[Document], known: list[Document], learned: extraction.Learned) -> Array:
    """That each judged document holds an answer, by a scorer that has not seen it."""
    chances = dict(zip((d.text for d in known), learned.chances.tolist(), strict=True))
    for _, texts in batched((d, d.text) for d in judged if d.text not in chances):
        skimmed = learned.extractor.skimmer.skim(Words(batch := read_batch(texts)))
        chances.update(zip(texts, best_chances(batch, skimmed.sentences).tolist(), strict=True))
    return np.array([chances[document.text] for document in judged])
