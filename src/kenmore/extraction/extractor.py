"""A trained extractor: from texts to events."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from kenmore.circus.domains.domain import Domain
from kenmore.circus.phrases import Status
from kenmore.extraction.dictionary import Dictionary
from kenmore.extraction.events.cast import Cast, scenes_of
from kenmore.extraction.events.choice import choose
from kenmore.extraction.events.fillers import present
from kenmore.extraction.events.grouping import Grouper
from kenmore.extraction.events.things import Things, pool, traits_of
from kenmore.extraction.learning.blend import chances_of
from kenmore.extraction.learning.examples import leaders
from kenmore.extraction.reading import Reading
from kenmore.extraction.results import Event
from kenmore.extraction.skim import Skimmed, Skimmer
from kenmore.extraction.spans.anchors import content_tokens, describe_anchors
from kenmore.extraction.spans.spotter import Spotter
from kenmore.kernel.compiler import Array
from kenmore.triage.policy import sigmoid

_STATUSES = [status.name.lower() for status in Status]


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

    def read(self, texts: Sequence[str]) -> list[list[Event]]:
        reading = Reading(texts, self.domain, self.dropped)
        tokens, skimmed = content_tokens(reading), self.skimmer.skim(reading)
        proposals = self.spotter.propose(reading, tokens, describe_anchors(reading, tokens))
        return self.conclude(reading, pool(reading, proposals), skimmed)

    def conclude(self, reading: Reading, things: Things, skimmed: Skimmed) -> list[list[Event]]:
        traits = traits_of(reading, things, skimmed, len(self.roles))
        scores = chances_of(traits, things.best.roles, self.judge)
        cast = Cast.of(reading, things, choose(reading, things, scores, self.limits.likely))
        fillers, testimonies = present(reading, cast, self.dictionary)
        grouper, weights = Grouper(cast), self.grouping.tolist()
        homes = reading.sentence[cast.best.anchors]
        sentences = dict(zip(homes.tolist(), reading.sentence_spans(homes), strict=True))
        events = self._bare_events(reading, skimmed)
        for document, scenes in scenes_of(reading, cast, skimmed).items():
            events[document] = []
            for scene in grouper.events(scenes, weights):
                shares, said = Counter[int](), Counter[int]()
                for filler, sentence in zip(scene.own, scene.sentences, strict=True):
                    shares[sentence] += fillers[filler].score  # type: ignore[assignment]
                    said[testimonies[filler][0]] += testimonies[filler][1]  # type: ignore[assignment]
                event = Event(
                    self.types[scene.types.index(max(scene.types))],
                    _STATUSES[max(said, key=said.__getitem__)],
                    max(fillers[filler].score for filler in scene.own),
                    {},
                    [sentences[sentence] for sentence, _ in shares.most_common()],
                    {},
                )
                for filler in sorted(grouper.fillers(scene), key=grouper.roles.__getitem__):
                    band = (
                        event.roles if fillers[filler].score >= self.limits.sure else event.review
                    )
                    band.setdefault(self.roles[grouper.roles[filler]], []).append(fillers[filler])
                events[document].append(event)
        return events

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
            events[document].append(Event(self.types[kind], _STATUSES[0], score, {}, [span], {}))
        return events
