"""A project's progress, gathered from its journal and its last rounds."""

from typing import NamedTuple

import numpy as np

from kenmore.project import asking, judgements, pool, progress, rounds
from kenmore.project.judgements import Judgement
from kenmore.project.store import Store
from kenmore.project.training import states


class Overview(NamedTuple):
    """`missed` and `advice` are for two classes only."""

    curve: list[progress.Point]
    missed: progress.Estimate | None
    advice: progress.Advice | None
    changes: list[tuple[pool.Item, str, str]]  # Each with its old and new suggestion.
    report: rounds.Report


def overview(store: Store, latest: rounds.Round) -> Overview:
    with store.reading() as db:
        classes, said, size = judgements.classes(db), judgements.judgements(db), pool.size(db)
        history = rounds.history(db)
        changes = [(pool.item(db, n), old, new) for n, old, new in latest.report.changes]
    asked, missed, advice = _asked([*said.values()], classes), None, None
    if len(classes) == 2 and len(latest.opinions):
        labels = states(said, classes, size)[: len(latest.opinions)]
        missed = progress.missed_positives(latest.opinions["score"][labels < asking.NO], asked)
        advice = progress.advise(labels, history)
    return Overview(progress.learning_curve(asked), missed, advice, changes, latest.report)


def _asked(said: list[Judgement], classes: list[str]) -> progress.Asked:
    """With many classes, a question counts as a sure yes that was or was not borne out."""
    asked = [found for found in said if found.label is not None and found.drawn is not None]
    scores = np.array([found.score for found in asked], float)
    answers = [found.label == classes[1] for found in asked]
    if len(classes) > 2:
        scores, answers = np.ceil(scores), [found.label == found.suggested for found in asked]
    return progress.Asked(scores, np.array(answers, bool), np.array([a.drawn for a in asked], bool))
