"""A trained extractor: from texts to events."""

from collections.abc import Sequence
from dataclasses import dataclass

from kenmore.circus.domains.domain import Domain
from kenmore.circus.rows import STATUSES
from kenmore.extraction.close import WordReader
from kenmore.extraction.dictionary import Dictionary
from kenmore.extraction.events.cast import Cast, Scene, scenes_of
from kenmore.extraction.events.choice import choose
from kenmore.extraction.events.fillers import Presenter
from kenmore.extraction.events.grouping import Grouper
from kenmore.extraction.events.things import Things, pool, traits_of
from kenmore.extraction.learning.examples import leaders
from kenmore.extraction.reading import Reading
from kenmore.extraction.results import Event
from kenmore.extraction.skim import Skimmed, Skimmer
from kenmore.extraction.spans.spotter import Spotter
from kenmore.kernel.compiler import Array
from kenmore.triage.blend import chances_of
from kenmore.triage.policy import sigmoid


@dataclass(frozen=True)
class Limits:
    """The scores from which things are reported. Above 1, none is."""

    likely: float  # A filler, at the best F1.
    sure: float  # A filler, at the precision asked for. Those in between are left for review.
    bare: float  # An event in a document that yields no filler.


@dataclass(frozen=True)
class Extractor:
    domain: Domain
    roles: list[str]
    types: list[str]
    skimmer: Skimmer
    spotter: Spotter
    judge: Array  # For each role, the weights of a thing's traits.
    grouping: Array
    limits: Limits
    dictionary: Dictionary
    dropped: Array  # The keys of the patterns that the user ruled out.

    def read(self, texts: Sequence[str], reader: WordReader | None = None) -> list[list[Event]]:
        """It needs the reader that it was trained with, if any."""
        reading = Reading(texts, self.domain, self.dropped)
        things = pool(reading, self.spotter.propose(reading, reader))
        return self.conclude(reading, things, self.skimmer.skim(reading))

    def conclude(self, reading: Reading, things: Things, skimmed: Skimmed) -> list[list[Event]]:
        traits = traits_of(reading, things, skimmed, len(self.roles))
        scores = chances_of(traits, things.best.roles, self.judge)
        cast = Cast.of(reading, things, choose(reading, things, scores, self.limits.likely))
        shown, grouper = Presenter(reading, cast, self.dictionary), Grouper(cast)
        events, weights = self._bare_events(reading, skimmed), self.grouping.tolist()
        for document, scenes in scenes_of(reading, cast, skimmed).items():
            found = grouper.events(scenes, weights)
            events[document] = [self._event(scene, grouper, shown) for scene in found]
        return events

    def _event(self, scene: Scene, grouper: Grouper, shown: Presenter) -> Event:
        kind, evidence = self.types[scene.types.index(max(scene.types))], shown.evidence(scene.own)
        score = max(grouper.scores[filler] for filler in scene.own)
        event = Event(kind, STATUSES[shown.status(scene.own)], score, {}, evidence, {})
        for number in sorted(grouper.fillers(scene), key=grouper.roles.__getitem__):
            filler = shown.filler(number, evidence)
            band = event.roles if filler.score >= self.limits.sure else event.review
            band.setdefault(self.roles[grouper.roles[number]], []).append(filler)
        return event

    def _bare_events(self, reading: Reading, skimmed: Skimmed) -> list[list[Event]]:
        """What each document is said to report if it yields no filler."""
        scores, owners = sigmoid(skimmed.documents), reading.batch.sentences["document"]
        sentences = leaders(owners, skimmed.sentences)
        sentences = sentences[scores[owners[sentences]] >= self.limits.bare]
        documents = owners[sentences]
        types = skimmed.type_chances(sentences).argmax(axis=1)
        events: list[list[Event]] = [[] for _ in scores]
        for document, kind, span in zip(
            documents, types, reading.sentence_spans(sentences), strict=True
        ):
            score = float(scores[document])
            events[document].append(Event(self.types[kind], STATUSES[0], score, {}, [span], {}))
        return events
