"""From annotated documents to an extractor. Each step learns from the last one's held-out work."""

from collections.abc import Callable, Sequence

import numpy as np

from kenmore.circus.domains.domain import Domain
from kenmore.corpus import Document
from kenmore.errors import DataError
from kenmore.extraction.close import WordLesson
from kenmore.extraction.dictionary import propose_patterns
from kenmore.extraction.events.cast import Cast, scenes_of
from kenmore.extraction.events.choice import choose
from kenmore.extraction.events.grouping import learn_grouping
from kenmore.extraction.events.things import Things, pool, traits_of
from kenmore.extraction.extractor import Extractor, Limits
from kenmore.extraction.key import AnswerKey, place_answers
from kenmore.extraction.learning.examples import distinct, joined, keyed, leaders
from kenmore.extraction.reading import Reading
from kenmore.extraction.report import Report
from kenmore.extraction.results import Event
from kenmore.extraction.scoring import Scores, compare
from kenmore.extraction.skim import learn_skimmer
from kenmore.extraction.spans.training import SpotterTrainer
from kenmore.kernel.compiler import Array
from kenmore.resolvers.spreading import analyze_all
from kenmore.triage.blend import chances_of, fit_blend
from kenmore.triage.curves import Curve
from kenmore.triage.folds import assign_folds, duplicate_groups
from kenmore.triage.policy import sigmoid
from kenmore.triage.support import independent_trials, vouch
from kenmore.workers import Team

STEPS = 3
MOST_ROLES = 100
NEVER = 2.0
_STIFFNESS = 2.0
# With true chances, F1 is at its best from a score of half that F1. The folds' average is more
# cautious than they are, and keys leave answers out, so the limit is set a little lower.
_SHARE_OF_F1 = 0.42
_LEAST = 0.15  # However poor the best F1, a filler needs this score.


class ExtractorTrainer:
    """Learns the scorers at once. A close reader can then be trained, before the later steps."""

    def __init__(
        self,
        documents: Sequence[Document],
        domain: Domain,
        advance: Callable[[], None],
        dropped: Array,
        team: Team,
    ) -> None:
        self.documents, self.domain, self.dropped = documents, domain, dropped
        texts = [document.text for document in documents]
        analysis = analyze_all(documents, domain, team)
        self.reading = reading = Reading(texts, domain, dropped, analysis)
        self.key = place_answers(reading, documents)
        _check(self.key)
        self.groups = duplicate_groups(reading.batch)
        random = np.array([not (d.picked or d.answers_picked) for d in documents])
        self.random = np.flatnonzero(random & self.key.eventful[random].any())
        folds = assign_folds(self.groups, self.key.reported)
        advance()
        self.skimmer, self.skimmed = learn_skimmer(reading, self.key, folds)
        advance()
        self.spans = SpotterTrainer(reading, self.key, folds)
        advance()

    def lesson(self) -> WordLesson:
        return self.spans.lesson([document.text for document in self.documents])

    def finish(
        self, precision: float | None, reader_logits: Array | None = None
    ) -> tuple[Extractor, Report]:
        """`reader_logits` are a close reader's, held out, on the lesson."""
        reading, key, skimmed = self.reading, self.key, self.skimmed
        spotter, proposals = self.spans.finish(reader_logits)
        things = pool(reading, proposals)
        found, places = _match(reading, things, key)
        judge, scores = self._learn_judge(things, found, places)
        choice = choose(reading, things, scores, _LEAST)
        hits = _hits(choice.things, found, places, len(scores))
        wanted = Scores.of([compare(answers, []) for answers in key.answers]).fillers.wanted
        f1 = (2 * hits.cumsum() / (np.arange(len(hits)) + 1 + wanted)).max(initial=0)
        likely = max(_LEAST, _SHARE_OF_F1 * float(f1))
        owners = reading.document[things.best.anchors[choice.things]]
        counted = independent_trials(self.groups, self.random)[owners] & (choice.scores >= likely)
        sure, supported = vouch(Curve.of(choice.scores[counted], hits[counted]), precision or 0)
        if precision is None:
            sure = 0.0
        elif sure is None:
            sure = NEVER

        cast = Cast.of(reading, things, choice.reaching(likely))
        truths: list[set[int]] = [set() for _ in cast.things]
        for filler, place in zip(*joined(cast.things, found), strict=True):
            truths[filler].add(int(places["event"][place]))
        scenes = scenes_of(reading, cast, skimmed)
        empty = np.setdiff1d(np.arange(len(self.documents)), list(scenes))
        extractor = Extractor(
            self.domain,
            key.roles,
            key.types,
            self.skimmer,
            spotter,
            judge,
            learn_grouping(cast, scenes, truths),
            Limits(likely, sure, _bare_limit(sigmoid(skimmed.documents), key.eventful, empty)),
            propose_patterns(reading, key, spotter.anchors, [d.id for d in self.documents]),
            self.dropped,
        )
        events = extractor.conclude(reading, things, skimmed)
        return extractor, self._report(events, precision, supported)

    def _learn_judge(self, things: Things, found: Array, places: Array) -> tuple[Array, Array]:
        """Its weights, and its scores. Of things that match one answer, the best is right."""
        width, roles = len(self.key.roles), things.best.roles
        traits, rights = traits_of(self.reading, things, self.skimmed, width), np.zeros(len(roles))
        rights[found[leaders(places["thing"], things.chances[found])]] = 1
        prior = np.tile(np.eye(traits.shape[1])[0], (width, 1))
        settled = 1.0 - np.isin(things.best.anchors, self.key.doubts)
        judge = fit_blend(traits, roles, rights, prior, _STIFFNESS, settled)
        return judge, chances_of(traits, roles, judge)

    def _report(
        self, events: list[list[Event]], precision: float | None, supported: float
    ) -> Report:
        key = self.key
        outcome = Scores.of([compare(key.answers[n], events[n]) for n in self.random])
        answers = [answer for some in key.answers for answer in some]
        return Report(
            len(key.answers),
            int((~key.eventful).sum()),
            len(answers),
            sum(len(things) for answer in answers for things in answer.roles.values()),
            key.unaligned,
            outcome.fillers,
            outcome.templates,
            precision,
            supported,
            len(key.answers) - len(self.random),
        )


def _check(key: AnswerKey) -> None:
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


def _match(reading: Reading, things: Things, key: AnswerKey) -> tuple[Array, Array]:
    """Each thing that reads as an answer does, with each place of that answer."""
    best, places = things.best, key.places
    proposed = reading.document[best.anchors], best.roles, reading.spelling(best.firsts, best.stops)
    answered = places["document"], places["role"], reading.spelling(places["first"], places["stop"])
    found, rows = joined(keyed("", proposed), keyed("", answered))
    return found, places[rows]


def _hits(ranked: Array, found: Array, places: Array, count: int) -> Array:
    """Whether each of the ranked things is right, and the first for its answer."""
    answers, hits = np.full(count, -1), np.zeros(len(ranked), bool)
    np.maximum.at(answers, found, places["thing"])
    hits[distinct(answers[ranked])] = True
    return np.asarray(hits & (answers[ranked] >= 0))


def _bare_limit(scores: Array, eventful: Array, empty: Array) -> float:
    """The score from which documents with no filler had an event more often than not."""
    if (~eventful).sum() < 5:  # Nothing says what a document with no event looks like.
        return NEVER
    curve = Curve.of(scores[empty], eventful[empty])
    gains = 2 * curve.right - curve.taken
    return max(float(curve.thresholds[gains.argmax()]), 0.5) if (gains > 2).any() else NEVER
