"""From annotated documents to an extractor. Each step learns from the last one's held-out work."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from kenmore.autoslog.keys import NO_KEYS
from kenmore.circus.domains.domain import Domain
from kenmore.corpus import Document
from kenmore.errors import DataError
from kenmore.extraction.dictionary import propose_patterns
from kenmore.extraction.events.cast import Cast, scenes_of
from kenmore.extraction.events.choice import choose
from kenmore.extraction.events.grouping import learn_grouping
from kenmore.extraction.events.things import Things, pool, traits_of
from kenmore.extraction.extractor import Extractor, Limits
from kenmore.extraction.informed import best_chances
from kenmore.extraction.key import Key, place_answers
from kenmore.extraction.learning.blend import chances_of, fit_blend
from kenmore.extraction.learning.examples import distinct, joined, keyed, leaders
from kenmore.extraction.reading import Reading
from kenmore.extraction.report import Report
from kenmore.extraction.scoring import Scores, compare
from kenmore.extraction.skim import learn_skimmer
from kenmore.extraction.spans.spotter import learn_spotter
from kenmore.kernel.compiler import Array
from kenmore.triage.calibration import supported_precision
from kenmore.triage.curves import Curve
from kenmore.triage.folds import assign_folds, duplicate_groups
from kenmore.triage.policy import sigmoid

STEPS = 5
MOST_ROLES = 100
NEVER = 2.0
_STIFFNESS = 2.0
# With true chances, F1 is at its best from a score of half that F1. The folds' average is more
# cautious than they are, and keys leave answers out, so the limit is set a little lower.
_SHARE_OF_F1 = 0.42
_LEAST = 0.15  # However poor the best F1, a filler needs this score.


class Learned(NamedTuple):
    extractor: Extractor
    report: Report
    chances: Array  # Out of fold, that each document's best sentence holds an answer.


def learn_extractor(
    documents: Sequence[Document],
    domain: Domain,
    precision: float | None,
    advance: Callable[[], None],
    dropped: Array = NO_KEYS,
) -> Learned:
    reading = Reading([document.text for document in documents], domain, dropped)
    key = place_answers(reading, documents)
    _check(key)
    groups = duplicate_groups(reading.batch)
    folds = assign_folds(groups, key.reported)
    advance()
    skimmer, skimmed = learn_skimmer(reading, key, folds)
    advance()
    spotter, proposals = learn_spotter(reading, key, folds)
    things = pool(reading, proposals)
    advance()

    traits, roles = traits_of(reading, things, skimmed, len(key.roles)), things.best.roles
    found, places = _match(reading, things, key)
    rights = np.zeros(len(traits))
    rights[found[leaders(places["thing"], things.chances[found])]] = 1
    prior = np.tile(np.eye(traits.shape[1])[0], (len(key.roles), 1))
    settled = 1.0 - np.isin(things.best.anchors, key.doubts)
    judge = fit_blend(traits, roles, rights, prior, _STIFFNESS, settled)
    scores = chances_of(traits, roles, judge)
    ranked, scores = choice = choose(reading, things, scores, _LEAST)
    hits = _hits(ranked, found, places, len(traits))
    wanted = Scores.of([compare(answers, []) for answers in key.answers]).fillers.wanted
    f1 = (2 * hits.cumsum() / (np.arange(len(hits)) + 1 + wanted)).max(initial=0)
    likely = max(_LEAST, _SHARE_OF_F1 * f1)
    random = np.flatnonzero([not document.picked for document in documents])
    trials = random[distinct(groups[random])]
    counted = np.isin(reading.document[things.best.anchors[ranked]], trials)
    counted &= scores >= likely
    sure, supported = _vouch(Curve.of(scores[counted], hits[counted]), precision)
    advance()

    cast = Cast.of(reading, things, choice.reaching(likely))
    truths: list[set[int]] = [set() for _ in cast.things]
    for filler, place in zip(*joined(cast.things, found), strict=True):
        truths[filler].add(int(places["event"][place]))
    scenes = scenes_of(reading, cast, skimmed)
    empty = np.setdiff1d(np.arange(len(documents)), list(scenes))
    bare = _bare_limit(sigmoid(skimmed.documents), key.eventful, empty)
    extractor = Extractor(
        domain,
        key.roles,
        key.types,
        skimmer,
        spotter,
        judge,
        learn_grouping(cast, scenes, truths),
        Limits(float(likely), sure, bare),
        propose_patterns(reading, key, spotter.anchors, [document.id for document in documents]),
        dropped,
    )
    events = extractor.conclude(reading, things, skimmed)
    outcome = Scores.of([compare(key.answers[n], events[n]) for n in random])
    advance()
    answers = [answer for document in documents for answer in document.answers or ()]
    count = sum(len(things) for answer in answers for things in answer.roles.values())
    sizes = len(documents), sum(not d.answers for d in documents), len(answers), count
    scored, picked = (outcome.fillers, outcome.templates), len(documents) - len(random)
    report = Report(*sizes, key.unaligned, *scored, precision, supported, picked)
    return Learned(extractor, report, best_chances(reading.batch, skimmed.sentences))


def _check(key: Key) -> None:
    if len(key.roles) > MOST_ROLES or len(key.types) > MOST_ROLES:
        raise DataError(
            f"The answers have {len(key.roles)} roles and {len(key.types)} types of event, and "
            f"Kenmore learns up to {MOST_ROLES} of each. Check which columns hold them."
        )
    if not len(key.places):
        first = "".join(
            f' The first is "{text}" ({place}).' for place, _, text in key.unaligned[:1]
        )
        raise DataError(
            f"No answer was found in its text, so there is nothing to learn from.{first} "
            "Give answers in the words of the text, and check the --text and --role columns."
        )


def _match(reading: Reading, things: Things, key: Key) -> tuple[Array, Array]:
    """Each thing that reads as an answer does, with each place of that answer."""
    best, places = things.best, key.places
    found, rows = joined(
        keyed("", (reading.document[best.anchors], best.roles, reading.spelling(*best[2:4]))),
        keyed(
            "",
            (places["document"], places["role"], reading.spelling(places["first"], places["stop"])),
        ),
    )
    return found, places[rows]


def _hits(ranked: Array, found: Array, places: Array, count: int) -> Array:
    """Whether each of the ranked things is right, and the first for its answer."""
    answers, hits = np.full(count, -1), np.zeros(len(ranked), bool)
    np.maximum.at(answers, found, places["thing"])
    hits[distinct(answers[ranked])] = True
    return np.asarray(hits & (answers[ranked] >= 0))


def _vouch(curve: Curve, precision: float | None) -> tuple[float, float]:
    """The score from which fillers have the precision, and the most that any score supports."""
    bounds = supported_precision(curve.right, curve.taken)
    enough = curve.thresholds[bounds >= precision] if precision else [0.0]
    return float(enough[-1]) if len(enough) else NEVER, float(bounds.max(initial=0))


def _bare_limit(scores: Array, eventful: Array, empty: Array) -> float:
    """The score from which documents with no filler had an event more often than not."""
    if (~eventful).sum() < 5:  # Nothing says what a document with no event looks like.
        return NEVER
    curve = Curve.of(scores[empty], eventful[empty])
    gains = 2 * curve.right - curve.taken
    return max(float(curve.thresholds[gains.argmax()]), 0.5) if (gains > 2).any() else NEVER
